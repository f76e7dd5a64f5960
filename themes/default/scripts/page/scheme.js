// The colour scheme toggle. The stored preference is applied before the first paint.
{
  const STORAGE_KEY = "fcasite-scheme";
  const SCHEMES = ["auto", "light", "dark"];
  const root = document.documentElement;

  /** Access to localStorage throws in some private windows and mail previews. */
  function useStorage(callback) {
    try {
      return callback(localStorage);
    } catch {
      return null;
    }
  }

  let preference = useStorage((storage) => storage.getItem(STORAGE_KEY));

  function setScheme(scheme) {
    root.dataset.scheme = preference = scheme;
    useStorage((storage) => storage.setItem(STORAGE_KEY, scheme));
  }

  /** Applies the query parameter that `forwardScheme` added, and removes it from the URL. */
  function receiveScheme() {
    const url = new URL(location.href);
    if (!SCHEMES.includes(url.searchParams.get(STORAGE_KEY))) return;
    setScheme(url.searchParams.get(STORAGE_KEY));
    url.searchParams.delete(STORAGE_KEY);
    history.replaceState(null, "", url);
  }

  /** Adds the preference to a link to another page, just before it is followed. */
  function forwardScheme({ target }) {
    const link = target.closest?.("a[href]:not([download])");
    if (!preference || link?.protocol !== "file:" || link.pathname === location.pathname) return;
    if (link.href.startsWith(fcasite.links.getFileUrl("")) && link.pathname.endsWith(".html"))
      link.search = new URLSearchParams({ [STORAGE_KEY]: preference });
  }

  root.dataset.scheme = preference ?? "auto";

  // On file://, Firefox gives each file its own localStorage, so links carry the preference.
  if (location.protocol === "file:") {
    receiveScheme();
    for (const type of ["click", "auxclick", "contextmenu"])
      addEventListener(type, forwardScheme, true);
  }

  fcasite.components.scheme = (button) => {
    button.onclick = () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const current = root.dataset.scheme === "auto" ? system : root.dataset.scheme;
      const next = current === "dark" ? "light" : "dark";
      setScheme(next === system ? "auto" : next);
    };
  };
}
