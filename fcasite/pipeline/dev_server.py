"""The development server: it binds to loopback, serves from memory and reloads its pages."""

import posixpath
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from secrets import token_hex
from socketserver import TCPServer
from urllib.parse import quote, unquote, urlsplit

import jinja2

from fcasite.errors import Problem
from fcasite.site.installed import TEMPLATES
from fcasite.site.paths import HOME, get_media_type

HOST = "127.0.0.1"

_EVENTS_PATH = "/.fcasite/events"
_HEARTBEAT_SECONDS = 5
"""The interval between server-sent events. Writing one detects a closed connection."""
_LOOPBACK_HOSTS = (HOST, "localhost", "::1")
_PLACEHOLDER_PAGE = '<!doctype html><html lang="en"><title>fcasite</title><body>{}</body>'


@dataclass(frozen=True)
class SiteSnapshot:
    """The result of one build. A page reloads when `token` differs from its own."""

    token: str
    files: Mapping[str, bytes]
    errors: tuple[Problem, ...]


class DevServer(ThreadingHTTPServer):
    """Serves the files last passed to `set_snapshot`, and none from the file system."""

    def __init__(self, port: int) -> None:
        # On Windows, SO_REUSEADDR allows binding a port on which another server listens.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__((HOST, port), _RequestHandler)
        self.snapshot = SiteSnapshot("", {}, ())
        self.snapshot_changed = threading.Condition()
        source = (TEMPLATES / "partials/preview.html").read_text(encoding="utf-8")
        self.reload_template = jinja2.Template(
            source, autoescape=True, undefined=jinja2.StrictUndefined
        )

    def server_bind(self) -> None:
        # The inherited method also does a reverse DNS lookup, which can take half a minute.
        TCPServer.server_bind(self)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    def set_snapshot(
        self, files: Mapping[str, bytes] | None, errors: tuple[Problem, ...] = ()
    ) -> None:
        """Serve `files`, or the previous files if it is None, with `errors` shown on each page."""
        with self.snapshot_changed:
            files = self.snapshot.files if files is None else files
            self.snapshot = SiteSnapshot(token_hex(8), files, errors)
            self.snapshot_changed.notify_all()


class _RequestHandler(BaseHTTPRequestHandler):
    server: DevServer

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        snapshot = self.server.snapshot
        name = path.removeprefix("/") + (HOME if path.endswith("/") else "")
        # Prevents DNS rebinding, by which another site could read the preview.
        if not _is_loopback_host(self.headers.get("Host", HOST)):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview at localhost")
        elif path == _EVENTS_PATH:
            self._stream_snapshot_tokens()
        elif name in snapshot.files:
            self._send_file(HTTPStatus.OK, name, snapshot.files[name], snapshot)
        elif f"{name}/{HOME}" in snapshot.files:
            self._send_headers(
                HTTPStatus.FOUND, {"Location": f"{quote(posixpath.basename(name))}/"}
            )
        elif snapshot.files:
            error_page = _PLACEHOLDER_PAGE.format(
                'There is no such page. <a href="/">Go to the first.</a>'
            )
            self._send_file(HTTPStatus.NOT_FOUND, HOME, error_page.encode(), snapshot)
        else:
            self._send_file(
                HTTPStatus.OK,
                HOME,
                _PLACEHOLDER_PAGE.format("There is no site yet.").encode(),
                snapshot,
            )

    do_HEAD = do_GET

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Disable request logging."""

    def _send_file(
        self, status: HTTPStatus, name: str, content: bytes, snapshot: SiteSnapshot
    ) -> None:
        if name.endswith(".html"):
            reload_html = self.server.reload_template.render(
                events=_EVENTS_PATH, snapshot=snapshot
            ).encode()
            head, end, tail = content.rpartition(b"</body>")
            content = head + reload_html + end + tail if end else content + reload_html
        self._send_headers(
            status, {"Content-Type": get_media_type(name), "Content-Length": str(len(content))}
        )
        if self.command == "GET":
            self.wfile.write(content)

    def _send_headers(self, status: HTTPStatus, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Cache-Control": "no-store"}.items():
            self.send_header(name, value)
        self.end_headers()

    def _stream_snapshot_tokens(self) -> None:
        self._send_headers(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while self.command == "GET":
            snapshot = self.server.snapshot
            self.wfile.write(f"data: {snapshot.token}\n\n".encode())
            with self.server.snapshot_changed:
                if self.server.snapshot is snapshot:
                    self.server.snapshot_changed.wait(_HEARTBEAT_SECONDS)


def _is_loopback_host(host: str) -> bool:
    try:
        return urlsplit(f"//{host}").hostname in _LOOPBACK_HOSTS
    except ValueError:
        return False
