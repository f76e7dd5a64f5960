// The replacement for `Checklist` in a fuzzy context: a menu of grades for each attribute.

fcasite.GradeList = class {
  constructor(t, context, onToggle) {
    const { h } = fcasite;
    this.entries = context.scales.map((scale) => {
      const formatGrade = (m) => {
        if (context.attributes[m] === scale.name) return t("common.yes");
        const grade = scale.labels[scale.attributes.indexOf(m)];
        return m === scale.attributes.at(-1) ? grade : t("degrees.at_least", { grade });
      };
      const entry = { scale, selectedGrade: undefined };
      const onchange = ({ target }) =>
        onToggle(target.value < 0 ? entry.selectedGrade : Number(target.value));
      entry.menu = h(
        "select.fca-field",
        { onchange },
        h("option", { value: -1 }, t("degrees.unknown")),
        scale.offered.map((m) => h("option", { value: m }, formatGrade(m))),
      );
      return entry;
    });
    const rows = this.entries.map(({ scale, menu }) =>
      h("label", {}, h("span", {}, scale.name), menu),
    );
    this.element = h("div.checklist.gradelist", {}, h("div", {}, rows));
  }

  updateSelection(selection) {
    for (const entry of this.entries) {
      entry.selectedGrade = entry.scale.attributes.findLast((m) => selection.includes(m));
      entry.menu.value = entry.selectedGrade ?? -1;
      entry.menu.parentNode.classList.toggle("chosen", entry.selectedGrade !== undefined);
    }
  }
};
