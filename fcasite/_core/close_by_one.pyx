"""Mines all frequent concepts, by Close-by-One (Kuznetsov) on conditional tables.

The concepts form a tree: each is generated from its parent by adding one attribute and closing. The
top concept's branches are independent, so each thread has a `BranchMiner` that claims them.
"""

import numpy as np

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fcasite._core.buffer cimport (
    Buffer, allocate_buffers, append_bytes, free_buffers, raise_memory_error, reserve_bytes,
)
from fcasite._core.meter cimport STEPS_PER_BYTE, Meter, count_steps, create_meter, flush_steps
from fcasite._core.rows cimport (
    RowMerger, RowSelection, Rows, accumulate_row, create_merger, estimate_extension_steps,
    get_scratch_size, merge_row, project_rows, select_rows,
)
from fcasite._core.sets cimport (
    FourWords, ManyWords, OneWord, TwoWords, add_member, clear_set, count_padded_words,
    fetch_increment, fill_set, find_last_missing, find_lowest_bit, find_next_missing,
    get_prefix_mask, get_word_count, is_empty, list_members, prefetch, remove_member, set_width,
    word,
)
from fcasite._core.wide_rows cimport Occurrences, get_rows_with, keep_frequent, sum_extensions


cdef enum:
    PREFETCH_DISTANCE = 8  # in rows

cdef struct Node:
    int parent  # the index among this miner's nodes, or -1 for the top concept
    int support
    int added_count  # the number of attributes that it adds to its parent's intent

# An attempt to extend a concept. The cover edges are computed from these.
cdef struct Move:
    int attribute
    int witness  # a rarer attribute in the closure, which fails the move; -1 for a child

cdef struct BufferOffsets:
    size_t nodes, added, moves

# The byte ranges of one branch of the top concept in its miner's buffers.
cdef struct Branch:
    int miner
    int witness
    BufferOffsets start, end

# A concept whose children are to be found.
cdef struct Frame:
    Rows rows
    const word* intent
    word* candidates  # all below `limit`
    int limit
    int node
    int depth


@cython.final
cdef class ConceptSearch:
    """The state that the miners share. Attributes are numbered by descending frequency.

    `rows` is the result of either `to_ranked_rows` or `to_ranked_lists`.
    """

    cdef int attribute_count, min_support, claimed_count
    cdef Py_ssize_t row_count
    cdef bint keep_moves, is_sparse
    cdef word[:, ::1] table
    cdef const int64_t[::1] row_starts, column_starts
    cdef const int[::1] row_members, column_members
    cdef Buffer branches

    def __init__(self, rows, int attribute_count, int min_support, bint keep_moves):
        self.attribute_count = attribute_count
        self.min_support = min_support
        self.keep_moves = keep_moves
        self.is_sparse = isinstance(rows, tuple)
        if self.is_sparse:
            self.row_starts, self.row_members, self.column_starts, self.column_members = rows
            self.row_count = self.row_starts.shape[0] - 1
        else:
            self.table = rows
            self.row_count = self.table.shape[0]
        reserve_bytes(&self.branches, attribute_count * sizeof(Branch))

    def __dealloc__(self):
        free(self.branches.data)


@cython.final
cdef class BranchMiner:
    """Mines branches of `search` until all are claimed, and stores their concepts."""

    cdef ConceptSearch search
    cdef Meter meter
    cdef Buffer nodes, added, moves
    cdef Buffer row_lists  # a table's rows as concatenated lists
    cdef Buffer* tables  # by depth: the concept's rows
    cdef Buffer* frames  # by depth: the closures of its extensions
    cdef Buffer* occurrences  # by depth: the rows that have each attribute
    cdef Py_ssize_t depth_count
    cdef int word_count  # of the current branch's sets
    cdef int[::1] labels  # the search's index of each attribute of the current branch
    cdef int[::1] scratch, counts, columns, touched_attributes
    cdef word[:, ::1] scratch_sets

    def __cinit__(self, ConceptSearch search, int miner_index, budget):
        self.search = search
        self.meter = create_meter(budget)
        self.depth_count = search.attribute_count + 2
        self.tables = allocate_buffers(self.depth_count)
        self.frames = allocate_buffers(self.depth_count)
        self.occurrences = allocate_buffers(self.depth_count)
        self.word_count = count_padded_words(search.attribute_count)
        self.labels = np.arange(search.attribute_count, dtype=np.int32)
        self.scratch = np.empty(get_scratch_size(search.row_count), np.int32)
        self.counts, self.columns, self.touched_attributes = np.zeros(
            (3, search.attribute_count + 1), np.int32
        )
        self.scratch_sets = np.zeros((4, self.word_count + 1), np.uint64)
        with nogil:
            self.mine_branches(miner_index)
            flush_steps(&self.meter)

    def __dealloc__(self):
        free_buffers(self.tables, self.depth_count)
        free_buffers(self.frames, self.depth_count)
        free_buffers(self.occurrences, self.depth_count)
        free(self.nodes.data)
        free(self.added.data)
        free(self.moves.data)
        free(self.row_lists.data)

    cdef int mine_branches(self, int miner_index) except -1 nogil:
        cdef Branch* branch
        cdef int attribute
        while True:
            attribute = (
                self.search.attribute_count - 1 - fetch_increment(&self.search.claimed_count)
            )
            if attribute < 0:
                return 0
            branch = <Branch*>self.search.branches.data + attribute
            branch.miner, branch.witness = miner_index, -1
            branch.start = BufferOffsets(self.nodes.size, self.added.size, self.moves.size)
            if self.search.is_sparse:
                self.mine_sparse_branch(attribute, &branch.witness)
            elif self.word_count == 1:
                mine_dense_branch(<OneWord*>NULL, self, attribute, &branch.witness)
            elif self.word_count == 2:
                mine_dense_branch(<TwoWords*>NULL, self, attribute, &branch.witness)
            else:
                mine_dense_branch(<ManyWords*>NULL, self, attribute, &branch.witness)
            branch.end = BufferOffsets(self.nodes.size, self.added.size, self.moves.size)

    cdef inline int record_concept(self, int parent, int support, int added_count) except -1 nogil:
        """Store a concept whose added attributes were just written, and return its index."""
        cdef size_t node_index = self.nodes.size // sizeof(Node)
        if node_index >= INT_MAX:
            raise_memory_error()
        (<Node*>append_bytes(&self.nodes, sizeof(Node)))[0] = Node(parent, support, added_count)
        self.added.size += added_count * sizeof(int)
        count_steps(&self.meter, 2 * STEPS_PER_BYTE * (sizeof(Node) + added_count * sizeof(int)))
        return node_index

    cdef inline int record_leaf(self) except -1 nogil:
        """Record that the concept just stored has no moves."""
        if self.search.keep_moves:
            (<int*>append_bytes(&self.moves, sizeof(int)))[0] = 0
        return 0

    cdef int expand_frame(self, Frame frame) except -1 nogil:
        if self.word_count == 1:
            return expand_concept(<OneWord*>NULL, self, &frame)
        if self.word_count == 2:
            return expand_concept(<TwoWords*>NULL, self, &frame)
        if self.word_count == 4:
            return expand_concept(<FourWords*>NULL, self, &frame)
        return expand_concept(<ManyWords*>NULL, self, &frame)

    cdef int mine_sparse_branch(self, int attribute, int* witness) except -1 nogil:
        """Mine a branch from lists, with only the attributes that are frequent in it."""
        cdef const int* rows = &self.search.column_members[self.search.column_starts[attribute]]
        cdef int support = (
            self.search.column_starts[attribute + 1] - self.search.column_starts[attribute]
        )
        cdef int touched_count = self.count_attributes(rows, support)
        cdef int* added = <int*>reserve_bytes(&self.added, touched_count * sizeof(int))
        cdef word* frequent = &self.scratch_sets[0, 0]
        cdef int i, m, added_count = 0
        cdef int total_word_count = count_padded_words(self.search.attribute_count)
        clear_set(frequent, total_word_count)
        for i in range(touched_count):
            m = self.touched_attributes[i]
            if self.counts[m] == support:
                added[added_count] = m
                added_count += 1
                if m > attribute:
                    witness[0] = m
            elif self.counts[m] >= self.search.min_support:
                add_member(frequent, m)
            self.counts[m] = 0
            self.columns[m] = INT_MAX
        if witness[0] >= 0:
            return 0
        cdef Frame frame
        frame.node, frame.depth, frame.limit = self.record_concept(-1, support, added_count), 0, 0
        cdef int frequent_count = list_members(frequent, total_word_count, &self.labels[0])
        for i in range(frequent_count):
            self.columns[self.labels[i]] = i
            frame.limit += self.labels[i] < attribute
        if frame.limit == 0:
            return self.record_leaf()
        self.word_count = count_padded_words(frequent_count)
        frame.intent, frame.candidates = &self.scratch_sets[1, 0], &self.scratch_sets[2, 0]
        fill_set(frame.candidates, frame.limit, self.word_count)
        self.pack_rows(support, &frame)
        return self.expand_frame(frame)

    cdef int count_attributes(self, const int* rows, int count) except -1 nogil:
        """Copy `rows` to `row_lists`, each prefixed with its length, and count their attributes.

        Returns the number of attributes written to `touched_attributes`.
        """
        cdef const int64_t* starts = &self.search.row_starts[0]
        cdef const int* members = &self.search.row_members[0]
        cdef int* counts = &self.counts[0]
        cdef word* touched_set = &self.scratch_sets[0, 0]
        cdef int* row_copy
        cdef const int* row
        cdef int i, k, m, length, word_count = count_padded_words(self.search.attribute_count)
        clear_set(touched_set, word_count)
        self.row_lists.size = 0
        for i in range(count):
            prefetch(&starts[rows[min(i + 2 * PREFETCH_DISTANCE, count - 1)]])
            prefetch(&members[starts[rows[min(i + PREFETCH_DISTANCE, count - 1)]]])
            row, length = members + starts[rows[i]], starts[rows[i] + 1] - starts[rows[i]]
            row_copy = <int*>append_bytes(&self.row_lists, (length + 1) * sizeof(int))
            row_copy[0] = length
            for k in range(length):
                m = row_copy[k + 1] = row[k]
                counts[m] += 1
                add_member(touched_set, m)
        count_steps(&self.meter, word_count + self.row_lists.size)
        return list_members(touched_set, word_count, &self.touched_attributes[0])

    cdef int pack_rows(self, int count, Frame* frame) except -1 nogil:
        """Pack `row_lists` into the frame's table, renumbering the attributes by `columns`."""
        cdef const int* members = <int*>self.row_lists.data
        cdef const int* columns = &self.columns[0]
        cdef word* row = &self.scratch_sets[3, 0]
        cdef int k, length, word_count = self.word_count
        cdef RowMerger merger = create_merger(
            frame.candidates, (frame.limit + 63) >> 6, &self.scratch[0], count
        )
        frame.rows.count = 0
        for _ in range(count):
            clear_set(row, word_count)
            length = members[0]
            for k in range(length):
                # An omitted attribute sets a bit of the weight, which is overwritten below.
                add_member(row, min(columns[members[k + 1]], 64 * word_count))
            members += length + 1
            row[word_count] = 1
            frame.rows.data = <word*>reserve_bytes(
                &self.tables[0], (frame.rows.count + 1) * (word_count + 1) * sizeof(word)
            )
            merge_row(merger, &frame.rows, row, word_count)
        return count_steps(&self.meter, <int64_t>count * word_count)


cdef int mine_dense_branch(
    set_width* tag, BranchMiner miner, int attribute, int* witness
) except -1 nogil:
    """Mine a branch from the shared table."""
    cdef int w, word_count = get_word_count(tag, miner.word_count)
    cdef Rows top = Rows(&miner.search.table[0, 0], miner.search.row_count)
    cdef word* closure = &miner.scratch_sets[0, 0]
    cdef const word* empty_set = &miner.scratch_sets[1, 0]
    cdef Frame frame
    cdef Py_ssize_t i
    cdef RowSelection selection = select_rows(top, attribute, word_count, &miner.scratch[0])
    count_steps(&miner.meter, estimate_extension_steps(top, 0, word_count))
    reset_sum(closure, word_count)
    for i in range(selection.count):
        accumulate_row(
            closure, top.data + <size_t>selection.indices[i] * (word_count + 1), word_count
        )
    if find_last_missing(closure, empty_set, word_count) > attribute:
        witness[0] = find_last_missing(closure, empty_set, word_count)
        return 0
    frame.intent, frame.candidates = closure, &miner.scratch_sets[2, 0]
    frame.limit, frame.depth = attribute, 0
    frame.node = record_closure(miner, -1, empty_set, closure, attribute, word_count)
    for w in range(word_count):
        frame.candidates[w] = get_prefix_mask(attribute, w) & ~closure[w]
    if is_empty(frame.candidates, word_count):
        return miner.record_leaf()
    project_rows(
        tag, top, selection, frame.candidates, attribute, word_count, &miner.scratch[0],
        &miner.tables[0], &frame.rows,
    )
    return miner.expand_frame(frame)


cdef inline void reset_sum(word* sum, int word_count) noexcept nogil:
    fill_set(sum, 64 * word_count, word_count)
    sum[word_count] = 0


cdef inline int record_closure(
    BranchMiner miner, int parent, const word* intent, const word* closure, int attribute,
    int word_count,
) except -1 nogil:
    """Store the child that `attribute` generates, and return its index."""
    cdef int* added = <int*>reserve_bytes(&miner.added, (attribute + 1) * sizeof(int))
    cdef int w, count = 0
    cdef word remaining_bits
    for w in range(word_count):
        remaining_bits = closure[w] & ~intent[w]
        while remaining_bits:
            added[count] = miner.labels[64 * w + find_lowest_bit(remaining_bits)]
            count += 1
            remaining_bits &= remaining_bits - 1
    return miner.record_concept(parent, closure[word_count], count)


cdef inline int list_moves(
    BranchMiner miner, const Frame* frame, const word* sums, int* members, int count, int word_count
) except -1 nogil:
    """Remove the infrequent candidates, and move the canonical ones to the end of `members`.

    Returns the index of the first of those. A move is canonical if it adds no rarer attribute.
    """
    cdef int i, m, witness, first_child = count, move_count = 0
    cdef int* move_log = NULL
    cdef const word* sum
    if miner.search.keep_moves:
        move_log = <int*>reserve_bytes(&miner.moves, sizeof(int) + count * sizeof(Move))
    for i in range(count - 1, -1, -1):
        m = members[i]
        sum = sums + <size_t>m * (word_count + 1)
        if sum[word_count] < <word>miner.search.min_support:
            remove_member(frame.candidates, m)
            continue
        members[first_child - 1] = m
        first_child -= find_last_missing(sum, frame.intent, word_count) == m
        if move_log != NULL:
            # The nearest witness resolves fastest.
            witness = find_next_missing(sum, frame.intent, m, word_count)
            (<Move*>(move_log + 1))[move_count] = Move(
                miner.labels[m], -1 if witness < 0 else miner.labels[witness]
            )
            move_count += 1
    if move_log != NULL:
        move_log[0] = move_count
        miner.moves.size += sizeof(int) + move_count * sizeof(Move)
        count_steps(&miner.meter, 2 * STEPS_PER_BYTE * move_count * sizeof(Move))
    return first_child


cdef int expand_concept(set_width* tag, BranchMiner miner, const Frame* frame) except -1 nogil:
    """Find all descendants of a concept, rarest attribute first."""
    cdef int i, word_count = get_word_count(tag, miner.word_count), limit = frame.limit
    cdef word* sums = <word*>reserve_bytes(
        &miner.frames[frame.depth], (<size_t>(limit + 1) * (word_count + 2)) * sizeof(word)
    )
    cdef Frame child
    child.candidates, child.depth = sums + <size_t>limit * (word_count + 1), frame.depth + 1
    cdef int* members = <int*>(child.candidates + word_count)
    cdef int count = list_members(frame.candidates, word_count, members)
    cdef Occurrences occurrences
    for i in range(count):
        reset_sum(sums + <size_t>members[i] * (word_count + 1), word_count)
    sum_extensions(
        tag, frame.rows, frame.candidates, count, limit, word_count, sums, &miner.row_lists,
        &miner.occurrences[frame.depth], &occurrences, &miner.meter,
    )
    for i in range(count - 1, list_moves(miner, frame, sums, members, count, word_count) - 1, -1):
        child.limit, child.intent = members[i], sums + <size_t>members[i] * (word_count + 1)
        visit_child(tag, miner, frame, &child, occurrences)
    return 0


cdef inline int visit_child(
    set_width* tag, BranchMiner miner, const Frame* parent, Frame* child, Occurrences occurrences
) except -1 nogil:
    """Store the child that the attribute `child.limit` generates, and search its subtree."""
    cdef int w, m = child.limit, word_count = get_word_count(tag, miner.word_count)
    child.node = record_closure(miner, parent.node, parent.intent, child.intent, m, word_count)
    for w in range(word_count):
        child.candidates[w] = parent.candidates[w] & get_prefix_mask(m, w) & ~child.intent[w]
    if is_empty(child.candidates, word_count):
        return miner.record_leaf()
    cdef RowSelection selection = get_rows_with(
        parent.rows, occurrences, m, word_count, &miner.scratch[0]
    )
    if occurrences.starts != NULL:
        keep_frequent(
            parent.rows, selection, miner.search.min_support, child.candidates, m, word_count
        )
        if is_empty(child.candidates, word_count):
            return miner.record_leaf()
    project_rows(
        tag, parent.rows, selection, child.candidates, m, word_count, &miner.scratch[0],
        &miner.tables[child.depth], &child.rows,
    )
    return expand_concept(tag, miner, child)


def gather_tree(
    ConceptSearch search, list miners, int object_count, const int[::1] top, const int[::1] bottom
):
    """Concatenate the branches in a fixed order into parents, supports, starts and attributes.

    `top` is the top concept's intent. Unless `bottom` is empty, a concept with an empty extent that
    adds these attributes to the top is appended.
    """
    cdef BranchMiner miner
    cdef Py_ssize_t concept_count = 1 + (len(bottom) > 0), added_count = len(top) + len(bottom)
    for miner in miners:
        concept_count += miner.nodes.size // sizeof(Node)
        added_count += miner.added.size // sizeof(int)
    if concept_count > INT_MAX:
        raise_memory_error()
    arrays = (
        np.empty(concept_count, np.int32), np.empty(concept_count, np.int32),
        np.empty(concept_count + 1, np.int64), np.empty(added_count + 1, np.int32),
    )
    cdef int[::1] parents = arrays[0], supports = arrays[1], added = arrays[3]
    cdef int64_t[::1] starts = arrays[2]
    parents[0], supports[0], starts[0], starts[1] = -1, object_count, 0, len(top)
    added[:len(top)] = top
    cdef Py_ssize_t i, index_shift, index = 1
    cdef const Node* nodes
    cdef Branch branch
    for attribute in range(search.attribute_count - 1, -1, -1):
        branch = (<Branch*>search.branches.data)[attribute]
        if branch.witness >= 0:
            continue
        miner = miners[branch.miner]
        memcpy(
            &added[starts[index]], miner.added.data + branch.start.added,
            branch.end.added - branch.start.added,
        )
        nodes, index_shift = <Node*>miner.nodes.data, index - branch.start.nodes // sizeof(Node)
        for i in range(branch.start.nodes // sizeof(Node), branch.end.nodes // sizeof(Node)):
            parents[index] = nodes[i].parent + index_shift if nodes[i].parent >= 0 else 0
            supports[index] = nodes[i].support
            starts[index + 1] = starts[index] + nodes[i].added_count
            index += 1
    if len(bottom):
        parents[index], supports[index], starts[index + 1] = 0, 0, added_count
        added[starts[index]:added_count] = bottom
    return arrays


def gather_moves(ConceptSearch search, list miners):
    """Return each concept's move count followed by its moves, in the order of `gather_tree`."""
    cdef BranchMiner miner
    cdef Py_ssize_t i, index = 1 + 2 * search.attribute_count, total_size = index
    for miner in miners:
        total_size += miner.moves.size // sizeof(int)
    result = np.empty(total_size, np.int32)
    cdef int[::1] moves = result
    cdef Branch branch
    moves[0] = search.attribute_count
    for i in range(search.attribute_count):
        branch = (<Branch*>search.branches.data)[search.attribute_count - 1 - i]
        moves[1 + 2 * i], moves[2 + 2 * i] = search.attribute_count - 1 - i, branch.witness
        if branch.witness < 0:
            miner = miners[branch.miner]
            memcpy(
                &moves[index], miner.moves.data + branch.start.moves,
                branch.end.moves - branch.start.moves,
            )
            index += (branch.end.moves - branch.start.moves) // sizeof(int)
    return result
