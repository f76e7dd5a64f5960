// Pan and zoom for a diagram. Until it is zoomed in, wheel and touch events scroll the page.
{
  const MAX_SCALE = 12;
  const DRAG_THRESHOLD = 6;
  /** The smallest ratio of screen pixels to SVG units at which labels are legible. */
  const MIN_LEGIBLE_SCALE = 0.78;

  /** Whether the pointer has moved too far since `downEvent` to count as a click. */
  fcasite.isDrag = (downEvent, { x, y }) =>
    Math.hypot(x - downEvent.x, y - downEvent.y) > DRAG_THRESHOLD;

  /** On a narrow screen, the scale at which labels are legible, limited by the window height. */
  function computeInitialScale(svg) {
    const { width, height } = svg.getBoundingClientRect();
    const zoom = Math.min(
      (MIN_LEGIBLE_SCALE * svg.viewBox.baseVal.width) / width,
      (0.7 * innerHeight) / height,
    );
    return zoom > 1.2 && width < 560 && width > 0 ? zoom : 1;
  }

  fcasite.enableZoom = (stage) => {
    const canvas = stage.querySelector(".fca-canvas");
    const viewport = canvas.parentNode;
    const svg = canvas.querySelector("svg");
    const initialScale = computeInitialScale(svg);
    if (initialScale > 1) {
      canvas.style.height = `${initialScale * svg.getBoundingClientRect().height + 100}px`;
      viewport.after(
        fcasite.h("p.fca-hint.fca-cropped", {}, fcasite.createTranslator()("diagram.cropped")),
      );
    }
    const panzoom = Panzoom(canvas, {
      canvas: true,
      cursor: "",
      excludeClass: "fca-draggable",
      handleStartEvent: () => {},
      maxScale: MAX_SCALE,
      minScale: 1,
      overflow: "clip", // With "hidden", the browser could scroll independently of the pan.
      panOnlyWhenZoomed: true,
      pinchAndPan: true,
      startScale: initialScale,
      touchAction: "pan-y",
    });
    const resetZoom = () => panzoom.reset({ startScale: 1 });
    const actions = {
      plus: () => panzoom.zoomIn(),
      minus: () => panzoom.zoomOut(),
      fit: resetZoom,
    };

    canvas.addEventListener("panzoomzoom", ({ detail }) => detail.scale === 1 && resetZoom());
    canvas.addEventListener("panzoomchange", ({ detail }) => {
      viewport.classList.toggle("fca-zoomed", detail.scale > 1);
      viewport.style.touchAction = canvas.style.touchAction =
        detail.scale > initialScale ? "none" : "pan-y";
    });
    viewport.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) panzoom.zoomWithWheel(event);
    });
    viewport.addEventListener("keydown", (event) => {
      const action = { "+": "plus", "=": "plus", "-": "minus", 0: "fit" }[event.key];
      if (action && !event.ctrlKey && !event.metaKey) actions[action]();
    });
    for (const button of stage.querySelectorAll("[data-zoom]"))
      button.onclick = actions[button.dataset.zoom];

    // Suppresses the click event that ends a drag.
    let downEvent;
    viewport.addEventListener("pointerdown", (event) => (downEvent = event), true);
    const suppressDragClick = (event) => {
      if (downEvent && fcasite.isDrag(downEvent, event)) event.stopPropagation();
      downEvent = null;
    };
    viewport.addEventListener("click", suppressDragClick, true);

    return {
      /** Pans `element` to the centre if it is outside the viewport. */
      revealElement(element) {
        const [inner, outer] = [element, viewport].map((item) => item.getBoundingClientRect());
        const dx = (outer.left + outer.right - inner.left - inner.right) / 2;
        const dy = (outer.top + outer.bottom - inner.top - inner.bottom) / 2;
        if (Math.abs(dx) < outer.width / 2 && Math.abs(dy) < outer.height / 2) return;
        const scale = panzoom.getScale();
        panzoom.pan(dx / scale, dy / scale, { relative: true, animate: true });
      },
    };
  };
}
