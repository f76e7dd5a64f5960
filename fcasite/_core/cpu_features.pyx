"""CPU feature detection."""

cdef extern from "intrinsics.h":
    bint fca_has_avx2()


def has_avx2():
    """Return whether the CPU supports AVX2 and BMI2."""
    return fca_has_avx2()
