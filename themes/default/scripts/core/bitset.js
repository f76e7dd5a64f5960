// Sets of non-negative integers, packed into a Uint32Array. Operands must have the same length.

fcasite.bitset = {
  fromIndices(indices, wordCount) {
    const set = new Uint32Array(wordCount);
    for (const index of indices) set[index >>> 5] |= 1 << index;
    return set;
  },

  toIndices(set) {
    const indices = [];
    for (let i = 0; i < set.length; i++) {
      for (let word = set[i]; word; word &= word - 1) {
        indices.push(32 * i + 31 - Math.clz32(word & -word));
      }
    }
    return indices;
  },

  hasBit: (set, index) => (set[index >>> 5] >>> index) & 1,

  intersectSets(a, b, result = new Uint32Array(a.length)) {
    for (let i = 0; i < a.length; i++) result[i] = a[i] & b[i];
    return result;
  },

  mergeSets: (a, b) => a.map((word, i) => word | b[i]),

  subtractSets: (a, b) => a.map((word, i) => word & ~b[i]),

  isSubset(a, b) {
    for (let i = 0; i < a.length; i++) if (a[i] & ~b[i]) return false;
    return true;
  },

  countBits(set) {
    let count = 0;
    for (let i = 0; i < set.length; i++) {
      let word = set[i] - ((set[i] >>> 1) & 0x55555555);
      word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
      count += Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return count;
  },

  /** The index of the lowest set bit, or the capacity of `set` if it is empty. */
  findFirstBit(set) {
    let i = 0;
    while (i < set.length && !set[i]) i++;
    return i < set.length ? 32 * i + 31 - Math.clz32(set[i] & -set[i]) : 32 * i;
  },

  hashSet(set) {
    let hash = 0;
    for (let i = 0; i < set.length; i++)
      hash = Math.imul(hash ^ set[i] ^ (hash >>> 15), 0x9e3779b1);
    return hash >>> 2;
  },
};
