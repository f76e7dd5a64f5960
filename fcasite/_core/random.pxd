# Random numbers for simulated annealing. They avoid libm, so they are identical on all platforms.

from libc.stdint cimport uint32_t, uint64_t

from fcasite._core.sets cimport find_highest_bit


cdef inline uint32_t draw_uint32(uint64_t* state) noexcept nogil:
    """Return 32 random bits, by Steele, Lea and Flood's SplitMix64."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = state[0]
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return <uint32_t>(bits >> 32)


cdef inline int draw_index(uint64_t* state, int count) noexcept nogil:
    return <int>((<uint64_t>draw_uint32(state) * <uint64_t>count) >> 32)


cdef inline double draw_threshold(uint64_t* state, double temperature) noexcept nogil:
    """Return the acceptable cost increase, which exceeds k * `temperature` with p = 2 ** -k."""
    cdef uint64_t number = draw_uint32(state) | 1
    cdef int exponent = find_highest_bit(number)
    return temperature * (33 - exponent - <double>number / <double>(<uint64_t>1 << exponent))
