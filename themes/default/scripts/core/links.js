// URLs and page state. The state is stored in the URL fragment, as names rather than indices, so
// that a link stays valid after a rebuild. `parameters` maps each name to an array of strings.
{
  const scriptUrl = document.currentScript.src;

  // Safari throws after 100 history updates in 30 s. This token bucket allows 90, and the others
  // are reserved for the flush before a link is followed.
  const BURST_SIZE = 15;
  const REFILL_MS = 400;
  let bucketFullTime = 0;
  /** The `{query, push}` that has not been written to the URL yet, or null. */
  let pendingUpdate = null;
  let timer;

  function scheduleUpdate() {
    const delay = bucketFullTime - (BURST_SIZE - 1) * REFILL_MS - performance.now();
    clearTimeout(timer);
    if (delay > 0) timer = setTimeout(flushUpdate, delay);
    else flushUpdate();
  }

  function flushUpdate() {
    if (!pendingUpdate) return;
    bucketFullTime = Math.max(bucketFullTime, performance.now()) + REFILL_MS;
    const url = location.href.split("#")[0] + fcasite.links.formatFragment(pendingUpdate.query);
    try {
      history[pendingUpdate.push ? "pushState" : "replaceState"](null, "", url);
      pendingUpdate = null;
    } catch (error) {
      // The scripts of a host page count against the same limit.
      if (error.name !== "SecurityError") throw error;
      clearTimeout(timer);
      timer = setTimeout(flushUpdate, REFILL_MS);
    }
  }

  const getCurrentQuery = () => pendingUpdate?.query ?? fcasite.links.readQuery();

  // A pending update belongs to the current history entry, and must not be applied to another.
  addEventListener("click", ({ target }) => target.closest?.("a[href]") && flushUpdate(), true);
  addEventListener("popstate", () => {
    pendingUpdate = null;
  });

  // single/bundle.js overrides the first five methods.
  fcasite.links = {
    getFileUrl: (path) => new URL(`../${path}`, scriptUrl).href,
    getPageUrl(path, parameters) {
      const query = this.encodeParameters(parameters);
      return this.getFileUrl(path) + (query && `#${query}`);
    },
    getAnchorUrl(path, id) {
      return this.getFileUrl(path) + (id && `#${id}`);
    },
    readQuery: () => location.hash.slice(1),
    formatFragment: (query) => `#${query}`,

    /** An empty array is encoded as one empty value, and null removes the parameter. */
    encodeParameters(parameters, query = new URLSearchParams()) {
      for (const [name, values] of Object.entries(parameters)) {
        query.delete(name);
        if (values) for (const value of values.length ? values : [""]) query.append(name, value);
      }
      return query.toString();
    },

    /** The values of the parameter `name`, or null if the URL does not have it. */
    readParameter(name) {
      const query = getCurrentQuery();
      const values = new URLSearchParams(query).getAll(name).filter(Boolean);
      return values.length || new RegExp(`(^|&)${name}=`).test(query) ? values : null;
    },

    /**
     * Sets `parameters` in the URL, as a new history entry if `push` is true. Rapid calls are
     * coalesced, and `readParameter` returns the new values immediately.
     */
    writeParameters(parameters, { push = false } = {}) {
      const query = new URLSearchParams(getCurrentQuery().includes("=") ? getCurrentQuery() : "");
      pendingUpdate = {
        query: this.encodeParameters(parameters, query),
        push: push || Boolean(pendingUpdate?.push),
      };
      scheduleUpdate();
    },

    /** Calls `callback` now, and on each change of the fragment while `element` is not hidden. */
    watchParameters(element, callback) {
      addEventListener("hashchange", () => element.closest("[hidden]") || callback());
      callback();
    },
  };
}
