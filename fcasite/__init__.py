"""Static sites and reports for Formal Concept Analysis.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a command
loads only what it needs.
"""

import lazy_loader

from fcasite import _import_time  # noqa: F401
from fcasite.fca.display import Displayable, render_html

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

render_html.register(Displayable, lambda value: __getattr__("to_html")(value))
