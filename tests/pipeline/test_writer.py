import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sites import read_tree, write_files

from fcasite.errors import InputError
from fcasite.pipeline.lock import LOCK_FILE
from fcasite.pipeline.writer import MANIFEST, STAGING, write_site
from fcasite.site.paths import assign_slugs, make_relative_url

OLD = {"index.html": b"old", "data/old/table.csv": b"a", "same.css": b"same"}
NEW = {"index.html": b"new", "data/new/table.csv": b"b", "same.css": b"same"}


def read_site_files(directory):
    return {
        path: data
        for path, data in read_tree(directory).items()
        if path not in (MANIFEST, LOCK_FILE)
    }


@pytest.fixture
def site(tmp_path):
    write_site(OLD, tmp_path / "site")
    return tmp_path / "site"


def test_write_site_over_old_site_equals_clean_write(site, tmp_path):
    write_site(NEW, site)
    write_site(NEW, tmp_path / "clean")
    assert read_site_files(site) == NEW
    assert not (site / "data/old").exists()
    assert (site / MANIFEST).read_bytes() == (tmp_path / "clean" / MANIFEST).read_bytes()


def test_write_site_keeps_mtime_of_unchanged_file(site):
    os.utime(site / "same.css", (1, 1))
    write_site(NEW, site)
    assert (site / "same.css").stat().st_mtime == 1


def test_write_site_keeps_unowned_files(site):
    (site / "CNAME").write_bytes(b"mine")
    (site / "data/old/notes.txt").write_bytes(b"mine")
    write_site(NEW, site)
    assert read_site_files(site) == NEW | {"CNAME": b"mine", "data/old/notes.txt": b"mine"}


def test_write_site_with_edited_obsolete_file_raises_and_keeps_it(site):
    (site / "data/old/table.csv").write_bytes(b"edited")
    for _ in range(2):
        with pytest.raises(InputError, match=r"old.table\.csv: This file was changed"):
            write_site(NEW, site)
    assert read_site_files(site) == OLD | {"data/old/table.csv": b"edited"}
    (site / "data/old/table.csv").unlink()
    write_site(NEW, site)
    assert read_site_files(site) == NEW


def test_build_with_hide_objects_fails_while_edited_table_has_names(cli, tmp_path):
    data = "name,a,b\nAlice,x,\nBob,x,x\n"
    write_files(tmp_path, {"t.csv": data, "fcasite.yaml": "contexts: {staff: t.csv}"})
    assert cli("build").exit_code == 0
    table = tmp_path / "site/contexts/staff/table.csv"
    table.write_bytes(edited := table.read_bytes() + b"Carol,,\n")
    write_files(tmp_path, {"fcasite.yaml": "contexts: {all: {source: t.csv, hide_objects: true}}"})
    result = cli("build")
    assert (result.exit_code, table.read_bytes()) == (2, edited)
    assert "table.csv" in result.stderr


@pytest.mark.parametrize("path", ["index.html", "data/new/table.csv", "data/new"])
def test_write_site_with_conflicting_unowned_file_raises(site, path):
    (site / path).parent.mkdir(exist_ok=True)
    (site / path).write_bytes(b"mine")
    before = read_site_files(site)
    with pytest.raises(InputError, match="not as fcasite wrote it"):
        write_site(NEW, site)
    assert read_site_files(site) == before


def test_write_site_does_not_own_identical_existing_file(tmp_path):
    (tmp_path / "same.css").write_bytes(b"same")
    write_site(OLD, tmp_path)
    write_site({}, tmp_path)
    assert read_site_files(tmp_path) == {"same.css": b"same"}


def test_write_site_neither_overwrites_nor_removes_inputs(site):
    with pytest.raises(InputError, match="one of its inputs"):
        write_site(NEW, site, [site / "index.html"])
    write_site(NEW, site, [site / "data/old/table.csv"])
    assert (site / "data/old/table.csv").read_bytes() == b"a"


@pytest.mark.parametrize("path", ["data/new", STAGING, MANIFEST])
def test_write_site_does_not_write_through_symlink(site, tmp_path, path):
    (tmp_path / "elsewhere").mkdir()
    (site / path).unlink(missing_ok=True)
    (site / path).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="symbolic link"):
        write_site(NEW, site)
    assert not list((tmp_path / "elsewhere").iterdir())


def test_write_site_does_not_remove_through_symlink(site, tmp_path):
    (site / "data/old").rename(tmp_path / "kept")
    (site / "data/old").symlink_to(tmp_path / "kept")
    write_site(NEW, site)
    assert read_site_files(tmp_path / "kept") == {"table.csv": b"a"}


def test_write_site_accepts_symlink_as_output_directory(site, tmp_path):
    (tmp_path / "link").symlink_to(site)
    write_site(NEW, tmp_path / "link")
    assert read_site_files(site) == NEW


def test_write_site_ignores_manifest_path_outside_output(site, tmp_path):
    (tmp_path / "outside").write_bytes(b"old")
    manifest = json.loads((site / MANIFEST).read_bytes())
    manifest["files"]["../outside"] = manifest["files"]["index.html"]
    (site / MANIFEST).write_text(json.dumps(manifest))
    write_site(NEW, site)
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("manifest_content", [b"", b"[]", b'{"files": 3}', b"\xff"])
def test_write_site_with_corrupt_manifest_owns_no_files(site, manifest_content):
    (site / MANIFEST).write_bytes(manifest_content)
    with pytest.raises(InputError):
        write_site(NEW, site)
    assert read_site_files(site) == OLD


@pytest.mark.parametrize("path", ["../x", "/x", "a/../../x", "a\\b", "c:x", MANIFEST])
def test_write_site_with_unsafe_path_raises_value_error(tmp_path, path):
    with pytest.raises(ValueError, match="unsafe"):
        write_site({path: b""}, tmp_path)


@pytest.mark.parametrize("max_writes", range(4))
def test_write_site_on_full_disk_keeps_previous_site(site, monkeypatch, max_writes):
    write_bytes, written = Path.write_bytes, []

    def write_until_full(file, content):
        written.append(file)
        if len(written) > max_writes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write_bytes(file, content)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(InputError, match="No space left"):
        write_site(NEW, site)
    assert read_site_files(site) == OLD


EXIT_DURING_RENAME_SCRIPT = """
import os, pathlib, sys
from fcasite.pipeline.writer import write_site
replace, moves = pathlib.Path.replace, iter(range(int(sys.argv[2])))
pathlib.Path.replace = lambda *paths: os._exit(9) if next(moves, None) is None else replace(*paths)
write_site({files}, pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize("rename_count", range(4))
def test_write_site_after_interrupted_write_succeeds(site, rename_count):
    script = EXIT_DURING_RENAME_SCRIPT.format(files=NEW)
    assert subprocess.run([sys.executable, "-c", script, site, str(rename_count)]).returncode == 9
    write_site({"index.html": b"third"}, site)
    assert read_site_files(site) == {"index.html": b"third"}


def test_concurrent_write_site_calls_leave_one_complete_site(site):
    sites = [{f"{n}/{k}.html": b"x" for k in range(30)} | {"index.html": b"%d" % n} for n in (1, 2)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write_site(files, site), sites * 3))
    assert read_site_files(site) in sites


def test_write_site_with_file_as_output_raises_input_error(site):
    with pytest.raises(InputError, match="cannot be written"):
        write_site(NEW, site / "index.html")


def test_slugs_of_special_names_are_distinct_and_safe(tmp_path):
    names = ["rules", "Rules", "rulés", "../x", "CON", "日本語", "中文", "a_b & 50%", "", "x" * 300]
    slugs_by_name = assign_slugs(names)
    assert slugs_by_name["rules"] == "rules"
    assert slugs_by_name["CON"] != "con"
    write_site({f"{slug}.html": b"" for slug in slugs_by_name.values()}, tmp_path)
    assert len({path.lower() for path in read_site_files(tmp_path)}) == len(names)


def test_relative_url_is_computed_from_page_path():
    assert (
        make_relative_url("analyses/a.html#c=x/y", "contexts/b.html") == "../analyses/a.html#c=x/y"
    )
    assert make_relative_url("index.html", "index.html") == "index.html"
