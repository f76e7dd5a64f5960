from fcasite.drawing import Style, draw, render_inline_svg
from fcasite.drawing.measures import measure_attribute_rate
from fcasite.fca.context import Context
from fcasite.fca.selection import parts


def test_attribute_rate_excludes_unknown_cells():
    matrix = [[1, 0, 1], [1, 0, 0], [1, 0, 0], [0, 1, 0]]
    unknown = [[0, 0, 0], [0, 0, 0], [0, 0, 1], [0, 0, 1]]
    context = Context(matrix, attributes=["a", "b", "target"], unknown=unknown)
    part = parts.aoc_poset(context)
    measure = measure_attribute_rate(part, "target", "target")
    rates = dict(zip(context.attribute_names.unpack(part.intents), measure.values, strict=True))
    assert rates == {("a",): 0.5, ("b",): None, ("a", "target"): 1}
    diagram = draw(part, Style(size=measure, colour=measure))
    assert [node.shade for node in diagram.nodes] == list(measure.values)
    assert 'fill-opacity="0.5"' in render_inline_svg(diagram, "diagram", "")
