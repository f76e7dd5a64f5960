"""Validates a part of a YAML file against its model, and rewords pydantic's errors."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fcasite.diagnostics import Diagnostics, KeyPath
from fcasite.errors import InputError, suggest_choices, suggest_name
from fcasite.options import Options

Model = TypeVar("Model", bound=Options)

_EXPECTED_BY_ERROR_TYPE = {
    "string": "a single text",
    "tuple": "a list, such as [a, b]",
    "list": "a list, such as [a, b]",
    "dict": "keys with values, each written as key: value",
    "model": "keys with values, each written as key: value",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
}


def validate_options(
    model: type[Model], data: object, path: KeyPath, diagnostics: Diagnostics
) -> Model | None:
    """Return `data` as a `model`, or None after adding its errors at `path`."""
    try:
        return model.model_validate(data)
    except ValidationError as validation_error:
        for error in validation_error.errors():
            error_path = (*path, *error["loc"])
            diagnostics.add_error(*_describe_error(error, error_path, model), path=error_path)
    return None


def validate_typed_options(
    types: Mapping[str, type[Model]],
    data: object,
    path: KeyPath,
    diagnostics: Diagnostics,
    extra_type_names: Iterable[str] = (),
) -> Model | None:
    """Validate `data` with the model that its `type` selects. A string is shorthand for `type`."""
    data = {"type": data} if isinstance(data, str) else data
    name = data.get("type") if isinstance(data, dict) else None
    if isinstance(name, str) and name in types:
        return validate_options(types[name], data, path, diagnostics)
    names = [*extra_type_names, *types]
    if isinstance(name, str) and name:
        diagnostics.add_error(
            f'There is no type "{name}".', suggest_choices(name, names), path=(*path, "type")
        )
    else:
        diagnostics.add_error(
            f'"{path[-1]}" needs a type.', f"Choose from {', '.join(names)}.", path=path
        )
    return None


def _list_keys(model: type[Options]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _describe_error(error: ErrorDetails, path: KeyPath, model: type[Options]) -> tuple[str, str]:
    """Return the cause and the fix for one pydantic error."""
    key = next((part for part in reversed(path) if isinstance(part, str)), "")
    subject = f'"{key}"' if key else "The file"
    if path and isinstance(path[-1], int):
        subject = f"Entry {path[-1] + 1} of {subject}"
    error_type, value = error["type"], error["input"]
    if error_type == "extra_forbidden":
        return f'There is no option "{key}" here.', _suggest_key_fix(
            key, value, model, len(error["loc"])
        )
    if error_type == "too_short":
        return f"{subject} is empty.", "Give it an entry."
    if error_type == "missing":
        return f"{subject} is missing.", "Add it."
    if error_type == "value_error":
        reason = error["ctx"]["error"]
        if isinstance(reason, InputError):
            return reason.problems[0].cause, reason.problems[0].fix
        return str(reason), ""
    expected = _EXPECTED_BY_ERROR_TYPE.get(error_type.split("_")[0]) or error["msg"].replace(
        "'", '"'
    )
    expected = expected.removeprefix("Input should be ")
    cause = (
        f"{subject} has no value."
        if value == ""
        else f"{subject} cannot be {_describe_value(value)}."
    )
    if error_type == "string_type" and isinstance(value, dict):
        return cause, 'Put text that holds ": " in double quotes.'
    return cause, f"It must be {expected}."


def _suggest_key_fix(key: str, value: object, model: type[Options], depth: int) -> str:
    valid_keys = _list_keys(model) if depth == 1 else []
    if suggestion := suggest_name(key, valid_keys):
        return suggestion
    if value == "":
        return "If it belongs to the value before it, put that in [brackets] or in double quotes."
    return (
        f"Check its indentation. The options are {', '.join(valid_keys)}."
        if valid_keys
        else "Remove it."
    )


def _describe_value(value: object) -> str:
    if isinstance(value, dict):
        return "keys with values"
    return "a list" if isinstance(value, list | tuple) else f'"{value}"'
