"""Splits delimited text into unquoted, normalized cells."""

import numpy as np

cimport cython
from libc.stdlib cimport free
from libc.string cimport memcpy

from fcasite._core.buffer cimport Buffer, append_bytes
from fcasite._core.meter cimport Meter, count_steps, create_meter
from fcasite._core.sets cimport find_lowest_bit, word
from fcasite._core.string_table cimport (
    StringBuffer, StringTable, StringView, append_str, append_string, commit_string, count_strings,
    create_string_buffer, create_string_table, free_string_buffer, free_string_table,
    get_stored_string, get_tail_index, hash_string, intern_string, read_head, read_tail, read_word,
    reserve_string, to_array, to_arrays, to_str,
)

cdef enum:
    NEWLINE = 10
    SPACE = 32
    QUOTE = 34
    APOSTROPHE = 39
    NOT_QUOTED = -2


class UnterminatedCellError(ValueError):
    """A quoted cell has no closing quote. The argument is the line on which it starts."""


cdef inline word _match_byte(word chunk, unsigned char value) noexcept nogil:
    """Return flags in the bytes' high bits; the lowest marks the first byte equal to `value`."""
    chunk ^= value * 0x0101010101010101ULL
    return (chunk - 0x0101010101010101ULL) & ~chunk & 0x8080808080808080ULL


cdef inline size_t _find_terminator(word chunk, char delimiter) noexcept nogil:
    """Return the index of the first delimiter or newline in `chunk`, or 8."""
    cdef word terminators = _match_byte(chunk, delimiter) | _match_byte(chunk, NEWLINE)
    return (find_lowest_bit(terminators >> 7 | <word>1 << 63) + 1) >> 3


cdef inline bint _is_plain(StringView cell) noexcept nogil:
    """Return whether `cell` is ASCII, with no outer whitespace and no leading apostrophe."""
    cdef word byte_union = read_head(cell) | read_tail(cell)
    cdef size_t i
    for i in range(1, get_tail_index(cell)):
        byte_union |= read_word(cell.data + 8 * i)
    if byte_union & 0x8080808080808080ULL:
        return False
    return min(cell.data[0], cell.data[cell.size - 1]) > SPACE and cell.data[0] != APOSTROPHE


@cython.final
cdef class CellScanner:
    """A cursor in text whose final newline is the sentinel for all scans except quoted cells."""

    cdef const char* cursor
    cdef const char* end
    cdef char delimiter
    cdef int line
    cdef Meter meter
    cdef StringBuffer cells
    cdef Buffer rows  # for each row: the index of its first cell, and its line number
    cdef object normalize
    cdef StringTable raw_cells  # the cells that were passed to `normalize`
    # By raw cell: its index in `normalized_cells`, or -1 if unchanged.
    cdef Buffer normalized_indices
    cdef StringBuffer normalized_cells

    def __cinit__(self, char delimiter, normalize):
        self.delimiter = delimiter
        self.normalize = normalize
        self.line = 1
        self.meter = create_meter(None)
        self.cells = create_string_buffer()
        self.raw_cells = create_string_table()
        self.normalized_cells = create_string_buffer()

    def __dealloc__(self):
        free(self.rows.data)
        free(self.normalized_indices.data)
        free_string_buffer(&self.cells)
        free_string_buffer(&self.normalized_cells)
        free_string_table(&self.raw_cells)

    cdef inline int begin_row(self) except -1 nogil:
        cdef int* row = <int*>append_bytes(&self.rows, 2 * sizeof(int))
        row[0], row[1] = count_strings(&self.cells), self.line
        return count_steps(&self.meter, 16)

    cdef int scan_row(self) except -1 nogil:
        """Append the cells up to the next newline."""
        cdef bint has_next_cell = self.cursor[0] != NEWLINE
        self.begin_row()
        while has_next_cell:
            self.scan_cell()
            has_next_cell = self.cursor[0] == self.delimiter
            self.cursor += has_next_cell
        self.cursor += 1
        self.line += 1
        return 0

    cdef inline int scan_cell(self) except -1 nogil:
        """Append the next cell, and leave the cursor on the delimiter or newline after it."""
        cdef const char* start = self.skip_spaces(self.cursor)
        cdef char* target = reserve_string(&self.cells, self.end - start)
        cdef Py_ssize_t size = (
            self.copy_quoted(start + 1, target) if start[0] == QUOTE else NOT_QUOTED
        )
        if size == NOT_QUOTED:
            size = self.copy_unquoted(start, target)
        count_steps(&self.meter, 16 + size)
        if size == 0 or _is_plain(StringView(target, size)):
            return commit_string(&self.cells, size)
        return self.append_normalized(StringView(target, size))

    cdef inline const char* skip_spaces(self, const char* cursor) noexcept nogil:
        while cursor[0] == SPACE and self.delimiter != SPACE:
            cursor += 1
        return cursor

    cdef inline Py_ssize_t copy_unquoted(self, const char* start, char* target) noexcept nogil:
        """Copy a cell that is not quoted, and return its size."""
        cdef Py_ssize_t size = 0, step = 16, remaining_size = self.end - start
        cdef char delimiter = self.delimiter
        while step == 16 and remaining_size - size >= 16:
            step = _find_terminator(read_word(start + size), delimiter)
            step += (step >> 3) * _find_terminator(read_word(start + size + 8), delimiter)
            memcpy(target + size, start + size, 16)
            size += step
        while step == 16 and start[size] != delimiter and start[size] != NEWLINE:
            target[size] = start[size]
            size += 1
        self.cursor = start + size
        return size

    cdef Py_ssize_t copy_quoted(self, const char* cursor, char* target) except -1 nogil:
        """Copy a quoted cell, and return its size. `"Big" Joe` is `NOT_QUOTED`."""
        cdef Py_ssize_t size = 0
        cdef int newline_count = 0
        cdef bint has_delimiter = False
        while cursor < self.end and not (cursor[0] == QUOTE and cursor[1] != QUOTE):
            newline_count += cursor[0] == NEWLINE
            has_delimiter |= cursor[0] == self.delimiter
            target[size] = cursor[0]
            size += 1
            cursor += 2 if cursor[0] == QUOTE else 1
        if cursor < self.end:
            cursor = self.skip_spaces(cursor + 1)
            if cursor[0] == self.delimiter or cursor[0] == NEWLINE:
                self.cursor = cursor
                self.line += newline_count
                return size
        if newline_count or has_delimiter:
            with gil:
                raise UnterminatedCellError(self.line)
        return NOT_QUOTED

    cdef int append_normalized(self, StringView cell) except -1 nogil:
        """Append the normalized form of `cell`, which is in the reserved storage of `cells`."""
        cdef int known_count = self.raw_cells.count
        cdef int code = intern_string(&self.raw_cells, cell, hash_string(cell))
        if code == known_count:
            with gil:
                self.normalize_cell(to_str(cell))
        cdef int normalized_index = (<int*>self.normalized_indices.data)[code]
        if normalized_index < 0:
            return commit_string(&self.cells, cell.size)
        return append_string(
            &self.cells, get_stored_string(&self.normalized_cells, normalized_index)
        )

    cdef int normalize_cell(self, str cell) except -1:
        cdef int normalized_index = -1
        if (normalized_cell := self.normalize(cell)) != cell:
            normalized_index = count_strings(&self.normalized_cells)
            append_str(&self.normalized_cells, normalized_cell)
        (<int*>append_bytes(&self.normalized_indices, sizeof(int)))[0] = normalized_index
        return 0


def split_cells(bytes text, char delimiter, normalize):
    """Split UTF-8 text whose lines end with LF. An empty line is a row of no cells.

    `normalize` maps a cell to its normalized form. It is skipped where `_is_plain` holds.

    Returns the string arrays of all cells; each row's first cell index, followed by the cell count;
    and each row's line number.
    """
    if text and not text.endswith(b"\n"):
        text += b"\n"
    cdef CellScanner scanner = CellScanner(delimiter, normalize)
    scanner.cursor = text
    scanner.end = scanner.cursor + len(text)
    with nogil:
        while scanner.cursor < scanner.end:
            scanner.scan_row()
    scanner.begin_row()
    starts, lines = to_array(&scanner.rows, "i", sizeof(int)).reshape(-1, 2).T
    return to_arrays(&scanner.cells), starts.astype(np.int64), lines[:len(lines) - 1].copy()
