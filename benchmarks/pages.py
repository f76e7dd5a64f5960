"""Measure the size and the response times of pages, on seeded inputs of three sizes.

A time is the CPU time of the page's main thread, from an action until its result is painted. For
a repeated action it is the maximum. This needs Chromium, which pip does not install: either
`chromium` on PATH, or that of `playwright install chromium`. Without it, nothing is measured.
"""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np
from inputs import write_churn_project, write_mushroom_project, write_project
from playwright.sync_api import Browser, sync_playwright
from timing import (
    Options,
    format_verdict,
    parse_options,
    print_cells,
    print_header,
    print_optional_heading,
)

import fcasite

MAX_KILOBYTES = 500
Times = Iterator[tuple[str, float]]

RUN_ACTION = """async ([action, ready]) => {
  const $ = (selector) => document.querySelector(selector);
  const type = (selector, value) => {
    $(selector).value = value;
    $(selector).dispatchEvent(new Event("input"));
  };
  eval(action);
  do await new Promise((resolve) => setTimeout(resolve, 20));
  while (!eval(ready));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


class Tab:
    """A browser tab whose methods perform an action and return its duration in milliseconds."""

    def __init__(self, browser: Browser, site: Path) -> None:
        self.site, self.page = site, browser.new_page(viewport={"width": 1400, "height": 900})
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def get_task_milliseconds(self) -> float:
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(1000 * item["value"] for item in metrics if item["name"] == "TaskDuration")

    def open_page(self, path: str, ready_selector: str) -> float:
        self.page.goto(f"{self.site.as_uri()}/{path}")
        self.page.evaluate(RUN_ACTION, ["", f"$('{ready_selector}')"])
        return self.get_task_milliseconds()  # The counter restarts with each document.

    def run_action(self, action: str, ready: str = "true") -> float:
        start = self.get_task_milliseconds()
        self.page.evaluate(RUN_ACTION, [action, ready])
        return self.get_task_milliseconds() - start

    def click_element(self, selector: str, ready: str = "true") -> float:
        event = "new MouseEvent('click', {bubbles: true, cancelable: true})"
        return self.run_action(f"$(`{selector}`).dispatchEvent({event})", ready)

    def hover_element(self, selector: str) -> float:
        box = self.page.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")
        start = self.get_task_milliseconds()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.run_action("")
        return self.get_task_milliseconds() - start


def time_diagram(tab: Tab) -> Times:
    yield "open a lattice", tab.open_page("analyses/groups/index.html", ".fca-help button")
    nodes = [f'.fca-node[data-node="{node}"]' for node in (0, 3, 9)]
    yield "hover over a node", max(map(tab.hover_element, nodes))
    yield "select a node", max(map(tab.click_element, nodes))
    yield (
        "zoom",
        max(tab.click_element(f"[data-zoom={direction}]") for direction in ("plus", "plus", "fit")),
    )
    yield "go to a neighbor", max(tab.click_element(".fca-step") for _ in range(6))


def time_table(tab: Tab, path: str, name: str) -> Times:
    yield f"open {name}", tab.open_page(path, ".fca-paging")
    ready = "!$('.fca-paging button').disabled"
    yield "go to its next page", tab.click_element(".fca-paging button + button", ready)
    queries = ("1", "17", "17, 4", "x", "")
    yield (
        "filter it",
        max(tab.run_action(f"type('.fca-table input', '{query}')") for query in queries),
    )
    yield "sort it", max(tab.click_element(f"th:nth-child({n}) button") for n in (1, 2, 2))


def time_questions(tab: Tab) -> Times:
    yield "open Ask the data", tab.open_page("contexts/data/ask.html", ".answer-list, .answer")
    boxes = [f"document.querySelectorAll('.checklist label input')[{n}]" for n in (0, 7, 0)]
    yield "check an attribute", max(tab.run_action(f"{box}.click()") for box in boxes)
    yield "open an object", tab.open_page("contexts/data/profile.html#object=thing 17", ".answer")
    yield (
        "search",
        tab.run_action(
            "$('.search-button').click(); type('.search input', 't')", "$('.search li')"
        ),
    )
    yield (
        "refine the search",
        max(tab.run_action(f"type('.search input', '{q}')") for q in ("th", "thing 1", "ru")),
    )


def time_site(tab: Tab) -> Times:
    yield "open the overview", tab.open_page("index.html", ".cards")
    yield from time_diagram(tab)
    yield from time_table(tab, "contexts/data/index.html", "the data")
    yield from time_questions(tab)


def time_single_file(tab: Tab) -> Times:
    yield "open the file", tab.open_page("index.html", ".leaf.open")
    link = '.menu a[href*="groups"]'
    yield "go to its lattice", tab.click_element(link, "$('.leaf.open .fca-help button')")
    yield "download a diagram", tab.click_element(".leaf.open .fca-exports a")
    with tab.page.expect_download(lambda download: download.suggested_filename.endswith("csv")):
        yield "download a table", tab.click_element(".leaf.open a.fca-download")


def write_data(directory: Path, header: list[str], rows) -> None:
    lines = (",".join([f"thing {g}", *row]) for g, row in enumerate(rows))
    (directory / "data.csv").write_text("\n".join([",".join(["", *header]), *lines]), "utf-8")


def write_survey(directory: Path, rows: int, groups: str = "min_support: 5%") -> str:
    """Twelve columns of five values, correlated by one latent variable."""
    rng = np.random.default_rng(rows)
    observations = rng.normal(size=(rows, 1)) + rng.normal(size=(rows, 12))
    values = np.array([*"abcde"])[np.searchsorted([-1.5, -0.5, 0.5, 1.5], observations)]
    write_data(directory, [f"question {n}" for n in range(12)], values.tolist())
    return f"""
contexts: {{data: {{source: data.csv, scales: nominal}}}}
analyses: {{groups: {{type: lattice, {groups}}}}}
"""


def write_tags(directory: Path, attributes: int) -> str:
    """A thousand objects, with attribute frequencies that follow a power law."""
    draws = np.random.default_rng(attributes).random((1000, attributes))
    crosses = np.where(draws < 0.5 / np.arange(1, attributes + 1) ** 0.6, "x", "")
    write_data(directory, [f"tag {m}" for m in range(attributes)], crosses.tolist())
    return "contexts: {data: data.csv}\nanalyses: {groups: {type: lattice, min_support: 20}}"


def write_diagram_survey(directory: Path, node_count: int) -> str:
    return write_survey(directory, 300, f"min_support: 5, max_drawn: {node_count}, exports: svg")


def write_random_context(directory: Path, rows: int) -> str:
    crosses = np.where(np.random.default_rng(rows).random((rows, 50)) < 0.2, "x", "")
    write_data(directory, [f"tag {m}" for m in range(50)], crosses.tolist())
    return "contexts: {data: data.csv}\nanalyses: {rules: implications}"


CASES = {
    "rows": (write_survey, (100, 10_000, 100_000), time_site),
    "attributes": (write_tags, (50, 1000, 10_000), time_site),
    "nodes drawn": (write_diagram_survey, (30, 200, 2000), time_diagram),
    "rows in a single file": (write_survey, (100, 10_000, 100_000), time_single_file),
    "random rows, for their rules": (
        write_random_context,
        (30, 200, 1000),
        lambda tab: time_table(tab, "analyses/rules/index.html", "the rules"),
    ),
}


def time_case(options: Options, browser: Browser, temporary_directory: Path, label: str) -> None:
    generate, sizes, time_actions = CASES[label]
    sizes, columns = options.limit_cases(sizes), []
    for size in sizes:
        directory = temporary_directory / f"{label} {size}"
        directory.mkdir()
        write_project(directory, generate(directory, size))
        fcasite.build(directory, directory / "site", single_file=time_actions is time_single_file)
        tab = Tab(browser, directory / "site")
        columns.append(dict(time_actions(tab)))
        tab.page.close()
    print_header(f"ms, by {label}", *(f"{size:,}" for size in sizes))
    for action in columns[0]:
        print_cells(action, *(f"{times[action]:.0f}" for times in columns))


def measure_page_size(browser: Browser, file: Path) -> float:
    """The kilobytes that a page loads before any action, uncached and uncompressed."""
    page, urls = browser.new_page(), set()
    page.on("request", lambda request: urls.add(urlsplit(request.url)))
    page.goto(file.as_uri(), wait_until="networkidle")
    page.close()
    files = [Path(url2pathname(item.path)) for item in urls if item.scheme == "file"]
    return sum(item.stat().st_size for item in files) / 1000


def print_page_size(browser: Browser, directory: Path) -> None:
    """Build the project in `directory`, and print the size of its largest page."""
    fcasite.build(directory, directory / "site")
    files = (directory / "site").rglob("*.html")
    kilobytes = max(measure_page_size(browser, file) for file in files)
    print_header("page size", "kB", "goal", "")
    verdict = format_verdict(kilobytes <= MAX_KILOBYTES)
    print_cells(f"the largest page of {directory.name}", f"{kilobytes:.0f}", MAX_KILOBYTES, verdict)


def main() -> None:
    options = parse_options(__doc__)
    print_optional_heading("Chromium")
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        executable = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(executable).exists():
            print("\nSkipped: Chromium is not installed. Run `playwright install chromium`.")
            return
        root, browser = Path(directory), playwright.chromium.launch(executable_path=executable)
        for label in filter(options.is_selected, CASES):
            time_case(options, browser, root, label)
        if options.is_selected("page size"):
            max_rows = 30 if options.quick else None
            print_page_size(browser, write_churn_project(root / "wa_churn", max_rows))
            if options.corpus:
                print_optional_heading("Chromium and FCASITE_CORPUS")
                print_page_size(browser, write_mushroom_project(root / "mushroom", options.corpus))


if __name__ == "__main__":
    main()
