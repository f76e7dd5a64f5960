"""Fixtures that open built sites in the Chromium found on PATH."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

EXECUTABLE_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    executable = next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)
    if executable is None:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser, publish):
    """Opens tabs, with Playwright's context options.

    The test fails if one of them logs an error, fails to load a file or requests another host.
    They close before the servers of `publish` do, as a favicon request may still be pending.
    """
    errors, contexts = [], []

    def record_console_error(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location['url']})")

    def record_external_request(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname != "127.0.0.1":
            errors.append(f"a request to {request.url}")

    def open_tab(**options):
        options.setdefault("viewport", {"width": 1400, "height": 900})
        contexts.append(browser.new_context(**options))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(15_000)
        tab.on("console", record_console_error)
        tab.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        tab.on("request", record_external_request)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def publish():
    """Serves a directory on loopback, under a sub-path. Returns its URL without a final slash."""
    servers = []

    def serve_directory(directory):
        handler = partial(QuietHandler, directory=directory.parent)
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/{directory.name}"

    yield serve_directory
    for server in servers:
        server.shutdown()
        server.server_close()
