import json
import re
import subprocess
from importlib.metadata import Distribution
from xml.etree import ElementTree

import junitparser
import pytest
import yaml
from programs import require_program
from sites import PLANETS, PLANETS_PROJECT, build_site, read_tree, write_files

from fcasite import InputError

PROJECT_WITH_CHECKS = f"""{PLANETS_PROJECT}checks:
  - far -> moon
  - {{rule: moon -> far, title: "100% <sure>\\a"}}
  - small, large -> near
"""


def test_quiet_prints_only_problems_and_verbose_prints_details(cli, tmp_path):
    write_files(
        tmp_path,
        {"t.csv": "size,colour\n1,red\n2,red\n3,tan\n", "fcasite.yaml": PROJECT_WITH_CHECKS},
    )
    assert "note:" in cli("build", "t.csv").stderr
    assert cli("build", "t.csv", "-q").output == ""
    assert "Computed: t, t-lattice" in cli("build", "t.csv", "-v").stdout
    quiet = cli("check", "-q")
    assert (quiet.exit_code, quiet.stdout) == (1, "")
    assert "Earth" in quiet.stderr


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_variable_disables_ansi_codes(cli, no_color):
    result = cli("build", "missing", color=True, env={"NO_COLOR": no_color})
    assert ("\x1b[" in result.stderr) == (not no_color)


def test_junit_report_has_one_case_per_check(cli, tmp_path):
    write_files(tmp_path, {"fcasite.yaml": PROJECT_WITH_CHECKS})
    assert cli("check", "--junit", "reports/checks.xml").exit_code == 1
    (suite,) = junitparser.JUnitXml.fromfile("reports/checks.xml")
    assert (suite.tests, suite.failures, suite.skipped, suite.errors) == (4, 1, 1, 0)
    _, passing_case, failing_case, _ = suite
    assert (passing_case.classname, passing_case.name, passing_case.is_passed) == (
        "planets",
        "far -> moon",
        True,
    )
    assert failing_case.name.startswith("100% <sure>")
    assert re.search(r"fcasite.yaml:9: .*Earth", failing_case.result[0].text)


def test_junit_report_of_invalid_project_has_error_case(cli, tmp_path):
    write_files(tmp_path, {"fcasite.yaml": "contexts: {a: missing.csv}"})
    assert cli("check", "--junit", "checks.xml").exit_code == 2
    assert junitparser.JUnitXml.fromfile("checks.xml").errors == 1


@pytest.mark.parametrize("command", ["check", "build"])
def test_github_annotations_use_repository_relative_paths(cli, tmp_path, monkeypatch, command):
    write_files(tmp_path, {"a,b/fcasite.yaml": PROJECT_WITH_CHECKS})
    monkeypatch.chdir("a,b")
    assert "::error" not in cli(command).output
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    output = cli(command).stdout
    assert re.search(
        r"^::error file=a%2Cb/fcasite.yaml,line=9,.*::.*100%25.*%0A.*Earth", output, re.M
    )
    assert "::warning file=a%2Cb/fcasite.yaml,line=10," in output
    assert cli(command, "missing").stdout.startswith("::error file=a%2Cb/missing,")


@pytest.fixture
def workflow(cli, tmp_path):
    (tmp_path / ".git").mkdir()
    assert cli("new", str(PLANETS), "-o", "my: report", "--github-pages").exit_code == 0
    return tmp_path / ".github/workflows/fcasite.yml"


def test_workflow_builds_project_and_is_not_overwritten(cli, tmp_path, workflow):
    steps = yaml.safe_load(workflow.read_bytes())["jobs"]["build"]["steps"]
    assert [s["working-directory"] for s in steps if "fcasite build" in s.get("run", "")] == [
        "my: report"
    ]
    (install,) = (step for step in steps if "pip install" in step.get("run", ""))
    assert install["run"].startswith('pip install "fcasite[parquet,pdf] @ ${FCASITE_SOURCE:?')
    assert "vars." not in workflow.read_text()
    workflow.write_bytes(b"mine")
    assert cli("new", str(PLANETS), "-o", "other", "--github-pages").exit_code == 2
    assert workflow.read_bytes() == b"mine"
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://example.org/fcasite", "git+https://example.org/fcasite@abc123"),
        ("https://token@example.org/fcasite", ""),
        ("file:///fcasite", ""),
    ],
)
def test_workflow_source_is_set_only_for_public_origin(cli, tmp_path, monkeypatch, url, expected):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
    write_files(tmp_path, {"metadata/direct_url.json": json.dumps(origin)})
    distributions = [Distribution.at(tmp_path / "metadata")]
    monkeypatch.setattr("fcasite.cli.workflow.distributions", lambda name: distributions)
    result = cli("new", str(PLANETS), "--github-pages")
    workflow = yaml.safe_load((tmp_path / ".github/workflows/fcasite.yml").read_bytes())
    assert workflow["env"]["FCASITE_SOURCE"] == expected
    assert ("FCASITE_SOURCE" in result.stderr) == (not expected)


def test_new_with_existing_project_adds_only_workflow(cli, tmp_path):
    write_files(tmp_path, {"fcasite.yaml": PROJECT_WITH_CHECKS})
    before = (tmp_path / "fcasite.yaml").read_bytes()
    assert cli("new", str(PLANETS), "--github-pages").exit_code == 0
    assert (tmp_path / ".github/workflows/fcasite.yml").is_file()
    assert (tmp_path / "fcasite.yaml").read_bytes() == before


@require_program("actionlint")
def test_actionlint_accepts_the_workflow(workflow):
    subprocess.run(["actionlint", workflow], check=True)


def test_build_with_url_adds_sitemap_404_page_and_open_graph_tags(tmp_path):
    root = "https://example.org/a&b/"
    build_site(tmp_path, f"{PLANETS_PROJECT}url: {root[:-1]}")
    site = {
        path: content.decode(errors="replace")
        for path, content in read_tree(tmp_path / "site").items()
    }
    urls = [loc.text for loc in ElementTree.fromstring(site["sitemap.xml"]).iterfind(".//{*}loc")]
    assert urls[0] == root
    paths = [re.sub("/$", "/index.html", url).removeprefix(root) for url in urls]
    assert "analyses/rules/index.html" in paths
    assert set(paths) <= set(site) - {"404.html"}
    links = re.findall(r'(?:href|src)="([^#"][^"]*)"', site["404.html"])
    assert links
    assert all(link.startswith("https://example.org/a&amp;b/") for link in links)
    page = site["analyses/groups/index.html"]
    assert '"og:url" content="https://example.org/a&amp;b/analyses/groups/"' in page
    assert re.search('"og:description" content="[^"<]*12', page)

    build_site(tmp_path, PLANETS_PROJECT)
    assert not {"sitemap.xml", "404.html"} & set(read_tree(tmp_path / "site"))


@pytest.mark.parametrize("url", ["example.org", "javascript:alert(1)", "https://me:pw@example.org"])
def test_build_with_invalid_url_raises_input_error(tmp_path, url):
    with pytest.raises(InputError, match="not a site URL"):
        build_site(tmp_path, f'{PLANETS_PROJECT}url: "{url}"')
