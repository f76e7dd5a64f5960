"""The model of a loaded project, which is all that later stages see of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

from fcasite._core.arrays import Indices
from fcasite.config.analysis_options import AnalysisOptions
from fcasite.diagnostics import KeyPath, SourceMap
from fcasite.errors import Problem
from fcasite.fca.context import Context
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.ruleset import Rules
from fcasite.fca.rules.verdicts import Verdict
from fcasite.fca.scales.axis import AxisScale
from fcasite.fca.scales.cells import match_values
from fcasite.fca.scales.proposals import ExcludedColumn
from fcasite.fca.scales.scaling import ScaledColumn, Scaling
from fcasite.fca.tables.table import Table


class Nouns(NamedTuple):
    """The nouns for a context's objects."""

    singular: str
    plural: str


@dataclass(frozen=True)
class RawColumns:
    """The unscaled cells of a many-valued table."""

    source: Table
    """Includes columns that are published only if an analysis lists them: use `select_columns`."""
    default_columns: tuple[str, ...]
    """The columns that a dependency analysis uses unless it lists others."""
    masked_columns: frozenset[str] = frozenset()
    """Columns whose names may be published, but whose values are replaced by opaque numbers."""
    naming_column: str | None = None
    """The column with the row names."""
    measuring_scales: Mapping[str, AxisScale] = field(default_factory=dict)
    """The scale that orders each column's cells, for order dependencies and range filters."""

    def select_columns(self, columns: Iterable[str] | None = None) -> Table:
        """Return `columns`, or `default_columns`. Raise `InputError` for an unknown name."""
        names = self.default_columns if columns is None else columns
        return self.source.select(self.source.find(name).name for name in names)

    def get_missing_markers(self, column: str) -> set[str]:
        """Return the values that count as missing in `column`."""
        return {"", *self.measuring_scales[column].missing}

    def take_rows(self, rows: Indices) -> Self:
        return replace(self, source=self.source.take(rows))


class Check(NamedTuple):
    """The result of one entry under `checks:`.

    Attributes:
        number: Its index under `checks:`, from 0.
        context: The name of the context that was tested.
        title: Its `title:`, if any.
        verdict: Its outcome, with the counterexamples and undecided rows.
    """

    number: int
    context: str
    title: str | None
    verdict: Verdict


@dataclass(frozen=True)
class Dataset:
    """One context of a project, with its metadata. Later stages get it redacted, and may publish
    it."""

    name: str
    title: str
    context: Context
    kind: str
    """How the source was read: a `Kind` of the readers, "order" or "derived"."""
    description: str | None = None
    credit: str | None = None
    source_name: str | None = None
    """The name of the data file, without its directory."""
    scaling: Scaling | None = None
    """The scales that produced the context, if its source is a many-valued table."""
    logic: str | None = None
    """The logic of a fuzzy context, whose counts are sums of degrees."""
    proposed: bool = False
    """Whether fcasite proposed the scales, which a page must then state."""
    left_out: tuple[ExcludedColumn, ...] = ()
    """The columns for which fcasite proposed no scale."""
    raw: RawColumns | None = None
    """The unscaled cells, if the source is a many-valued table."""
    is_redacted: bool = False
    """Whether the object names have been replaced by numbers, which a page must then state."""
    nouns: Nouns | None = None
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """The `describe:` texts, by attribute."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """How a sentence says that an object has an attribute ("has a moon"), by attribute."""
    background: Rules | None = None
    """The `background:` rules. All hold in the context."""
    target: str | None = None
    """The exact name of the `target:`: a column in `scales`, or an attribute if there are none."""

    @property
    def scales(self) -> tuple[ScaledColumn, ...]:
        return self.scaling.scales if self.scaling else ()

    @property
    def has_object_names(self) -> bool:
        """False if the objects are only numbered."""
        return self.context.object_names.explicit is not None and not self.is_redacted

    def alias_new_objects(self, names: Iterable[str]) -> dict[str, str]:
        """Map the `names` of objects from another file, such as counterexamples, to public ones."""
        return {
            name: f"#{number}" if self.is_redacted else name for number, name in enumerate(names, 1)
        }

    def expand_columns(self, input_names: Iterable[str]) -> list[str]:
        """Return `input_names`, with each name of a scaled column replaced by its attributes."""
        columns = [scale.column for scale in self.scales]
        names = list(input_names)
        return [
            attribute
            for name, index in zip(names, match_values(names, columns).tolist(), strict=True)
            for attribute in (self.scales[index].attributes if index >= 0 else [name])
        ]

    def resolve_attributes(self, input_names: Iterable[str]) -> tuple[str, ...]:
        """Resolve `input_names`, which may be abbreviated, to exact attribute names."""
        names = NameResolver.from_names(self.context.attribute_names)
        return tuple(names.all[index] for index in names.indices(input_names))


@dataclass(frozen=True)
class Project:
    """A project with its data read and scaled. Its paths are relative to `directory`."""

    title: str
    description: str | None
    theme: str
    language: str
    logo: str | None
    url: str | None
    pages: Mapping[str, tuple[str, ...]]
    """The Markdown files under each heading of the menu. The heading "" is not shown."""
    datasets: Mapping[str, Dataset]
    checks: tuple[Check, ...]
    """The results of `checks:`, in file order."""
    analyses: Mapping[str, AnalysisOptions] | None
    """The declared analyses, or None if the default ones apply."""
    directory: Path
    private_files: frozenset[Path]
    """The resolved paths of the inputs that may contain hidden names. Never publish these."""
    is_bare: bool
    """Whether a data file was loaded directly, without a project file."""
    warnings: tuple[Problem, ...]
    """Like `notes`, never published: they may contain paths and hidden names."""
    notes: tuple[Problem, ...]
    failures: tuple[Problem, ...]
    """The checks that fail, with their counterexamples."""
    source_map: SourceMap

    def locate_problem(self, path: KeyPath, problem: Problem) -> Problem:
        """Return `problem` at the line of `path`, unless it has a file already."""
        return self.source_map.locate_problem(problem, path)
