"""The builder of an analysis's `Result`."""

from collections.abc import Iterable, Sequence
from typing import Any

from fcasite.analyses.components.charts import BarChartModel
from fcasite.analyses.components.columns import PageColumn
from fcasite.analyses.components.crosses import serialize_context
from fcasite.analyses.components.diagrams import DiagramModel, build_diagram_model
from fcasite.analyses.components.tables import RowLink, TableModel, build_table
from fcasite.analyses.model import PageModel, Result, Sentence
from fcasite.drawing import Diagram, Style, draw
from fcasite.drawing.exports import ExportFormat, export, get_file_suffix
from fcasite.errors import Problem
from fcasite.fca.selection.nesting import Nesting
from fcasite.fca.selection.parts import Part
from fcasite.project.model import Dataset


def sentence(key: str, **values: Any) -> Sentence:
    """Refer to a message that the site formats in its language.

    Args:
        key: The message, as `AREA.NAME`.
        **values: The values of its placeholders: numbers, text or lists of names.

    Returns:
        A sentence for `Draft.result` or `Draft.omission`.
    """
    return {"key": key, "values": values}


class Draft:
    """Collects the tables, diagrams, charts, files and template data of a result.

    Args:
        name: The name of the analysis.
        dataset: The dataset that it analyses.
    """

    def __init__(self, name: str, dataset: Dataset) -> None:
        self.name = name
        self.dataset = dataset
        self.model: PageModel | None = None
        self.facts: dict[str, Any] = {}
        self.tables: dict[str, TableModel] = {}
        self.diagrams: dict[str, DiagramModel] = {}
        self.charts: dict[str, BarChartModel] = {}
        self.files: dict[str, bytes] = {}
        self.omission: Sentence | None = None
        self.warnings: list[Problem] = []

    def table(
        self, name: str, columns: Sequence[PageColumn], links: Sequence[RowLink] = ()
    ) -> None:
        """Add a table, with its CSV download.

        Args:
            name: The name in templates and fenced blocks. It is also used in file names.
            columns: Columns of equal length, with the rows in display order.
            links: The links at the end of each row.
        """
        self.tables[name], files = build_table(name, columns, links)
        self.files |= files

    def diagram(
        self,
        name: str,
        part: Part,
        style: Style | None = None,
        *,
        still: bool = False,
        exports: Iterable[ExportFormat] = ("svg", "tikz", "dot"),
    ) -> None:
        """Draw a part of a lattice, and add the diagram.

        Args:
            name: The name in templates and fenced blocks. It is also used in file names.
            part: The concepts to draw.
            style: The layout and labels. None for the defaults.
            still: Whether the diagram is static, without the explorer and downloads.
            exports: The formats to offer for download.

        Raises:
            InputError: If `part` is too large to draw, or a layout or format is unavailable.
        """
        self.add_drawing(name, draw(part, style), part, () if still else exports, still=still)

    def add_drawing(
        self,
        name: str,
        drawing: Diagram,
        subject: Part | Nesting,
        exports: Iterable[ExportFormat],
        *,
        still: bool = False,
    ) -> None:
        """Add a finished drawing. Unless `still`, publish its context for the explorer script."""
        model = build_diagram_model(f"{self.name}/{name}", drawing, subject)
        model["still"] = still
        if not still and subject.context is not self.dataset.context:
            model["context"] = file = f"{name}-context.js"
            self.files[file] = serialize_context(subject.context)
        for format in exports:
            model["downloads"][format] = file = name + get_file_suffix(format)
            self.files[file] = export(drawing, format, self.dataset.title)
        self.warnings += drawing.warnings
        self.diagrams[name] = model

    def add_chart(self, name: str, model: BarChartModel) -> None:
        """Add a bar chart, which templates find in `result.charts`.

        Args:
            name: The name in templates and fenced blocks, such as that of a column.
            model: The return value of `create_bar_chart`.
        """
        self.charts[name] = model

    def result(self, headline: Sentence, **summary: Any) -> Result:
        """Finish the draft.

        Args:
            headline: The sentence at the top of the page and in the overview.
            **summary: The entries of summary.json.

        Returns:
            The value for the analysis's `run` function to return.
        """
        return Result(
            summary,
            headline,
            self.facts,
            self.tables,
            self.diagrams,
            self.files,
            self.omission,
            tuple(self.warnings),
            self.model,
            self.charts,
        )
