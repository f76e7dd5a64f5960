"""The page model of a dependency report."""

from dataclasses import dataclass
from typing import TypedDict

from fcasite.analyses.model import PageModel


class ExampleDependency(TypedDict):
    """The columns of the dependency that the page's introduction uses as its example."""

    left: list[str]
    right: list[str]


class ExceptionsModel(TypedDict):
    dependency_count: int
    """The number of dependencies that have exceptions."""
    examined_count: int
    """The number of those whose exceptions are in the table."""
    has_masked_cells: bool


class NormalFormModel(TypedDict):
    name: str
    violation_count: int
    """The number of dependencies that violate the next normal form."""


class ClosedSetsModel(TypedDict):
    column_count: int
    """The number of columns in the diagram."""
    example: ExampleDependency | None


class SignificantModel(TypedDict):
    example: ExampleDependency | None
    constant_columns: list[str]
    omitted_count: int
    """The number of dependencies that hold and are not significant."""
    max_length: int
    """The maximum number of columns in a tested determinant."""


@dataclass(frozen=True)
class DependenciesModel(PageModel):
    """A section is None if the options exclude it or if it exceeded the budget."""

    columns: list[str]
    columns_with_empty_cells: list[str]
    example: ExampleDependency | None
    max_length: int | None
    """The limit on the length of determinants, if one applied."""
    exceptions: ExceptionsModel | None
    ordered_column_count: int
    """The number of columns searched for order dependencies. 0 if there was no search."""
    normal_form: NormalFormModel | None
    closed_sets: ClosedSetsModel | None
    significant: SignificantModel | None
    """What the page of an automatic analysis shows, instead of the other sections."""
