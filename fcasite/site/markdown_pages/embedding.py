"""Diagrams, tables, charts and numbers embedded in Markdown, in fcasite's site or in another."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from fcasite.analyses.components.tables import PAGE_ROWS
from fcasite.config.validation import validate_options
from fcasite.config.yaml_document import parse_yaml
from fcasite.errors import InputError, Problem, suggest_choices
from fcasite.options import Options, Texts
from fcasite.site.markdown_pages.measures import compute_count, compute_rate, compute_share
from fcasite.site.rendering import Renderer
from fcasite.site.report import PublishedResult
from fcasite.site.theme import EMBED_AREAS

Value = TypeVar("Value")

_MEASURE = re.compile(
    r"(?P<context>.+?)\.(?P<measure>count|share|rate)\((?P<arguments>.*)\)", re.DOTALL
)


class BlockOptions(Options):
    """The options of a fenced block."""

    analysis: str | None = None
    context: str | None = None
    show: str | None = None
    """The name of a diagram or table of the result, or just `diagram` or `table`."""
    chart: str | None = None
    """The name of a bar chart of the result, which is usually that of a column."""
    caption: str | None = None
    filter: str = ""
    rows: Annotated[int, Field(ge=1, le=PAGE_ROWS)] = 10
    concept: Texts | None = None
    """The attributes of the concept that is selected initially."""


class RenderedBlock(NamedTuple):
    html: str
    paths: set[str]
    """The files of the report's site that the block loads or links to."""


class Embedder:
    """Renders references to a report. An invalid one raises `InputError` without a file."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._report = renderer.report

    def build_assets(self) -> dict[str, bytes]:
        """Build `assets/embed.css`, `assets/embed.js` and their files, for another site's pages."""
        return self._renderer.build_assets("embed", EMBED_AREAS)

    def render_html(self, source: str, url: Callable[[str], str]) -> str:
        """Render a fenced block. Line numbers in errors are relative to `source`.

        Args:
            source: YAML, or only the name of an analysis or a context.
            url: Maps a path in the report's site to its URL from the page.
        """
        return self.render_block(source, url).html

    def render_block(self, source: str, url: Callable[[str], str]) -> RenderedBlock:
        """Like `render_html`, and also return the paths of the files that the HTML needs."""
        data, diagnostics = parse_yaml(source, "")
        if isinstance(data, str):
            data = {"context" if self._is_context(data) else "analysis": data}
        block = validate_options(BlockOptions, data, (), diagnostics)
        diagnostics.raise_errors()
        assert block is not None
        subject = self._find_subject(block)
        kind, name = (
            _select_component(subject, block.show)
            if block.chart is None
            else ("chart", _select_chart(subject, block.chart, block.show))
        )
        concept = (
            None if block.concept is None else subject.dataset.resolve_attributes(block.concept)
        )
        values = {"block": block, "kind": kind, "name": name, "concept": concept}
        paths = set(self._list_data_paths(subject, kind, name))

        def record_url(path: str) -> str:
            paths.add(path)
            return url(path)

        html = self._renderer.render_template("embed.html", record_url, subject, **values)
        return RenderedBlock(html, paths)

    def _list_data_paths(self, subject: PublishedResult, kind: str, name: str) -> list[str]:
        """The files that the script of a diagram or table loads."""
        if kind == "table":
            names = subject.result.tables[name]["chunks"]
        elif kind == "diagram" and not (diagram := subject.result.diagrams[name])["still"]:
            names = [diagram["context"]] if diagram["context"] else []
        else:
            return []
        if names:
            return [f"{subject.directory}/{file_name}" for file_name in names]
        views = self._report.get_view_paths(subject.dataset.name)
        return [views["data"]] if "data" in views else []

    def format_figure(self, reference: str) -> str:
        """Format `NAME.FIGURE`, or a context's `count(a, b)`, `share(a, b)` or `rate(a | b)`."""
        translator = self._renderer.translator
        if match := _MEASURE.fullmatch(reference):
            dataset = _look_up("context", match["context"], self._report.contexts).dataset
            if match["measure"] == "count":
                return translator.format_number(compute_count(dataset, match["arguments"]))
            compute_fraction = compute_share if match["measure"] == "share" else compute_rate
            return translator.format_percent(compute_fraction(dataset, match["arguments"]))
        name, dot, key = reference.rpartition(".")
        if not dot:
            cause = f'The reference "{reference}" has no dot.'
            raise InputError(Problem(cause, "Write it as NAME.FIGURE."))
        _look_up("analysis or context", name, {**self._report.contexts, **self._report.analyses})
        summaries = [
            published.result.summary for published in self._report.results if published.name == name
        ]
        figures = {k: v for summary in summaries for k, v in summary.items() if _is_number(v)}
        return translator.format_number(_look_up("figure", key, figures))

    def _is_context(self, name: str) -> bool:
        return name in self._report.contexts and name not in self._report.analyses

    def _find_subject(self, block: BlockOptions) -> PublishedResult:
        if block.analysis is not None:
            return _look_up("analysis", block.analysis, self._report.analyses)
        if block.context is not None:
            return _look_up("context", block.context, self._report.contexts)
        raise InputError(Problem("The block has no source.", "Add `analysis:` or `context:`."))


def _select_component(subject: PublishedResult, show: str | None) -> tuple[str, str]:
    """Return the kind and name of the component `show`, by default the page's first."""
    result = subject.result
    tables = sorted(result.tables, key=lambda name: not result.tables[name]["count"])
    candidates = [("diagram", name) for name in result.diagrams] + [
        ("table", name) for name in tables
    ]
    if subject.job.is_context:
        candidates = [("table", "table"), ("findings", "findings"), *candidates]
    components = dict(
        zip((kind for kind, _ in reversed(candidates)), reversed(candidates), strict=True)
    )
    components |= {name: (kind, name) for kind, name in candidates}
    if show is None and candidates:
        return candidates[0]
    return _look_up("diagram or table", show or "", components)


def _select_chart(subject: PublishedResult, name: str, show: str | None) -> str:
    """Return `name`, after checking that `subject` has such a chart."""
    if show is not None:
        raise InputError(Problem("The block has both `chart:` and `show:`.", "Remove one of them."))
    if not subject.result.charts:
        fix = "Name a context with scaled columns, or an outcome analysis."
        raise InputError(Problem(f'"{subject.name}" has no charts.', fix))
    _look_up("chart", name, subject.result.charts)
    return name


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _look_up(kind: str, name: str, values: Mapping[str, Value]) -> Value:
    if name in values:
        return values[name]
    raise InputError(Problem(f'There is no {kind} "{name}".', suggest_choices(name, values)))
