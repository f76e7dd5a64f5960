/* Portable wrappers for CPU intrinsics and memory hints. */
#ifndef FCASITE_INTRINSICS_H
#define FCASITE_INTRINSICS_H
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static __inline int fca_popcount(uint64_t x) {
    x -= (x >> 1) & 0x5555555555555555u;
    x = (x & 0x3333333333333333u) + ((x >> 2) & 0x3333333333333333u);
    return (int)((((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}
static __inline int fca_find_lowest_bit(uint64_t x) {
    unsigned long index;
    _BitScanForward64(&index, x);
    return index;
}
static __inline int fca_find_highest_bit(uint64_t x) {
    unsigned long index;
    _BitScanReverse64(&index, x);
    return index;
}
#define fca_fetch_increment(counter) (_InterlockedIncrement((volatile long *)(counter)) - 1)
#define fca_prefetch(address) ((void)0)
#else
#define fca_popcount(x) __builtin_popcountll(x)
#define fca_find_lowest_bit(x) __builtin_ctzll(x)
#define fca_find_highest_bit(x) (63 - __builtin_clzll(x))
#define fca_fetch_increment(counter) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED)
#define fca_prefetch(address) __builtin_prefetch(address)
#endif

/* Huge pages reduce the page faults and TLB misses of a large buffer. */
#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
static inline void fca_prefer_large_pages(char *allocation) {
    /* The hint covers the allocator's whole mapping, which could not be resized once split. */
    size_t offset = (uintptr_t)allocation % (size_t)sysconf(_SC_PAGESIZE);
    madvise(allocation - offset, offset + malloc_usable_size(allocation), MADV_HUGEPAGE);
}
#else
#define fca_prefer_large_pages(allocation) ((void)0)
#endif

#if defined(__x86_64__) && !defined(_MSC_VER)
#define fca_has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define fca_has_avx2() 0
#endif

#endif
