// A formal context: closure, lattice neighbours and rule counts. tests/browser/test_parity.py
// compares it with the Python implementation.
// As usual in FCA, `g` is an object index and `m` an attribute index. An intent is a sorted array
// of indices, and an extent is a bitset.
{
  const { fromIndices, toIndices, hasBit, countBits, findFirstBit, hashSet } = fcasite.bitset;
  const { intersectSets, mergeSets, subtractSets, isSubset } = fcasite.bitset;

  /**
   * The maximal proper subsets of `set` among its intersections with `others`, largest first.
   * `others` may have an entry for every object, so only the results are allocated.
   */
  function findMaximalIntersections(set, others) {
    const buffer = new Uint32Array(set.length);
    const othersBySize = new Map();
    const firstBits = others.map((other) => {
      appendValue(othersBySize, countBits(intersectSets(set, other, buffer)), other);
      return findFirstBit(buffer);
    });
    othersBySize.delete(countBits(set));
    if (othersBySize.size > 1) othersBySize.delete(0);
    // A superset must contain a candidate's first bit, so the results are indexed by those bits.
    const [results, resultsByBit] = [[], new Map()];
    const indexedBits = fromIndices(firstBits, set.length);
    const containsBuffer = (result) => isSubset(buffer, result);
    let unindexedResults = [];
    for (const [, candidates] of [...othersBySize].sort(([a], [b]) => b - a)) {
      for (const result of unindexedResults)
        for (const bit of toIndices(intersectSets(result, indexedBits, buffer)))
          appendValue(resultsByBit, bit, result);
      const [resultsByHash, previousCount] = [new Map(), results.length];
      for (const candidate of candidates) {
        const hash = hashSet(intersectSets(set, candidate, buffer));
        if (resultsByHash.get(hash)?.some(containsBuffer)) continue;
        if (resultsByBit.get(findFirstBit(buffer))?.some(containsBuffer)) continue;
        results.push(buffer.slice());
        appendValue(resultsByHash, hash, results.at(-1));
      }
      unindexedResults = results.slice(previousCount);
    }
    return results;
  }

  function appendValue(multimap, key, value) {
    multimap.get(key)?.push(value) ?? multimap.set(key, [value]);
  }

  /** Creates a context from the payload that analyses/components/crosses.py writes. */
  fcasite.decodeContext = async (payload) => {
    const buffer = await fcasite.decompressBase64(payload.objectSets).arrayBuffer();
    const ContextClass = payload.degrees ? fcasite.GradeContext : fcasite.Context;
    return new ContextClass({ ...payload, objectSets: new Uint32Array(buffer) });
  };

  /** `length` is the number of rows and `size` that of objects. They differ in a GradeContext. */
  fcasite.Context = class {
    #rows;
    #unknownRows;
    #scaleByAttribute = [];

    constructor({ objectSets, groups = [], ...payload }) {
      Object.assign(this, { descriptions: [], scales: groups, size: payload.length }, payload);
      const wordCount = 2 * Math.max(1, Math.ceil(this.length / 64));
      const getSet = (index) => objectSets.subarray(index * wordCount, (index + 1) * wordCount);
      this.allAttributes = this.attributes.map((_, m) => m);
      this.allObjects = fromIndices(Array(this.length).keys(), wordCount);
      this.columns = this.allAttributes.map(getSet);
      this.attributeIndices = new Map(this.attributes.map((name, m) => [name, m]));
      for (const scale of this.scales)
        for (const m of scale.attributes) this.#scaleByAttribute[m] = scale;
      /** Sparse: for each attribute with unknown cells, the objects for which it is unknown. */
      this.unknownColumns = [];
      this.unknownBlocks.forEach((block, index) => {
        block.objects = getSet(this.attributes.length + index);
        for (const m of block.attributes) {
          const previous = this.unknownColumns[m];
          this.unknownColumns[m] = previous ? mergeSets(previous, block.objects) : block.objects;
        }
      });
    }

    isUnknown(g, m) {
      return Boolean(this.unknownColumns[m] && hasBit(this.unknownColumns[m], g));
    }

    /** Whether `m` holds wherever it is known, as the lowest ordinal threshold does. */
    isTrivial(m) {
      return Boolean(this.unknownColumns[m]) && !this.countObjects(this.getLackingObjects([m]));
    }

    /** The subset of `objects` for which all of `attributes` are known. */
    getKnownObjects(attributes, objects = this.allObjects) {
      return attributes.reduce(
        (set, m) => (this.unknownColumns[m] ? subtractSets(set, this.unknownColumns[m]) : set),
        objects,
      );
    }

    /** The objects for which each of `attributes` holds or is unknown. */
    getPossibleObjects(attributes) {
      const { columns, unknownColumns } = this;
      const getColumn = (m) =>
        unknownColumns[m] ? mergeSets(columns[m], unknownColumns[m]) : columns[m];
      return attributes.reduce((set, m) => intersectSets(set, getColumn(m)), this.allObjects);
    }

    /** How many objects could have all of `attributes`: 0 if two are mutually exclusive. */
    countPossibleObjects(attributes) {
      const scales = [...new Set(attributes)].map((m) => this.getScale(m));
      const exclusiveScales = scales.filter((scale) => scale?.exclusive);
      if (new Set(exclusiveScales).size < exclusiveScales.length) return 0;
      return this.countObjects(this.getPossibleObjects(attributes));
    }

    /** The subset of `objects` that is known to lack at least one of `attributes`. */
    getLackingObjects(attributes, objects = this.allObjects) {
      return subtractSets(objects, this.getPossibleObjects(attributes));
    }

    /** For how many of `objects` `m` holds (`count`), is known (`total`) and is unknown. */
    countAttribute(m, objects) {
      const unknownColumn = this.unknownColumns[m];
      return {
        count: this.countObjects(intersectSets(objects, this.columns[m])),
        total: this.countObjects(this.getKnownObjects([m], objects)),
        unknownCount: unknownColumn ? this.countObjects(intersectSets(objects, unknownColumn)) : 0,
      };
    }

    /** The objects that confirm a rule, refute it or leave it undecided. */
    evaluateRule(premise, conclusion) {
      const premiseExtent = this.computeExtent(premise);
      const conclusionExtent = this.computeExtent(conclusion);
      const counterexamples = this.getLackingObjects(conclusion, premiseExtent);
      const unconfirmed = subtractSets(this.getPossibleObjects(premise), conclusionExtent);
      return {
        examples: intersectSets(premiseExtent, conclusionExtent),
        counterexamples,
        undecided: subtractSets(unconfirmed, counterexamples),
      };
    }

    /** The number of objects in `extent`, at most `size`. */
    countObjects(extent) {
      return countBits(extent);
    }

    /** The row index of each object in `extent`, in display order. */
    listObjects(extent) {
      return toIndices(extent);
    }

    getObjectName(g) {
      return this.objects?.[g] ?? String(g + 1);
    }

    /** The row in which the object of row `g` has degree 1. */
    getFullRow(g) {
      return g;
    }

    /** The row index of the object with this name or 1-based number, or -1. */
    findObject(name) {
      const g = this.objects ? this.objects.indexOf(name) : Number(name) - 1;
      return Number.isInteger(g) && g < this.size ? Math.max(g, -1) : -1;
    }

    findAttribute(name) {
      return this.attributeIndices.get(name);
    }

    /** `attributes` with only the highest grade of each column: for attributes that hold. */
    getHighestGrades(attributes) {
      return attributes;
    }

    /** `attributes` with only the lowest grade of each column: for sufficient or absent ones. */
    getLowestGrades(attributes) {
      return attributes;
    }

    /** The attributes whose relation to `m` is defined by its scale rather than by the data. */
    getScaleAttributes(m) {
      return this.getScale(m)?.attributes ?? [m];
    }

    /** The attributes that are deselected when the given one is selected. */
    getExclusiveAttributes() {
      return [];
    }

    getAttributeNames(attributes) {
      return this.getHighestGrades(attributes).map((m) => this.attributes[m]);
    }

    /** Splits `names` into the `indices` of existing attributes and the `missingNames`. */
    resolveAttributes(names) {
      return {
        indices: names.map((name) => this.attributeIndices.get(name)).filter((m) => m >= 0),
        missingNames: names.filter((name) => !this.attributeIndices.has(name)),
      };
    }

    /** The scale that `m` belongs to, or undefined. */
    getScale(m) {
      return this.#scaleByAttribute[m];
    }

    getObjectIntent(g) {
      return this.allAttributes.filter((m) => hasBit(this.columns[m], g));
    }

    /** The bitset of attributes of each row. */
    get rows() {
      this.#rows ??= this.#transposeColumns(this.columns);
      return this.#rows;
    }

    /** The bitset of unknown attributes of each row. */
    get unknownRows() {
      this.#unknownRows ??= this.#transposeColumns(this.unknownColumns);
      return this.#unknownRows;
    }

    #transposeColumns(columns) {
      const wordCount = Math.ceil(this.attributes.length / 32);
      const words = new Uint32Array(this.length * wordCount);
      columns.forEach((column, m) => {
        for (const g of toIndices(column)) words[g * wordCount + (m >>> 5)] |= 1 << m;
      });
      const getRow = (_, g) => words.subarray(g * wordCount, (g + 1) * wordCount);
      return Array.from({ length: this.length }, getRow);
    }

    computeExtent(attributes) {
      return attributes.reduce((set, m) => intersectSets(set, this.columns[m]), this.allObjects);
    }

    computeIntent(extent) {
      return this.allAttributes.filter((m) => isSubset(extent, this.columns[m]));
    }

    /** The concept whose intent is the closure of `attributes`. */
    computeConcept(attributes) {
      const extent = this.computeExtent(attributes);
      return { extent, intent: this.computeIntent(extent), support: this.countObjects(extent) };
    }

    /** The extents of the lower neighbours of a concept. */
    findLowerExtents({ extent }) {
      return findMaximalIntersections(extent, this.columns);
    }

    /** The intents of the upper neighbours of a concept. */
    findUpperIntents({ intent }) {
      if (!intent.length) return [];
      const set = fromIndices(intent, Math.ceil(this.attributes.length / 32));
      return findMaximalIntersections(set, this.rows).map(toIndices);
    }

    /** A minimal subset of `premise` with its extent within `objects`. Drops from the front. */
    minimizePremise(premise, objects) {
      const suffixExtents = [this.allObjects];
      let start = premise.length; // Once a suffix is sufficient, the prefix is redundant.
      while (start > 0 && !isSubset(suffixExtents.at(-1), objects))
        suffixExtents.push(intersectSets(suffixExtents.at(-1), this.columns[premise[--start]]));
      suffixExtents.pop();
      let prefixExtent = this.allObjects;
      return premise.slice(start).filter((m) => {
        const isRequired = !isSubset(intersectSets(prefixExtent, suffixExtents.pop()), objects);
        if (isRequired) prefixExtent = intersectSets(prefixExtent, this.columns[m]);
        return isRequired;
      });
    }
  };
}
