"""A finding, as the overview and summary.json present it."""

from collections.abc import Iterable
from typing import TypedDict

from fcasite.analyses.components.charts import BarChartModel
from fcasite.analyses.model import Sentence


class Finding(TypedDict):
    """Its counts are among the rows in which all of `columns` are known."""

    sentence: Sentence
    columns: list[str]
    """The source columns that the finding mentions."""
    premise: list[str]
    conclusion: list[str]
    """Empty for a plain count, which summary.json omits."""
    support: float
    """The number of rows with both the premise and the conclusion."""
    premise_support: float
    baseline: float
    """The conclusion's rate among all rows."""
    total: float
    """The denominator that a page shows beside `support`."""
    unknown_count: int
    """The number of rows with the premise for which the conclusion is unknown."""
    notes: list[Sentence]
    """Qualifications that follow the sentence."""
    exceptions: list[str]
    """The published names of the few rows that contradict a nearly exact rule."""
    chart: BarChartModel | None
    query: list[tuple[str, str]]
    """The URL parameters that open the finding on the page "Ask the data". If there are none,
    the evidence is the page of the result that has the finding."""


def create_finding(
    sentence: Sentence,
    *,
    columns: Iterable[str],
    premise: Iterable[str],
    conclusion: Iterable[str],
    support: float,
    premise_support: float,
    baseline: float,
    chart: BarChartModel | None = None,
    query: Iterable[tuple[str, str]] = (),
) -> Finding:
    """Create a finding without notes or exceptions. The arguments are the fields of `Finding`."""
    return {
        "sentence": sentence,
        "columns": list(dict.fromkeys(columns)),
        "premise": list(premise),
        "conclusion": list(conclusion),
        "support": support,
        "premise_support": premise_support,
        "baseline": baseline,
        "total": premise_support,
        "unknown_count": 0,
        "notes": [],
        "exceptions": [],
        "chart": chart,
        "query": list(query),
    }
