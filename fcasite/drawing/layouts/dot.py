"""The layout of the Graphviz executable `dot`, which is used only for `layout: dot`."""

import numpy as np

from fcasite._core.arrays import Floats
from fcasite.drawing.layouts.order import Poset
from fcasite.errors import InputError, Problem


def compute_dot_layout(order: Poset) -> Floats:
    """Run `dot` and return its node positions, with y growing downward."""
    import graphviz

    graph = graphviz.Digraph(
        graph_attr={"nodesep": "0.4", "ranksep": "0.6"},
        node_attr={"shape": "circle", "width": "0.2", "fixedsize": "true", "label": ""},
    )
    for node in range(order.size):
        graph.node(str(node))
    graph.edges(order.edges.astype(str).tolist())
    alternative = 'remove "layout: dot". The other layouts require no executable.'
    try:
        output = graph.pipe("plain", encoding="ascii", quiet=True)
    except graphviz.ExecutableNotFound:
        cause = 'The layout "dot" requires the executable dot, which is not on PATH.'
        raise InputError(Problem(cause, f"Install Graphviz, or {alternative}")) from None
    except graphviz.CalledProcessError as error:
        cause = f"The executable dot failed with exit status {error.returncode}."
        raise InputError(
            Problem(cause, f"Check the Graphviz installation, or {alternative}")
        ) from None
    records = (line.split() for line in output.splitlines() if line.startswith("node "))
    positions = {int(name): (float(x), -float(y)) for _, name, x, y, *_ in records}
    return np.array([positions[node] for node in range(order.size)])
