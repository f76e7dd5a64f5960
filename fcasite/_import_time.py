"""The time at which fcasite was imported, to detect source files that were modified later."""

import time

IMPORT_TIME_NS = time.time_ns()
