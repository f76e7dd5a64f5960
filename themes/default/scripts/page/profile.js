// The profile of the object or attribute that the URL names.
{
  const { h, setChildren, links, renderAnswer, renderAttributeChips, renderLinkButton } = fcasite;
  const { hasBit, countBits, intersectSets, mergeSets, subtractSets, isSubset } = fcasite.bitset;
  const MAX_SIMILAR_OBJECTS = 6;

  /** The objects with the highest Jaccard similarity to `g`. */
  function renderSimilarObjects(scope, context, g) {
    const { t } = scope;
    const row = context.rows[g];
    const rowSize = countBits(row);
    const unknownRows = context.unknownBlocks.length ? context.unknownRows : null;
    const neighbours = context.rows
      .map((otherRow, other) => {
        const commonCount = countBits(intersectSets(row, otherRow));
        const comparableRow = unknownRows ? subtractSets(otherRow, unknownRows[g]) : otherRow;
        return { other, commonCount, unionSize: rowSize + countBits(comparableRow) - commonCount };
      })
      .filter(
        ({ other, commonCount }) =>
          commonCount && other !== g && context.getFullRow(other) === other,
      )
      .sort((a, b) => b.commonCount / b.unionSize - a.commonCount / a.unionSize);
    const renderNeighbour = ({ other, commonCount, unionSize }) => {
      const chip = fcasite.renderChip(scope, "objects", context.getObjectName(other));
      // The ranking favours known matches. The message counts only cells known for both objects.
      const unknownCount = unknownRows ? countBits(intersectSets(row, unknownRows[other])) : 0;
      const isPartial = unknownRows && countBits(mergeSets(unknownRows[g], unknownRows[other])) > 0;
      const suffix = isPartial ? "_known" : "";
      const similarKey = context.degrees ? "degrees.alike" : `profile.in_common${suffix}`;
      const key = commonCount === unionSize - unknownCount ? `profile.same${suffix}` : similarKey;
      const percent = t.percent(commonCount / (unionSize - unknownCount));
      const values = { n: commonCount, total: rowSize - unknownCount, share: percent };
      return h("div", {}, h("span", {}, chip), h("span.fca-hint", {}, t(key, values)));
    };
    const items = neighbours.slice(0, MAX_SIMILAR_OBJECTS).map(renderNeighbour);
    return items.length > 0 && renderAnswer(t("profile.similar"), h("div.answer-list", {}, items));
  }

  function renderObjectProfile(scope, context, g) {
    const { t } = scope;
    const intent = context.getObjectIntent(g);
    const unknownColumns = context.unknownBlocks
      .filter(({ objects }) => hasBit(objects, g))
      .flatMap(({ transposed, attributes, name }) =>
        transposed ? context.getAttributeNames(attributes) : name,
      );
    const diagramUrl = scope.getViewUrl("concept", { concept: context.getAttributeNames(intent) });
    return [
      h("h2.fca-unseen", {}, t("profile.title")),
      renderAnswer(
        t("context.attributes"),
        h("p", {}, renderAttributeChips(scope, context, intent, 60)),
        unknownColumns.length > 0 &&
          h("p", {}, t("profile.gaps", { columns: [...new Set(unknownColumns)] })),
        h("div.fca-actions", {}, renderLinkButton(diagramUrl, t("ask.in_diagram"))),
      ),
      renderSimilarObjects(scope, context, g),
    ];
  }

  function renderAttributeProfile(scope, context, m) {
    const { t } = scope;
    const { columns } = context;
    const answers = new fcasite.Answers(scope, context, [m]);
    const scaleAttributes = context.getScale(m)?.attributes ?? [m];
    const premises = context.allAttributes.filter(
      (n) => !scaleAttributes.includes(n) && answers.counts[n] && isSubset(columns[n], columns[m]),
    );
    const names = context.getAttributeNames([m]);
    const rules = fcasite.tableData.getNamesFilter(names);
    return [
      context.descriptions[m] && h("p.lede", {}, context.descriptions[m]),
      h("h2.fca-unseen", {}, t("profile.title")),
      answers.renderMatches(),
      answers.renderImpliedAttributes(),
      premises.length > 0 &&
        renderAnswer(
          t("profile.sources"),
          h("p", {}, renderAttributeChips(scope, context, context.getLowestGrades(premises))),
        ),
      answers.renderLikelyAttributes(),
      answers.renderAbsentAttributes(),
      h(
        "div.fca-actions",
        {},
        renderLinkButton(scope.getViewUrl("rules", { rules }), t("explorer.in_rules")),
        renderLinkButton(scope.getViewUrl("ask", { know: names }), t("ask.title")),
      ),
    ];
  }

  fcasite.components.profile = async (element, scope) => {
    const context = await scope.loadContext();
    const [heading, body] = ["h1", ".profile"].map((selector) => element.querySelector(selector));
    const [defaultTitle, placeholder] = [heading.textContent, body.firstElementChild];

    links.watchParameters(element, () => {
      const objectName = links.readParameter("object")?.[0];
      const attributeName = links.readParameter("attribute")?.[0];
      const name = objectName ?? attributeName;
      const g = context.findObject(objectName);
      const m = context.findAttribute(attributeName);
      const isObject = g >= 0;
      setChildren(
        heading,
        isObject && !context.objects
          ? scope.t("profile.row", { name })
          : (context.attributes[m] ?? name ?? defaultTitle),
      );
      if (isObject) setChildren(body, renderObjectProfile(scope, context, g));
      else if (m >= 0) setChildren(body, renderAttributeProfile(scope, context, m));
      else setChildren(body, fcasite.renderMissingNames(scope, name ? [name] : []), placeholder);
      scrollTo(0, 0);
    });
  };
}
