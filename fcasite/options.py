"""The base class of all option models."""

import ast
import inspect
import textwrap
from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Options(BaseModel):
    """An immutable model that rejects unknown keys. Field docstrings go into the JSON Schema."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        defer_build=True,
    )


def extract_field_docs(model: type[BaseModel]) -> dict[str, str]:
    """Return the docstring of each field of `model`, by its key in the project file.

    Pydantic's `use_attribute_docstrings` parses the source of every model at import, even with
    `defer_build`. That would slow down each build, while only the JSON Schema needs the text.
    """
    docs = {}
    for base in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        (definition,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docs[name] = " ".join(text.split())
    fields = model.model_fields
    return {field.alias or name: docs[name] for name, field in fields.items() if name in docs}


def wrap_scalar(value: object) -> object:
    """Wrap a scalar in a tuple. "" becomes the empty tuple, and other values are unchanged."""
    if isinstance(value, str | int | float):
        return () if value == "" else (value,)
    return value


Texts = Annotated[
    tuple[str, ...], BeforeValidator(wrap_scalar, json_schema_input_type=str | list[str])
]
"""A list of names or values. A single one needs no brackets."""
