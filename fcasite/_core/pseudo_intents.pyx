"""The stem base, by Close-by-One in lectic order (after Janostik, Konecny and Krajca's LinCbO).

Each known rule is in the bucket of an attribute that is in its premise but not in the current
intent. Closing a set reads only the buckets of the attributes that it gains. Descending in the
search moves only the rules of those buckets, and backtracking undoes the moves from a trail.
"""

import numpy as np

cimport cython
from libc.stdlib cimport free

from fcasite._core.buffer cimport (
    Buffer, allocate_buffers, append_bytes, free_buffers, reserve_bytes, to_bytes,
)
from fcasite._core.meter cimport STEPS_PER_BYTE, Meter, count_steps, create_meter, flush_steps
from fcasite._core.rows cimport Rows, get_scratch_size, project_rows
from fcasite._core.sets cimport (
    FourWords, ManyWords, MemberIterator, OneWord, TwoWords, add_member, advance_iterator,
    clear_set, copy_set, count_missing, fill_set, find_last_below, find_last_missing,
    find_lowest_bit, fold_words, get_word_count, has_member, intersect_sets, is_empty, is_subset,
    iterate_members, set_width, subtract_set, unite_sets, word,
)
from fcasite._core.wide_rows cimport Occurrences, get_rows_with, sum_extensions


cdef enum:
    NO_WITNESS = -1
    MIN_VIABLE_TO_REBUCKET = 10  # a smaller branch reads the rules in their current buckets
    MIN_VIABLE_TO_SKIP = 3  # searching a smaller branch is as fast as `is_boolean`

# A rule in a bucket, with a summary of its premise that filters out most rules unread.
cdef struct BucketEntry:
    word signature  # the premise, folded
    int sample_attribute  # a premise attribute, for sets so large that their signature is full
    int rule

# An attribute that may still be added, and a rarer one that it is known to imply.
cdef struct Candidate:
    int attribute
    int witness

# An intent whose extensions are to be tried.
cdef struct Frame:
    Rows rows
    Occurrences occurrences
    const word* intent
    const word* bucketed_intent  # the part of the intent whose buckets have been redistributed
    Candidate* candidates  # most frequent first, and all below `limit`
    int count, limit, depth
    word* viable  # the candidates whose witness, if any, is in the intent
    word* sums  # their closures
    word* scratch_sets  # two sets


@cython.final
cdef class _PseudoIntentSearch:
    cdef Meter meter
    cdef int attribute_count, word_count, min_support, rule_count
    cdef Buffer rules  # for each rule: premise, conclusion, support
    cdef Buffer trail  # the bucket of each rule pushed so far
    cdef Buffer* buckets  # by attribute
    cdef Buffer* tables  # by depth
    cdef Buffer* frames  # by depth
    cdef Buffer* occurrences  # by depth
    cdef Buffer crosses
    cdef int[::1] scratch
    cdef word[::1] full_set

    def __cinit__(self, int attribute_count):
        self.attribute_count = attribute_count
        self.buckets = allocate_buffers(attribute_count)
        self.tables = allocate_buffers(attribute_count + 1)
        self.frames = allocate_buffers(attribute_count + 1)
        self.occurrences = allocate_buffers(attribute_count + 1)

    def __dealloc__(self):
        free_buffers(self.buckets, self.attribute_count)
        free_buffers(self.tables, self.attribute_count + 1)
        free_buffers(self.frames, self.attribute_count + 1)
        free_buffers(self.occurrences, self.attribute_count + 1)
        free(self.crosses.data)
        free(self.rules.data)
        free(self.trail.data)

    cdef inline const word* get_premise(self, int rule, int word_count) noexcept nogil:
        """Return the premise of `rule`. Its conclusion follows it in memory."""
        return <word*>self.rules.data + <size_t>rule * (2 * word_count + 1)

    cdef inline int add_rule(self, const word* premise, const word* conclusion) except -1 nogil:
        """Store a rule. The conclusion is a row, whose weight is the support."""
        cdef size_t size = (2 * self.word_count + 1) * sizeof(word)
        cdef word* rule = <word*>append_bytes(&self.rules, size)
        copy_set(rule, premise, self.word_count)
        copy_set(rule + self.word_count, conclusion, self.word_count + 1)
        self.rule_count += 1
        return count_steps(&self.meter, 3 * STEPS_PER_BYTE * size)

    cdef inline int push_rule(self, int rule, int attribute, int word_count) except -1 nogil:
        cdef const word* premise = self.get_premise(rule, word_count)
        cdef BucketEntry entry = BucketEntry(
            fold_words(premise, word_count),
            find_last_below(premise, attribute) if word_count > 1 else attribute,
            rule,
        )
        (<BucketEntry*>append_bytes(&self.buckets[attribute], sizeof(BucketEntry)))[0] = entry
        (<int*>append_bytes(&self.trail, sizeof(int)))[0] = attribute
        return 0

    cdef inline void undo_trail(self, size_t trail_size) noexcept nogil:
        cdef const int* trail = <int*>self.trail.data
        cdef size_t i
        for i in range(trail_size // sizeof(int), self.trail.size // sizeof(int)):
            self.buckets[trail[i]].size -= sizeof(BucketEntry)
        self.trail.size = trail_size

    cdef inline int rebucket_rules(
        self, const word* intent, const word* closure, int word_count
    ) except -1 nogil:
        """Push the rules that watch an attribute in `closure` but not `intent` to new buckets."""
        cdef int w, rule, watched_attribute
        cdef size_t i, count
        cdef const Buffer* bucket
        cdef word remaining_bits
        for w in range(word_count):
            remaining_bits = closure[w] & ~intent[w]
            while remaining_bits:
                bucket = &self.buckets[64 * w + find_lowest_bit(remaining_bits)]
                remaining_bits &= remaining_bits - 1
                count = bucket.size // sizeof(BucketEntry)
                for i in range(count):
                    rule = (<BucketEntry*>bucket.data)[i].rule
                    watched_attribute = find_last_missing(
                        self.get_premise(rule, word_count), closure, word_count
                    )
                    if watched_attribute >= 0 and not is_subset(
                        self.get_premise(rule, word_count) + word_count, closure, word_count
                    ):
                        self.push_rule(rule, watched_attribute, word_count)
                self.meter.pending_steps += count * (word_count + 3)
        return 0

    cdef inline const word* find_conclusion(
        self, const Buffer* bucket, Py_ssize_t* unread_count, const word* current_set,
        int word_count,
    ) noexcept nogil:
        """Return the conclusion of the next rule in `bucket` that extends `current_set`, or NULL.

        Recent rules fire most often, so they are read first.
        """
        cdef const BucketEntry* entries = <BucketEntry*>bucket.data
        cdef const word* premise
        cdef word missing_bits = ~fold_words(current_set, word_count)
        cdef Py_ssize_t i
        for i in range(unread_count[0] - 1, -1, -1):
            if (
                entries[i].signature & missing_bits
                or not has_member(current_set, entries[i].sample_attribute)
            ):
                continue
            premise = self.get_premise(entries[i].rule, word_count)
            self.meter.pending_steps += 2 * word_count
            if (
                is_subset(premise, current_set, word_count)
                and not is_subset(premise + word_count, current_set, word_count)
            ):
                unread_count[0] = i
                return premise + word_count
        return NULL

    cdef inline int apply_rules(
        self, word* current_set, const Frame* frame, int attribute, const word* closure,
        int word_count,
    ) except -2 nogil:
        """Apply rules to `current_set` until it reaches a fixed point or `closure`.

        Returns an attribute rarer than `attribute` as soon as one is gained, or NO_WITNESS.
        """
        cdef const word* conclusion
        cdef const Buffer* bucket
        cdef Py_ssize_t unread_count
        cdef bint changed = not is_subset(closure, current_set, word_count)
        cdef int w
        cdef word remaining_bits
        while changed:
            changed = False
            for w in range(word_count - 1, -1, -1):
                remaining_bits = current_set[w] & ~frame.bucketed_intent[w]
                while remaining_bits:
                    bucket = &self.buckets[64 * w + find_lowest_bit(remaining_bits)]
                    remaining_bits &= remaining_bits - 1
                    unread_count = bucket.size // sizeof(BucketEntry)
                    count_steps(&self.meter, 1 + (unread_count + word_count) // 2)
                    while unread_count:
                        conclusion = self.find_conclusion(
                            bucket, &unread_count, current_set, word_count
                        )
                        if conclusion == NULL:
                            break
                        unite_sets(current_set, conclusion, word_count)
                        if find_last_missing(current_set, frame.intent, word_count) > attribute:
                            return find_last_missing(current_set, frame.intent, word_count)
                        if is_subset(closure, current_set, word_count):
                            return NO_WITNESS
                        changed = True
        return NO_WITNESS


cdef inline int init_frame(
    _PseudoIntentSearch search, Frame* frame, const Candidate* parent_candidates, int count,
    int word_count,
) except -1 nogil:
    """Allocate `frame`, and copy the `parent_candidates` that can succeed in its subtree.

    Also stores them as a set in `scratch_sets`. Returns the number of viable candidates.
    """
    cdef int i, m, witness, retained_count = 0, viable_count = 0, limit = frame.limit
    cdef const word* intent = frame.intent
    cdef word is_viable, is_retained
    frame.sums = <word*>reserve_bytes(
        &search.frames[frame.depth], <size_t>(limit + 3) * (word_count + 2) * sizeof(word)
    )
    frame.viable = frame.sums + <size_t>limit * (word_count + 1)
    frame.scratch_sets = frame.viable + word_count
    frame.candidates = <Candidate*>(frame.scratch_sets + 2 * word_count)
    clear_set(frame.viable, 2 * word_count)
    for i in range(count):  # branchless, to avoid mispredictions
        m, witness = parent_candidates[i].attribute, parent_candidates[i].witness
        is_viable = (
            ((witness < 0) | has_member(intent, max(witness, 0))) & (1 - has_member(intent, m))
        )
        is_retained = is_viable | (witness < limit) & (1 - has_member(intent, m))
        frame.viable[m >> 6 if word_count > 1 else 0] |= is_viable << (m & 63)
        frame.scratch_sets[m >> 6 if word_count > 1 else 0] |= is_retained << (m & 63)
        frame.candidates[retained_count] = parent_candidates[i]
        retained_count += is_retained
        viable_count += is_viable
    frame.count = retained_count
    return viable_count


cdef inline bint is_boolean(
    _PseudoIntentSearch search, const Frame* frame, int word_count
) noexcept nogil:
    """Return whether the union of the intent with every subset of `frame.viable` is closed.

    This holds if the union with all of them is closed, and each is the only one that some row
    lacks.
    """
    cdef word* common_attributes = frame.scratch_sets  # of the rows that lack none
    cdef word* unwitnessed = frame.scratch_sets + word_count  # those that no row lacks alone
    cdef const word* row = frame.rows.data
    cdef int missing_count
    copy_set(common_attributes, &search.full_set[0], word_count)
    copy_set(unwitnessed, frame.viable, word_count)
    for _ in range(frame.rows.count):
        missing_count = count_missing(frame.viable, row, word_count)
        if missing_count < 2:
            intersect_sets(unwitnessed if missing_count else common_attributes, row, word_count)
        row += word_count + 1
    subtract_set(common_attributes, frame.intent, word_count)
    return (
        is_empty(unwitnessed, word_count) and is_subset(common_attributes, frame.viable, word_count)
    )


cdef int expand_intent(
    set_width* tag, _PseudoIntentSearch search, Frame* frame, int viable_count
) except -1 nogil:
    """Find the pseudo-intents that extend an intent, most frequent attribute first."""
    cdef int i, m, retained_count = 0, word_count = get_word_count(tag, search.word_count)
    cdef MemberIterator iterator = iterate_members(frame.viable, word_count)
    cdef const word* closure
    if MIN_VIABLE_TO_SKIP <= viable_count == frame.count and is_boolean(search, frame, word_count):
        return 0
    while advance_iterator(&iterator, &m):
        copy_set(frame.sums + <size_t>m * (word_count + 1), &search.full_set[0], word_count + 1)
    sum_extensions(
        tag, frame.rows, frame.viable, viable_count, frame.limit, word_count, frame.sums,
        &search.crosses, &search.occurrences[frame.depth], &frame.occurrences, &search.meter,
    )
    for i in range(frame.count):
        frame.candidates[retained_count] = frame.candidates[i]
        m = frame.candidates[i].attribute
        if has_member(frame.viable, m):
            closure = frame.sums + <size_t>m * (word_count + 1)
            if closure[word_count] < <word>search.min_support:
                continue
            frame.candidates[retained_count].witness = try_candidate(
                tag, search, frame, retained_count, closure
            )
        retained_count += 1
    return 0


cdef inline int try_candidate(
    set_width* tag, _PseudoIntentSearch search, const Frame* frame, int index, const word* closure
) except -2 nogil:
    """Extend the intent by the candidate at `index`, and return its witness."""
    cdef int rule, m = frame.candidates[index].attribute
    cdef int word_count = get_word_count(tag, search.word_count)
    cdef word* current_set = frame.scratch_sets
    copy_set(current_set, frame.intent, word_count)
    add_member(current_set, m)
    cdef int witness = search.apply_rules(current_set, frame, m, closure, word_count)
    count_steps(&search.meter, word_count + index)
    if witness != NO_WITNESS:
        return witness
    cdef int first_new_rule = search.rule_count
    if not is_subset(closure, current_set, word_count):
        search.add_rule(current_set, closure)
    if find_last_missing(closure, frame.intent, word_count) > m:
        witness = find_last_missing(closure, frame.intent, word_count)
    elif index:
        visit_child(tag, search, frame, index, closure)
    for rule in range(first_new_rule, search.rule_count):
        search.push_rule(rule, m, word_count)
    return witness


cdef inline int visit_child(
    set_width* tag, _PseudoIntentSearch search, const Frame* parent, int index, const word* intent
) except -1 nogil:
    """Search the subtree of the child that the candidate at `index` generates."""
    cdef int word_count = get_word_count(tag, search.word_count)
    cdef Frame child
    child.intent, child.bucketed_intent = intent, parent.bucketed_intent
    child.limit, child.depth = parent.candidates[index].attribute, parent.depth + 1
    cdef int viable_count = init_frame(search, &child, parent.candidates, index, word_count)
    if viable_count == 0:
        return 0
    cdef int* scratch = &search.scratch[0]
    project_rows(
        tag, parent.rows,
        get_rows_with(parent.rows, parent.occurrences, child.limit, word_count, scratch),
        child.scratch_sets, child.limit, word_count, scratch, &search.tables[child.depth],
        &child.rows,
    )
    cdef size_t trail_size = search.trail.size
    if viable_count >= MIN_VIABLE_TO_REBUCKET:
        search.rebucket_rules(parent.bucketed_intent, intent, word_count)
        child.bucketed_intent = intent
    expand_intent(tag, search, &child, viable_count)
    search.undo_trail(trail_size)
    return 0


cdef int search_from_top(_PseudoIntentSearch search, word[:, ::1] table, const word* top) except -1:
    cdef int[:, ::1] parent_candidates = np.full(
        (search.attribute_count + 1, 2), NO_WITNESS, np.int32
    )
    cdef int m, viable_count
    for m in range(search.attribute_count):
        parent_candidates[m, 0] = m
    cdef Frame frame
    frame.rows = Rows(NULL, table.shape[0])
    if frame.rows.count:
        frame.rows.data = &table[0, 0]
    frame.intent = top
    frame.bucketed_intent = top
    frame.limit = search.attribute_count
    frame.depth = 0
    with nogil:
        viable_count = init_frame(
            search, &frame, <Candidate*>&parent_candidates[0, 0], frame.limit, search.word_count
        )
        if search.word_count == 1:
            expand_intent(<OneWord*>NULL, search, &frame, viable_count)
        elif search.word_count == 2:
            expand_intent(<TwoWords*>NULL, search, &frame, viable_count)
        elif search.word_count == 4:
            expand_intent(<FourWords*>NULL, search, &frame, viable_count)
        else:
            expand_intent(<ManyWords*>NULL, search, &frame, viable_count)
        return flush_steps(&search.meter)


def find_pseudo_intents(
    word[:, ::1] table, int attribute_count, int min_support, const word[::1] top,
    const word[:, ::1] premises, const word[:, ::1] conclusions, budget,
):
    """Return the premises, closures and supports of the stem base's rules beyond the intent `top`.

    All sets are weighted rows. `premises` and `conclusions` are background rules, which must hold
    in `table`.
    """
    cdef _PseudoIntentSearch search = _PseudoIntentSearch(attribute_count)
    cdef int i, watched_attribute, word_count = table.shape[1] - 1
    search.meter = create_meter(budget)
    search.word_count = word_count
    search.min_support = min_support
    search.scratch = np.empty(get_scratch_size(table.shape[0]), np.int32)
    search.full_set = np.zeros(word_count + 1, np.uint64)
    fill_set(&search.full_set[0], attribute_count, word_count)
    for i in range(premises.shape[0]):
        search.add_rule(&premises[i, 0], &conclusions[i, 0])
        watched_attribute = find_last_missing(&premises[i, 0], &top[0], word_count)
        if watched_attribute >= 0:
            search.push_rule(i, watched_attribute, word_count)
    search_from_top(search, table, &top[0])
    rules = np.frombuffer(to_bytes(&search.rules), np.uint64).reshape(-1, 2 * word_count + 1)
    rules = rules[premises.shape[0]:]
    return (
        rules[:, :word_count], rules[:, word_count:2 * word_count],
        rules[:, 2 * word_count].astype(np.int64),
    )
