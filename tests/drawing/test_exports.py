import io
import json
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from pictures import PLANETS, SPECIAL_NAMES, parse_diagram
from PIL import Image
from programs import require_program

from fcasite.drawing import Style, draw, measures, render_inline_svg
from fcasite.drawing.exports import export
from fcasite.drawing.nested import draw_nested
from fcasite.errors import InputError
from fcasite.fca.context import Context
from fcasite.fca.selection import parts
from fcasite.fca.selection.nesting import compute_scale_lattice, nest_lattices

CONTEXT = Context(PLANETS.matrix[:8], SPECIAL_NAMES, SPECIAL_NAMES[:7])


@pytest.fixture(scope="module", params=["plain", "measured", "nested"])
def special_diagram(request):
    part = parts.of(CONTEXT.lattice())
    if request.param == "nested":
        scales = (
            compute_scale_lattice(CONTEXT, names)
            for names in (SPECIAL_NAMES[:3], SPECIAL_NAMES[3:7])
        )
        return draw_nested(nest_lattices(CONTEXT, *scales), "names")
    colour = measures.measure_stability(part, "σ & 5%") if request.param == "measured" else None
    return draw(part, Style(colour=colour))


def test_export_svg_matches_inline_svg_with_literal_colours():
    diagram = draw(CONTEXT.lattice())
    svg = export(diagram, "svg", "<a> & b").decode()
    assert parse_diagram(svg) == parse_diagram(render_inline_svg(diagram, "page", ""))
    assert "var(" not in svg
    assert ElementTree.fromstring(svg)[0].text == "<a> & b"
    assert "<b>bold</b> &lt;" in "".join(ElementTree.fromstring(svg).itertext())


def test_export_png_draws_nodes_and_labels_at_their_positions():
    diagram = draw(PLANETS.lattice())
    image = Image.open(io.BytesIO(export(diagram, "png"))).convert("L")
    assert image.size == pytest.approx((1.5 * diagram.width, 1.5 * diagram.height), abs=1)
    assert (len(diagram.nodes), len(diagram.labels)) == (12, 12)
    for node in diagram.nodes:
        assert (image.getpixel((1.5 * node.x, 1.5 * node.y - 4)) < 128) == node.has_attributes
    for label in diagram.labels:
        assert image.crop([1.5 * side for side in label.box]).getextrema()[0] < 100


def test_export_pdf_includes_labels_and_is_deterministic():
    diagram = draw(PLANETS.lattice())
    pdf = export(diagram, "pdf")
    assert pdf.startswith(b"%PDF")
    assert len(pdf) > 2 * len(export(replace(diagram, labels=()), "pdf"))
    assert all(export(diagram, "pdf") == pdf for _ in range(5))


def test_export_pdf_without_dependency_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "svg2pdf_py", None)
    with pytest.raises(InputError, match='"pdf" extra'):
        export(draw(PLANETS.lattice()), "pdf")


@require_program("pdflatex")
def test_export_tikz_with_special_characters_compiles_to_one_page(special_diagram, tmp_path):
    (tmp_path / "diagram.tex").write_bytes(export(special_diagram, "tikz"))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "diagram.tex"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = process.stdout.decode(errors="replace")
    assert process.returncode == 0, log
    assert "(1 page" in log


@require_program("dot")
def test_export_dot_with_special_characters_preserves_text_and_positions(special_diagram):
    process = subprocess.run(
        ["dot", "-Tjson"], input=export(special_diagram, "dot"), capture_output=True, check=True
    )
    nodes_by_name = {node["name"]: node for node in json.loads(process.stdout)["objects"]}
    assert special_diagram.labels
    for index, label in enumerate(special_diagram.labels):
        texts = [
            step["text"] for step in nodes_by_name[f"label{index}"]["_ldraw_"] if "text" in step
        ]
        assert texts == list(label.lines)
    positions = [
        nodes_by_name[f"n{i}"]["pos"].split(",") for i in range(len(special_diagram.nodes))
    ]
    shifts = special_diagram.positions - [(float(x), -float(y)) for x, y in positions]
    assert abs(shifts - shifts[0]).max() < 0.2
