"""An incremental build equals a clean one, and computes only what it must."""

import os
import shutil
import subprocess
import sys

import pytest
from programs import FCASITE, run_process, wait_for_clock_tick
from sites import EXAMPLES, read_tree, write_files

from fcasite.pipeline import stages
from fcasite.pipeline.build import build

PROJECT = """
title: Pets
theme: look
logo: logo.svg
contexts:
  pets:
    source: pets.csv
    objects: name
    scales: {legs: {type: ordinal, thresholds: [2, 4]}, coat: {type: custom, source: coat.csv}}
  toys: toys.csv
analyses:
  groups: {type: lattice, context: pets}
  rules: {type: implications, context: pets}
  fun: {type: implications, context: toys}
pages: [index.md]
"""
FILES = {
    "fcasite.yaml": PROJECT,
    "pets.csv": "name,legs,coat,owner\ncat,4,fur,Ada\nhen,2,down,Bob\neel,0,none,Cyd\n",
    "coat.csv": ",soft,warm\nfur,x,x\ndown,x,\nnone,,\n",
    "toys.csv": ",round,red\nball,x,x\nhoop,x,\n",
    "index.md": "# Pets\n\n`fcasite: groups.concepts` groups. ![A cat](cat.svg) [More](more.txt)\n",
    "cat.svg": "<svg/>",
    "logo.svg": "<svg id='logo'/>",
    "look/variables.css": ".fca { --color-text: red }",
}
PETS = {"pets", "groups", "rules"}


def make_edit(name, old, new):
    def apply_change(directory):
        text = (directory / name).read_text(encoding="utf-8")
        assert old in text
        before = (directory / name).stat()
        (directory / name).write_text(text.replace(old, new), encoding="utf-8")
        os.utime(directory / name, ns=(before.st_atime_ns, before.st_mtime_ns))

    return apply_change


def make_addition(name, text):
    return lambda directory: write_files(directory, {name: text})


CHANGES = {
    "a paragraph": (make_edit("index.md", " groups. ", " kinds. "), set()),
    "an image": (make_edit("cat.svg", "<svg", "<SVG"), set()),
    "the logo": (make_edit("logo.svg", "logo", "mark"), set()),
    "a missing file appears": (make_addition("more.txt", "More."), set()),
    "the title": (make_edit("fcasite.yaml", "title: Pets", "title: Zoos"), set()),
    "the language": (make_edit("fcasite.yaml", "title: Pets", "language: de"), set()),
    "a theme's file": (make_edit("look/variables.css", "red", "tan"), set()),
    "a new file in the theme": (make_addition("look/templates/partials/footer.html", "Bye"), set()),
    "a theme's file goes": (lambda directory: (directory / "look/variables.css").unlink(), set()),
    "a cell": (make_edit("pets.csv", "hen,2", "hen,4"), PETS),
    "an object's name": (make_edit("toys.csv", "ball", "bell"), {"toys", "fun"}),
    "a threshold": (make_edit("fcasite.yaml", "[2, 4]", "[1, 3]"), PETS),
    "a scale's file": (make_edit("coat.csv", "down,x,", "down,,x"), PETS),
    "an option": (make_edit("fcasite.yaml", "lattice,", "lattice, min_support: 2,"), {"groups"}),
    "an analysis goes": (make_edit("fcasite.yaml", "  fun:", "  # fun:"), set()),
    "names get hidden": (
        make_edit("fcasite.yaml", "name\n", "name\n    hide_objects: true\n"),
        PETS,
    ),
}


@pytest.fixture
def project(tmp_path):
    write_files(tmp_path / "project", FILES)
    wait_for_clock_tick()
    return tmp_path / "project"


def build_with_cache(project, **options):
    return build(project, project / "site", cache=project.parent / "cache", **options)


def build_without_cache(project):
    build(project, project.parent / "clean", cache=False)
    return read_tree(project.parent / "clean")


@pytest.mark.parametrize("kind", CHANGES)
def test_incremental_build_equals_clean_build(project, kind):
    apply_change, expected_jobs = CHANGES[kind]
    build_with_cache(project)
    before = read_tree(project / "site")
    apply_change(project)
    assert set(build_with_cache(project).computed) == expected_jobs
    assert before != read_tree(project / "site") == build_without_cache(project)


def test_unchanged_build_does_not_load_project(project, monkeypatch):
    first = build_with_cache(project)
    monkeypatch.delattr(stages, "load_inputs")
    second = build_with_cache(project)
    assert first.warnings
    assert vars(second) == {**vars(first), "computed": ()}
    assert build_with_cache(project, strict=True).index is None


def test_rebuild_restores_deleted_page(project):
    build_with_cache(project)
    (project / "site/glossary.html").unlink()
    assert build_with_cache(project).computed == ()
    assert read_tree(project / "site") == build_without_cache(project)


def test_rebuild_with_single_file_replaces_multi_page_site(project):
    build_with_cache(project)
    assert (project / "site/glossary.html").exists()
    build_with_cache(project, single_file=True)
    assert not (project / "site/glossary.html").exists()


def test_rebuild_follows_retargeted_symlink(project):
    write_files(project, {"a.txt": "first", "b.txt": "second"})
    for target in ("a.txt", "b.txt"):
        (project / "more.txt").unlink(missing_ok=True)
        (project / "more.txt").symlink_to(target)
        wait_for_clock_tick()
        build_with_cache(project)
    assert b"second" in read_tree(project / "site").values()


def test_file_modified_during_build_is_read_by_next_build(project):
    def modify_input(activity, fraction):
        write_files(project, {"toys.csv": ",round\nglobe,x\n"})

    build_with_cache(project, progress=modify_input)
    assert set(build_with_cache(project).computed) == {"toys", "fun"}


def test_cache_keys_are_independent_of_directory_and_hash_seed(tmp_path):
    """The examples use every analysis type, whose cache keys must not depend on the hash seed."""
    script = """if True:
        import pathlib, sys
        from fcasite.pipeline import job_runner
        from fcasite.pipeline import stages
        from fcasite.analyses.plan import plan_jobs
        from fcasite.project.input_tracker import InputTracker
        for example in sorted(pathlib.Path().glob("*/fcasite.yaml")):
            jobs = plan_jobs(stages.load_inputs(example, InputTracker())[0])
            keys = job_runner._compute_cache_keys(jobs)
            assert len(keys) == len(jobs), example
            print(*keys.values())
    """
    shutil.copytree(EXAMPLES, tmp_path / "copy")
    first, second = (
        run_process(sys.executable, "-c", script, cwd=directory, PYTHONHASHSEED=seed)
        for seed, directory in enumerate([EXAMPLES, tmp_path / "copy"], 1)
    )
    assert first.strip()
    assert first == second


def test_input_tracker_covers_every_opened_file():
    script = """if True:
        import pathlib, sys
        from fcasite.pipeline.job_runner import ExecutionOptions, run_jobs
        from fcasite.pipeline.stages import load_inputs, render_site
        from fcasite.project.input_tracker import InputTracker, list_files
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(args[0]))
        for example in sorted(pathlib.Path().glob("*/fcasite.yaml")):
            tracker, opened[:] = InputTracker(), []
            project, theme, diagnostics = load_inputs(example, tracker)
            report, _ = run_jobs(project, ExecutionOptions(), diagnostics)
            render_site(report, theme, tracker, diagnostics)
            read = {pathlib.Path(file).resolve() for file in opened if not isinstance(file, int)}
            read = {file for file in read if file.is_relative_to(pathlib.Path.cwd())}
            files = (file for path in tracker.paths for file in list_files(path))
            tracked = {pathlib.Path(file).resolve() for file in files}
            assert example.resolve() in read and read <= tracked, read - tracked
            print(example.parent)
    """
    assert "planets" in run_process(sys.executable, "-c", script, cwd=EXAMPLES)


def test_default_cache_is_in_user_cache_directory(project, tmp_path):
    if sys.platform != "linux":
        pytest.skip("other systems keep caches elsewhere")
    run_process(
        *FCASITE, "build", cwd=project, FCASITE_CACHE="", XDG_CACHE_HOME=tmp_path / "caches"
    )
    assert list((tmp_path / "caches/fcasite").glob("*/CACHEDIR.TAG"))
    assert {file for file in read_tree(project) if not file.startswith("site/")} == set(FILES)


def test_cache_in_repository_is_ignored_by_git(project):
    build(project, project.parent / "out", cache=project / "results")
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    assert read_tree(project / "results")
    status = run_process("git", "status", "--short", cwd=project)
    assert "fcasite.yaml" in status
    assert "results" not in status


def test_cache_inside_output_directory_is_disabled(project):
    build(project, project / "site", cache=project / "site/cache")
    assert read_tree(project / "site") == build_without_cache(project)
