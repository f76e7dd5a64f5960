// The filter language of tables. A query is a list of terms, and a row must match each of them.
// A term has several predicates on names, from the strictest to the loosest. The first predicate
// that some name of the searched columns satisfies is the one that selects the rows.
{
  const TERM = /"((?:[^"]|"")*)"|[“”„«»]([^“”„«»"]*)[“”„«»"]|[^,"“”„«»]+/g;
  const TOKEN = /[\p{L}\p{N}]+(?:\.\d+)*|[^\s:_]/gu;
  const WORD_CHARACTER = /[\p{L}\p{N}]/u;
  const WORD_START = String.raw`(?<![\p{L}\p{N}]|\d\.(?=\d))`;
  const WORD_END = String.raw`(?![\p{L}\p{N}]|(?<=\d)\.\d)`;

  /** Matches the whole name, then the name in any case, then the value in "column: value". */
  function createQuotedPredicates(name) {
    const foldedName = fcasite.foldText(name);
    return [
      (_, original) => original === name,
      (folded) => folded === foldedName,
      (folded) => folded.endsWith(`: ${foldedName}`),
    ];
  }

  /** Matches consecutive whole words, then the same with the last as a prefix, then a substring. */
  function createWordPredicates(text) {
    const tokens = text.match(TOKEN) ?? [];
    const containsText = (folded) => folded.includes(text);
    if (!tokens.length) return [containsText];
    const source = tokens
      .map((token) => {
        const escaped = token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
        return WORD_CHARACTER.test(token) ? WORD_START + escaped : escaped;
      })
      .join(String.raw`[\s:_]*`);
    const end = WORD_CHARACTER.test(tokens.at(-1)) ? WORD_END : "";
    const patterns = [source + end, source].map((pattern) => new RegExp(pattern, "u"));
    return [
      ...patterns.map((pattern) => (folded) => folded.includes(tokens[0]) && pattern.test(folded)),
      containsText,
    ];
  }

  /** The row matchers of the columns, for the first of `predicates` that gives any. */
  function findMatchers(columns, predicates) {
    for (const predicate of predicates) {
      const matchers = columns.map((column) => column.createMatcher(predicate)).filter(Boolean);
      if (matchers.length) return matchers;
    }
    return [];
  }

  /** For each term, the matchers of which a row must pass one. */
  function parseQuery(columns, query) {
    return [...query.matchAll(TERM)].flatMap(([term, straight, typographic]) => {
      const quoted = straight?.replaceAll('""', '"') ?? typographic;
      if (quoted !== undefined) return [findMatchers(columns, createQuotedPredicates(quoted))];
      const text = fcasite.foldText(term).trim();
      if (!text) return [];
      const matchers = findMatchers(columns, createWordPredicates(text));
      const words = text.split(/\s+/);
      if (matchers.length || words.length === 1) return [matchers];
      return words.map((word) => findMatchers(columns, createWordPredicates(word)));
    });
  }

  function filterRows(columns, rows, query) {
    for (const matchers of parseQuery(columns, query)) {
      rows = rows.filter((row) => {
        for (let i = 0; i < matchers.length; i++) if (matchers[i](row)) return true;
        return false;
      });
    }
    return rows;
  }

  /** The filter that finds the rows with all of `names`. */
  const getNamesFilter = (names) => [
    names.map((name) => `"${name.replaceAll('"', '""')}"`).join(", "),
  ];

  /**
   * The filter that finds the extent of `attributes` (indices) in the table of `context`.
   * In a fuzzy context an object that falls short of a grade can still be a partial member, so
   * each grade is replaced by the highest one that all members, full or partial, reach.
   */
  function getExtentFilter(context, attributes) {
    if (!context.degrees) return getNamesFilter(context.getAttributeNames(attributes));
    const { hasBit, toIndices } = fcasite.bitset;
    const grades = attributes.flatMap((m) => {
      const rows = toIndices(context.columns[m]).map((g) => context.getFullRow(g));
      return context
        .getScaleAttributes(m)
        .filter((n) => rows.every((g) => hasBit(context.columns[n], g)));
    });
    return getNamesFilter(context.getAttributeNames([...new Set(grades)]));
  }

  Object.assign(fcasite.tableData, { filterRows, getNamesFilter, getExtentFilter });
}
