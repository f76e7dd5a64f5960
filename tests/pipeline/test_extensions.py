"""The extension of docs/extending.md, as that page has it."""

import json
import os
import re
import sys
import tomllib
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path

import pytest
from programs import FCASITE, run_process, wait_for_clock_tick
from sites import write_files

from fcasite import entry_points
from fcasite.analyses.registry import load_analysis_types
from fcasite.errors import InputError

MANUAL = Path(__file__).parents[2] / "docs/extending.md"
PROJECT = """
contexts:
  pets: pets.words
  names: {source: names.csv, scales: {name: initial}}
analyses:
  usual: {type: commonest, context: pets, top: 2}
  groups: {type: lattice, context: names}
"""
# The commas make the file resemble CSV.
DATA = {"pets.words": "cat,a furry purrs\ndog,b furry barks\n", "names.csv": "name\nAda\nAl\nBo\n"}


def install_extension(directory):
    """As an installer would, without its seconds."""
    manual = MANUAL.read_text(encoding="utf-8")
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", manual, re.DOTALL | re.MULTILINE))
    groups = tomllib.loads(files.pop("pyproject.toml"))["project"]["entry-points"]
    entry_point_lines = [
        f"[{group}]\n{k} = {v}\n" for group in groups for k, v in groups[group].items()
    ]
    files["fcasite_extras-1.0.dist-info/entry_points.txt"] = "".join(entry_point_lines)
    files["fcasite_extras-1.0.dist-info/METADATA"] = "Name: fcasite-extras\nVersion: 1.0\n"
    write_files(directory, files)


def test_extension_adds_analysis_scale_and_format_and_invalidates_cache(tmp_path):
    def run_build():
        wait_for_clock_tick()
        arguments = "build", "--strict", "-v", "--cache", "cache"
        python_path = os.pathsep.join([str(tmp_path / "packages"), *sys.path])
        output = run_process(*FCASITE, *arguments, cwd=tmp_path, PYTHONPATH=python_path)
        return output, json.loads((tmp_path / "site/summary.json").read_bytes())["analyses"]

    install_extension(tmp_path / "packages")
    write_files(tmp_path, {"fcasite.yaml": PROJECT, **DATA})
    _, analyses = run_build()
    page = (tmp_path / "site" / analyses["usual"]["page"]).read_text(encoding="utf-8")
    assert "These are the 2 commonest attributes." in page
    assert "furry" in page
    assert (analyses["usual"]["listed"], analyses["groups"]["concepts"]) == (2, 4)
    assert "Computed: nothing" in run_build()[0]

    code = tmp_path / "packages/fcasite_extras/commonest.py"
    code.write_bytes(code.read_bytes().replace(b"listed=len(indices)", b"listed=99"))
    assert run_build()[1]["usual"]["listed"] == 99


@pytest.mark.parametrize(
    ("name", "target", "message"),
    [
        ("lattice", "fcasite.analyses.lattice:TYPE", "has a name that is already registered"),
        ("other", "fcasite.analyses.lattice:TYPE", 'has the different name "lattice"'),
        (
            "other",
            "fcasite.analyses.lattice:run_lattice",
            "is not a subclass or instance of AnalysisType",
        ),
        ("other", "not_installed:TYPE", "cannot be loaded"),
    ],
)
def test_invalid_extension_error_names_entry_point(monkeypatch, name, target, message):
    entry_point = EntryPoint(name, target, "fcasite.analyses")
    monkeypatch.setattr(entry_points, "list_entry_points", lambda: EntryPoints([entry_point]))
    with pytest.raises(InputError, match=f'"{name}" in fcasite.analyses {message}'):
        load_analysis_types()
