// The rule tester: the user states a rule, and sees whether it holds and its counterexamples.
// tests/browser/test_parity.py compares `computeVerdict` with fca/rules/verdicts.py.
{
  const { h, setChildren, links } = fcasite;
  /** The confidence from which a rule holds "almost always", and the default of `minConfidence`. */
  const HIGH_CONFIDENCE = 0.95;
  const TOLERANCE = 1e-6;

  /** Returns the outcome, which is the suffix of a CSS class, and the key of its title. */
  function classifyOutcome(counts, { minConfidence = HIGH_CONFIDENCE, isCheck }) {
    const { exampleCount, counterexampleCount, undecidedCount, total, isMostlyUndecided } = counts;
    // Unless `isCheck`, `total` omits the counterexamples whose conclusion is partly unknown.
    const isRefuted = !isCheck && counterexampleCount && (minConfidence === 1 || !exampleCount);
    if (isRefuted || minConfidence * total - exampleCount > TOLERANCE) return ["fails", "fails"];
    if (!total) return ["untested", undecidedCount ? "unknown" : "untested"];
    if (isMostlyUndecided) return ["open", "mostly_open"];
    if (counterexampleCount)
      return ["holds", exampleCount >= HIGH_CONFIDENCE * total ? "almost" : "share"];
    return undecidedCount ? ["open", "open"] : ["holds", "holds"];
  }

  /**
   * Evaluates a rule at `options.minConfidence`. If `options.isCheck`, `total` counts the examples
   * and counterexamples. Otherwise it counts the premise's objects with a known conclusion.
   */
  fcasite.computeVerdict = (context, premise, conclusion, options = {}) => {
    const { isCheck } = options;
    const matches = context.evaluateRule(premise, conclusion);
    const exampleCount = context.countObjects(matches.examples);
    const counterexampleCount = context.countObjects(matches.counterexamples);
    const undecidedCount = context.countObjects(matches.undecided);
    const premiseExtent = context.computeExtent(premise);
    const premiseCount = context.countObjects(premiseExtent);
    const total = isCheck
      ? exampleCount + counterexampleCount
      : context.countObjects(context.getKnownObjects(conclusion, premiseExtent));
    // A check compares the number of undecided objects with its total. For a finding, the objects
    // that lack both sides count as decided too, since they could have been counterexamples.
    const lackingBoth = context.getLackingObjects(premise, context.getLackingObjects(conclusion));
    const isMostlyUndecided = isCheck
      ? context.listObjects(matches.undecided).length > total
      : undecidedCount > total + context.countObjects(lackingBoth) ||
        (undecidedCount > 0 && premiseCount > 2 * total);
    const counts = { exampleCount, counterexampleCount, undecidedCount, total, isMostlyUndecided };
    const [outcome, titleKey] = classifyOutcome(counts, options);
    return { ...counts, matches, outcome, titleKey, isPartial: premiseCount - total > TOLERANCE };
  };

  function renderVerdict(scope, context, premise, conclusion, options) {
    const { t } = scope;
    const verdict = fcasite.computeVerdict(context, premise, conclusion, options);
    const { matches, outcome, exampleCount, total } = verdict;
    const percent = total > 0 && t.percent(exampleCount / total);
    const tallyKey = `ask.tally${premise.length ? "" : "_all"}${verdict.isPartial ? "_known" : ""}`;
    const names = {
      premise: context.getAttributeNames(premise),
      conclusion: context.getAttributeNames(conclusion),
    };
    const renderObjects = (key, extent) => {
      const n = context.listObjects(extent).length;
      return (
        n > 0 && [
          h("p.fca-panel-title", {}, t(key, { n })),
          h("p", {}, fcasite.renderObjectChips(scope, context, extent)),
        ]
      );
    };
    const diagramUrl = scope.getViewUrl("concept", { concept: names.premise });
    return h(
      `div.verdict.verdict-${outcome}`,
      {},
      h("h3", {}, t(`ask.${verdict.titleKey}_title`, { share: percent })),
      outcome === "fails" &&
        verdict.isMostlyUndecided &&
        h("p", {}, t("ask.mostly_open_title"), "."),
      total > 0 && h("p", {}, t(tallyKey, { ...names, n: exampleCount, total, share: percent })),
      outcome === "fails" &&
        options.minConfidence < 1 &&
        h("p", {}, t("ask.required", { share: t.percent(options.minConfidence) })),
      renderObjects("ask.counterexamples", matches.counterexamples),
      renderObjects("ask.undecided", matches.undecided),
      renderObjects("ask.examples", matches.examples),
      h("div.fca-actions", {}, fcasite.renderLinkButton(diagramUrl, t("ask.in_diagram"))),
    );
  }

  fcasite.components.verdict = async (element, scope) => {
    const { t } = scope;
    const context = await scope.loadContext();
    const rule = { if: [], then: [] };
    /** The options of an evidence link. They apply to the linked rule, so an edit clears them. */
    let options = {};
    const result = h("div", { "aria-live": "polite" });

    function setSide(side, attributes) {
      rule[side] = attributes;
      options = {};
      links.writeParameters({
        confidence: null,
        total: null,
        [side]: attributes.length ? attributes.map((m) => context.attributes[m]) : null,
      });
      renderRule();
    }

    /** Appends the controls of `side`, and returns the function that updates them. */
    function mountSide(side) {
      const menu = new fcasite.AttributeMenu(context, t.plain(`ask.add_${side}`), (m) => {
        menu.selectAttribute(null);
        if (m !== null) setSide(side, [...new Set([...rule[side], m])]);
      });
      const chips = h("span");
      const label = h("strong", {}, t(`ask.${side}`));
      element.append(h("div.rule-side", {}, label, h("div", {}, chips, menu.element)));
      const removeAttribute = (m) => {
        const others = rule[side].filter((other) => other !== m);
        setSide(side, others);
      };
      return () =>
        setChildren(chips, fcasite.renderRemovableChips(t, context, rule[side], removeAttribute));
    }

    const sideUpdaters = Object.keys(rule).map(mountSide);
    element.append(result);

    function renderRule(missingNames = []) {
      for (const updateSide of sideUpdaters) updateSide();
      // Without a missing attribute it would be a different rule, so it is not evaluated.
      const isComplete = !missingNames.length && rule.then.length > 0;
      setChildren(
        result,
        fcasite.renderMissingNames(scope, missingNames),
        isComplete && renderVerdict(scope, context, rule.if, rule.then, options),
      );
    }

    links.watchParameters(element, () => {
      const sides = Object.keys(rule).map((side) =>
        context.resolveAttributes(links.readParameter(side) ?? []),
      );
      [rule.if, rule.then] = sides.map(({ indices }) => indices);
      const confidence = Number(links.readParameter("confidence")?.[0]);
      options = {
        minConfidence: confidence >= 0 && confidence <= 1 ? confidence : undefined,
        isCheck: links.readParameter("total")?.[0] === "decided",
      };
      renderRule(sides.flatMap(({ missingNames }) => missingNames));
      if (links.readParameter("then")) element.scrollIntoView();
    });
  };
}
