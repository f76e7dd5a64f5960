"""Exercise each dependency of an installation. Usage: python smoke.py EXAMPLES SAMPLES

Builds into the working directory, and prints the intents of each sample file as JSON.
"""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow
from distributed import Client

import fcasite

EXPORTING_PROJECT = """
contexts: {sample: sample.cxt}
analyses: {overview: {type: lattice, exports: [svg, png, pdf, dot, tikz]}}
"""


def run_command(*arguments, status=0):
    command = [sys.executable, "-m", "fcasite", *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result.stdout


def list_intents(context):
    return {name: list(context.intent([name])) for name in context.objects}


def main(examples, samples):
    projects = sorted(examples.glob("*/fcasite.yaml"))
    assert projects
    for project in projects:
        result = fcasite.build(project, Path("sites", project.parent.name), cache=False)
        assert result.index.is_file()
        assert not result.warnings, result.warnings
    intents = {file.name: list_intents(fcasite.read_context(file)) for file in samples.iterdir()}
    frame = pyarrow.table({"a": [True, False], "b": [True, True]})
    assert fcasite.Context(frame).shape == (2, 2)

    project = samples / "fcasite.yaml"
    project.write_text(EXPORTING_PROJECT)
    with Client(processes=False, dashboard_address="127.0.0.1:0") as client:
        fcasite.build(project, "exports", cache=False, executor=client.get_executor())
    assert {".png", ".pdf", ".dot"} <= {file.suffix for file in Path("exports").rglob("*")}
    run_command("new", samples / "sample.csv", "-o", "starter")
    run_command("build", "starter", "--no-cache")
    run_command("check", "missing.csv", status=2)
    assert json.loads(run_command("schema"))
    print(json.dumps(intents))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
