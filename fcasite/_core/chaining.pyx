"""Forward chaining on implications, with watched attributes as in SAT solvers (Chaff).

Each rule watches one attribute of its premise, and is visited only when that attribute enters the
closure. It then fires, or moves its watch to an attribute outside the closure. Any watches are a
valid initial state for the next closure, so they are never reset, and they migrate to the
attributes that are rarely derived.
"""

import numpy as np

from fcasite._core.meter cimport count_steps, create_meter, flush_steps
from fcasite._core.sets cimport (
    add_member, copy_set, find_last_missing, find_lowest_bit, has_member, list_members, word,
)


cdef enum:
    NO_RULE = -1
    STEPS_PER_VISIT = 12  # following a link costs far more than testing a word


cdef class ForwardChainer:
    """Computes closures under a private copy of the rules. Not thread-safe."""

    def __init__(self, premises, conclusions, budget):
        if premises.shape != conclusions.shape:
            raise ValueError(
                f"premises has shape {premises.shape}, conclusions {conclusions.shape}"
            )
        self.budget, self.meter = budget, create_meter(budget)
        self.rule_count, self.word_count = premises.shape
        self.attribute_capacity = 64 * self.word_count
        self.premises = np.array(premises, order="C")
        self.conclusions = np.array(conclusions, order="C")
        self.premise_spans = compute_spans(premises)
        self.conclusion_spans = compute_spans(conclusions)
        self.first_watcher = np.full(self.attribute_capacity + 1, NO_RULE, np.int32)
        self.next_watcher, self.watched_attribute = np.empty((2, self.rule_count + 1), np.int32)
        self.fired_rules = np.empty(self.rule_count + 1, np.int32)
        self.queue = np.empty(self.attribute_capacity + 1, np.int32)
        cdef int rule
        for rule in range(self.rule_count - 1, -1, -1):
            self.watch_rule(rule)

    cdef void watch_rule(self, int rule) noexcept nogil:
        """Activate `rule`."""
        cdef int i, attribute = self.attribute_capacity
        for i in range(self.word_count):
            if self.premises[rule, i]:
                attribute = 64 * i + find_lowest_bit(self.premises[rule, i])
        self.watched_attribute[rule] = attribute
        self.next_watcher[rule] = self.first_watcher[attribute]
        self.first_watcher[attribute] = rule

    cdef void unwatch_rule(self, int rule) noexcept nogil:
        """Deactivate `rule`."""
        cdef int* link = &self.first_watcher[self.watched_attribute[rule]]
        while link[0] != rule:
            link = &self.next_watcher[link[0]]
            self.meter.pending_steps += STEPS_PER_VISIT
        link[0] = self.next_watcher[rule]

    cdef void unwatch_all(self) noexcept:
        self.first_watcher[:] = NO_RULE

    cdef int visit_watchers(
        self, int attribute, const word* closure, int* applicable_rules
    ) noexcept nogil:
        """List the watchers of `attribute` whose premise is in `closure`, and return their count.

        The other watchers move to an attribute outside `closure`.
        """
        cdef int* first_watcher = &self.first_watcher[0]
        cdef int* next_watcher = &self.next_watcher[0]
        cdef int* link = first_watcher + attribute
        cdef int rule, missing_attribute, count = 0
        cdef size_t steps = STEPS_PER_VISIT
        cdef WordSpan span
        while link[0] != NO_RULE:
            rule = link[0]
            span = self.premise_spans[rule]
            steps += STEPS_PER_VISIT + span.word_count
            missing_attribute = find_last_missing(
                &self.premises[rule, span.start], closure + span.start, span.word_count
            )
            if missing_attribute < 0:
                applicable_rules[count] = rule
                count += 1
                link = next_watcher + rule
            else:
                missing_attribute += 64 * span.start
                link[0] = next_watcher[rule]
                self.watched_attribute[rule], next_watcher[rule] = (
                    missing_attribute, first_watcher[missing_attribute]
                )
                first_watcher[missing_attribute] = rule
        self.meter.pending_steps += steps
        return count

    cdef int find_applicable(self, const word* closure) except -1 nogil:
        """Set `fired_rules` to the rules whose premise is a subset of `closure`."""
        cdef int i
        self.fired_count = self.visit_watchers(
            self.attribute_capacity, closure, &self.fired_rules[0]
        )
        for i in range(list_members(closure, self.word_count, &self.queue[0])):
            self.fired_count += self.visit_watchers(
                self.queue[i], closure, &self.fired_rules[self.fired_count]
            )
        return count_steps(&self.meter, self.word_count)

    cdef int close_set(self, word* closure, const word* goal) except -1 nogil:
        """Close `closure` in place, stopping once it includes `goal`. Return whether it does.

        `fired_rules` receives the rules that added an attribute.
        """
        self.queue[0] = self.attribute_capacity
        return self.propagate_queue(
            closure, goal, 1 + list_members(closure, self.word_count, &self.queue[1])
        )

    cdef int extend_closure(self, word* closure, int attribute, const word* goal) except -1 nogil:
        """Like `close_set`, after adding `attribute` to the most recent closure."""
        add_member(closure, attribute)
        self.queue[0] = attribute
        return self.propagate_queue(closure, goal, 1)

    cdef int propagate_queue(self, word* closure, const word* goal, int tail) except -1 nogil:
        """Visit the watchers of `queue[:tail]` and of every attribute that they conclude."""
        cdef int* queue = &self.queue[0]
        cdef int* applicable_rules
        cdef int i, rule, added_count, word_count = self.word_count, head = 0
        cdef WordSpan span
        cdef int missing_attribute = find_last_missing(goal, closure, word_count)
        self.fired_count = 0
        while head < tail and missing_attribute >= 0:
            applicable_rules = &self.fired_rules[self.fired_count]
            for i in range(self.visit_watchers(queue[head], closure, applicable_rules)):
                rule = self.fired_rules[self.fired_count] = applicable_rules[i]
                span = self.conclusion_spans[rule]
                added_count = add_conclusion(
                    closure, &self.conclusions[rule, 0], span, queue + tail
                )
                self.meter.pending_steps += span.word_count
                self.fired_count += added_count > 0
                tail += added_count
            head += 1
            if has_member(closure, missing_attribute):
                missing_attribute = find_last_missing(goal, closure, 1 + missing_attribute // 64)
        count_steps(&self.meter, tail + word_count)
        return missing_attribute < 0

    def compute_closures(self, const word[:, ::1] sets):
        """Return the closure of each row of `sets`."""
        if sets.shape[1] != self.word_count:
            raise ValueError(f"sets has {sets.shape[1]} words per row, expected {self.word_count}")
        result = np.empty((sets.shape[0], self.word_count), np.uint64)
        cdef word[:, ::1] closures = result
        cdef const word[::1] all_conclusions = np.bitwise_or.reduce(self.conclusions)
        cdef Py_ssize_t i
        with nogil:
            for i in range(sets.shape[0]):
                copy_set(&closures[i, 0], &sets[i, 0], self.word_count)
                self.close_set(&closures[i, 0], &all_conclusions[0])
            flush_steps(&self.meter)
        return result

    def get_fired_rules(self):
        """Return the rules that added an attribute to the last closure, in firing order."""
        return np.array(self.fired_rules[:self.fired_count])


cdef WordSpan[::1] compute_spans(const word[:, :] sets):
    """Return for each set the range of words from its first member to its last."""
    cdef WordSpan[::1] spans = np.zeros(len(sets), [("start", np.intc), ("word_count", np.intc)])
    cdef int row, i
    for row in range(sets.shape[0]):
        for i in range(sets.shape[1]):
            if sets[row, i]:
                if not spans[row].word_count:
                    spans[row].start = i
                spans[row].word_count = i + 1 - spans[row].start
    return spans


cdef inline int add_conclusion(
    word* closure, const word* conclusion, WordSpan span, int* queue
) noexcept nogil:
    """Add `conclusion` to `closure`, enqueue the new attributes, and return their count."""
    cdef int i, count = 0
    cdef word new_bits
    for i in range(span.start, span.start + span.word_count):
        new_bits = conclusion[i] & ~closure[i]
        closure[i] |= new_bits
        while new_bits:
            queue[count] = 64 * i + find_lowest_bit(new_bits)
            count += 1
            new_bits &= new_bits - 1
    return count
