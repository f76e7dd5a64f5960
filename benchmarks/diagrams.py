"""Count the crossings, touched nodes and slopes of fcasite's diagrams (see drawing_metrics.py).

The lattices are generated from a seed that was not used to tune the layout. The peers:
- DimDraw, in odis, with its default time limit of one second for each lattice.
- Optional: the node positions of Graphviz dot, joined by straight lines.
"""

import json
import shutil
import sys
import time
from collections import Counter
from dataclasses import dataclass
from html import escape
from pathlib import Path

import numpy as np
from drawing_metrics import Metrics, measure_drawing
from inputs import to_odis_context
from lattices import GENERATORS, MAX_CONCEPTS, generate_lattices
from timing import create_options, create_parser, print_cells, print_header, print_optional_heading

import fcasite
from fcasite.drawing import Diagram, draw
from fcasite.drawing.layouts.dot import compute_dot_layout
from fcasite.drawing.layouts.order import Poset
from fcasite.drawing.svg import render_standalone_svg

LATTICES_PER_GENERATOR = 20
CORPUS_CONCEPT_RANGE = range(5, 1001)


@dataclass(frozen=True)
class Case:
    name: str
    lattice: fcasite.Lattice
    diagram: Diagram
    cpu_seconds: float


def draw_case(name: str, lattice: fcasite.Lattice) -> Case:
    start = time.process_time()
    diagram = draw(lattice)
    return Case(name, lattice, diagram, time.process_time() - start)


def measure_fcasite(case: Case) -> Metrics:
    return measure_drawing(case.diagram.positions, case.diagram.edges)


def measure_dimdraw(case: Case) -> Metrics:
    drawing = to_odis_context(case.lattice.context).draw("dimdraw")
    actual = len(drawing.coordinates), len(drawing.edges)
    expected = len(case.diagram.nodes), len(case.diagram.edges)
    if actual != expected:
        sys.exit(f"{case.name}: fcasite has {expected} nodes and edges, DimDraw {actual}.")
    return measure_drawing(drawing.coordinates, drawing.edges)


def measure_dot(case: Case) -> Metrics:
    positions = compute_dot_layout(Poset(len(case.lattice), case.lattice.edges))
    return measure_drawing(positions, case.diagram.edges)


def count_min_slopes(diagram: Diagram) -> int:
    """A lower bound for any drawing: the edges on one side of a node all differ in slope."""
    return max(max(Counter(ends).values()) for ends in zip(*diagram.edges, strict=True))


def print_totals(groups: dict[str, list[Case]], peers: dict) -> None:
    """For each group of lattices and each program, print the sums of the metrics."""
    print_header("lattices", "program", "crossings", "touched nodes", "slopes", "slowest, CPU s")
    for name, cases in groups.items():
        sizes = [len(case.lattice) for case in cases]
        label = f"{len(cases)} {name}, {min(sizes)} to {max(sizes)} concepts"
        slowest = f"{max(case.cpu_seconds for case in cases):.2f}"
        print_cells(label, "fcasite", *np.sum(list(map(measure_fcasite, cases)), 0), slowest)
        for peer, measure_peer in peers.items():
            print_cells("", peer, *np.sum(list(map(measure_peer, cases)), 0), "")
        print_cells("", "lower bound", "", "", sum(count_min_slopes(c.diagram) for c in cases), "")


def list_corpus_files(corpus: Path) -> list[Path]:
    """The context files by ascending lattice size. Of those with equal counts, only the first."""
    files = {}
    for name, counts in json.loads((corpus / "contexts" / "expected.json").read_text()).items():
        if counts["concepts"] in CORPUS_CONCEPT_RANGE:
            key = counts["concepts"], counts["edges"], counts["stem_base"]
            files.setdefault(key, corpus / "contexts" / name)
    return [files[key] for key in sorted(files)]


def write_gallery(cases: list[Case], file: Path) -> None:
    figures = "".join(
        f"<figure><figcaption>{escape(case.name)}</figcaption>"
        f"{render_standalone_svg(case.diagram, case.name)}</figure>"
        for case in cases
    )
    style = "body{display:flex;flex-wrap:wrap}svg{max-width:900px;height:auto}"
    file.write_text(f"<!doctype html><meta charset=utf-8><style>{style}</style>{figures}", "utf-8")


def main() -> None:
    parser = create_parser(__doc__)
    parser.add_argument("--seed", type=int, default=2000, help="of the generated lattices")
    parser.add_argument("--gallery", type=Path, help="write all drawings to this HTML file")
    arguments = parser.parse_args()
    options = create_options(arguments)
    count = options.scale_size(LATTICES_PER_GENERATOR)
    groups = {
        name: [draw_case(name, each) for each in generate_lattices(name, count, arguments.seed)]
        for name in filter(options.is_selected, GENERATORS)
    }
    # DimDraw takes a context, and so cannot draw an iceberg.
    whole_lattices = {name: cases for name, cases in groups.items() if name != "icebergs"}
    print_totals(whole_lattices, {"DimDraw": measure_dimdraw})
    dot = {"dot": measure_dot} if shutil.which("dot") else {}
    if dot:
        print_optional_heading("Graphviz")
        print_totals(groups, dot)
    cases = [case for group in groups.values() for case in group]
    if options.corpus and options.is_selected("corpus"):
        print_optional_heading("FCASITE_CORPUS" + " and Graphviz" * bool(dot))
        files = options.limit_cases(list_corpus_files(options.corpus))
        corpus_cases = [draw_case(f.name, fcasite.read_context(f).lattice()) for f in files]
        small_cases = [case for case in corpus_cases if len(case.lattice) <= MAX_CONCEPTS]
        print_totals({"of the corpus": small_cases}, {"DimDraw": measure_dimdraw, **dot})
        if large_cases := corpus_cases[len(small_cases) :]:
            print_totals({"of the corpus": large_cases}, dot)
        cases += corpus_cases
    if arguments.gallery:
        write_gallery(cases, arguments.gallery)


if __name__ == "__main__":
    main()
