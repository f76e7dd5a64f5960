"""Where each move of a Close-by-One search leads, found with no closure and no hashing.

Write d(c, m) for the concept that closes c's intent with attribute m. A concept's *limit* is the
attribute that led to it, and it has tried the more frequent ones. Only their transitions are
stored. In the search's own order, all others follow from stored ones that are known already:

- for a child c = d(p, j) and an attribute k rarer than j, d(c, k) = d(d(p, k), j);
- if the move to m failed with the rarer witness k, d(c, m) = d(d(c, k), m).

In both, rarer attributes than the last one generate the inner concept, so it has tried that one.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint32_t
from libc.stdlib cimport free

from fcasite._core.buffer cimport out_of_memory, reserve
from fcasite._core.meter cimport STEPS_PER_BYTE, meter_for, report, spend
from fcasite._core.sets cimport bit


cdef int reach(Table table, const Path* path, int attribute) noexcept nogil:
    """d(concept, attribute) for any attribute, by way of the last ancestor that tried it."""
    if attribute < path.limit:
        return follow(table, path.concept, attribute)
    return follow(table, reach(table, path.parent, attribute), path.limit)


@cython.final
cdef class TransitionTable:
    """The moves of a search tree with their targets. A bottom that was not searched has none."""

    def __cinit__(self, const int[::1] moves, const int64_t[::1] starts, const int[::1] added,
                  budget):
        self.meter = meter_for(budget)
        self.moves, self.starts, self.added = &moves[0], starts, added
        cdef Path top = Path(NULL, 0, moves[0])
        cdef Py_ssize_t concept, concepts = len(starts) - 1, targets = len(moves) // 2 + 1
        cdef Py_ssize_t blocks = concepts + (top.limit >> 6)
        if top.limit >= 64:
            for concept in range(1, concepts):
                blocks += added[starts[concept + 1] - 1] >> 6  # its limit is the last
        if max(blocks, targets) > UINT32_MAX:
            out_of_memory()
        budget.spend(STEPS_PER_BYTE * (blocks * sizeof(Block) + targets * sizeof(int)))
        self.table = Table(<Node*>reserve(&self.nodes, concepts * sizeof(Node)),
                           <Block*>reserve(&self.blocks, blocks * sizeof(Block)),
                           <int*>reserve(&self.targets, targets * sizeof(int)))
        self.table.targets[0], self.blocks_used = NOWHERE, concepts
        with nogil:
            self.walk(&top)
            report(&self.meter)

    def __dealloc__(self):
        free(self.nodes.data)
        free(self.blocks.data)
        free(self.targets.data)

    def __len__(self):
        return self.count

    cdef inline int add_concept(self, const Path* path) except -1 nogil:
        """Write the blocks of the tree's next concept, and set room aside for its targets."""
        cdef Table table = self.table
        cdef int m, concept = path.concept, last = path.limit >> 6
        cdef int64_t i
        cdef Block* block
        cdef uint32_t rarer = 0
        table.blocks[concept].further = self.blocks_used - 1
        self.blocks_used += last
        for m in range(0, path.limit + 1, 64):
            block = block_of(table, concept, m)
            block.intent = block_of(table, path.parent.concept, m).intent if concept else 0
            block.tried = 0
        if concept:
            rarer = block_of(table, path.parent.concept, path.limit).rarer
            for i in range(self.starts[concept], self.starts[concept + 1]):
                block_of(table, concept, self.added[i]).intent |= bit(self.added[i])
        for i in range(self.moves[0]):
            m = self.moves[1 + 2 * i]
            block_of(table, concept, m).tried |= bit(m)
        for i in range(last, -1, -1):
            block = block_of(table, concept, 64 * i)
            block.before, block.rarer, block.index = self.targets_used, rarer, i
            self.targets_used += popcount(block.tried)
            rarer = block - table.blocks if block.intent else rarer
        self.count += 1
        return spend(&self.meter, 8 * (1 + self.moves[0]))

    cdef int walk(self, const Path* path) except -1 nogil:
        """Add a concept and its descendants, and find the targets of their moves."""
        cdef int i, attribute, witness, count = self.moves[0]
        cdef const int* moves = self.moves + 1
        cdef int* targets = self.table.targets + self.targets_used + 1
        cdef Path child
        self.add_concept(path)
        self.moves += 1 + 2 * count
        for i in range(count):
            attribute, witness = moves[2 * i], moves[2 * i + 1]
            if witness < 0:
                targets[i], child = self.count, Path(path, self.count, attribute)
                self.walk(&child)
            else:
                targets[i] = follow(self.table, reach(self.table, path, witness), attribute)
        self.table.nodes[path.concept] = Node(path.limit, self.count)
        return 0
