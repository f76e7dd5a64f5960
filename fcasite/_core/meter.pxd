# A per-thread step counter for a Budget. It batches steps, so the GIL is acquired only on a flush.

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t


cdef enum:
    STEPS_PER_FLUSH = 1 << 22
    STEPS_PER_BYTE = 4  # charged for stored results, so that a budget also bounds memory

cdef struct Meter:
    PyObject* budget  # borrowed: the caller keeps it alive
    int64_t pending_steps


cdef inline Meter create_meter(budget) noexcept:
    """Create a meter. If `budget` is None, a flush only checks for signals."""
    cdef Meter meter
    meter.budget = <PyObject*>budget
    meter.pending_steps = 0
    return meter


cdef inline int flush_steps(Meter* meter) except -1 with gil:
    """Charge the pending steps to the budget. Every kernel calls this before it returns."""
    steps, meter.pending_steps = meter.pending_steps, 0
    if <object>meter.budget is None:
        return PyErr_CheckSignals()
    (<object>meter.budget).spend(steps)
    return 0


cdef inline int count_steps(Meter* meter, int64_t steps) except -1 nogil:
    meter.pending_steps += steps
    if meter.pending_steps >= STEPS_PER_FLUSH:
        flush_steps(meter)
    return 0
