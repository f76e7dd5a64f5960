// Graded lattices: the threshold slider, and the closed itemset of the selected items.
{
  const { h, setChildren, links } = fcasite;

  /** The maximum of `norms` at `indices`, or 0 if `indices` is empty. */
  const computeRadius = (indices, norms) =>
    indices.reduce((maxNorm, index) => Math.max(maxNorm, norms[index]), 0);

  function renderClosedItemset(scope, context, norms, items) {
    const { t } = scope;
    const { intent, extent, support } = context.computeConcept(items);
    const grade = [
      computeRadius(intent, norms.attributes),
      computeRadius(context.listObjects(extent), norms.objects),
    ];
    // The views show all degrees rather than one threshold, so the chips do not link to them.
    const unlinkedScope = { ...scope, views: {} };
    const content = [
      h("p.fca-panel-title", {}, t("graded.closed")),
      h("p", {}, fcasite.renderAttributeChips(unlinkedScope, context, intent)),
      h("p.fca-panel-title", {}, t("common.counted", { n: support })),
      support > 0 && h("p", {}, fcasite.renderObjectChips(unlinkedScope, context, extent)),
      h("p.fca-panel-title", {}, t("graded.its_grade")),
      h("p", {}, h("b", {}, t("graded.grade", { r: grade[0], s: grade[1] }))),
    ];
    return { grade, content };
  }

  fcasite.components.graded = (element, scope, { labels, live: hasItemsets }) => {
    const slider = element.querySelector(".fca-slider input");
    const sections = [...element.querySelectorAll(":scope > section")];
    let items = [];

    function writeState() {
      const threshold = [labels[slider.value]];
      links.writeParameters({ threshold, items: items.length ? items : null });
    }

    function renderItemPicker(context, onChange) {
      const checkboxes = context.attributes.map((name) => {
        const onchange = ({ target }) => {
          items = target.checked ? [...items, name] : items.filter((other) => other !== name);
          writeState();
          onChange();
        };
        const input = h("input", { type: "checkbox", checked: items.includes(name), onchange });
        return h("label", {}, input, name);
      });
      const legend = h("legend", {}, scope.t("graded.choose"));
      return h("fieldset", {}, legend, h("div", {}, checkboxes));
    }

    async function mountItemPicker(section, latticeNumber) {
      const [context, norms] = await Promise.all([
        scope.loadContext(`lattice-${latticeNumber}-context.js`),
        scope.loadFile("norms.js"),
      ]);
      const result = h("div", { "aria-live": "polite" });
      const updateResult = () => {
        const { indices, missingNames } = context.resolveAttributes(items);
        const { grade, content } = renderClosedItemset(scope, context, norms, indices);
        setChildren(result, fcasite.renderMissingNames(scope, missingNames), content);
        for (const rectangle of section.querySelectorAll("[data-grade]")) {
          const isMatch = String(JSON.parse(rectangle.dataset.grade)) === String(grade);
          rectangle.classList.toggle("fca-found", indices.length > 0 && isMatch);
          rectangle.classList.toggle("fca-dim", indices.length > 0 && !isMatch);
        }
      };
      const picker = renderItemPicker(context, updateResult);
      setChildren(section.querySelector(".fca-itemset"), picker, result);
      updateResult();
    }

    function showThreshold() {
      const index = Number(slider.value);
      for (const section of sections) section.hidden = section !== sections[index];
      slider.ariaValueText = element.querySelector(".fca-slider b").textContent = labels[index];
      if (hasItemsets) mountItemPicker(sections[index], index + 1);
    }

    slider.oninput = () => {
      writeState();
      showThreshold();
    };
    links.watchParameters(element, () => {
      const index = labels.indexOf(links.readParameter("threshold")?.[0]);
      if (index >= 0) slider.value = index;
      items = links.readParameter("items") ?? [];
      showThreshold();
    });
  };
}
