"""Entailment by case analysis: an object satisfies the rules and exactly one case of each scale.

The problem is coNP-complete (Ganter, "Attribute exploration with background knowledge", 1999). The
search looks for a counterexample: it chains forward, then branches on the scale with the fewest
compatible cases.
"""

import numpy as np

cimport cython
from libc.stdint cimport int64_t

from fcasite._core.chaining cimport ForwardChainer
from fcasite._core.meter cimport count_steps, flush_steps
from fcasite._core.sets cimport clear_set, copy_set, count_common, unite_sets, word


cpdef enum ProofOutcome:
    REFUTED
    PROVED
    UNDECIDED


@cython.final
cdef class CaseSplitter(ForwardChainer):
    """Scale s has the attributes `scales[s]` and the cases `cases[starts[s]:starts[s + 1]]`.

    Initially no rule is active.
    """

    cdef const word[:, ::1] scales, cases
    cdef const int[::1] starts
    cdef int[::1] case_sizes
    cdef word[:, ::1] assumptions  # by depth; each split adds at least one attribute
    cdef word[::1] goal
    cdef int64_t remaining_splits

    def __init__(self, premises, conclusions, scales, cases, starts, budget):
        super().__init__(premises, conclusions, budget)
        if not scales.shape[1] == cases.shape[1] == self.word_count:
            raise ValueError(f"scales and cases must have {self.word_count} words per row")
        self.unwatch_all()
        self.scales, self.cases, self.starts = scales, cases, starts
        self.case_sizes = np.bitwise_count(cases).sum(axis=1, dtype=np.int32)
        self.assumptions = np.empty((self.attribute_capacity + 1, self.word_count), np.uint64)
        self.goal = np.empty(self.word_count, np.uint64)

    def drop_if_entailed(self, int rule, int64_t max_splits):
        """Drop `rule` if the active rules entail it within `max_splits`. Return the outcome."""
        cdef word* conclusion = &self.conclusions[rule, 0]
        copy_set(&self.assumptions[0, 0], &self.premises[rule, 0], self.word_count)
        copy_set(&self.goal[0], conclusion, self.word_count)
        clear_set(conclusion, self.word_count)
        self.remaining_splits = max_splits
        outcome = self.prove_goal(0)
        if outcome != PROVED:
            copy_set(conclusion, &self.goal[0], self.word_count)
        flush_steps(&self.meter)
        return ProofOutcome(outcome)

    def activate_rules(self, const int[::1] rules):
        """Use `rules` in subsequent proofs. A rule must not be activated twice."""
        cdef int rule
        for rule in rules:
            self.watch_rule(rule)

    cdef int prove_goal(self, int depth) except -1:
        cdef word* closure = &self.assumptions[depth, 0]
        if self.close_set(closure, &self.goal[0]):
            return PROVED
        cdef int case, outcome, scale = self.find_tightest_scale(closure)
        if scale < 0:
            return REFUTED
        cdef int known_count = count_common(closure, &self.scales[scale, 0], self.word_count)
        for case in range(self.starts[scale], self.starts[scale + 1]):
            if count_common(closure, &self.cases[case, 0], self.word_count) == known_count:
                self.remaining_splits -= 1
                if self.remaining_splits < 0:
                    return UNDECIDED
                copy_set(closure + self.word_count, closure, self.word_count)
                unite_sets(closure + self.word_count, &self.cases[case, 0], self.word_count)
                outcome = self.prove_goal(depth + 1)
                if outcome != PROVED:
                    return outcome
        return PROVED

    cdef int find_tightest_scale(self, const word* closure) except -2:
        """Return the undecided scale with the fewest cases compatible with `closure`, or -1."""
        cdef int scale, case, known_count, compatible_count, best_scale = -1
        cdef int min_count = self.cases.shape[0] + 1
        for scale in range(self.scales.shape[0]):
            known_count = count_common(closure, &self.scales[scale, 0], self.word_count)
            compatible_count = 0
            for case in range(self.starts[scale], self.starts[scale + 1]):
                if count_common(closure, &self.cases[case, 0], self.word_count) == known_count:
                    if self.case_sizes[case] == known_count:
                        break
                    compatible_count += 1
            else:
                if compatible_count < min_count:
                    best_scale, min_count = scale, compatible_count
        count_steps(&self.meter, 2 * self.cases.shape[0] * self.word_count)
        return best_scale
