// Controls for selecting attributes, grouped by scale.
{
  const { h, setChildren } = fcasite;
  const MIN_ATTRIBUTES_FOR_FILTER = 30;
  const BATCH_SIZE = 300;

  /** The scales, followed by an unnamed group for the attributes that have none. */
  function groupAttributes(context) {
    const attributes = context.allAttributes.filter((m) => !context.getScale(m));
    const unscaled = {
      name: null,
      attributes,
      labels: attributes.map((m) => context.attributes[m]),
    };
    return [...context.scales, unscaled].filter((group) => group.attributes.length);
  }

  /** A menu of all attributes. `onSelect` receives an index, or null for the placeholder. */
  fcasite.AttributeMenu = class {
    constructor(context, label, onSelect) {
      const onchange = ({ target }) => onSelect(target.value === "" ? null : Number(target.value));
      this.context = context;
      this.placeholder = h("option", { value: "" }, label);
      this.element = h("select.fca-field", { "aria-label": label, onchange }, this.placeholder);
      // A long menu would delay the page, so it is populated on first interaction.
      if (context.attributes.length <= BATCH_SIZE) this.populateOptions();
      for (const type of ["focus", "pointerdown"])
        this.element.addEventListener(type, () => this.populateOptions());
    }

    populateOptions() {
      if (this.element.length > 1) return;
      const renderOption = (m) => h("option", { value: m }, this.context.attributes[m]);
      const groups = groupAttributes(this.context).map(({ name, attributes, offered }) => {
        const options = (offered ?? attributes).map(renderOption);
        return name === null ? options : h("optgroup", { label: name }, options);
      });
      setChildren(this.element, this.placeholder, groups);
    }

    selectAttribute(m) {
      if (m !== null) this.populateOptions();
      this.element.value = m ?? "";
    }
  };

  /** A button for each of `attributes`, which calls `onRemove` with its index. */
  fcasite.renderRemovableChips = (t, context, attributes, onRemove) =>
    attributes.map((m) => {
      const name = context.attributes[m];
      const options = { onclick: () => onRemove(m), "aria-label": t.plain("ask.remove", { name }) };
      return [h("button.fca-chip.fca-attributes.removable", options, name, " ×"), " "];
    });

  /** A checkbox for each attribute, with the number of objects that would still match. */
  fcasite.Checklist = class {
    selection = [];
    counts = [];

    constructor(t, context, onToggle) {
      Object.assign(this, { t, context, onToggle, list: h("div") });
      this.foldedNames = context.attributes.map(fcasite.foldText);
      const searchField = fcasite.renderSearchField(t.plain("ask.find"), ({ target }) =>
        this.showMatches(fcasite.foldText(target.value.trim())),
      );
      const hasFilter = context.attributes.length >= MIN_ATTRIBUTES_FOR_FILTER;
      this.element = h("div.checklist", {}, hasFilter && searchField, this.list);
      this.showMatches("");
    }

    /** Lists the first `limit` attributes whose folded names contain `query`. */
    showMatches(query, limit = BATCH_SIZE) {
      const { t, context } = this;
      const matches = context.allAttributes.filter((m) => this.foldedNames[m].includes(query));
      const visibleAttributes = new Set(matches.slice(0, limit));
      const onclick = () => {
        this.showMatches(query, 5 * limit);
        this.checkboxes.get(matches[limit]).input.focus();
      };
      const n = matches.length - visibleAttributes.size;
      this.checkboxes = new Map();
      setChildren(
        this.list,
        groupAttributes(context).map((group) => this.renderGroup(group, visibleAttributes)),
        n > 0 && h("button.fca-more", { onclick }, t("common.and_more", { n })),
      );
      this.updateSelection(this.selection, this.counts);
    }

    renderGroup({ name, attributes, labels }, visibleAttributes) {
      const checkboxes = attributes.flatMap((m, index) =>
        visibleAttributes.has(m) ? this.renderCheckbox(m, labels[index]) : [],
      );
      const selector = name === null ? "legend.fca-unseen" : "legend";
      const title = name ?? this.t("context.attributes");
      return checkboxes.length > 0 && h("fieldset", {}, h(selector, {}, title), checkboxes);
    }

    renderCheckbox(m, text) {
      const value = this.context.attributes[m];
      const input = h("input", { type: "checkbox", value, onchange: () => this.onToggle(m) });
      const counter = h("small");
      const label = h("label", {}, input, h("span", {}, text), counter);
      this.checkboxes.set(m, { input, counter, label });
      return label;
    }

    updateSelection(selection, counts) {
      Object.assign(this, { selection, counts });
      for (const [m, { input, counter, label }] of this.checkboxes) {
        input.checked = selection.includes(m);
        label.classList.toggle("exhausted", !counts[m] && !input.checked);
        setChildren(counter, this.t.number(counts[m] ?? 0));
      }
    }
  };
}
