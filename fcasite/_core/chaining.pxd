from fcasite._core.meter cimport Meter
from fcasite._core.sets cimport word


cdef struct WordSpan:
    int start, word_count


cdef class ForwardChainer:
    cdef object budget
    cdef Meter meter
    cdef int rule_count, attribute_capacity, word_count
    cdef word[:, ::1] premises, conclusions  # a side may shrink, but stays within its span
    cdef WordSpan[::1] premise_spans, conclusion_spans  # these keep short rules fast in wide sets
    cdef int[::1] first_watcher  # head of each attribute's list; the last is for empty premises
    cdef int[::1] next_watcher, watched_attribute  # by rule
    cdef int[::1] queue
    cdef int[::1] fired_rules  # the rules that fired in the last call, in order
    cdef int fired_count

    cdef void watch_rule(self, int rule) noexcept nogil
    cdef void unwatch_rule(self, int rule) noexcept nogil
    cdef void unwatch_all(self) noexcept
    cdef int visit_watchers(
        self, int attribute, const word* closure, int* applicable_rules
    ) noexcept nogil
    cdef int find_applicable(self, const word* closure) except -1 nogil
    cdef int close_set(self, word* closure, const word* goal) except -1 nogil
    cdef int extend_closure(self, word* closure, int attribute, const word* goal) except -1 nogil
    cdef int propagate_queue(self, word* closure, const word* goal, int tail) except -1 nogil
