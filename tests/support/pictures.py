"""Parses an SVG diagram from its geometry and text, independently of the drawing code."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

from fcasite.fca.context import Context

PLANETS = Context(
    [
        [cell == "x" for cell in row]
        for row in [
            "x..x..x",
            "x..x..x",
            "x..x.x.",
            "x..x.x.",
            "..x.xx.",
            "..x.xx.",
            ".x..xx.",
            ".x..xx.",
            "x...xx.",
        ]
    ],
    ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"],
    ["small", "medium", "large", "near", "far", "moon", "no moon"],
)

SPECIAL_NAMES = [
    "a_b & 50%",
    r"\input{x} $1 #2 ^~",
    "<b>bold</b> &lt;",
    'say "a:b" \\N\\',
    "Größe ≥ ⅔ µm",
    "中文 α Ж 🙂",
    "[x]; -- ,\ttab\x00\nline",
    "W" * 80,
]

FIND_OVERLAPS_SCRIPT = """svg => {
    const listBoxes = kind =>
        [...svg.querySelectorAll(kind)].map(e => [e, e.getBoundingClientRect()]);
    const labels = listBoxes(".fca-label"), nodes = listBoxes(".fca-node .fca-disc"), overlaps = [];
    if (!labels.length || !nodes.length) throw new Error("The SVG has no labels or no nodes");
    const bounds = svg.getBoundingClientRect();
    const clampValue = (low, value, high) => Math.max(low, Math.min(value, high));
    labels.forEach(([label, a], i) => {
        for (const [other, b] of labels.slice(i + 1))
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                overlaps.push(`${label.textContent} on ${other.textContent}`);
        for (const [, b] of nodes) {
            const x = b.left + b.width / 2, y = b.top + b.height / 2;
            const gap = Math.hypot(
                clampValue(a.left, x, a.right) - x, clampValue(a.top, y, a.bottom) - y);
            if (gap < b.width / 2) overlaps.push(`${label.textContent} on a node`);
        }
        if (a.left < bounds.left || a.right > bounds.right || a.top < bounds.top
            || a.bottom > bounds.bottom) overlaps.push(`${label.textContent} cut off`);
    });
    return overlaps;
}"""
"""For Playwright: lists the overlaps of an SVG element's labels, as the browser measures them."""


@dataclass
class ParsedDiagram:
    points: list
    edges: set
    attributes: list
    objects: list

    def find_reachable(self, node, *, upward):
        steps = [(b, a) if upward else (a, b) for a, b in self.edges]
        return {node}.union(*(self.find_reachable(b, upward=upward) for a, b in steps if a == node))

    def read_intent(self, node):
        return {name for n in self.find_reachable(node, upward=True) for name in self.attributes[n]}

    def read_extent(self, node):
        return {name for n in self.find_reachable(node, upward=False) for name in self.objects[n]}


def parse_diagram(svg):
    """Edges are identified by the coordinates of their endpoints, and oriented by y."""
    elements = list(ElementTree.fromstring(svg).iter())

    def find_by_class(name):
        return [element for element in elements if name in element.get("class", "").split()]

    points = [
        tuple(map(float, re.findall(r"[-\d.]+", node.get("transform"))))
        for node in find_by_class("fca-node")
    ]
    assert len(set(points)) == len(points)
    edges = set()
    for line in find_by_class("fca-edge"):
        ends = [(float(line.get(f"x{n}")), float(line.get(f"y{n}"))) for n in (1, 2)]
        assert ends[0][1] != ends[1][1]
        edges.add(tuple(points.index(end) for end in sorted(ends, key=lambda end: end[1])))
    names = {role: [[] for _ in points] for role in ("attributes", "objects")}
    for role, names_by_node in names.items():
        for label in find_by_class(f"fca-{role}"):
            title = [child.text for child in label if child.tag.endswith("title")]
            text = title[0] if title else "".join(label.itertext())
            names_by_node[int(label.get("data-node"))] = text.split(", ")
    return ParsedDiagram(points, edges, **names)
