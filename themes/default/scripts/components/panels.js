// The explorer's panels: the details of one concept, and the comparison of two.
{
  const { h, renderLazyList, renderLinkButton, renderAttributeChips, renderObjectChips } = fcasite;
  const MAX_BUTTON_NAMES = 4;
  const MAX_RULES = 3;

  const renderSection = (title, ...content) =>
    h("div.fca-facet", {}, h("p.fca-panel-title", {}, title), content);

  function subtractAttributes(attributes, excluded) {
    const excludedSet = new Set(excluded);
    return attributes.filter((m) => !excludedSet.has(m));
  }

  function renderHeader(explorer, title, detail) {
    const onclick = () => explorer.selectConcept(null);
    return h(
      "div.fca-chosen-head",
      {},
      h("strong", {}, title),
      h("span.fca-hint", {}, detail),
      h("button.fca-more", { onclick }, explorer.scope.t("common.close")),
    );
  }

  /** A button that selects the concept `target`, labelled with `sign` and `attributes`. */
  function renderConceptButton(explorer, target, sign, attributes) {
    const { context } = explorer;
    const { t } = explorer.scope;
    const grades = context.getHighestGrades(attributes);
    const names = context.getAttributeNames(grades.slice(0, MAX_BUTTON_NAMES)).join(", ");
    const hiddenCount = grades.length - MAX_BUTTON_NAMES;
    const overflow = hiddenCount > 0 && [" ", t("common.and_more", { n: hiddenCount })];
    const isEmptyBottom = !target.support && sign === "+";
    const label = isEmptyBottom ? t("explorer.bottom") : [names || t("explorer.top"), overflow];
    return h(
      "button.fca-button.fca-step",
      { onclick: () => explorer.selectConcept(target.intent, null) },
      h("span", {}, sign, " ", label),
      h("small", {}, t.number(target.support)),
    );
  }

  function renderNeighbours(explorer) {
    const { context, concept, scope } = explorer;
    const renderButtons = (key, neighbours, renderButton) =>
      neighbours.length > 0 &&
      renderSection(
        scope.t(key),
        h("div.fca-steps", {}, renderLazyList(scope.t, neighbours, renderButton, 5)),
      );
    const renderLower = (extent) => {
      const intent = context.computeIntent(extent);
      const target = { intent, support: context.countObjects(extent) };
      return renderConceptButton(explorer, target, "+", subtractAttributes(intent, concept.intent));
    };
    const renderUpper = (intent) => {
      const target = context.computeConcept(intent);
      return renderConceptButton(explorer, target, "−", subtractAttributes(concept.intent, intent));
    };
    return [
      renderButtons("explorer.below", context.findLowerExtents(concept), renderLower),
      renderButtons("explorer.above", context.findUpperIntents(concept), renderUpper),
    ];
  }

  /** Up to eight minimal generators of a concept, the shortest first. */
  function findGenerators(context, { intent, extent }) {
    const generators = new Map();
    const count = Math.min(intent.length, 8);
    for (let index = 0; index < count; index++) {
      const start = Math.floor((index * intent.length) / count);
      const generator = context
        .minimizePremise([...intent.slice(start), ...intent.slice(0, start)], extent)
        .sort((a, b) => a - b);
      generators.set(String(generator), generator);
    }
    return [...generators.values()].sort((a, b) => a.length - b.length);
  }

  /** Rules from generators to the intent, without the conclusions that follow from a scale. */
  function renderRules({ context, concept, scope }) {
    const { t } = scope;
    const informativeAttributes = concept.intent.filter((m) => !context.isTrivial(m));
    const rules = findGenerators(context, concept).flatMap((premise) => {
      if (!concept.support) return fcasite.describeEmptyExtent(t, context, premise);
      const scaleAttributes = premise.flatMap((m) => context.getScaleAttributes(m));
      const conclusion = subtractAttributes(informativeAttributes, scaleAttributes);
      if (!conclusion.length) return [];
      const values = {
        premise: context.getAttributeNames(premise),
        conclusion: context.getAttributeNames(conclusion),
      };
      return h("p", {}, t(premise.length ? "explorer.rule" : "explorer.always", values));
    });
    return rules.length > 0 && renderSection(t("explorer.rules"), rules.slice(0, MAX_RULES));
  }

  function describeEmptyConcept({ context, scope }) {
    const isUndecided = context.countPossibleObjects(context.allAttributes) > 0;
    return h("p", {}, scope.t(isUndecided ? "explorer.empty_known" : "explorer.empty"));
  }

  function renderActions(explorer) {
    const { context, concept, scope } = explorer;
    const { t } = scope;
    const names = context.getAttributeNames(concept.intent);
    const generator = context.minimizePremise(concept.intent, concept.extent);
    const table = fcasite.tableData.getExtentFilter(context, generator);
    const rules = fcasite.tableData.getNamesFilter(context.getAttributeNames(generator));
    const startComparison = () => explorer.selectConcept(concept.intent, concept);
    return h(
      "div.fca-actions",
      {},
      h("button.fca-button", { onclick: startComparison }, t("explorer.compare")),
      renderLinkButton(scope.getViewUrl("table", { table }), t("explorer.in_table")),
      renderLinkButton(scope.getViewUrl("rules", { rules }), t("explorer.in_rules")),
      renderLinkButton(scope.getViewUrl("ask", { know: names }), t("ask.title")),
      !explorer.syncsWithUrl &&
        renderLinkButton(scope.getViewUrl("concept", { concept: names }), t("explorer.open")),
    );
  }

  fcasite.renderConceptPanel = (explorer, isInDiagram) => {
    const { context, concept, scope } = explorer;
    const { t } = scope;
    const [generator = []] = findGenerators(context, concept);
    const total = context.countObjects(context.getKnownObjects(generator));
    const fraction = concept.support / total || 0;
    const percent = t.percent(fraction);
    const isPartial = concept.support > 0 && total < context.size;
    const detail = isPartial ? t("explorer.share_known", { share: percent, total }) : percent;
    return [
      renderHeader(explorer, t("common.counted", { n: concept.support }), detail),
      fcasite.renderBar(fraction),
      !isInDiagram && h("p.fca-hint", {}, t("explorer.not_drawn")),
      concept.support > 0 && [
        renderSection(
          t("explorer.shared", { n: concept.support }),
          renderAttributeChips(scope, context, concept.intent),
        ),
        renderSection(t("column.extent"), renderObjectChips(scope, context, concept.extent, 8)),
      ],
      !concept.support && describeEmptyConcept(explorer),
      renderNeighbours(explorer),
      renderRules(explorer),
      renderActions(explorer),
    ];
  };

  /** `concept` as a noun phrase, such as "planets with moon". */
  function describeConcept({ context, scope }, concept) {
    const names = context.getAttributeNames(findGenerators(context, concept)[0] ?? []);
    const key = names.length ? "explorer.group" : "explorer.group_all";
    return h("span", {}, scope.t(key, { names }));
  }

  /** The attributes in the intent of `concept` but not of `other`, with their counts in `other`. */
  function describeDifference(explorer, concept, other) {
    const { context, scope } = explorer;
    const { t } = scope;
    const difference = subtractAttributes(concept.intent, other.intent);
    const tallies = context
      .getHighestGrades(difference.filter((m) => !context.isTrivial(m)))
      .map((m) => ({ m, ...context.countAttribute(m, other.extent) }));
    const renderTally = ({ m, count, total, unknownCount }) => {
      const details = [
        total > 0 && t.plain("explorer.share_of_those", { part: count, total }),
        unknownCount > 0 && t.plain("ask.unknown_count", { n: unknownCount }),
      ];
      const chip = fcasite.renderChip(scope, "attributes", context.attributes[m]);
      return h("div", {}, chip, " ", h("span.fca-hint", {}, details.filter(Boolean).join(" · ")));
    };
    const talliesByKey = Map.groupBy(tallies, ({ count, total }) =>
      count < total ? "not_all" : "maybe_all",
    );
    return ["not_all", "maybe_all"]
      .filter((key) => talliesByKey.has(key))
      .map((key) => {
        const values = {
          these: describeConcept(explorer, concept),
          those: describeConcept(explorer, other),
        };
        const title = h("p.fca-difference", {}, t(`explorer.${key}`, values), ":");
        const list = renderLazyList(t, talliesByKey.get(key), renderTally, 6);
        return h("div.fca-facet", {}, title, list);
      });
  }

  fcasite.renderComparisonPanel = (explorer) => {
    const { context, concept: second, comparedConcept: first, scope } = explorer;
    const { t } = scope;
    const header = renderHeader(explorer, t("explorer.comparison"));
    if (String(first.intent) === String(second.intent))
      return [header, h("p", {}, t("explorer.choose_second"))];
    if (!first.support || !second.support) return [header, describeEmptyConcept(explorer)];
    const extentUnion = fcasite.bitset.mergeSets(first.extent, second.extent);
    const join = context.computeConcept(context.computeIntent(extentUnion));
    const meet = context.computeConcept([...first.intent, ...second.intent]);
    const generators = [first, second].flatMap(
      (concept) => findGenerators(context, concept)[0] ?? [],
    );
    const emptyKey = context.countPossibleObjects(generators)
      ? "explorer.none_known"
      : "common.none";
    return [
      header,
      [first, second].map((concept) => {
        const values = { group: describeConcept(explorer, concept), n: concept.support };
        return h("p", {}, t("explorer.group_size", values));
      }),
      renderSection(t("explorer.both_have"), renderAttributeChips(scope, context, join.intent)),
      describeDifference(explorer, first, second),
      describeDifference(explorer, second, first),
      renderSection(
        t("explorer.in_both"),
        meet.support ? renderObjectChips(scope, context, meet.extent, 8) : t(emptyKey),
      ),
      renderSection(t("explorer.join"), renderConceptButton(explorer, join, "↑", join.intent)),
      renderSection(
        t("explorer.meet"),
        renderConceptButton(explorer, meet, meet.support ? "↓" : "+", meet.intent),
      ),
    ];
  };
}
