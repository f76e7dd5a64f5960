// Moves the nodes of a diagram, by pointer or with Shift and an arrow key, and saves the positions.
{
  const MIN_EDGE_HEIGHT = 12;
  const KEYBOARD_STEP = 8;

  const isSelected = (node) => node.ariaPressed === "true";
  const clampValue = (min, value, max) => Math.max(min, Math.min(value, max));

  class PositionEditor {
    constructor(toolbar, scope, { file }) {
      const explorer = toolbar.closest(".fca-explorer");
      const { context: contextFile, intents } = JSON.parse(explorer.dataset.settings);
      Object.assign(this, { toolbar, scope, contextFile, intents, fileName: file });
      this.svg = explorer.querySelector(".fca-canvas svg");
      this.nodes = [...this.svg.querySelectorAll(".fca-node")];
      this.edges = [...this.svg.querySelectorAll(".fca-edge")];
      this.initialPositions = this.nodes.map(fcasite.getNodePosition);
      this.nodes.forEach((node, index) => {
        node.classList.add("fca-draggable");
        node.addEventListener("pointerdown", (event) => this.startDrag(index, event));
        const blockScrolling = (event) => isSelected(node) && event.preventDefault();
        node.addEventListener("touchstart", blockScrolling, { passive: false });
        node.addEventListener("keydown", (event) => this.handleArrowKey(index, event));
      });
      toolbar.querySelector("[data-save]").onclick = () => this.savePositions();
      toolbar.querySelector("[data-reset]").onclick = () => this.resetPositions();
    }

    /** A touch drags only the selected node. On any other node it scrolls the page. */
    startDrag(index, downEvent) {
      const node = this.nodes[index];
      if (downEvent.button || (downEvent.pointerType === "touch" && !isSelected(node))) return;
      downEvent.preventDefault();
      const [nodeStart, pointerStart] = [fcasite.getNodePosition(node), this.toSvgPoint(downEvent)];
      let isDragging = false;
      node.setPointerCapture(downEvent.pointerId);
      node.onpointermove = (event) => {
        isDragging ||= fcasite.isDrag(downEvent, event);
        const { x, y } = this.toSvgPoint(event);
        if (isDragging)
          this.moveNode(index, nodeStart.x + x - pointerStart.x, nodeStart.y + y - pointerStart.y);
      };
      node.onlostpointercapture = () => (node.onpointermove = null);
    }

    /** Converts client coordinates, clamped to the viewport so that a node stays visible. */
    toSvgPoint({ x, y }) {
      const bounds = this.svg.closest(".fca-viewport").getBoundingClientRect();
      const point = new DOMPoint(
        clampValue(bounds.left, x, bounds.right),
        clampValue(bounds.top, y, bounds.bottom),
      );
      return point.matrixTransform(this.svg.getScreenCTM().inverse());
    }

    handleArrowKey(index, event) {
      if (!event.shiftKey || !(event.key in fcasite.ARROW_DIRECTIONS)) return;
      event.preventDefault();
      event.stopPropagation();
      const { x, y } = fcasite.getNodePosition(this.nodes[index]);
      const [dx, dy] = fcasite.ARROW_DIRECTIONS[event.key];
      this.moveNode(index, x + KEYBOARD_STEP * dx, y + KEYBOARD_STEP * dy);
    }

    /** Clamps `y` so that the node stays below its upper neighbours and above its lower ones. */
    moveNode(index, x, y) {
      const listNeighbourYs = (nodeEnd, neighbourEnd) =>
        this.edges
          .filter(({ dataset }) => Number(dataset[nodeEnd]) === index)
          .map(({ dataset }) => fcasite.getNodePosition(this.nodes[dataset[neighbourEnd]]).y);
      const currentY = fcasite.getNodePosition(this.nodes[index]).y;
      const minY = Math.max(...listNeighbourYs("lower", "upper")) + MIN_EDGE_HEIGHT;
      const maxY = Math.min(...listNeighbourYs("upper", "lower")) - MIN_EDGE_HEIGHT;
      const clampedY = clampValue(Math.min(currentY, minY), y, Math.max(currentY, maxY));
      this.setPosition(index, { x, y: clampedY });
      this.toolbar.hidden = false;
    }

    /** Updates a node, its labels and its edges. */
    setPosition(index, { x, y }) {
      const origin = this.initialPositions[index];
      for (const element of this.svg.querySelectorAll(`[data-node="${index}"]`)) {
        const [dx, dy] = element === this.nodes[index] ? [x, y] : [x - origin.x, y - origin.y];
        element.setAttribute("transform", `translate(${dx} ${dy})`);
      }
      for (const edge of this.edges) {
        const endpoint = [edge.dataset.upper, edge.dataset.lower].indexOf(String(index)) + 1;
        if (!endpoint) continue;
        edge.setAttribute(`x${endpoint}`, x);
        edge.setAttribute(`y${endpoint}`, y);
      }
    }

    resetPositions() {
      for (const [index, position] of this.initialPositions.entries())
        this.setPosition(index, position);
      this.toolbar.hidden = true;
    }

    /** docs/diagrams.md describes the format, and drawing/layouts/positions.py parses it. */
    async savePositions() {
      const context = await this.scope.loadContext(this.contextFile);
      const lines = this.nodes.map((node, index) => {
        const position = Object.values(fcasite.getNodePosition(node));
        const [x, y] = position.map((value) => Number(value.toFixed(1)));
        const attributes = this.intents[index].map((m) => context.attributes[m]);
        return `  ${JSON.stringify({ attributes, x, y })}`;
      });
      const text = `{"fcasite_positions": 1, "nodes": [\n${lines.join(",\n")}\n]}\n`;
      fcasite.downloadBlob(new Blob([text], { type: "application/json" }), this.fileName);
    }
  }

  fcasite.components.arrange = (...args) => new PositionEditor(...args);
}
