import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from programs import FCASITE, start_process, wait_until
from sites import read_tree, write_files

from fcasite.pipeline.dev_server import DevServer

PROJECT = "contexts: {pets: ../data/pets.csv}\ntheme: look\npages: [index.md]\n"
FILES = {
    "project/fcasite.yaml": PROJECT,
    "project/index.md": "# Pets\n\nWe have `fcasite: pets.objects` pets.",
    "project/look/variables.css": "",
    "data/pets.csv": ",furry,purrs\ncat,x,x\ndog,x,\n",
}


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start_server(files):
        write_files(tmp_path, files)
        servers.append(start_process(*FCASITE, "serve", "project", "--port", 0, cwd=tmp_path))
        matches = (re.search(r"http://\S+", line) for line in servers[-1].stdout)
        return next(filter(None, matches))[0]

    yield start_server
    for server in servers:
        server.kill()
        server.communicate()


def fetch_url(url, path="/", **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_serve_reloads_page_on_each_change_and_recovers_from_error(serve, page, tmp_path):
    def edit_and_expect(name, text, selector):
        write_files(tmp_path, {name: text})
        return expect(page.locator(selector))

    long_timeout = {"timeout": 60_000}
    page.goto(serve(FILES))
    edit_and_expect("data/pets.csv", ",furry\na,x\nb,\nc,x\n", "article").to_contain_text(
        "3 pets", **long_timeout
    )
    edit_and_expect("project/index.md", "# Animals", "h1").to_have_text("Animals", **long_timeout)
    footer = "project/look/templates/partials/footer.html"
    edit_and_expect(footer, "<footer>Bye</footer>", "footer").to_have_text("Bye", **long_timeout)
    invalid_project = PROJECT + "<b>x</b>: 1"
    errors = edit_and_expect("project/fcasite.yaml", invalid_project, "#fcasite-errors")
    errors.to_contain_text(re.compile(r"fcasite.yaml:4.*<b>x</b>"), **long_timeout)
    expect(page.locator("h1")).to_have_text("Animals")
    edit_and_expect("project/fcasite.yaml", PROJECT, "#fcasite-errors").to_have_count(
        0, **long_timeout
    )
    assert set(read_tree(tmp_path)) == {*FILES, footer}


def test_serve_watches_missing_file_and_serves_only_site(serve, tmp_path):
    url = serve({name: text for name, text in FILES.items() if name.startswith("project")})
    assert url.startswith("http://127.0.0.1:")
    assert "pets.csv" in fetch_url(url)[1]
    write_files(tmp_path, {"data/pets.csv": FILES["data/pets.csv"]})
    wait_until(lambda: "We have" in fetch_url(url)[1])
    assert fetch_url(url, "/contexts/pets")[0] == 302
    for path in ("/fcasite.yaml", "/../data/pets.csv", "/%2e%2e/data/pets.csv"):
        assert fetch_url(url, path)[0] == 404
    assert fetch_url(url, Host="example.org")[0] == 403
    assert fetch_url(url, Host="localhost:8000")[0] == 200


def test_serve_on_used_port_exits_with_2(cli, tmp_path):
    write_files(tmp_path, FILES)
    with DevServer(0) as other_server:
        host, port = other_server.socket.getsockname()
        result = cli("serve", "project", "--port", str(port))
    assert (host, result.exit_code) == ("127.0.0.1", 2)
    assert "--port" in result.stderr
