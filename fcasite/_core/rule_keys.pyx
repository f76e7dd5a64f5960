"""The minimal sets whose closure under a set of implications includes a goal.

They are the minimal sets contained in no closed set that lacks the goal, hence the minimal hitting
sets of those closed sets' complements, which are generated lazily.
"""

import numpy as np

cimport cython

from fcasite._core.chaining cimport ForwardChainer
from fcasite._core.hitting_sets cimport HittingSetSearch
from fcasite._core.meter cimport flush_steps
from fcasite._core.sets cimport (
    add_member, clear_set, copy_set, fill_set, has_member, subtract_set, word,
)


@cython.final
cdef class RuleKeySearch(HittingSetSearch):
    cdef ForwardChainer rules
    cdef const word[::1] goal
    cdef word[::1] closure, extension

    def __init__(self, ForwardChainer rules, int attribute_count, goal, budget):
        super().__init__(attribute_count, budget)
        if not len(goal) == rules.word_count <= self.word_count:
            raise ValueError(f"goal, rules and attribute_count={attribute_count} differ in width")
        self.rules, self.goal = rules, goal
        self.closure, self.extension = np.zeros((2, self.word_count), np.uint64)

    def enumerate_sets(self, allowed):
        keys = super().enumerate_sets(allowed)
        flush_steps(&self.rules.meter)
        return keys

    cdef int add_missed_edges(self, int size) except -1 nogil:
        cdef word* closure = &self.closure[0]
        cdef word* extension = &self.extension[0]
        cdef int i
        clear_set(closure, self.word_count)
        for i in range(size):
            add_member(closure, self.path[i])
        if self.rules.close_set(closure, &self.goal[0]):
            return 0
        # The larger the closed set, the more candidates its edge prunes.
        for i in range(self.vertex_count):
            if not has_member(closure, i):
                copy_set(extension, closure, self.word_count)
                add_member(extension, i)
                if not self.rules.close_set(extension, &self.goal[0]):
                    copy_set(closure, extension, self.word_count)
        fill_set(extension, self.vertex_count, self.word_count)
        subtract_set(extension, closure, self.word_count)
        return self.add_edge(extension, self.edges.size)
