// The lattice explorer: a diagram, and a panel for the selected concept. Concepts are computed
// from the context, so those that are not in the diagram can be selected too.
{
  const { h, setChildren, links } = fcasite;
  const MAX_LABEL_NAMES = 8;

  class Explorer {
    concept = null;
    /** The concept that the selected one is compared with. */
    comparedConcept = null;

    constructor(element, scope, settings) {
      Object.assign(this, {
        element,
        intents: settings.intents,
        syncsWithUrl: settings.linked,
        initialNames: settings.concept,
      });
      // The views show the dataset's context, so a diagram of another context cannot link to them.
      this.scope = settings.context ? { ...scope, views: {} } : scope;
      this.selectionPanel = element.querySelector(".fca-chosen");
      this.helpPanel = element.querySelector(".fca-help");
      const stage = element.querySelector(".fca-stage");
      if (!settings.context && !scope.views.data) {
        fcasite.enableZoom(stage);
        this.helpPanel.querySelector(".fca-hint").hidden = true;
        return;
      }
      const ready = scope.loadContext(settings.context).then((context) => this.setContext(context));
      this.diagram = new fcasite.Diagram(stage, async (index) => {
        await ready;
        this.selectConcept(index === null ? null : this.intents[index]);
        // Below a tall diagram, the panel is outside the viewport.
        const header = this.selectionPanel.querySelector(".fca-chosen-head");
        if (header?.getBoundingClientRect().bottom > innerHeight)
          header.scrollIntoView({ block: "nearest" });
      });
    }

    setContext(context) {
      const { t } = this.scope;
      this.context = context;
      this.diagram.nodes.forEach((node, index) => {
        const names = context.getAttributeNames(this.intents[index]);
        if (names.length > MAX_LABEL_NAMES) names.splice(MAX_LABEL_NAMES, Infinity, "…");
        node.ariaLabel = names.join(", ") || t.plain("explorer.top");
      });
      // Precomputes `rows`, which would otherwise delay the first selection.
      this.element.addEventListener("pointerenter", () => context.rows, { once: true });
      const onclick = () => this.selectConcept([]);
      const startButton = h("button.fca-button", { onclick }, t("explorer.start"));
      this.helpPanel.append(h("div.fca-actions", {}, startButton));
      if (this.syncsWithUrl) links.watchParameters(this.element, () => this.restoreState());
      else if (this.initialNames)
        this.selectConcept(context.resolveAttributes(this.initialNames).indices);
    }

    /** Selects the concepts that the URL names. */
    restoreState() {
      const [first, second] = ["concept", "versus"].map((parameter) => {
        const names = links.readParameter(parameter);
        return names && this.context.resolveAttributes(names);
      });
      this.concept = first && this.context.computeConcept(first.indices);
      this.comparedConcept = first && second && this.context.computeConcept(second.indices);
      this.renderSelection([first, second].flatMap((result) => result?.missingNames ?? []));
      if (first) this.element.scrollIntoView({ block: "nearest" });
    }

    /** Selects the concept that `attributes` generate. Null clears the selection. */
    selectConcept(attributes, comparedConcept = this.comparedConcept) {
      this.concept = attributes && this.context.computeConcept(attributes);
      this.comparedConcept = attributes && comparedConcept;
      const getNames = (concept) => concept && this.context.getAttributeNames(concept.intent);
      if (this.syncsWithUrl) {
        links.writeParameters(
          { concept: getNames(this.concept), versus: getNames(this.comparedConcept) },
          { push: true },
        );
      }
      const hadFocus = this.element.querySelector(".fca-panel").contains(document.activeElement);
      this.renderSelection();
      if (!hadFocus) return;
      const focusTarget = this.selectionPanel.querySelector("button") ?? this.diagram.tabStop;
      focusTarget.focus({ preventScroll: true });
    }

    renderSelection(missingNames = []) {
      const { concept, comparedConcept } = this;
      this.selectionPanel.hidden = !concept;
      this.helpPanel.hidden = Boolean(concept);
      if (!concept) return this.diagram.highlightNodes();
      const sets = [concept, comparedConcept].filter(Boolean).map(({ intent }) => new Set(intent));
      const isAbove = this.intents.map((intent) =>
        sets.some((set) => intent.every((m) => set.has(m))),
      );
      const isBelow = this.intents.map((intent) =>
        sets.some((set) => intent.filter((m) => set.has(m)).length === set.size),
      );
      const selectedIndices = sets.map((set) =>
        this.intents.findIndex((intent) => String(intent) === String([...set])),
      );
      this.diagram.highlightNodes(isAbove, isBelow, selectedIndices);
      const content = comparedConcept
        ? fcasite.renderComparisonPanel(this)
        : fcasite.renderConceptPanel(this, selectedIndices[0] >= 0);
      const notice = fcasite.renderMissingNames(this.scope, missingNames);
      setChildren(this.selectionPanel, notice, content);
      this.selectionPanel.parentNode.scrollTop = 0;
    }
  }

  fcasite.components.explorer = (...args) => new Explorer(...args);
}
