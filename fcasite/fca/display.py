"""The hook for notebook display. `fcasite.api` registers the HTML renderers."""

from functools import singledispatch


@singledispatch
def render_html(value: object) -> str | None:
    """None, which makes a notebook show plain text, unless a form is registered for the type."""
    return None


class Displayable:
    def _repr_html_(self) -> str | None:
        return render_html(self)
