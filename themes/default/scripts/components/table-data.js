// Columnar table data. Each column has `getCell(row)`, `getSortKeys()` and
// `createMatcher(predicate)`, which returns a predicate on rows, or null if no text of the column
// satisfies `predicate(foldedText, originalText)`.
{
  const concatenateField = (chunks, field) => [].concat(...chunks.map((chunk) => chunk[field]));

  function createNumberColumn(values) {
    return { getCell: (row) => values[row], getSortKeys: () => values, createMatcher: () => null };
  }

  function createTextColumn(values, labels = values) {
    let foldedTexts;
    return {
      getCell: (row) => values[row],
      getSortKeys() {
        const { compare } = new Intl.Collator(fcasite.language, { numeric: true });
        const ranks = new Map([...new Set(labels)].sort(compare).map((text, rank) => [text, rank]));
        return labels.map((text) => ranks.get(text));
      },
      createMatcher(predicate) {
        foldedTexts ??= labels.map(fcasite.foldText);
        const isMatch = foldedTexts.map((text, row) => predicate(text, labels[row]));
        return isMatch.includes(true) ? (row) => isMatch[row] : null;
      },
    };
  }

  function createSetColumn(names, sizes, members) {
    const foldedTexts = names.map(fcasite.foldText);
    const starts = new Int32Array(sizes.length + 1);
    for (let row = 0; row < sizes.length; row++) starts[row + 1] = starts[row] + sizes[row];
    return {
      getCell: (row) => members.slice(starts[row], starts[row + 1]).map((m) => names[m]),
      getSortKeys: () =>
        sizes.map((size, row) => size && size * names.length + members[starts[row]]),
      createMatcher(predicate) {
        const isMatch = Uint8Array.from(foldedTexts, (text, index) =>
          predicate(text, names[index]),
        );
        const matchRow = (row) => {
          for (let i = starts[row]; i < starts[row + 1]; i++) if (isMatch[members[i]]) return true;
          return false;
        };
        return isMatch.includes(1) ? matchRow : null;
      },
    };
  }

  /** A cell is 1 for a cross, 0 for none and -1 if it is unknown. */
  function createCrossColumn(context, m) {
    const name = context.attributes[m];
    const hasCross = (row) => fcasite.bitset.hasBit(context.columns[m], row);
    const getCell = (row) => (context.isUnknown(row, m) ? -1 : Number(hasCross(row)));
    return {
      getCell,
      getSortKeys: () => Int8Array.from({ length: context.length }, (_, row) => getCell(row)),
      createMatcher: (predicate) => (predicate(fcasite.foldText(name), name) ? hasCross : null),
    };
  }

  /** A filter that names a grade, such as "pain ≥ ⅔", matches the rows that reach it. */
  function createDegreeColumn(values, grades) {
    const numerals = new Map(grades.map(({ degree, numeral }) => [degree, numeral]));
    return {
      getCell: (row) => ({ degree: values[row], numeral: numerals.get(values[row]) }),
      getSortKeys: () => values,
      createMatcher(predicate) {
        const minGrade = grades.find(({ name }) => predicate(fcasite.foldText(name), name));
        return minGrade ? (row) => values[row] >= minGrade.degree : null;
      },
    };
  }

  function createChunkColumn({ kind }, chunks, t) {
    if (chunks[0].names) {
      return createSetColumn(
        chunks[0].names,
        concatenateField(chunks, "sizes"),
        concatenateField(chunks, "members"),
      );
    }
    const values = concatenateField(chunks, "values");
    if (kind === "degree") return createDegreeColumn(values, chunks[0].grades);
    if (kind === "word")
      return createTextColumn(
        values,
        values.map((word) => word && t.plain(`word.${word}`)),
      );
    return kind === "text" ? createTextColumn(values) : createNumberColumn(values);
  }

  function createContextColumn({ kind, label }, context) {
    if (kind === "cross") return createCrossColumn(context, context.attributeIndices.get(label));
    if (kind === "text") {
      return createTextColumn(
        Array.from({ length: context.length }, (_, g) => context.getObjectName(g)),
      );
    }
    const rows = context.rows.map(fcasite.bitset.toIndices);
    return createSetColumn(
      context.attributes,
      rows.map((row) => row.length),
      rows.flat(),
    );
  }

  async function loadColumns({ headings, chunks }, scope) {
    if (!chunks.length) {
      const context = await scope.loadContext();
      return headings.map((heading) => createContextColumn(heading, context));
    }
    const payloads = await Promise.all(chunks.map(scope.loadFile));
    return headings.map((heading, index) =>
      createChunkColumn(
        heading,
        payloads.map((chunk) => chunk[index]),
        scope.t,
      ),
    );
  }

  /** The row indices sorted by `column`. Keys repeat, so it sorts the distinct keys only. */
  function sortRows(rowCount, column, descending) {
    const sortKeys = column?.getSortKeys() ?? new Uint8Array(rowCount);
    const rowsByKey = Map.groupBy(Array(rowCount).keys(), (row) => sortKeys[row]);
    const keys = Float64Array.from(rowsByKey.keys()).sort();
    const rows = [];
    for (const value of descending ? keys.reverse() : keys)
      for (const row of rowsByKey.get(value)) rows.push(row);
    return rows;
  }

  fcasite.tableData = { loadColumns, sortRows };
}
