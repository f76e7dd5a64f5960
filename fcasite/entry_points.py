"""Loads the analysis types, scales and formats that other packages register as entry points."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from operator import attrgetter
from typing import Any, Literal, TypeVar, get_args

from fcasite.errors import InputError, Problem

EntryPointGroup = Literal["fcasite.analyses", "fcasite.scales", "fcasite.formats"]
Item = TypeVar("Item")


@cache
def list_entry_points() -> EntryPoints:
    """Return fcasite's entry points, not loaded, sorted so that installation order has no
    effect."""
    all_entry_points = entry_points()
    fcasite_entry_points = (
        entry_point
        for group in get_args(EntryPointGroup)
        for entry_point in all_entry_points.select(group=group)
    )
    return EntryPoints(sorted(fcasite_entry_points, key=attrgetter("group", "name", "value")))


def load_registry(
    built_in: Mapping[str, Item], group: EntryPointGroup, base_class: type
) -> dict[str, Item]:
    """Return `built_in` plus the extensions in `group`, by name.

    Raises:
        InputError: If an extension cannot be loaded, is neither an instance nor a subclass of
            `base_class`, or has a name that is already registered.
    """
    items = dict(built_in)
    for entry_point in list_entry_points().select(group=group):
        if entry_point.name in items:
            raise _create_extension_error(entry_point, "has a name that is already registered")
        items[entry_point.name] = _load_extension(entry_point, base_class)
    return items


def _load_extension(entry_point: EntryPoint, base_class: type) -> Any:
    try:
        item = entry_point.load()
    except Exception as error:
        raise _create_extension_error(
            entry_point, f"cannot be loaded ({type(error).__name__}: {error})"
        ) from error
    if not issubclass(item if isinstance(item, type) else type(item), base_class):
        reason = f"is not a subclass or instance of {base_class.__name__}"
        raise _create_extension_error(entry_point, reason)
    if getattr(item, "name", entry_point.name) != entry_point.name:
        raise _create_extension_error(entry_point, f'has the different name "{item.name}"')
    return item


def _create_extension_error(entry_point: EntryPoint, reason: str) -> InputError:
    package = entry_point.dist.name if entry_point.dist else entry_point.module
    cause = f'The extension "{entry_point.name}" in {entry_point.group} {reason}.'
    return InputError(Problem(cause, f"Update or uninstall the package {package}."))
