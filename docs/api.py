"""Write api.md, the reference of the Python API, from the docstrings."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import griffe

import fcasite

PAGE = Path(__file__).with_name("api.md")

PUBLIC_NAMES = {
    "fcasite": tuple(fcasite.__all__),
    "fcasite.drawing": ("Style", "draw"),
    "fcasite.drawing.exports": ("export",),
}
INTRODUCTION = """# API reference

This page is generated from the docstrings. [Python](python.md) is the introduction.
"""
_SECTION_TITLES = {
    "parameters": "Parameters",
    "attributes": "Attributes",
    "returns": "Returns",
    "yields": "Yields",
    "raises": "Raises",
    "warns": "Warns",
}


def render_page() -> str:
    blocks = [INTRODUCTION.rstrip()]
    members = dict(iter_public_members())
    documented_types = {member for member in members.values() if inspect.isclass(member)}
    blocks.append("## Functions")
    for name, member in members.items():
        if inspect.isfunction(member):
            blocks += [f"### `{name}`", *render_callable(name, member)]
    blocks.append("## Classes")
    for name, member in members.items():
        if inspect.isclass(member):
            blocks += [f"### `{name}`", *render_class(member, documented_types)]
    return "\n\n".join(blocks) + "\n"


def iter_public_members() -> Iterator[tuple[str, Any]]:
    for module_name, names in PUBLIC_NAMES.items():
        module = import_module(module_name)
        for name in sorted(names, key=str.lower):
            yield f"{module_name}.{name}".removeprefix("fcasite."), getattr(module, name)


def iter_class_members(cls: type, excluded_bases: set[type]) -> Iterator[tuple[str, Any]]:
    """The public methods and properties of `cls` that no class in `excluded_bases` provides."""
    inherited = {
        base for parent in excluded_bases & set(cls.__mro__[1:]) for base in parent.__mro__
    }
    for name in dir(cls):
        owner = next((base for base in cls.__mro__ if name in vars(base)), object)
        if name[0] != "_" and owner not in inherited and owner.__module__.startswith("fcasite"):
            member = getattr(cls, name)
            if inspect.isroutine(member) or isinstance(member, property | cached_property):
                yield name, member


def render_class(cls: type, documented_types: set[type]) -> Iterator[str]:
    has_constructor = "Args:" in (inspect.getdoc(cls) or "")
    yield from render_callable(cls.__name__, cls) if has_constructor else render_docstring(cls)
    if bases := [base.__name__ for base in cls.__mro__[1:] if base in documented_types]:
        yield f"It also has the members of [`{bases[0]}`](#{bases[0].lower()})."
    members = dict(iter_class_members(cls, documented_types))
    properties = {
        name: (read_property_type(member), inspect.getdoc(member) or "")
        for name, member in members.items()
        if isinstance(member, property | cached_property)
    }
    if attributes := read_field_docstrings(cls) | properties:
        items = (
            f"- `{name}: {type_name}` {' '.join(text.split())}".rstrip()
            for name, (type_name, text) in attributes.items()
        )
        yield "\n".join(["**Attributes**\n", *items])
    for name, member in members.items():
        if name not in properties:
            yield f"#### `{cls.__name__}.{name}`"
            yield from render_callable(name, member)


def read_property_type(member: property | cached_property) -> str:
    function = member.fget if isinstance(member, property) else member.func
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    return ast.unparse(definition.returns).strip("'")


def read_field_docstrings(cls: type) -> dict[str, tuple[str, str]]:
    """The type and docstring of each public field of `cls`, which exist only in the source."""
    source_path = Path(inspect.getfile(cls))
    module = griffe.visit(cls.__module__, source_path, source_path.read_text("utf-8"))
    fields = module[cls.__qualname__].attributes
    return {
        name: (str(field.annotation), field.docstring.value if field.docstring else "")
        for name, field in fields.items()
        if name[0] != "_" and name in inspect.get_annotations(cls)
    }


def render_callable(name: str, function: Any) -> Iterator[str]:
    parameters = [
        parameter.replace(annotation=parameter.empty) for parameter in list_parameters(function)
    ]
    yield f"```text\n{name}{inspect.Signature(parameters)}\n```"
    yield from render_docstring(function)


def list_parameters(function: Any) -> list[inspect.Parameter]:
    return [p for p in inspect.signature(function).parameters.values() if p.name != "self"]


def parse_docstring(member: Any) -> list[griffe.DocstringSection]:
    return griffe.Docstring(inspect.getdoc(member) or "").parse(
        "google", warnings=False, returns_multiple_items=False, returns_named_value=False
    )


def render_docstring(member: Any) -> Iterator[str]:
    for section in parse_docstring(member):
        kind = section.kind.value
        if kind == "text":
            text, prompt, example = section.value.partition(">>> ")
            if text.strip():
                yield text.strip()
            if prompt:
                yield f"```pycon\n{prompt}{example}\n```"
        elif kind == "examples":
            yield from (f"```pycon\n{text}\n```" for _, text in section.value)
        elif kind in ("returns", "yields"):
            yield f"**{_SECTION_TITLES[kind]}:** {' '.join(section.value[0].description.split())}"
        else:
            items = (
                f"- `{getattr(item, 'name', None) or item.annotation}`: "
                + " ".join(item.description.split())
                for item in section.value
            )
            yield "\n".join([f"**{_SECTION_TITLES[kind]}**\n", *items])


if __name__ == "__main__":
    PAGE.write_text(render_page(), encoding="utf-8")
