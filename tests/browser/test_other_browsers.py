"""Restrictions of Safari and Firefox, modelled in Chromium."""

import pytest
from playwright.sync_api import expect

SAFARI_HISTORY_LIMIT = """{
  window.historyCalls = [];
  window.rejectedCount = 0;
  for (const method of ["pushState", "replaceState"]) {
    const original = history[method].bind(history);
    history[method] = (...parameters) => {
      historyCalls = historyCalls.filter((time) => time > performance.now() - 30000);
      if (historyCalls.length >= 100) {
        rejectedCount++;
        throw new DOMException("More than 100 calls in 30 seconds", "SecurityError");
      }
      historyCalls.push(performance.now());
      original(...parameters);
    };
  }
}"""

# Each file is its own origin, so it shares no storage, cookie or window name with another.
FIREFOX_FILE_ORIGINS = """{
  for (const method of ["getItem", "setItem", "removeItem"]) {
    const original = Storage.prototype[method];
    Storage.prototype[method] = function (key, ...values) {
      return original.call(this, `${location.pathname} ${key}`, ...values);
    };
  }
  window.name = "";
}"""


def open_rule_filter(page, site):
    page.add_init_script(SAFARI_HISTORY_LIMIT)
    page.clock.install(time=0)
    page.goto(f"{site.as_uri()}/index.html")
    page.locator(".menu").get_by_role("link", name="Rules").click()
    page.wait_for_load_state()
    page.clock.pause_at(3600)
    return page.locator(".fca-table:visible").first.get_by_role("searchbox")


def type_repeatedly(page, field, count, interval_ms):
    for index in range(count):
        field.evaluate(
            "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }",
            f"text {index}",
        )
        if interval_ms:
            page.clock.run_for(interval_ms)


def test_sustained_typing_stays_below_the_history_limit(page, planets):
    field = open_rule_filter(page, planets())
    type_repeatedly(page, field, count=130, interval_ms=250)
    field.fill("large")
    expect(page.locator(".fca-table").first.locator("tbody tr")).to_have_count(1)
    page.clock.run_for(1000)
    assert page.evaluate("[rejectedCount, location.hash]") == [0, "#rules=large"]


@pytest.mark.parametrize("single_file", [False, True])
def test_pending_url_update_is_flushed_before_navigation(page, planets, single_file):
    field = open_rule_filter(page, planets(single_file=single_file))
    type_repeatedly(page, field, count=30, interval_ms=0)
    field.fill("large")
    page.locator(".menu").get_by_role("link", name="Ask the data").click()
    page.clock.run_for(1000)
    assert "rules=" not in page.url
    page.go_back()
    assert page.url.endswith("rules=large")


def test_url_update_after_history_limit_error_is_retried(page, planets):
    field = open_rule_filter(page, planets())
    page.evaluate("for (let i = 0; i < 100; i++) history.replaceState(null, '')")
    field.fill("large")
    expect(page.locator(".fca-table").first.locator("tbody tr")).to_have_count(1)
    page.clock.run_for(31_000)
    assert page.evaluate("location.hash") == "#rules=large"


def test_colour_scheme_with_per_file_storage_persists(page, planets):
    def follow_link(name):
        page.locator(".menu").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)

    page.add_init_script(FIREFOX_FILE_ORIGINS)
    page.goto(f"{planets().as_uri()}/index.html")
    root, switch = page.locator("html"), page.locator("[data-fca=scheme]")
    switch.click()
    follow_link("Rules")
    expect(root).to_have_attribute("data-scheme", "dark")
    assert "?" not in page.evaluate("location.href")
    page.reload()
    page.keyboard.press("/")
    page.keyboard.type("nept")
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Neptune")
    expect(root).to_have_attribute("data-scheme", "dark")
    switch.click()
    follow_link("Rules")  # Its own storage still holds "dark".
    expect(root).to_have_attribute("data-scheme", "auto")
