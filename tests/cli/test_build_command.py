import io
import sys

import pytest
from programs import wait_until
from sites import PLANETS, PLANETS_PROJECT, write_files

from fcasite.cli import progress


def test_build_without_arguments_writes_site_directory(cli, tmp_path):
    write_files(tmp_path, {"fcasite.yaml": PLANETS_PROJECT})
    result = cli("build")
    assert result.exit_code == 0
    assert "concepts 12" in result.stdout
    assert "\x1b" not in result.output
    assert (tmp_path / "site/index.html").is_file()


def test_build_with_single_file_writes_one_html_file(cli, tmp_path):
    assert cli("build", str(PLANETS), "-o", "mail", "--single-file").exit_code == 0
    assert [file.name for file in (tmp_path / "mail").rglob("*.html")] == ["index.html"]


def test_build_with_invalid_project_reports_all_errors_with_lines(cli, tmp_path):
    project = PLANETS_PROJECT.replace("lattice", "latice").replace("ions}", "ions, x: 1}")
    write_files(tmp_path, {"fcasite.yaml": project})
    result = cli("build")
    assert result.exit_code == 2
    assert 'fcasite.yaml:5: There is no type "latice"' in result.stderr
    assert 'fcasite.yaml:6: There is no option "x"' in result.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("arguments", ["build", "build absent.csv", "bild", "build --x"])
def test_invalid_command_line_exits_with_2(cli, arguments):
    assert cli(*arguments.split()).exit_code == 2


def test_build_with_warning_fails_only_with_strict(cli, tmp_path):
    project = f"{PLANETS_PROJECT}pages: [a.md]"
    write_files(tmp_path, {"fcasite.yaml": project, "a.md": "[b](b%1B.md)"})
    assert cli("build", "--strict").exit_code == 1
    result = cli("build")
    assert result.exit_code == 0
    assert r'a.md:1: The linked file "b\x1b.md"' in result.stderr


class FakeTerminal(io.StringIO):
    def isatty(self):
        return True


def test_progress_bar_is_drawn_only_on_tty(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_PROGRESS_DELAY_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    with progress.show_progress_bar() as update_progress:
        assert update_progress is None
    monkeypatch.setattr(sys, "stderr", terminal := FakeTerminal())
    with progress.show_progress_bar() as update_progress:
        update_progress("[rules]", 0.5)
    assert "[rules]" in terminal.getvalue()


def test_progress_bar_without_updates_appears_after_delay(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := FakeTerminal())
    with progress.show_progress_bar():
        wait_until(lambda: "Reading" in terminal.getvalue())
