"""Installs fcasite as users do. Each route but the wheel compiles it, so run `-m packaging`."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from sample_files import write_samples
from sites import EXAMPLES, read_tree

pytestmark = pytest.mark.packaging

CHECKOUT = Path(__file__).parents[2]
EXTRAS = ("dask", "parquet", "pdf")
SMOKE_SCRIPT = Path(__file__).with_name("smoke.py")
OTHER_PYTHONS = [p for p in os.environ.get("FCASITE_PYTHONS", "").split(os.pathsep) if p]


def run_command(*command, cwd=None):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    directory = tmp_path_factory.mktemp("dist")
    run_command(sys.executable, "-m", "build", "--outdir", directory, CHECKOUT)
    return {"sdist": next(directory.glob("*.tar.gz")), "wheel": next(directory.glob("*.whl"))}


def install_and_build(directory, installer, source, python=sys.executable):
    environment = directory / "environment"
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    run_command(python, "-m", "venv", environment)
    if installer == "pip":
        run_command(
            scripts / "python", "-m", "pip", "install", "--no-compile", source, cwd=directory
        )
    else:
        uv = sys.executable, "-m", "uv", "pip", "install", "--python", environment
        run_command(*uv, source, cwd=directory)
    shutil.copytree(
        EXAMPLES / "penguins", directory / "project", ignore=shutil.ignore_patterns("site")
    )
    run_command(
        scripts / "fcasite", "build", "--strict", "--cache", "cache", "project", cwd=directory
    )
    second_output = run_command(
        scripts / "fcasite", "build", "-v", "--cache", "cache", "project", cwd=directory
    )
    assert "Computed: nothing" in second_output
    return read_tree(directory / "site")


@pytest.mark.parametrize("installer", ["pip", "uv"])
@pytest.mark.parametrize("route", ["wheel", "sdist", "git"])
def test_installed_package_builds_example(request, tmp_path, installer, route):
    if route == "git" and not (CHECKOUT / ".git").exists():
        pytest.skip("not a Git checkout")
    git_url = f"git+{CHECKOUT.as_uri()}"
    source = git_url if route == "git" else request.getfixturevalue("archives")[route]
    site = install_and_build(tmp_path, installer, source)
    assert json.loads(site["summary.json"])["contexts"]["penguins"]["objects"] == 344
    assert b"<svg" in site["analyses/overview/index.html"]


@pytest.mark.skipif(not OTHER_PYTHONS, reason="FCASITE_PYTHONS names no other interpreter")
def test_wheel_builds_same_site_on_every_python(archives, tmp_path_factory):
    first, *others = (
        install_and_build(tmp_path_factory.mktemp("python"), "pip", archives["wheel"], python)
        for python in (sys.executable, *OTHER_PYTHONS)
    )
    assert all(site == first for site in others)


def test_minimum_versions_build_examples_and_read_each_format(archives, tmp_path):
    environment = tmp_path / "environment"
    python = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
    run_command(sys.executable, "-m", "venv", "--without-pip", environment)
    install = sys.executable, "-m", "uv", "pip", "install", "--python", environment
    # The dependencies of a wheel are not direct ones, so they come from pyproject.toml.
    requirements = "-r", CHECKOUT / "pyproject.toml", *(f"--extra={name}" for name in EXTRAS)
    run_command(*install, "--resolution", "lowest-direct", *requirements, cwd=tmp_path)
    run_command(*install, "--no-deps", archives["wheel"], cwd=tmp_path)
    expected = write_samples(tmp_path / "samples")
    output = run_command(python, SMOKE_SCRIPT, EXAMPLES, tmp_path / "samples", cwd=tmp_path)
    assert json.loads(output) == expected


def test_archives_contain_package_without_build_artifacts(archives):
    assert "-cp311-abi3-" in archives["wheel"].name
    with zipfile.ZipFile(archives["wheel"]) as wheel:
        names = wheel.namelist()
    assert {"fcasite/py.typed", "fcasite/templates/base.html"} <= set(names)
    assert all(name.startswith(("fcasite/", "fcasite-")) for name in names)
    assert not [name for name in names if name.endswith((".pyx", ".c", ".pyc"))]
    with tarfile.open(archives["sdist"]) as sdist:
        names = sdist.getnames()
    assert any(name.endswith(".pyx") for name in names)
    assert not [name for name in names if name.endswith((".so", ".pyc"))]


@pytest.mark.parametrize("platform", ["linux", "macos", "windows"])
def test_cibuildwheel_accepts_its_settings(platform):
    command = "-m", "cibuildwheel", "--print-build-identifiers", "--platform", platform
    identifiers = run_command(sys.executable, *command, cwd=CHECKOUT).split()
    assert identifiers
    assert not [name for name in identifiers if name.endswith(("win32", "i686"))]
