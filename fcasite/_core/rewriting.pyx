"""Rewriting implications into equivalent ones, one rule at a time.

The first three steps are those of simplification logic (Mora, Cordero, Enciso and others). The
shortening ones use entailment, as in Maier's "The Theory of Relational Databases", chapter 5.
"""

import numpy as np

cimport cython

from fcasite._core.chaining cimport ForwardChainer
from fcasite._core.meter cimport count_steps, flush_steps
from fcasite._core.sets cimport (
    add_member, clear_set, copy_set, has_member, is_subset, list_members, subtract_set, unite_sets,
    word,
)


@cython.final
cdef class RuleRewriter(ForwardChainer):
    """Rewrites rules in place. A dropped rule keeps its row, with an empty conclusion.

    No conclusion may overlap its premise. Each method processes the indices in `rules` in order.
    """

    cdef word[::1] closure, goal, required
    cdef int[::1] candidates

    def __init__(self, premises, conclusions, budget):
        super().__init__(premises, conclusions, budget)
        self.closure, self.goal, self.required = np.zeros((3, self.word_count), np.uint64)
        self.candidates = np.empty(self.attribute_capacity, np.int32)

    def get_sides(self):
        """Return copies of the current premises and conclusions."""
        flush_steps(&self.meter)
        return np.array(self.premises), np.array(self.conclusions)

    def drop_subsumed(self, const int[::1] rules):
        """Drop C → D where there is another rule A → B with A ⊆ C and D ⊆ B.

        `rules` must list all rules, the more general ones first.
        """
        cdef int i, rule, other
        # A rule is reactivated only if it is retained, so dropped rules are never compared.
        self.unwatch_all()
        for rule in rules:
            self.find_applicable(&self.premises[rule, 0])
            for i in range(self.fired_count):
                other = self.fired_rules[i]
                if is_subset(
                    &self.conclusions[rule, 0], &self.conclusions[other, 0], self.word_count
                ):
                    clear_set(&self.conclusions[rule, 0], self.word_count)
                    break
            else:
                self.watch_rule(rule)

    def simplify_both_sides(self, const int[::1] rules):
        """Replace C → D by C∖B → D∖B where there is another rule A → B with A ⊆ C."""
        cdef int i, rule, other
        cdef word* premise = &self.goal[0]
        for rule in rules:
            copy_set(premise, &self.premises[rule, 0], self.word_count)
            self.find_applicable(premise)
            for i in range(self.fired_count):
                other = self.fired_rules[i]
                if other != rule and is_subset(&self.premises[other, 0], premise, self.word_count):
                    subtract_set(premise, &self.conclusions[other, 0], self.word_count)
                    subtract_set(
                        &self.conclusions[rule, 0], &self.conclusions[other, 0], self.word_count
                    )
            self.replace_premise(rule, premise)

    def simplify_conclusions(self, const int[::1] rules):
        """Replace C → D by C → D∖B where there is another rule A → B with A ⊆ C ∪ D."""
        cdef int i, rule
        cdef word* rule_attributes = &self.closure[0]
        for rule in rules:
            self.join_sides(rule, rule_attributes)
            self.trim_conclusion(rule, self.attribute_capacity, rule_attributes)
            # Nearly every rule applies to a long conclusion, but few once it has been trimmed.
            for i in range(list_members(rule_attributes, self.word_count, &self.queue[0])):
                if has_member(rule_attributes, self.queue[i]):
                    self.trim_conclusion(rule, self.queue[i], rule_attributes)
            count_steps(&self.meter, self.word_count)

    cdef inline void trim_conclusion(self, int rule, int attribute, word* rule_attributes) noexcept:
        cdef int i, other
        for i in range(self.visit_watchers(attribute, rule_attributes, &self.fired_rules[0])):
            other = self.fired_rules[i]
            if (
                other != rule
                and is_subset(&self.premises[other, 0], rule_attributes, self.word_count)
            ):
                subtract_set(
                    &self.conclusions[rule, 0], &self.conclusions[other, 0], self.word_count
                )
                self.join_sides(rule, rule_attributes)

    cdef inline void replace_premise(self, int rule, const word* premise) noexcept:
        cdef bint is_watch_removed = (
            self.watched_attribute[rule] < self.attribute_capacity
            and not has_member(premise, self.watched_attribute[rule])
        )
        copy_set(&self.premises[rule, 0], premise, self.word_count)
        if is_watch_removed:
            self.unwatch_rule(rule)
            self.watch_rule(rule)

    cdef inline void join_sides(self, int rule, word* rule_attributes) noexcept:
        copy_set(rule_attributes, &self.premises[rule, 0], self.word_count)
        unite_sets(rule_attributes, &self.conclusions[rule, 0], self.word_count)

    def shorten_premises(self, const int[::1] rules, const int[::1] attributes):
        """Remove from each premise what the rest of it implies, in the order of `attributes`."""
        cdef int rule
        cdef word* premise = &self.required[0]
        for rule in rules:
            clear_set(premise, self.word_count)
            self.add_required(premise, &self.premises[rule, 0], attributes)
            self.replace_premise(rule, premise)

    def shorten_conclusions(self, const int[::1] rules, const int[::1] attributes):
        """Remove redundant attributes from each conclusion, in the order of `attributes`."""
        cdef int rule
        cdef word* rule_attributes = &self.required[0]
        for rule in rules:
            copy_set(&self.goal[0], &self.conclusions[rule, 0], self.word_count)
            clear_set(&self.conclusions[rule, 0], self.word_count)
            copy_set(rule_attributes, &self.premises[rule, 0], self.word_count)
            self.add_required(rule_attributes, &self.goal[0], attributes)
            subtract_set(rule_attributes, &self.premises[rule, 0], self.word_count)
            copy_set(&self.conclusions[rule, 0], rule_attributes, self.word_count)

    cdef int add_required(
        self, word* required, const word* goal, const int[::1] attributes
    ) except -1:
        """Add to `required` a minimal subset of `goal` with which it entails `goal`.

        Attributes early in `attributes` are omitted first. One closure is extended by the
        candidates in reverse order, so the candidate that completes the goal is required. This
        costs one closure per required attribute, whereas testing each removal would cost one per
        candidate.
        """
        cdef int* candidates = &self.candidates[0]
        cdef word* closure = &self.closure[0]
        cdef int i, tried_count, count = 0
        for i in range(attributes.shape[0] - 1, -1, -1):
            candidates[count] = attributes[i]
            count += has_member(goal, attributes[i])
        while count and not self.is_entailed(required, goal):
            tried_count = 0
            for i in range(count):
                if not has_member(closure, candidates[i]):
                    if self.extend_closure(closure, candidates[i], goal):
                        add_member(required, candidates[i])
                        break
                    candidates[tried_count] = candidates[i]
                    tried_count += 1
            count = tried_count
        return 0

    def drop_redundant(self, const int[::1] rules):
        """Drop each rule that follows from the others."""
        cdef int rule
        for rule in rules:
            copy_set(&self.goal[0], &self.conclusions[rule, 0], self.word_count)
            clear_set(&self.conclusions[rule, 0], self.word_count)
            if not self.is_entailed(&self.premises[rule, 0], &self.goal[0]):
                copy_set(&self.conclusions[rule, 0], &self.goal[0], self.word_count)

    cdef inline int is_entailed(self, const word* premise, const word* goal) except -1:
        """Return whether `premise` entails `goal`. If not, `self.closure` is its closure."""
        copy_set(&self.closure[0], premise, self.word_count)
        return self.close_set(&self.closure[0], goal)
