// Statistics on the objects that have a set of attributes, for "Ask the data" and the profiles.
{
  const { h, renderLazyList, renderLinkButton } = fcasite;
  const { intersectSets, mergeSets, subtractSets } = fcasite.bitset;
  const MIN_LIKELY_RATE = 0.5;
  /** If no decisive split covers this fraction of the matches, predictive ones are shown too. */
  const MIN_DECISIVE_COVERAGE = 0.1;
  const MAX_PREDICTIVE_SPLITS = 3;
  const MAX_LISTED_COLUMNS = 8;

  const renderAnswer = (title, ...content) => h("section.answer", {}, h("h3", {}, title), content);
  const renderHint = (...content) => h("p.fca-hint", {}, content);
  const computeRate = ({ count, total }) => count / total;
  const isDecisive = ({ count, total, unknownCount }) =>
    !unknownCount && (count === 0 || count === total);

  fcasite.renderAnswer = renderAnswer;

  /** The answers about the matches, which are the objects with all attributes of `premise`. */
  fcasite.Answers = class {
    constructor(scope, context, premise) {
      const { extent, intent, support } = context.computeConcept(premise);
      Object.assign(this, { scope, context, premise, extent, support, t: scope.t });
      this.closure = new Set(intent);
      /** For each attribute, its `count`, `total` and `unknownCount` among the matches. */
      this.tallies = context.allAttributes.map((m) => context.countAttribute(m, extent));
      this.counts = this.tallies.map(({ count }) => count);
      this.informativeAttributes = context.allAttributes.filter((m) => !context.isTrivial(m));
      const scaleAttributes = new Set(premise.flatMap((m) => context.getScaleAttributes(m)));
      /** The informative attributes that the scales of the premise do not determine. */
      this.candidates = this.informativeAttributes.filter((m) => !scaleAttributes.has(m));
    }

    formatUnknownCount(n) {
      return n > 0 && [" · ", this.t("ask.unknown_count", { n })];
    }

    renderRow(m, ...details) {
      const chip = fcasite.renderChip(this.scope, "attributes", this.context.attributes[m]);
      return h("div", {}, h("span", {}, chip), h("span.fca-hint", {}, details));
    }

    renderList(items, renderItem) {
      return h("div.answer-list", {}, renderLazyList(this.t, items, renderItem, 6));
    }

    renderMatches() {
      const { scope, context, premise, support, t } = this;
      const knownObjects = context.getKnownObjects(premise);
      const total = context.countObjects(knownObjects);
      const excludedCount = context.countObjects(subtractSets(context.allObjects, knownObjects));
      const emptyKey = context.countPossibleObjects(premise) ? "no_known_match" : "no_match";
      const key = support || !premise.length ? "matches" : emptyKey;
      const conflict = !support && context.minimizePremise(premise, this.extent);
      return renderAnswer(
        t(`ask.${key}`, { n: support, total }),
        fcasite.renderBar(support / total),
        support > 0 && excludedCount > 0 && renderHint(t("ask.excluded", { n: excludedCount })),
        conflict?.length > 0 && fcasite.describeEmptyExtent(t, context, conflict),
        support > 0 && h("p", {}, fcasite.renderObjectChips(scope, context, this.extent)),
        this.describeUnknownCells(),
        premise.length > 0 && this.renderActions(),
      );
    }

    renderActions() {
      const { scope, context, premise, t } = this;
      const concept = context.getAttributeNames(premise);
      const table = fcasite.tableData.getExtentFilter(context, premise);
      return h(
        "div.fca-actions",
        {},
        renderLinkButton(scope.getViewUrl("concept", { concept }), t("ask.in_diagram")),
        renderLinkButton(scope.getViewUrl("table", { table }), t("explorer.in_table")),
      );
    }

    /** The columns that have unknown cells among the matches, each with the number of those. */
    describeUnknownCells() {
      const { context, t } = this;
      const objectsByColumn = new Map();
      for (const { name, objects, attributes, transposed } of context.unknownBlocks) {
        const matches = intersectSets(objects, this.extent);
        if (!context.countObjects(matches)) continue;
        for (const column of transposed ? context.getAttributeNames(attributes) : [name])
          objectsByColumn.set(column, mergeSets(matches, objectsByColumn.get(column) ?? matches));
      }
      const items = [...objectsByColumn].map(
        ([column, objects]) => `${column} (${t.number(context.countObjects(objects))})`,
      );
      const hiddenCount = items.splice(MAX_LISTED_COLUMNS).length;
      const overflow = hiddenCount ? ` ${t.plain("common.and_more", { n: hiddenCount })}` : "";
      const columns = items.join(", ") + overflow;
      return items.length > 0 && renderHint(t("ask.gaps", { columns }));
    }

    /** Each attribute in the closure of the premise, with a minimal rule that implies it. */
    renderImpliedAttributes() {
      const { context, t } = this;
      const implied = context.getHighestGrades(this.candidates.filter((m) => this.closure.has(m)));
      const renderAttribute = (m) => {
        const premise = context.minimizePremise(this.premise, context.columns[m]);
        const names = context.getAttributeNames(premise);
        const n = context.countObjects(context.computeExtent(premise));
        const href = this.scope.getViewUrl("rule", { if: names, then: [context.attributes[m]] });
        const text = t(premise.length ? "ask.because" : "ask.because_all", { premise: names, n });
        return this.renderRow(m, h("a", { href }, text));
      };
      if (!this.support || (!implied.length && !this.premise.length)) return null;
      const content = implied.length
        ? this.renderList(implied, renderAttribute)
        : renderHint(t("ask.nothing_certain"));
      return renderAnswer(t("ask.certain"), content);
    }

    /** The frequent attributes of the matches, by descending gain over their baseline rate. */
    renderLikelyAttributes() {
      const { context, premise, tallies, t } = this;
      // A rate is not representative if the attribute is unknown for the majority of the matches.
      const isLikely = (tally) =>
        computeRate(tally) >= MIN_LIKELY_RATE && tally.unknownCount <= tally.total;
      const knownObjects = context.getKnownObjects(premise);
      const rates = context
        .getLowestGrades(
          this.candidates.filter((m) => isLikely(tallies[m]) && !this.closure.has(m)),
        )
        .map((m) => ({
          m,
          rate: computeRate(tallies[m]),
          baseline: premise.length ? computeRate(context.countAttribute(m, knownObjects)) : 0,
        }))
        .sort((a, b) => b.rate - b.baseline - (a.rate - a.baseline));
      const renderRate = ({ m, rate, baseline }) =>
        this.renderRow(
          m,
          t("common.share", { part: tallies[m].count, total: tallies[m].total }),
          ` (${t.percent(rate)})`,
          this.formatUnknownCount(tallies[m].unknownCount),
          premise.length > 0 && [" · ", t("ask.overall", { share: t.percent(baseline) })],
        );
      return rates.length > 0 && renderAnswer(t("ask.likely"), this.renderList(rates, renderRate));
    }

    /** The attributes that no match has: those without unknown cells, then the others. */
    renderAbsentAttributes() {
      const { scope, context, tallies, t } = this;
      const absent = this.candidates.filter((m) => !tallies[m].count && tallies[m].total);
      const attributesByKey = {
        absent: absent.filter((m) => !tallies[m].unknownCount),
        absent_known: absent.filter((m) => tallies[m].unknownCount),
      };
      return Object.entries(attributesByKey).map(([key, attributes]) => {
        if (!attributes.length || !this.premise.length) return null;
        const grades = context.getLowestGrades(attributes);
        const chips = fcasite.renderAttributeChips(scope, context, grades, 8);
        return renderAnswer(t(`ask.${key}`), h("p", {}, chips));
      });
    }

    /** For each attribute `m` that splits the matches, the tally of `target` where `m` holds. */
    computeSplits(target) {
      const { context, counts, tallies, extent } = this;
      const targetScale = context.getScale(target)?.attributes ?? [target];
      return this.informativeAttributes
        .filter((m) => counts[m] && counts[m] < tallies[m].total && !targetScale.includes(m))
        .map((m) => ({
          m,
          ...context.countAttribute(target, intersectSets(extent, context.columns[m])),
        }))
        .filter(({ total }) => total);
    }

    /** The splits that decide `target` and, if those cover few matches, the most predictive. */
    selectSplits(target) {
      const { context } = this;
      const splits = this.computeSplits(target);
      const grades = new Set(context.getLowestGrades(splits.filter(isDecisive).map(({ m }) => m)));
      const decisive = splits.filter(({ m }) => grades.has(m)).sort((a, b) => b.total - a.total);
      if (decisive[0]?.total >= MIN_DECISIVE_COVERAGE * this.tallies[target].total)
        return { decisive, predictive: [] };
      const predictive = splits
        .filter((split) => !isDecisive(split))
        .map((split) => {
          const knownMatches = context.getKnownObjects([split.m], this.extent);
          const baseline = context.countAttribute(target, knownMatches);
          const expectedCount = (split.total * baseline.count) / baseline.total;
          return { ...split, deviation: Math.abs(split.count - expectedCount) };
        })
        .sort((a, b) => b.deviation - a.deviation);
      return { decisive, predictive: predictive.slice(0, MAX_PREDICTIVE_SPLITS) };
    }

    /** Whether `target` holds, or which attributes would decide it. `onAdd` selects one. */
    renderDecision(target, onAdd) {
      const { context, t } = this;
      const tally = this.tallies[target];
      const { count, total, unknownCount } = tally;
      const values = { part: count, total, n: unknownCount, target: [context.attributes[target]] };
      const renderMessage = (key) => h("p", {}, t(`ask.${key}`, values));
      if (!this.support) return null;
      if (!total) return renderMessage("target_unknown");
      if (isDecisive(tally)) return renderMessage(count ? "settled_yes" : "settled_no");
      const summary = renderMessage(unknownCount ? "open_known" : "open");
      if (count === 0 || count === total) return summary;
      const { decisive, predictive } = this.selectSplits(target);
      const lists = Object.entries({ settling: decisive, closest: predictive })
        .filter(([, splits]) => splits.length)
        .map(([key, splits]) => [
          renderMessage(key),
          this.renderList(splits, (split) => this.renderSplit(split, onAdd)),
        ]);
      return [summary, lists.length ? lists : renderMessage("undecidable")];
    }

    renderSplit({ m, count, total, unknownCount }, onAdd) {
      const { t } = this;
      const key = count === total ? "ask.then_yes" : count ? "ask.then_maybe" : "ask.then_no";
      const addButton = h("button.fca-more", { onclick: () => onAdd(m) }, t("ask.add"));
      const outcome = t(key, { n: total, part: count });
      return this.renderRow(m, outcome, this.formatUnknownCount(unknownCount), " ", addButton);
    }
  };
}
