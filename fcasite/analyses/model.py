"""The input and output types of an analysis."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Generic, Self, TypedDict, TypeVar

from fcasite.analyses.budgets import Work
from fcasite.analyses.components.charts import BarChartModel
from fcasite.analyses.components.diagrams import DiagramModel
from fcasite.analyses.components.tables import TableModel
from fcasite.config.analysis_options import Steps
from fcasite.errors import Problem
from fcasite.fca.exploration.answers import Counterexample
from fcasite.project.analysis_options import LoadableOptions
from fcasite.project.model import Check, Dataset


class BudgetedOptions(LoadableOptions):
    """The options that every analysis type has."""

    budget: Steps | None = None
    """The maximum number of steps to spend. A step takes about a nanosecond."""


Options = TypeVar("Options", bound=BudgetedOptions)


@dataclass(frozen=True)
class Task(Generic[Options]):
    """All that a result depends on. It can be pickled."""

    name: str
    dataset: Dataset
    options: Options
    declared: bool = True
    """False for an automatic analysis, which may restrict its result to meet its budget."""
    counterexamples: tuple[Counterexample, ...] = ()
    """The counterexamples from the project's explorations of the context, with published names."""
    checks: tuple[Check, ...] = ()
    """The results of the context's `checks:`. Only the task of the checks page has them."""


class Sentence(TypedDict):
    """A message key with its values, which the site formats in its language."""

    key: str
    values: dict[str, Any]
    """Numbers, text, lists of names, and `{"phrases": [...]}` for the project's own wording."""


class PageModel:
    """The base of the frozen dataclass that a built-in analysis passes to its template.

    The cache stores it as JSON, so nested values are lists and `TypedDict`s.
    """


@dataclass(frozen=True)
class Result:
    """The output of an analysis. `summary`, `headline` and `facts` must be JSON-serializable."""

    summary: dict[str, Any]
    """The entry in summary.json. Markdown pages can embed each of its numbers."""
    headline: Sentence
    """The result in one sentence, for the top of the page and for the overview."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Untyped template data, for extensions. Built-in analyses use `model`."""
    tables: dict[str, TableModel] = field(default_factory=dict)
    diagrams: dict[str, DiagramModel] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """Data and downloads, by their names in the result's output directory."""
    omission: Sentence | None = None
    """What was omitted to meet the budget. None if the result is complete."""
    warnings: tuple[Problem, ...] = ()
    model: PageModel | None = None
    """The template data besides tables and diagrams, of the type `AnalysisType.model`."""
    charts: dict[str, BarChartModel] = field(default_factory=dict)

    def to_json(self) -> bytes:
        """Encode every field except `files` as one line of JSON."""
        fields = vars(self) | {
            "files": None,
            "warnings": list(map(asdict, self.warnings)),
            "model": self.model and vars(self.model),
        }
        return json.dumps(fields, separators=(",", ":")).encode()

    @classmethod
    def from_json(
        cls, data: bytes, files: Mapping[str, bytes], model_type: type[PageModel] | None
    ) -> Self:
        """Decode the output of `to_json`, with `model` as an instance of `model_type`."""
        fields = json.loads(data)
        fields["files"] = dict(files)
        fields["warnings"] = tuple(Problem(**warning) for warning in fields["warnings"])
        if model_type and fields["model"]:
            fields["model"] = model_type(**fields["model"])
        return cls(**fields)


@dataclass(frozen=True)
class AnalysisType(Generic[Options]):
    """A kind of analysis. Its page is the template `analyses/NAME.html`."""

    name: str
    options: type[Options]
    run: Callable[[Task[Options], Work], Result]
    """A pure function: it reads no file and no clock, and raises `InputError` for bad options."""
    remedy: str = ""
    """What a user can set, besides `budget:`, when the analysis exceeds its budget."""
    theme: Path | None = None
    """For an extension: a theme directory with the type's template and messages."""
    model: type[PageModel] | None = None
    """The type of `Result.model`, if `run` sets it."""
