// A fuzzy context, encoded as a crisp one with a row for each object and degree and a column for
// each attribute and grade. Only counting and naming differ from a crisp context.
// tests/browser/test_parity.py compares it with the Python implementation.

fcasite.GradeContext = class extends fcasite.Context {
  /** An extent has all of an object's rows up to its degree, so each row adds one increment. */
  countObjects(extent) {
    const { degrees } = this;
    const getIncrement = (level) => degrees[level] - (degrees[level - 1] ?? 0);
    const sum = fcasite.bitset
      .toIndices(extent)
      .reduce((total, g) => total + getIncrement(g % degrees.length), 0);
    return Math.round(1e6 * sum) / 1e6;
  }

  /** The highest row of each object in `extent`, by descending degree. */
  listObjects(extent) {
    const levelCount = this.degrees.length;
    return fcasite.bitset
      .toIndices(extent)
      .filter((g, i, rows) => this.getFullRow(g) !== this.getFullRow(rows[i + 1]))
      .sort((a, b) => (b % levelCount) - (a % levelCount));
  }

  getFullRow(g) {
    return g - (g % this.degrees.length) + this.degrees.length - 1;
  }

  getObjectName(g) {
    const levelCount = this.degrees.length;
    return super.getObjectName(Math.floor(g / levelCount)) + this.suffixes[g % levelCount];
  }

  /** The full row of the object, whether or not `name` has a degree suffix. */
  findObject(name) {
    const baseNames = this.suffixes
      .filter((suffix) => suffix && name?.endsWith(suffix))
      .map((suffix) => name.slice(0, -suffix.length));
    const indices = [name, ...baseNames].map((candidate) => super.findObject(candidate));
    const index = indices.find((g) => g >= 0);
    return index === undefined ? -1 : this.getFullRow(index * this.degrees.length);
  }

  /** A column name without a grade resolves to the lowest selectable grade. */
  findAttribute(name) {
    return (
      super.findAttribute(name) ?? this.scales.find((scale) => scale.name === name)?.offered[0]
    );
  }

  getHighestGrades(attributes) {
    const set = new Set(attributes);
    return attributes.filter((m) => !this.getScale(m).attributes.some((n) => n > m && set.has(n)));
  }

  getLowestGrades(attributes) {
    const set = new Set(attributes);
    return attributes.filter((m) => this.getScale(m).offered.find((n) => set.has(n)) === m);
  }

  /** If the grades of a two-valued attribute have equal extents, the top grade represents them. */
  minimizePremise(premise, objects) {
    const { columns } = this;
    const toSelectableGrade = (m) => {
      const { offered } = this.getScale(m);
      const isEquivalent =
        !offered.includes(m) && fcasite.bitset.isSubset(columns[m], columns[offered[0]]);
      return isEquivalent ? offered[0] : m;
    };
    return super.minimizePremise(premise, objects).map(toSelectableGrade);
  }

  getScaleAttributes(m) {
    return this.getScale(m).attributes.filter((n) => n <= m);
  }

  getExclusiveAttributes(m) {
    return this.getScale(m).attributes;
  }
};
