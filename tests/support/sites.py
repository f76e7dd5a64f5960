"""Building small sites for tests."""

import csv
import io
import json
import textwrap
from pathlib import Path

from fcasite.analyses.registry import load_option_models
from fcasite.pipeline.build import build
from fcasite.project.load import load_project

EXAMPLES = Path(__file__).parents[2] / "example_projects"
PLANETS = EXAMPLES / "planets" / "planets.cxt"
PLANETS_PROJECT = f"""
title: Planets
contexts:
  planets: {{source: "{PLANETS.as_posix()}", noun: planet}}
analyses:
  groups: {{type: lattice}}
  rules: {{type: implications}}
"""

SPECIAL_NAMES = [
    "</script><script>throw 1</script>",
    "{{ x }} {n}",
    "=1+1",
    "a_b & 50%",
    "../x",
    "CON",
    "日本語",
    "\"a\", 'b' href=",
    "<img src=x onerror=alert(1)>",
    "__proto__",
]


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        (directory / name).write_bytes(
            textwrap.dedent(content).lstrip("\n").encode() if is_text else content
        )


def build_site(directory, project, files=(), **options):
    """Write `project` and `files` to `directory`, and build into `directory / "site"`."""
    write_files(directory, {"fcasite.yaml": project, **dict(files)})
    return build(directory, directory / "site", **options)


def format_cross_table(matrix, objects=None, attributes=None):
    """The CSV text of a cross table."""
    objects = objects or [f"g{row}" for row in range(len(matrix))]
    attributes = attributes or [f"m{column}" for column in range(len(matrix[0]))]
    rows = (
        [name, *("x" if cell else "" for cell in row)]
        for name, row in zip(objects, matrix, strict=True)
    )
    return format_csv([["", *attributes], *rows])


def format_csv(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def format_contranominal(size):
    """A cross table with 2 ** size concepts."""
    return format_cross_table([[g != m for m in range(size)] for g in range(size)])


def read_csv(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def read_tree(site):
    return {f.relative_to(site).as_posix(): f.read_bytes() for f in site.rglob("*") if f.is_file()}


def read_all_text(site):
    return b"".join(read_tree(site).values()).decode(errors="ignore")


def read_summary(site):
    return json.loads((site / "summary.json").read_bytes())


def load_example_dataset(directory):
    """The first context of an example project."""
    return next(iter(load_project(EXAMPLES / directory, load_option_models()).datasets.values()))
