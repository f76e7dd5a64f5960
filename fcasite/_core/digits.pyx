"""Extracts digits from string arrays. Python interprets them, once for each shape.

Strings have the same shape if they differ only in their digits, and the same runs of digits begin
with 0. The calls are short, since Python passes the strings in batches.
"""

import numpy as np

from libc.float cimport LDBL_EPSILON
from libc.math cimport NAN
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fcasite._core.sets cimport word
from fcasite._core.string_table cimport (
    StringBuffer, StringTable, StringView, create_string_buffer, create_string_table,
    free_string_buffer, free_string_table, get_string, hash_string, intern_string, read_word,
    reserve_string,
)

cdef enum:
    ZERO = 48
    MAX_DIGITS = 19  # that always fit in a word
    MAX_DECIMALS = 22  # whose power of ten is an exact double

# The position of the number in a shape, counted in digits.
cdef struct DigitField:
    int skipped_digits, digit_count, decimal_count
    int sign

cdef const word ONES = 0x0101010101010101ULL
cdef double[MAX_DECIMALS + 1] POWERS_OF_TEN = [float(10**n) for n in range(MAX_DECIMALS + 1)]


def encode_shapes(
    const uint8_t[::1] data, const uint32_t[::1] starts, int max_shapes, int[::1] codes
):
    """Write each string's shape to `codes`.

    Returns the index of each shape's first string, or None if there are more than `max_shapes`.
    """
    first_array = np.empty(max_shapes, np.int32)
    cdef int[::1] first_indices = first_array
    cdef StringTable shapes = create_string_table()
    cdef StringBuffer scratch = create_string_buffer()
    cdef StringView shape
    cdef Py_ssize_t i
    cdef int count = 0
    try:
        with nogil:
            for i in range(codes.shape[0]):
                shape = get_string(&data[0], &starts[0], i)
                shape = _compute_shape(shape, reserve_string(&scratch, shape.size))
                codes[i] = intern_string(&shapes, shape, hash_string(shape))
                if codes[i] == max_shapes:
                    break
                if codes[i] == count:
                    first_indices[count] = i
                    count += 1
        return None if shapes.count > max_shapes else first_array[:count]
    finally:
        free_string_buffer(&scratch)
        free_string_table(&shapes)


cdef inline StringView _compute_shape(StringView text, char* target) noexcept nogil:
    """Write `text` to `target` with every digit replaced by 1, except a leading 0 of a run."""
    cdef word chunk, digits, replaced_digits, after_digit = 0
    cdef size_t i
    for i in range((text.size + 7) >> 3):
        chunk = read_word(text.data + 8 * i) ^ ZERO * ONES
        digits = _flag_bytes_below(chunk, 10)
        replaced_digits = digits & (digits << 8 | after_digit | ~_flag_bytes_below(chunk, 1))
        after_digit = digits >> 56
        chunk = (chunk & ~(255 * replaced_digits) | replaced_digits) ^ ZERO * ONES
        memcpy(target + 8 * i, &chunk, 8)
    return StringView(target, text.size)


cdef inline word _flag_bytes_below(word chunk, uint8_t bound) noexcept nogil:
    """Return 1 in each byte of `chunk` that is below `bound`, which is at most 128."""
    return ~((chunk & 127 * ONES) + (128 - bound) * ONES | chunk) >> 7 & ONES


def parse_fields(
    const uint8_t[::1] data, const uint32_t[::1] starts, const int[::1] codes,
    const int[:, ::1] fields, double[::1] values,
):
    """Write each string's number to `values`, rounded as by `float`, or NaN if that is uncertain.

    `fields` has a `DigitField` for each shape.
    """
    cdef DigitField field
    cdef Py_ssize_t i
    with nogil:
        for i in range(codes.shape[0]):
            field = (<DigitField*>&fields[codes[i], 0])[0]
            values[i] = field.sign * _parse_field(get_string(&data[0], &starts[0], i), field)


cdef inline double _parse_field(StringView text, DigitField field) noexcept nogil:
    cdef uint64_t mantissa = 0
    cdef int digit_index = -field.skipped_digits
    cdef size_t i
    cdef uint8_t digit
    if not (0 < field.digit_count <= MAX_DIGITS and 0 <= field.decimal_count <= MAX_DECIMALS):
        return NAN
    for i in range(text.size):
        digit = text.data[i] - ZERO
        if digit < 10:
            if 0 <= digit_index < field.digit_count:
                mantissa = 10 * mantissa + digit
            digit_index += 1
    return _divide_mantissa(mantissa, POWERS_OF_TEN[field.decimal_count])


cdef inline double _divide_mantissa(uint64_t mantissa, double power) noexcept nogil:
    if mantissa <= <uint64_t>1 << 53:  # exact as a double, so the division rounds only once
        return <double>mantissa / power
    # With extended precision, double rounding is incorrect only near a tie.
    cdef long double quotient = <long double>mantissa / power
    cdef long double error = 2 * LDBL_EPSILON * quotient
    return <double>quotient if <double>(quotient - error) == <double>(quotient + error) else NAN
