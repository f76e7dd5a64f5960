// Offline search: page text through MiniSearch, and object and attribute names by substring.
{
  const { h, setChildren, foldText, links } = fcasite;
  const MAX_RESULTS = 8;
  const EXCERPT_LENGTH = 130;

  async function loadIndex() {
    const paths = ["assets/search.js", "assets/vendor/minisearch.min.js"];
    const [payload] = await Promise.all(paths.map((path) => fcasite.loadPayload(path)));
    const textIndex = new MiniSearch({
      fields: ["title", "text"],
      processTerm: foldText,
      searchOptions: {
        prefix: true,
        fuzzy: (term) => (term.length > 5 ? 1 : 0),
        combineWith: "AND",
        boost: { title: 3 },
      },
    });
    textIndex.addAll(payload.entries.map((entry, id) => ({ ...entry, id })));
    const nameLists = payload.names.flatMap(({ place: contextTitle, path, ...namesByKind }) =>
      Object.entries(namesByKind).map(([kind, names]) => ({
        contextTitle,
        path,
        kind,
        names,
        foldedNames: names.map(foldText),
      })),
    );
    return { textIndex, nameLists, entries: payload.entries };
  }

  function extractExcerpt(text, term) {
    const matchIndex = foldText(text).indexOf(term);
    const start = Math.max(0, text.lastIndexOf(" ", matchIndex - EXCERPT_LENGTH / 3));
    const end = start + EXCERPT_LENGTH;
    return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
  }

  function searchPages({ textIndex, entries }, query) {
    return textIndex
      .search(query)
      .slice(0, MAX_RESULTS)
      .map(({ id, terms }) => {
        const { path, anchor, title, place: subtitle, text } = entries[id];
        const href = links.getAnchorUrl(path, anchor);
        return { href, title, subtitle, excerpt: extractExcerpt(text, terms[0]) };
      });
  }

  /** The names that contain every word of `query`, the shortest (closest) first. */
  function searchNames({ nameLists }, query, t) {
    const words = foldText(query).split(/\s+/);
    const results = nameLists.flatMap(({ contextTitle, path, kind, names, foldedNames }) =>
      names
        .filter((_, index) => words.every((word) => foldedNames[index].includes(word)))
        .sort((a, b) => a.length - b.length)
        .slice(0, MAX_RESULTS)
        .map((title) => ({
          href: links.getPageUrl(path, { [kind]: [title] }),
          title,
          subtitle: t.plain(`search.${kind}`, { place: contextTitle }),
        })),
    );
    return results.sort((a, b) => a.title.length - b.title.length).slice(0, MAX_RESULTS);
  }

  function renderResult({ href, title, subtitle, excerpt }) {
    const heading = [h("strong", {}, title), " ", h("small", {}, subtitle)];
    return h("li", {}, h("a", { href }, heading, excerpt && h("span", {}, excerpt)));
  }

  function createDialog(t) {
    const indexPromise = loadIndex();
    const status = h("p.fca-hint", { role: "status" }, t("search.hint"));
    const list = h("ul", { onclick: () => dialog.close() });
    const oninput = async () => {
      const index = await indexPromise;
      const query = input.value.trim();
      const results = query ? [...searchNames(index, query, t), ...searchPages(index, query)] : [];
      setChildren(list, results.map(renderResult));
      const key = !query ? "search.hint" : results.length ? "search.found" : "search.none";
      setChildren(status, t(key, { n: results.length }));
    };
    const onsubmit = async (event) => {
      event.preventDefault();
      await indexPromise;
      list.querySelector("a")?.click();
    };
    const onkeydown = (event) => {
      const targets = [input, ...list.querySelectorAll("a")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      targets.at((targets.indexOf(document.activeElement) + step) % targets.length).focus();
    };
    const label = t.plain("search.title");
    const input = h("input.fca-field", {
      "aria-label": label,
      placeholder: label,
      enterkeyhint: "go",
      oninput,
    });
    const closeButton = h(
      "button.fca-button",
      { onclick: () => dialog.close() },
      t("common.close"),
    );
    const onclick = ({ target }) => target === dialog && dialog.close();
    const dialog = h("dialog.search", { "aria-label": label, onkeydown, onclick });
    dialog.append(h("form", { role: "search", onsubmit }, input, closeButton), status, list);
    return document.body.appendChild(dialog);
  }

  fcasite.components.search = (button, { t }) => {
    let dialog;
    button.onclick = () => {
      dialog ??= createDialog(t);
      dialog.showModal();
      dialog.querySelector("input").select();
    };
    addEventListener("keydown", (event) => {
      const isControlK = event.key === "k" && (event.ctrlKey || event.metaKey);
      const isSlash = event.key === "/" && !event.target.closest("input, select, textarea");
      if (!isControlK && !isSlash) return;
      event.preventDefault();
      button.click();
    });
  };
}
