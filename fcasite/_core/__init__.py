"""Cython kernels on packed bit sets and arrays. They handle neither names nor files.

Each kernel is built once per instruction set, into a directory of that name. The fastest one that
the CPU supports is added to the package's path; `FCASITE_PORTABLE=1` forces the portable one.
"""

import os
from pathlib import Path

from fcasite._core import cpu_features

_extension_directory = Path(cpu_features.__file__).parent
_can_use_avx2 = cpu_features.has_avx2() and (_extension_directory / "avx2").is_dir()
INSTRUCTION_SET = "avx2" if _can_use_avx2 and not os.environ.get("FCASITE_PORTABLE") else "portable"
__path__ = [str(_extension_directory / INSTRUCTION_SET), *__path__]
