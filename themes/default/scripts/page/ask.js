// "Ask the data": the user selects a premise and optionally a target attribute.

fcasite.components.ask = async (element, scope) => {
  const { h, setChildren, links } = fcasite;
  const { t } = scope;
  const context = await scope.loadContext();
  let premise = [];
  let target = null;

  function handleChange() {
    const getNames = (attributes) =>
      attributes.length ? attributes.map((m) => context.attributes[m]) : null;
    const targetNames = getNames(target === null ? [] : [target]);
    links.writeParameters({ know: getNames(premise), target: targetNames });
    renderAnswers();
  }

  function toggleAttribute(m) {
    const exclusiveAttributes = context.getExclusiveAttributes(m);
    const others = premise.filter((other) => other !== m && !exclusiveAttributes.includes(other));
    premise = premise.includes(m) ? others : [...others, m];
    handleChange();
  }

  const PremisePicker = context.degrees ? fcasite.GradeList : fcasite.Checklist;
  const premisePicker = new PremisePicker(t, context, toggleAttribute);
  const targetMenu = new fcasite.AttributeMenu(context, t.plain("ask.choose_target"), (m) => {
    target = m;
    handleChange();
  });
  const premiseChips = h("p.ticked");
  const results = h("div", { "aria-live": "polite" });
  const decision = h("div", { "aria-live": "polite" });
  const targetSection = fcasite.renderAnswer(t("ask.decide"), targetMenu.element, decision);
  const output = h("div.answers", {}, premiseChips, results, targetSection);
  element.append(h("div.ask", {}, premisePicker.element, output));

  function renderAnswers(missingNames = []) {
    const answers = new fcasite.Answers(scope, context, premise);
    premisePicker.updateSelection(premise, answers.counts);
    targetMenu.selectAttribute(target);
    setChildren(
      premiseChips,
      premise.length
        ? fcasite.renderRemovableChips(t, context, premise, toggleAttribute)
        : h("span.fca-hint", {}, t("ask.nothing_yet")),
    );
    setChildren(
      results,
      fcasite.renderMissingNames(scope, missingNames),
      answers.renderMatches(),
      answers.renderImpliedAttributes(),
      answers.renderLikelyAttributes(),
      answers.renderAbsentAttributes(),
    );
    setChildren(decision, target !== null && answers.renderDecision(target, toggleAttribute));
  }

  links.watchParameters(element, () => {
    const [urlPremise, urlTarget] = ["know", "target"].map((parameter) =>
      context.resolveAttributes(links.readParameter(parameter) ?? []),
    );
    premise = context.getHighestGrades(urlPremise.indices);
    target = urlTarget.indices[0] ?? null;
    renderAnswers([...urlPremise.missingNames, ...urlTarget.missingNames]);
  });
};
