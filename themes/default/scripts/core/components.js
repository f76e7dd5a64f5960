// The component registry. `fcasite.components[NAME](element, scope, settings)` initializes each
// element with `data-fca="NAME"`.
// The scripts are concatenated in alphabetical order within each directory. Each is a block scope,
// and exports by assigning to `fcasite`.

fcasite.components = {};

fcasite.mountComponents = (parent) => {
  for (const element of parent.querySelectorAll("[data-fca]:not([data-mounted])")) {
    element.dataset.mounted = "";
    const settings = JSON.parse(element.dataset.settings ?? "{}");
    fcasite.components[element.dataset.fca](element, fcasite.createScope(element), settings);
  }
};

/** The entry point. `settings` has the site's `title`, `language` and `messages`. */
fcasite.start = (settings) => {
  Object.assign(fcasite, settings);
  document.documentElement.dataset.fcaScript = "";
  if (document.readyState !== "loading") fcasite.initializePage();
  else document.addEventListener("DOMContentLoaded", () => fcasite.initializePage());
};

fcasite.initializePage = () => fcasite.mountComponents(document);

/** The translator, data files and views of the analysis result that contains `element`. */
fcasite.createScope = (element) => {
  const scope = JSON.parse(element.closest("[data-scope]")?.dataset.scope ?? '{"views":{}}');
  const resolvePath = (fileName) => `${scope.directory}/${fileName}`;
  return {
    ...scope,
    t: fcasite.createTranslator(scope.nouns),
    loadFile: (fileName) => fcasite.loadPayload(resolvePath(fileName)),
    /** Loads the context in `fileName`, or the dataset's context if that is omitted. */
    loadContext(fileName) {
      const path = fileName ? resolvePath(fileName) : scope.views.data;
      return fcasite.loadPayload(path, fcasite.decodeContext);
    },
    /** The URL of `view`, or undefined if the site does not have that view. */
    getViewUrl(view, parameters = {}) {
      return this.views[view] && fcasite.links.getPageUrl(this.views[view], parameters);
    },
  };
};
