// The single-file site: each page is a section that the URL fragment selects, and the other files
// are embedded, compressed. A fragment is PATH, PATH:ANCHOR or PATH?PARAMETERS.
{
  const { h } = fcasite;
  const HOME_PATH = "index.html";
  let currentPath = HOME_PATH;

  function parseFragment() {
    const [, path, anchor, query = ""] = location.hash.match(/^#?([^?:]*)(?::(.*)|\?(.*))?$/);
    return { path, anchor, query };
  }

  const findEmbeddedFile = (path) =>
    document.querySelector(`script[data-path="${CSS.escape(path)}"]`);
  const readEmbeddedFile = (path) => fcasite.decompressBase64(findEmbeddedFile(path).textContent);

  Object.assign(fcasite.links, {
    getFileUrl: (path) => `#${path}`,
    getPageUrl(path, parameters) {
      return `#${path}?${this.encodeParameters(parameters)}`;
    },
    getAnchorUrl: (path, id) => `#${path}${id && `:${id}`}`,
    readQuery: () => parseFragment().query,
    formatFragment: (query) => `#${currentPath}?${query}`,
  });

  fcasite.runScript = async (path) => {
    const element = h("script", {}, await readEmbeddedFile(path).text());
    document.head.append(element);
    return element.payload;
  };

  async function handleDownloadClick(event) {
    const link = event.target.closest('a[href^="#"]');
    const path = link?.getAttribute("href").slice(1);
    if (!path || !findEmbeddedFile(path)) return;
    event.preventDefault();
    const blob = await readEmbeddedFile(path).blob();
    fcasite.downloadBlob(blob, link.download || path.split("/").at(-1));
  }

  function showCurrentPage() {
    const pages = [...document.querySelectorAll(".leaf")];
    const { path, anchor } = parseFragment();
    const findPage = (pagePath) => pages.find(({ id }) => id === pagePath);
    const page = findPage(path || HOME_PATH) ?? findPage(currentPath);
    const isNewPage = !page.classList.contains("open");
    currentPath = page.id;
    for (const other of pages) other.hidden = !other.classList.toggle("open", other === page);
    for (const link of document.querySelectorAll(".menu a"))
      link.ariaCurrent = link.hash === `#${currentPath}` ? "page" : null;
    document.querySelector(".menu:popover-open")?.hidePopover();
    document.title = [...new Set([page.dataset.title, fcasite.title])].join(" · ");
    fcasite.mountComponents(page);
    if (anchor) document.getElementById(`${path}:${decodeURIComponent(anchor)}`)?.scrollIntoView();
    else if (isNewPage) scrollTo(0, 0);
  }

  fcasite.initializePage = () => {
    addEventListener("hashchange", showCurrentPage);
    addEventListener("click", handleDownloadClick);
    for (const element of document.querySelectorAll("body > :not(:has(main))"))
      fcasite.mountComponents(element);
    showCurrentPage();
  };
}
