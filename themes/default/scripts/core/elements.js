// DOM construction. Strings are always appended as text nodes, so no name is parsed as markup.
{
  const isPresent = (value) => value || value === 0;
  const flattenChildren = (children) => children.flat(Infinity).filter(isPresent);

  /**
   * Creates an element in hyperscript style: `h("a.fca-chip", {href, onclick}, children)`.
   * Attributes and children that are false, null or undefined are skipped.
   */
  function h(selector, attributes = {}, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    if (classes.length) element.className = classes.join(" ");
    if (tag === "button") element.type = "button";
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (isPresent(value) || value === "")
        element.setAttribute(name, value === true ? "" : value);
    }
    return setChildren(element, children);
  }

  /** Appends `children` one by one, since their number can exceed the argument limit. */
  function setChildren(element, ...children) {
    element.replaceChildren();
    for (const child of flattenChildren(children)) element.append(child);
    return element;
  }

  /** Renders about `initialCount` of `items`, and a button that renders the next batch. */
  function renderLazyList(t, items, renderItem, initialCount = 12) {
    const renderBatch = (start, count) => {
      const batch = Array.from(items.slice(start, start + count), (item) => [
        renderItem(item),
        " ",
      ]);
      const remainingCount = items.length - start - count;
      const onclick = ({ currentTarget: button }) => {
        const nextBatch = flattenChildren(renderBatch(start + count, 5 * count));
        button.replaceWith(...nextBatch);
        nextBatch[0].focus?.({ preventScroll: true });
      };
      return [
        batch,
        remainingCount > 0 &&
          h("button.fca-more", { onclick }, t("common.and_more", { n: remainingCount })),
      ];
    };
    return renderBatch(0, items.length <= initialCount + 2 ? items.length : initialCount);
  }

  /** Renders `name`, as a link to its profile if `kind` is "attributes" or "objects". */
  function renderChip(scope, kind, name, label = name) {
    const view = { attributes: "attribute", objects: "object" }[kind];
    const href = view && scope.getViewUrl(view, { [view]: [name] });
    return h(`${href ? "a" : "span"}.fca-chip.fca-${kind}`, { href }, label);
  }

  function renderAttributeChips(scope, context, attributes, initialCount = 24) {
    if (!attributes.length) return h("span.fca-hint", {}, scope.t("common.nothing"));
    const renderName = (name) => renderChip(scope, "attributes", name);
    return renderLazyList(scope.t, context.getAttributeNames(attributes), renderName, initialCount);
  }

  function renderObjectChips(scope, context, extent, initialCount) {
    const renderObject = (g) => {
      const name = context.getObjectName(context.getFullRow(g));
      return renderChip(scope, "objects", name, context.getObjectName(g));
    };
    return [
      !context.objects && h("span.fca-hint", {}, scope.t("common.rows"), " "),
      renderLazyList(scope.t, context.listObjects(extent), renderObject, initialCount),
    ];
  }

  const renderBar = (fraction) => h("span.fca-bar", { style: `--share: ${fraction || 0}` });

  /** Renders nothing if `href` is undefined, as it is for a view that the site does not have. */
  const renderLinkButton = (href, label) => href && h("a.fca-button", { href }, label);

  const renderSearchField = (label, oninput) =>
    h("input.fca-field", { type: "search", placeholder: label, "aria-label": label, oninput });

  /** Reports the `names` in the URL that do not exist in the data, if there are any. */
  const renderMissingNames = (scope, names) =>
    names.length > 0 && h("p.fca-notice", {}, scope.t("common.lost", { names }));

  /** States that no object has all of `attributes`, or only that none is known to. */
  function describeEmptyExtent(t, context, attributes) {
    const n = context.countPossibleObjects(attributes);
    const values = { premise: context.getAttributeNames(attributes), n };
    return h("p", {}, t(n ? "explorer.never_known" : "explorer.never", values));
  }

  function downloadBlob(blob, fileName) {
    h("a", { href: URL.createObjectURL(blob), download: fileName }).click();
  }

  Object.assign(fcasite, {
    h,
    setChildren,
    renderLazyList,
    renderChip,
    renderAttributeChips,
    renderObjectChips,
    renderBar,
    renderLinkButton,
    renderSearchField,
    renderMissingNames,
    describeEmptyExtent,
    downloadBlob,
  });
}
