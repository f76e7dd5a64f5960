// Makes an SVG diagram interactive: node selection by pointer or keyboard, and highlighting.
{
  const MIN_HALO_RADIUS = 15;
  const ARROW_DIRECTIONS = {
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
  };

  function getNodePosition(node) {
    const [x, y] = node.getAttribute("transform").slice("translate(".length, -1).split(" ");
    return { x: Number(x), y: Number(y) };
  }
  Object.assign(fcasite, { ARROW_DIRECTIONS, getNodePosition });

  fcasite.Diagram = class {
    /** `onSelect` receives the index of a node, or null when the selection is cleared. */
    constructor(stage, onSelect) {
      const svg = stage.querySelector(".fca-canvas svg");
      this.zoom = fcasite.enableZoom(stage);
      this.nodesAndLabels = [...svg.querySelectorAll("[data-node]")];
      this.edges = [...svg.querySelectorAll("[data-upper]")];
      this.nodes = [];
      for (const node of svg.querySelectorAll(".fca-node")) this.addNode(node);
      this.setTabStop(this.nodes[0]);
      svg.parentNode.role = "group";
      svg.role = "none";
      svg.removeAttribute("aria-label");
      svg.addEventListener("click", ({ target }) => {
        const element = target.closest("[data-node]");
        if (element) onSelect(Number(element.dataset.node));
      });
      svg.addEventListener("keydown", (event) => {
        const index = Number(event.target.dataset.node);
        if (event.key in ARROW_DIRECTIONS) this.moveFocus(index, ARROW_DIRECTIONS[event.key]);
        else if (event.key === "Enter" || event.key === " ") onSelect(index);
        else if (event.key === "Escape") onSelect(null);
        else return;
        event.preventDefault();
      });
    }

    addNode(node) {
      const halo = document.createElementNS(node.namespaceURI, "circle");
      const radius = node.querySelector("circle").r.baseVal.value;
      halo.setAttribute("class", "fca-halo");
      halo.setAttribute("r", Math.max(MIN_HALO_RADIUS, radius + 6));
      node.prepend(halo);
      Object.assign(node, { role: "button", tabIndex: -1, ariaPressed: "false" });
      node.ariaLabel = String(Number(node.dataset.node) + 1);
      this.nodes[node.dataset.node] = node;
    }

    /** Roving tabindex: `node` becomes the diagram's only tab stop. */
    setTabStop(node) {
      if (this.tabStop) this.tabStop.tabIndex = -1;
      this.tabStop = node;
      if (node) node.tabIndex = 0;
    }

    /** Vertical moves follow an edge. Horizontal moves go to the nearest node on that side. */
    moveFocus(index, [dx, dy]) {
      const [sourceEnd, targetEnd] = dy < 0 ? ["lower", "upper"] : ["upper", "lower"];
      const edges = this.edges.filter((edge) => Number(edge.dataset[sourceEnd]) === index);
      const origin = getNodePosition(this.nodes[index]);
      const computeCost = (node) => {
        const { x, y } = getNodePosition(node);
        if (dy) return Math.abs(x - origin.x);
        return (x - origin.x) * dx > 0
          ? Math.abs(x - origin.x) + 9 * Math.abs(y - origin.y)
          : Infinity;
      };
      const candidates = dy ? edges.map((edge) => this.nodes[edge.dataset[targetEnd]]) : this.nodes;
      const [target] = candidates
        .filter((node) => computeCost(node) < Infinity)
        .sort((a, b) => computeCost(a) - computeCost(b));
      if (!target) return;
      this.setTabStop(target);
      target.focus({ preventScroll: true });
      this.zoom.revealElement(target);
    }

    /** Dims all nodes but those flagged in `isAbove` or `isBelow`. No arguments: dims none. */
    highlightNodes(isAbove, isBelow, selectedIndices = []) {
      const isHighlighted = (index) => !isAbove || isAbove[index] || isBelow[index];
      for (const { classList, dataset } of this.nodesAndLabels)
        classList.toggle("fca-dim", !isHighlighted(dataset.node));
      for (const { classList, dataset } of this.edges) {
        const isEdgeAbove = classList.toggle("fca-above", Boolean(isAbove?.[dataset.lower]));
        const isEdgeBelow = classList.toggle("fca-below", Boolean(isBelow?.[dataset.upper]));
        classList.toggle("fca-dim", Boolean(isAbove) && !isEdgeAbove && !isEdgeBelow);
      }
      for (const [index, node] of this.nodes.entries())
        node.ariaPressed = String(selectedIndices.includes(index));
      const selectedNode = this.nodes[selectedIndices[0]];
      if (!selectedNode) return;
      this.setTabStop(selectedNode);
      this.zoom.revealElement(selectedNode);
    }
  };
}
