"""Branch-and-bound search for the attribute sets whose objects have a target most often.

The columns are projected onto the objects of the current prefix, with the positives first, so the
words of the positives alone give the optimistic estimate. The last two attributes of a description
are counted directly, as a pair. Each length is searched in turn, so that the short descriptions
raise the threshold for the long ones.
"""

import numpy as np

cimport cython
from libc.math cimport INFINITY, exp, lgamma, log, log1p
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fcasite._core.buffer cimport (
    Buffer,
    allocate_buffers,
    append_bytes,
    free_buffers,
    reserve_bytes,
    to_bytes,
)
from fcasite._core.meter cimport STEPS_PER_BYTE, Meter, count_steps, create_meter, flush_steps
from fcasite._core.sets cimport (
    copy_set,
    count_bits,
    count_common,
    intersect_sets,
    popcount,
    word,
)


cdef enum:
    LOG_FACTORIAL_COUNT = 1 << 15
    MAX_CACHED_PAIRS = 1 << 18
    SHIFT_COUNT = 6  # log2 of the word size
    STEPS_PER_CANDIDATE = 16

cdef struct Tally:
    int positives, negatives

# An attribute that can extend a prefix, with the objects of that extension.
cdef struct Candidate:
    int attribute
    Tally tally

# The columns of `candidates`, restricted to the objects of a prefix.
cdef struct Projection:
    Candidate* candidates
    word* columns
    int candidate_count, positive_words, word_count

cdef struct CachedPair:
    int first, second
    Tally tally

cdef double ROUNDING_MARGIN = 1e-6  # keeps a bound from pruning a value that equals it
cdef double[LOG_FACTORIAL_COUNT] log_factorials
cdef int number
for number in range(LOG_FACTORIAL_COUNT):
    log_factorials[number] = lgamma(number + 1)


cdef inline double get_log_factorial(int64_t n) noexcept nogil:
    return log_factorials[n] if n < LOG_FACTORIAL_COUNT else lgamma(n + 1)


cdef inline double compute_log_binomial(int64_t a, int64_t b) noexcept nogil:
    """Return log C(a + b, a)."""
    return get_log_factorial(a + b) - get_log_factorial(a) - get_log_factorial(b)


cdef inline double compute_log_probability(
    int64_t a, int64_t b, int64_t c, int64_t d
) noexcept nogil:
    """Return the hypergeometric log probability of the table [[a, b], [c, d]]."""
    return (
        compute_log_binomial(a, c) + compute_log_binomial(b, d)
        - compute_log_binomial(a + b, c + d)
    )


cdef double compute_log_p_value(int64_t a, int64_t b, int64_t c, int64_t d) noexcept nogil:
    """Return the log p-value of Fisher's test that a / b exceeds c / d."""
    if a == 0 or d == 0:
        return 0
    cdef bint is_complement = a * d <= b * c  # the terms decrease only away from the mean
    if is_complement:
        a, b, c, d = b + 1, a - 1, d - 1, c + 1
    cdef double log_tail = compute_log_probability(a, b, c, d), term = 1, total = 1
    while b and c and term > 1e-17 * total:
        term *= <double>b * c / (<double>(a + 1) * (d + 1))
        total += term
        a, b, c, d = a + 1, b - 1, c - 1, d + 1
    log_tail = min(log_tail + log(total), 0)
    return log1p(-exp(log_tail)) if is_complement else log_tail


def compute_table_log_p_values(const int64_t[:, ::1] tables):
    """Return the one-sided log p-value of each row (a, b, c, d) of non-negative `tables`."""
    result = np.zeros(len(tables))
    cdef double[::1] values = result
    cdef Py_ssize_t i
    with nogil:
        for i in range(tables.shape[0]):
            values[i] = compute_log_p_value(tables[i, 0], tables[i, 1], tables[i, 2], tables[i, 3])
    return result


cdef void compute_shift_masks(const word* mask, int word_count, word* shifts) noexcept nogil:
    """Write to row s of `shifts` the bits that `compress_set` moves down by 2 ** s."""
    cdef word selected, gaps, parity, moved
    cdef int i, s, t
    for i in range(word_count):
        selected = mask[i]
        gaps = ~selected << 1
        for s in range(SHIFT_COUNT):
            parity = gaps
            for t in range(SHIFT_COUNT):
                parity ^= parity << (1 << t)
            moved = shifts[s * word_count + i] = parity & selected
            selected = (selected ^ moved) | (moved >> (1 << s))
            gaps &= ~parity


cdef void compress_set(
    const word* source, const word* mask, const word* shifts, int word_count, word* scratch,
    word* output,
) noexcept nogil:
    """Write the bits of `source` that `mask` selects to consecutive bits of `output`."""
    cdef word value, moved, pending = 0
    cdef int i, s, size, pending_size = 0
    for i in range(word_count):
        scratch[i] = source[i] & mask[i]
    for s in range(SHIFT_COUNT):
        for i in range(word_count):
            moved = scratch[i] & shifts[s * word_count + i]
            scratch[i] = (scratch[i] ^ moved) | (moved >> (1 << s))
    for i in range(word_count):
        value, size = scratch[i], popcount(mask[i])
        pending |= value << pending_size
        if pending_size + size >= 64:
            output[0] = pending
            output += 1
            pending = value >> 1 >> (63 - pending_size)
        pending_size = (pending_size + size) & 63
    if pending_size:
        output[0] = pending


cdef inline word* get_column(const Projection* projection, int index) noexcept nogil:
    return projection.columns + <size_t>index * projection.word_count


cdef inline int count_positives(const Projection* projection, int i, int j) noexcept nogil:
    return count_common(
        get_column(projection, i), get_column(projection, j), projection.positive_words
    )


cdef inline int count_negatives(const Projection* projection, int i, int j) noexcept nogil:
    cdef int start = projection.positive_words
    return count_common(
        get_column(projection, i) + start, get_column(projection, j) + start,
        projection.word_count - start,
    )


@cython.final
cdef class SubgroupSearch:
    """The search for one target. Attributes are numbered by their position in the root."""

    cdef const word[:, ::1] known_columns
    cdef const int[::1] known_indices, groups, unknown_positives
    cdef const double[::1] log_levels
    cdef word[:, ::1] scratch
    cdef int[::1] description
    cdef int[:, ::1] pair_cache
    cdef Projection root
    cdef Tally total
    cdef Buffer* storage  # the candidates and the columns of each depth
    cdef Buffer heap, records
    cdef int length, max_length, max_per_group, min_total_positives, partition, partition_count
    cdef Py_ssize_t top
    cdef bint significant
    cdef double min_gain, log_level
    cdef Meter meter

    def __dealloc__(self):
        free_buffers(self.storage, 2 * self.max_length)
        free(self.heap.data)
        free(self.records.data)

    cdef inline bint can_reach_threshold(self, int positives) noexcept nogil:
        """Whether a description with at most `positives` can have a gain of `min_gain`."""
        cdef double total = max(positives, self.min_total_positives) + self.total.negatives
        return (
            <double>positives * self.total.negatives >= (self.min_gain - ROUNDING_MARGIN) * total
        )

    cdef inline bint can_separate(self, int positives, int negatives) noexcept nogil:
        """Whether a test passes if it separates `positives` from `negatives` perfectly."""
        return not self.significant or (
            -compute_log_binomial(positives, negatives) <= self.log_level + ROUNDING_MARGIN
        )

    cdef inline bint can_improve(self, Tally tally, Tally parent, int attribute) noexcept nogil:
        """Whether the test of `attribute` can pass, if it reduces `parent` to `tally`."""
        cdef int64_t a = tally.positives, b = tally.negatives
        cdef int64_t c = max(parent.positives - a - self.unknown_positives[attribute], 0)
        cdef int64_t d = parent.negatives - b
        return a * d > b * c and (
            compute_log_probability(a, b, c, d) <= self.log_level + ROUNDING_MARGIN
        )

    cdef inline bint is_allowed(self, int depth, int attribute) noexcept nogil:
        """Whether the first `depth` attributes leave room in the group of `attribute`."""
        cdef int i, count = 0
        for i in range(depth):
            count += self.groups[self.description[i]] == self.groups[attribute]
        return count < self.max_per_group

    cdef inline Tally count_set(self, const word* objects) noexcept nogil:
        cdef int start = self.root.positive_words
        self.meter.pending_steps += self.root.word_count
        return Tally(
            count_bits(objects, start), count_bits(objects + start, self.root.word_count - start)
        )

    cdef Tally count_pair(self, int first, int second) noexcept nogil:
        """Count the objects of two attributes in the root, through a direct-mapped cache."""
        cdef size_t key = <size_t>first * self.root.candidate_count + second
        cdef CachedPair* pair = <CachedPair*>&self.pair_cache[key % self.pair_cache.shape[0], 0]
        if pair.first != first or pair.second != second:
            self.meter.pending_steps += self.root.word_count
            pair.first, pair.second = first, second
            pair.tally.positives = count_positives(&self.root, first, second)
            pair.tally.negatives = count_negatives(&self.root, first, second)
        return pair.tally

    cdef Tally count_known(self) noexcept nogil:
        """Count the objects for which the description is known, and keep them in scratch row 0."""
        cdef word* known = &self.scratch[0, 0]
        cdef int i, index, word_count = self.root.word_count
        cdef bint has_unknown = False
        copy_set(known, &self.known_columns[0, 0], word_count)
        for i in range(self.length):
            index = self.known_indices[self.description[i]]
            if index:
                has_unknown = True
                intersect_sets(known, &self.known_columns[index, 0], word_count)
        return self.count_set(known) if has_unknown else self.total

    cdef Tally count_without(self, int omitted) noexcept nogil:
        """Count the known objects that have the description less its attribute `omitted`."""
        cdef word* objects = &self.scratch[1, 0]
        cdef int i, word_count = self.root.word_count
        copy_set(objects, &self.scratch[0, 0], word_count)
        for i in range(self.length):
            if i != omitted:
                intersect_sets(objects, get_column(&self.root, self.description[i]), word_count)
        return self.count_set(objects)

    cdef int push_gain(self, double gain) except -1 nogil:
        """Add `gain` to the min-heap of the `top` largest gains, and update `min_gain`."""
        cdef Py_ssize_t i = self.heap.size // sizeof(double), child
        cdef double* heap
        if i < self.top:
            append_bytes(&self.heap, sizeof(double))
            heap = <double*>self.heap.data
            while i and heap[(i - 1) // 2] > gain:
                heap[i] = heap[(i - 1) // 2]
                i = (i - 1) // 2
        else:
            heap, i = <double*>self.heap.data, 0
            while 2 * i + 1 < self.top:
                child = 2 * i + 1
                child += child + 1 < self.top and heap[child + 1] < heap[child]
                if heap[child] >= gain:
                    break
                heap[i], i = heap[child], child
        heap[i] = gain
        if <Py_ssize_t>(self.heap.size // sizeof(double)) == self.top:
            self.min_gain = heap[0]
        return 0

    cdef int evaluate_description(self, Tally tally) except -1 nogil:
        """Record the description, whose objects are `tally`, if it passes every test."""
        cdef Tally parent, known = self.count_known()
        cdef int64_t a = tally.positives, b = tally.negatives
        cdef double gain = (
            <double>(a * known.negatives - b * known.positives)
            / (known.positives + known.negatives)
        )
        if gain < self.min_gain:
            return 0
        cdef double log_p_value = -INFINITY
        cdef int i
        for i in range(self.length):
            parent = self.count_without(i)
            log_p_value = max(
                log_p_value, compute_log_p_value(a, b, parent.positives - a, parent.negatives - b)
            )
            if self.significant and log_p_value > self.log_level:
                return 0
        cdef size_t size = (6 + self.max_length) * sizeof(double)
        cdef double* record = <double*>append_bytes(&self.records, size)
        record[0], record[1], record[2], record[3] = gain, log_p_value, a + b, a
        record[4], record[5] = known.positives + known.negatives, known.positives
        for i in range(self.max_length):
            record[6 + i] = self.description[i] if i < self.length else -1
        self.push_gain(gain)
        return count_steps(&self.meter, STEPS_PER_BYTE * size)

    cdef inline bint is_promising(
        self, Tally tally, const Candidate* first, const Candidate* second
    ) noexcept nogil:
        """Whether the description that ends in `first` and `second` passes the cheap bounds."""
        cdef double min_positives = max(tally.positives, self.min_total_positives)
        if (
            <double>tally.positives * self.total.negatives - tally.negatives * min_positives
            < (self.min_gain - ROUNDING_MARGIN) * (min_positives + self.total.negatives)
        ):
            return False
        if not self.significant:
            return tally.positives + tally.negatives > 0
        return (
            self.can_improve(tally, first.tally, second.attribute)
            and self.can_improve(tally, second.tally, first.attribute)
            and (self.length != 3 or self.can_improve(
                tally, self.count_pair(first.attribute, second.attribute), self.description[0]
            ))
        )

    cdef int extend_prefix(self, const Projection* projection, int depth) except -1 nogil:
        """Visit the descriptions of `length` that add candidates to the first `depth` attributes.

        A candidate is combined with those before it, which have more positives in the root.
        """
        cdef bint is_last_pair = depth + 2 == self.length
        cdef const Candidate* first
        cdef const Candidate* second
        cdef Projection child
        cdef Tally tally
        cdef int i, j
        child.candidates = <Candidate*>reserve_bytes(
            &self.storage[2 * depth + 2], projection.candidate_count * sizeof(Candidate)
        )
        for i in range(projection.candidate_count):
            first = &projection.candidates[i]
            if depth == 0 and self.length == self.max_length and (
                i % self.partition_count != self.partition
            ):
                continue
            if not (
                self.can_reach_threshold(first.tally.positives)
                and self.can_separate(first.tally.positives, first.tally.negatives)
            ):
                continue
            self.description[depth] = first.attribute
            child.candidate_count = 0
            for j in range(i):
                second = &projection.candidates[j]
                if not (
                    self.can_reach_threshold(second.tally.positives)
                    and self.is_allowed(depth + 1, second.attribute)
                ):
                    continue
                count_steps(&self.meter, STEPS_PER_CANDIDATE + projection.positive_words)
                tally.positives = count_positives(projection, i, j)
                if not self.can_reach_threshold(tally.positives):
                    continue
                self.meter.pending_steps += projection.word_count - projection.positive_words
                tally.negatives = count_negatives(projection, i, j)
                if is_last_pair:
                    if self.is_promising(tally, first, second):
                        self.description[depth + 1] = second.attribute
                        self.evaluate_description(tally)
                elif (
                    tally.positives + tally.negatives
                    and self.can_separate(tally.positives, tally.negatives)
                    and self.can_separate(tally.positives, first.tally.negatives - tally.negatives)
                    and self.can_separate(tally.positives, second.tally.negatives - tally.negatives)
                ):
                    child.candidates[child.candidate_count] = Candidate(j, tally)
                    child.candidate_count += 1
            if not is_last_pair and depth + 1 + child.candidate_count >= self.length:
                self.project_columns(projection, i, &child, &self.storage[2 * depth + 3])
                self.extend_prefix(&child, depth + 1)
        return 0

    cdef int project_columns(
        self, const Projection* source, int index, Projection* child, Buffer* storage
    ) except -1 nogil:
        """Restrict columns to candidate `index`, and map `child`'s indices to attributes."""
        cdef Tally tally = source.candidates[index].tally
        cdef const word* mask = get_column(source, index)
        cdef word* shifts = &self.scratch[2, 0]
        cdef int i, side, start, word_count
        child.positive_words = (tally.positives + 63) // 64
        child.word_count = child.positive_words + (tally.negatives + 63) // 64
        child.columns = <word*>reserve_bytes(
            storage, <size_t>child.candidate_count * child.word_count * sizeof(word)
        )
        for side in range(2):
            start = side * source.positive_words
            word_count = source.word_count - start if side else source.positive_words
            compute_shift_masks(mask + start, word_count, shifts)
            for i in range(child.candidate_count):
                compress_set(
                    get_column(source, child.candidates[i].attribute) + start, mask + start, shifts,
                    word_count, &self.scratch[1, 0],
                    get_column(child, i) + side * child.positive_words,
                )
        for i in range(child.candidate_count):
            child.candidates[i].attribute = (
                source.candidates[child.candidates[i].attribute].attribute
            )
        return count_steps(
            &self.meter, <int64_t>SHIFT_COUNT * (child.candidate_count + 8) * source.word_count
        )

    cdef int search_lengths(self) except -1 nogil:
        cdef int i
        cdef Tally tally
        self.length, self.log_level = 1, self.log_levels[0]
        for i in range(self.root.candidate_count):
            tally = self.count_set(get_column(&self.root, i))
            self.root.candidates[i] = Candidate(i, tally)
            self.description[0] = i
            if tally.positives + tally.negatives and self.can_reach_threshold(tally.positives):
                self.evaluate_description(tally)
        for i in range(1, self.max_length):
            self.length, self.log_level = i + 1, self.log_levels[i]
            self.extend_prefix(&self.root, 0)
        return flush_steps(&self.meter)


def split_columns(
    const word[:, ::1] columns, const word[::1] positives, const word[::1] negatives
):
    """Return `columns` restricted to `positives` and, from the next word on, to `negatives`.

    Also return the number of words that the positives take.
    """
    cdef int word_count = columns.shape[1], side, i
    cdef int positive_words = (count_bits(&positives[0], word_count) + 63) // 64
    cdef int negative_words = (count_bits(&negatives[0], word_count) + 63) // 64
    result = np.zeros((len(columns), max(positive_words + negative_words, 1)), np.uint64)
    cdef word[:, ::1] output = result
    cdef word[:, ::1] scratch = np.empty((1 + SHIFT_COUNT, word_count), np.uint64)
    cdef const word* mask
    with nogil:
        for side in range(2):
            mask = &negatives[0] if side else &positives[0]
            compute_shift_masks(mask, word_count, &scratch[1, 0])
            for i in range(columns.shape[0]):
                compress_set(
                    &columns[i, 0], mask, &scratch[1, 0], word_count, &scratch[0, 0],
                    &output[i, 0] + side * positive_words,
                )
    return result, positive_words


def search_subgroups(
    const word[:, ::1] columns, known_columns, known_indices, int positive_words, groups,
    unknown_positives, int max_per_group, log_levels, bint significant, Py_ssize_t top,
    int partition, int partition_count, budget,
):
    """Return a superset of the `top` descriptions of one partition, one row for each.

    A row is (gain, log p-value, support, positives, total, total positives, *attributes), with -1
    for an unused attribute. The gain is the positives in excess of the base rate. Partitions
    divide the descriptions of the maximum length, and each repeats the shorter ones.

    The columns are in the layout of `split_columns`. `known_columns[known_indices[m]]` has the
    objects for which attribute m is known, and row 0 has all objects. `log_levels` has the log
    significance level of each length.
    """
    cdef SubgroupSearch search = SubgroupSearch()
    cdef int attribute_count = columns.shape[0], max_length = len(log_levels)
    search.max_length = max_length
    search.storage = allocate_buffers(2 * max_length)
    search.root = Projection(
        <Candidate*>reserve_bytes(search.storage, attribute_count * sizeof(Candidate)),
        <word*>&columns[0, 0], attribute_count, positive_words, columns.shape[1],
    )
    search.known_columns, search.known_indices = known_columns, known_indices
    search.groups, search.max_per_group = groups, max_per_group
    search.unknown_positives, search.log_levels = unknown_positives, log_levels
    search.significant, search.top, search.min_gain = significant, top, -INFINITY
    search.partition, search.partition_count = partition, partition_count
    search.scratch = np.empty((2 + SHIFT_COUNT, columns.shape[1]), np.uint64)
    search.description = np.zeros(max_length, np.int32)
    pair_count = min(len(columns) * len(columns), MAX_CACHED_PAIRS) if max_length > 2 else 1
    search.pair_cache = np.zeros((pair_count, 4), np.int32)
    search.meter = create_meter(budget)
    search.total = search.count_set(&search.known_columns[0, 0])
    max_unknown_positives = int(np.sort(unknown_positives)[::-1][:max_length].sum())
    search.min_total_positives = max(search.total.positives - max_unknown_positives, 0)
    with nogil:
        search.search_lengths()
    return np.frombuffer(to_bytes(&search.records), np.float64).reshape(-1, 6 + max_length)
