"""The minimal column sets that determine a target, as in FDHits (Bleifuss and others).

They are the minimal hitting sets of the difference sets: the columns in which two rows differ, for
the pairs that differ in the target. Few pairs are compared. A candidate is tested by refining a
partition of the rows along the search path, and only a failed test yields new pairs.
"""

import numpy as np

cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fcasite._core.buffer cimport (
    Buffer, allocate_buffers, append_bytes, free_buffers, reserve_bytes, to_bytes,
)
from fcasite._core.hitting_sets cimport HittingSetSearch
from fcasite._core.meter cimport count_steps, flush_steps
from fcasite._core.sets cimport fill_set, has_member, remove_member, word


cdef enum:
    MIN_SAMPLED_PAIRS = 16
    ROWS_PER_PAIR = 16
    MIN_ROWS_TO_PROBE = 8192
    PROBE_DIVISOR = 16  # a probe reads 1 / PROBE_DIVISOR of a partition

# The rows of one class that have one value in the refining column. Zeroed between classes.
cdef struct Group:
    uint32_t ones, zeros  # the bits that are 1 in any of their targets, and those that are 0
    int size
    int offset  # of its first row in the refined partition, or 0 if the group is dropped

# A row of the class that is being split.
cdef struct ClassEntry:
    int value
    int target  # later overwritten with the row's rank in its group


cdef inline int* split_class(
    const int* rows, int count, const int* column, const int* target, Group* groups,
    ClassEntry* entries, int* values, int* out,
) noexcept nogil:
    """Write to `out` the subclasses in which the target varies. Return the output's end.

    The passes are separate and branchless, so that no row depends on the previous one.
    """
    cdef Group* group
    cdef int i, length = 0, value_count = 0
    cdef bint target_varies
    for i in range(count):
        entries[i] = ClassEntry(column[rows[i]], target[rows[i]])
    for i in range(count):
        group = groups + entries[i].value
        group.ones |= entries[i].target
        group.zeros |= ~entries[i].target
        entries[i].target = group.size
        group.size += 1
    for i in range(count):
        values[value_count] = entries[i].value
        value_count += entries[i].target == 0
    for i in range(value_count):
        group = groups + values[i]
        target_varies, out[length] = group.ones & group.zeros != 0, group.size
        group.offset = (length + 1) * target_varies
        length += (group.size + 1) * target_varies
    for i in range(count if length else 0):
        group = groups + entries[i].value
        out[group.offset + entries[i].target if group.offset else length] = rows[i]
    for i in range(value_count):
        groups[values[i]] = Group(0, 0, 0, 0)
    return out + length


cdef inline int sum_weights(const Buffer* partition, const int* weights) noexcept nogil:
    cdef const int* rows = <int*>partition.data
    cdef int i, total = 0
    while rows != <int*>(partition.data + partition.size):
        for i in range(rows[0]):
            total += weights[rows[1 + i]]
        rows += rows[0] + 1
    return total


cdef inline Buffer get_leading_classes(const Buffer* partition, size_t size) noexcept nogil:
    """Return a view of the shortest prefix of classes with at least `size` bytes, or of all."""
    cdef Buffer view = Buffer(partition.data, 0, 0)
    while view.size < min(size, partition.size):
        view.size += (1 + (<int*>(view.data + view.size))[0]) * sizeof(int)
    return view


cdef class DeterminantSearch(HittingSetSearch):
    """Searches an `EncodedRelation` for the determinants of one target column.

    A partition lists only the classes in which the target still varies, each as its size and
    then its rows. So a set determines the target exactly when its partition is empty.
    """

    cdef const int[:, ::1] by_column
    cdef const int[:, :] by_row
    cdef const int[::1] target
    cdef const int[::1] column_partitions  # the relation's partitions, if it has them
    cdef const int64_t[::1] column_partition_starts
    cdef Buffer* partitions  # by the length of the path's prefix
    cdef int refined_depth  # the longest prefix whose partition is current
    cdef int max_size
    cdef int[:, ::1] groups, entries
    cdef int[::1] values
    cdef word[::1] difference

    def __init__(self, relation, target, int max_size, budget):
        super().__init__(len(relation.by_column), budget)
        self.by_column, self.by_row, self.target = relation.by_column, relation.by_row, target
        self.column_partitions, self.column_partition_starts = relation.partitions or (None, None)
        self.max_size = max_size
        self.partitions = allocate_buffers(self.vertex_count + 1)
        self.groups = np.zeros((relation.code_limit, 4), np.int32)
        self.entries = np.empty((len(target), 2), np.int32)
        self.values = np.empty(relation.code_limit + 1, np.int32)
        self.difference = np.zeros(self.word_count, np.uint64)
        cdef int row, row_count = len(target)
        cdef int* root_class
        if (target != target[:1]).any():
            root_class = <int*>append_bytes(&self.partitions[0], (row_count + 1) * sizeof(int))
            root_class[0] = row_count
            for row in range(row_count):
                root_class[row + 1] = row

    def __dealloc__(self):
        free_buffers(self.partitions, self.vertex_count + 1)

    def get_difference_sets(self):
        """Return the difference sets that the search has sampled, packed."""
        return np.frombuffer(to_bytes(&self.edges), np.uint64).reshape(-1, self.word_count)

    def compute_partition(self, int column):
        """Return the partition of the rows by `column`."""
        self.path[0], self.refined_depth = column, 0
        with nogil:
            self.refine_along_path(1)
            flush_steps(&self.meter)
        return np.frombuffer(to_bytes(&self.partitions[1]), np.int32)

    def sum_undetermined_weights(
        self, const int64_t[::1] starts, const int[::1] members, const int[::1] weights
    ):
        """Return for each column list the weight of the classes in which the target varies.

        Lists with a common prefix should be adjacent, as they share its partitions.
        """
        cdef int64_t[::1] counts = np.zeros(len(starts) - 1, np.int64)
        cdef Py_ssize_t i
        cdef int depth, size
        with nogil:
            for i in range(counts.shape[0]):
                size = starts[i + 1] - starts[i]
                for depth in range(size):
                    if self.path[depth] != members[starts[i] + depth]:
                        self.path[depth] = members[starts[i] + depth]
                        self.refined_depth = min(self.refined_depth, depth)
                self.refine_along_path(size)
                if self.partitions[size].size:
                    counts[i] = sum_weights(&self.partitions[size], &weights[0])
                count_steps(&self.meter, 8 + self.partitions[size].size // sizeof(int))
            flush_steps(&self.meter)
        return np.asarray(counts)

    cdef int accept_vertex(self, int size) except -1 nogil:
        self.refined_depth = min(self.refined_depth, size - 1)
        return size <= self.max_size

    cdef int add_missed_edges(self, int size) except -1 nogil:
        self.refine_along_path(min(size, 1))
        if not self.probe_partition(size):
            self.refine_along_path(size)
        if self.partitions[size].size:
            self.sample_differences(&self.partitions[size])
        return 0

    @cython.final
    cdef inline int probe_partition(self, int size) except -1 nogil:
        """Return whether a small sample of a large partition refutes the set, as it usually does.

        If so, the refined sample replaces the set's partition.
        """
        cdef size_t probe_size = self.partitions[self.refined_depth].size // PROBE_DIVISOR
        cdef Buffer view
        cdef int depth
        if (
            self.refined_depth >= size
            or probe_size < MIN_ROWS_TO_PROBE * sizeof(int) // PROBE_DIVISOR
        ):
            return False
        for depth in range(self.refined_depth, size):
            view = get_leading_classes(&self.partitions[depth], probe_size)
            self.refine_partition(
                &view, &self.by_column[self.path[depth], 0], &self.partitions[depth + 1]
            )
        return self.partitions[size].size > 0

    @cython.final
    cdef inline int refine_along_path(self, int size) except -1 nogil:
        cdef Buffer* coarse
        while self.refined_depth < size and self.by_column.shape[1]:
            coarse = &self.partitions[self.refined_depth]
            if self.refined_depth == 0 and self.column_partitions is not None:
                self.copy_column_partition(self.path[0], coarse + 1)
            else:
                self.refine_partition(
                    coarse, &self.by_column[self.path[self.refined_depth], 0], coarse + 1
                )
            self.refined_depth += 1
        return 0

    @cython.final
    cdef int copy_column_partition(self, int column, Buffer* partition) except -1 nogil:
        """Copy those classes of the partition by `column` in which the target varies."""
        cdef int64_t offset = self.column_partition_starts[column]
        cdef int64_t end = self.column_partition_starts[column + 1]
        cdef const int* target = &self.target[0]
        cdef const int* rows
        cdef int i
        partition.size = 0
        count_steps(&self.meter, 8 + end - offset)
        while offset < end:
            rows = &self.column_partitions[offset]
            offset += rows[0] + 1
            for i in range(1, rows[0]):
                if target[rows[i]] != target[rows[i + 1]]:
                    memcpy(
                        append_bytes(partition, (rows[0] + 1) * sizeof(int)), rows,
                        (rows[0] + 1) * sizeof(int),
                    )
                    break
        return 0

    @cython.final
    cdef int refine_partition(
        self, const Buffer* coarse, const int* column, Buffer* fine
    ) except -1 nogil:
        """Split the classes of `coarse` by `column` into `fine`."""
        fine.size = 0
        cdef int* out = <int*>reserve_bytes(fine, 2 * coarse.size)
        cdef const int* rows = <int*>coarse.data
        while rows != <int*>(coarse.data + coarse.size):
            if rows[0] == 2:
                out[0], out[1], out[2] = 2, rows[1], rows[2]
                out += 3 * (column[rows[1]] == column[rows[2]])
            else:
                out = split_class(
                    rows + 1, rows[0], column, &self.target[0], <Group*>&self.groups[0, 0],
                    <ClassEntry*>&self.entries[0, 0], &self.values[0], out,
                )
            rows += rows[0] + 1
        fine.size = <char*>out - fine.data
        return count_steps(&self.meter, 8 + coarse.size // 2)

    @cython.final
    cdef int sample_differences(self, const Buffer* partition) except -1 nogil:
        """Add the difference sets of evenly spread pairs of rows that refute the current set."""
        cdef const int* rows = <int*>partition.data
        cdef size_t start_offset = self.edges.size, length = partition.size // sizeof(int)
        cdef int stride = min(<size_t>ROWS_PER_PAIR, 1 + length // MIN_SAMPLED_PAIRS)
        cdef int i, skip_count = 0
        while rows != <int*>partition.data + length:
            for i in range(1, rows[0]):
                skip_count -= 1
                if skip_count < 0 and self.target[rows[i]] != self.target[rows[i + 1]]:
                    skip_count = stride - 1
                    self.compare_rows(rows[i], rows[i + 1])
                    self.add_edge(&self.difference[0], start_offset)
            rows += rows[0] + 1
        return count_steps(&self.meter, length + length // stride * self.vertex_count // 2)

    @cython.final
    cdef inline void compare_rows(self, int first_row, int second_row) noexcept nogil:
        cdef const int* a = &self.by_row[first_row, 0]
        cdef const int* b = &self.by_row[second_row, 0]
        cdef int w, i
        cdef word difference_bits
        for w in range((self.vertex_count + 63) >> 6):
            difference_bits = 0
            for i in range(min(64, self.vertex_count - 64 * w)):
                difference_bits |= <word>(a[64 * w + i] != b[64 * w + i]) << i
            self.difference[w] = difference_bits


@cython.final
cdef class ApproximateDeterminantSearch(DeterminantSearch):
    """The minimal sets that determine the target once some rows, its exceptions, are removed.

    No single pair of rows refutes such a set. Instead, a failing set is extended to a maximal
    failing set, whose complement every solution must hit (dualize and advance, by Gunopulos and
    others).
    """

    cdef int max_exceptions
    cdef const int[::1] weights
    cdef Buffer solution_stats  # for each solution, its size and the number of its exceptions

    def __init__(self, relation, target, max_size, budget, int max_exceptions):
        super().__init__(relation, target, max_size, budget)
        self.max_exceptions = max_exceptions
        self.weights = relation.weights
        self.column_partitions = None
        # Refinement is stable, so rows with equal targets stay adjacent in each class.
        cdef const int[::1] order = np.argsort(target, kind="stable").astype(np.int32)
        if self.partitions[0].size:
            memcpy(<int*>self.partitions[0].data + 1, &order[0], len(order) * sizeof(int))

    def __dealloc__(self):
        free(self.solution_stats.data)

    def get_exception_counts(self):
        """Return the number of exceptions of each set that `enumerate_sets` returned."""
        sizes, counts = np.frombuffer(to_bytes(&self.solution_stats), np.int32).reshape(-1, 2).T
        return counts[np.argsort(sizes, kind="stable")]

    cdef int add_missed_edges(self, int size) except -1 nogil:
        self.refine_along_path(size)
        cdef int exception_count = self.count_exceptions(&self.partitions[size])
        if exception_count > self.max_exceptions:
            return self.add_complement_edge(size)
        cdef int* entry = <int*>append_bytes(&self.solution_stats, 2 * sizeof(int))
        entry[0], entry[1] = size, exception_count
        return 0

    cdef int add_complement_edge(self, int size) except -1 nogil:
        """Add the columns outside a maximal failing superset of the current set as an edge."""
        cdef word* edge = &self.difference[0]
        cdef Buffer* partition = &self.partitions[size]
        cdef int column
        fill_set(edge, self.vertex_count, self.word_count)
        for column in range(size):
            remove_member(edge, self.path[column])
        for column in range(self.vertex_count):
            # The target column itself always determines the target, so it is not tested.
            if has_member(edge, column) and &self.by_column[column, 0] != &self.target[0]:
                self.refine_partition(partition, &self.by_column[column, 0], partition + 1)
                if self.count_exceptions(partition + 1) > self.max_exceptions:
                    remove_member(edge, column)
                    partition += 1
        return self.add_edge(edge, self.edges.size)

    cdef int count_exceptions(self, const Buffer* partition) except -1 nogil:
        """Count the rows outside each class's most frequent target. Stop past `max_exceptions`."""
        cdef const int* target = &self.target[0]
        cdef const int* rows = <int*>partition.data
        cdef const int* weights = &self.weights[0]
        cdef int i, run_weight, max_run_weight, exception_count = 0
        while (
            rows != <int*>(partition.data + partition.size)
            and exception_count <= self.max_exceptions
        ):
            run_weight = max_run_weight = weights[rows[1]]
            exception_count += run_weight
            for i in range(1, rows[0]):
                run_weight = (
                    run_weight * (target[rows[i]] == target[rows[i + 1]]) + weights[rows[i + 1]]
                )
                max_run_weight = max(max_run_weight, run_weight)
                exception_count += weights[rows[i + 1]]
            exception_count -= max_run_weight
            rows += rows[0] + 1
        count_steps(&self.meter, 4 + (<char*>rows - partition.data) // 2)
        return exception_count
