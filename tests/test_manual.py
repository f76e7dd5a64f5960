"""The manual's examples run, its reference is current, and its links hold."""

import ast
import doctest
import inspect
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import jsonschema
import pytest
import yaml
from programs import invoke_cli

import fcasite
from fcasite.analyses.registry import load_option_models
from fcasite.config.json_schema import generate_json_schema

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
# The examples of these two pages are files of other programs, which their own tests install.
PAGES = [
    ROOT / "README.md",
    *sorted({*DOCS.glob("*.md")} - {DOCS / "extending.md", DOCS / "embedding.md"}),
]
PLANETS = (ROOT / "example_projects/planets/planets.cxt").read_text("utf-8")
# The files that the console examples of a page refer to.
CONSOLE_INPUTS = {
    "checks.md": {
        "pets.csv": "Name,Kind,Weight\nRex,dog,30\nPip,dog,4\nTom,cat,5\n",
        "fcasite.yaml": """contexts:
  pets:
    source: pets.csv
    objects: Name
    scales:
      Kind: nominal
      Weight: {type: ordinal, thresholds: [10]}
checks:
  - dog -> Weight >= 10
  - Weight >= 10 -> dog
""",
    },
    "diff.md": {
        "before/planets.cxt": PLANETS,
        "after/planets.cxt": PLANETS.replace("X...XX.", "X...X.X"),
    },
    "formats.md": {"survey.csv": "Name,Size\nAnt,small\nOx,large\n"},
    "rules.md": {"rules.txt": "a -> b\nb -> c\na, b -> c\n"},
}


def find_code_blocks(page, *languages):
    fences = re.findall(r"^(`{3,})(\w*)\n(.*?)^\1$", page.read_text("utf-8"), re.M | re.S)
    return [(language, text) for _, language, text in fences if language in languages]


def parametrize_pages(language):
    return pytest.mark.parametrize(
        "page",
        [page for page in PAGES if find_code_blocks(page, language)],
        ids=lambda page: page.name,
    )


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    """A directory with the example projects, and their data files beside them."""
    examples = shutil.copytree(ROOT / "example_projects", tmp_path / "example_projects")
    for file in [*examples.glob("*/*.csv"), *examples.glob("*/*.cxt")]:
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@parametrize_pages("python")
@pytest.mark.filterwarnings("error::fcasite.FcasiteWarning")
def test_python_examples_give_the_results_that_they_show(page, working_directory, capsys):
    source = "".join(text for _, text in find_code_blocks(page, "python"))
    lines, namespace, checked_count = source.splitlines(), {}, 0
    for statement in ast.parse(source).body:
        _, marker, expected = lines[statement.end_lineno - 1].partition("  # => ")
        if not marker:
            exec(compile(ast.Module([statement], []), page.name, "exec"), namespace)
            continue
        capsys.readouterr()
        value = eval(compile(ast.Expression(statement.value), page.name, "eval"), namespace)
        assert_output_matches(capsys.readouterr().out or repr(value), expected)
        checked_count += 1
    assert checked_count == source.count("# =>")
    assert not re.findall(r"# ([-\d(\[{'].*|True|False)", source), "write results as `# => ...`"


@parametrize_pages("console")
def test_console_examples_print_what_they_show(page, working_directory):
    for name, content in CONSOLE_INPUTS.get(page.name, {}).items():
        (working_directory / name).parent.mkdir(exist_ok=True)
        (working_directory / name).write_text(content, "utf-8")
    source = "".join(text for _, text in find_code_blocks(page, "console"))
    commands = re.findall(r"^\$ fcasite (.*)\n((?:(?!\$ ).*\n)*)", source, re.M)
    assert len(commands) == len(re.findall(r"^\$ ", source, re.M)) > 0
    for command, expected in commands:
        result = invoke_cli(*shlex.split(command, comments=True), stdin="q\n")
        assert result.exit_code == int("error:" in expected), result.output
        if expected:
            assert_output_matches(result.output, f"{expected.strip()}...")


def assert_output_matches(actual, expected):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(expected, actual.strip(), flags), actual


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(generate_json_schema(load_option_models())) | {"required": []}
    return jsonschema.Draft202012Validator(schema)


@parametrize_pages("yaml")
def test_yaml_examples_match_the_schema(page, validator):
    for _, text in find_code_blocks(page, "yaml"):
        example = yaml.safe_load(text)
        if {"contexts", "analyses", "scales", "checks", "pages", "theme"} & example.keys():
            validator.validate(example)


@pytest.mark.parametrize(
    "module",
    [
        ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for file in sorted(ROOT.glob("fcasite/**/*.py"))
        if b">>> " in file.read_bytes()
    ],
)
def test_docstring_examples_pass(module):
    outcome = doctest.testmod(import_module(module))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_tutorial_commands_build_the_described_site(working_directory):
    files = {"yaml": "fcasite.yaml", "markdown": "index.md"}
    contents = dict.fromkeys(files, "")
    for language, text in find_code_blocks(DOCS / "tutorial.md", "sh", *files):
        if language in files:
            contents[language] += text
            (working_directory / files[language]).write_text(contents[language], "utf-8")
            continue
        for command in text.splitlines():
            subprocess.run([sys.executable, "-P", "-m", *shlex.split(command)], check=True)
    for site in ("site", "mail"):
        page = (working_directory / site / "index.html").read_text("utf-8")
        assert "All 124 Gentoos" in re.sub(r"<[^>]*>", "", page)
        assert re.search(r"5 kg or more, 88(\.1)?% are male", re.sub(r"<[^>]*>", "", page))


@pytest.mark.parametrize("name", ["reference", "api"])
def test_generated_page_is_current(name):
    expected = runpy.run_path(DOCS / f"{name}.py")["render_page"]()
    assert (DOCS / f"{name}.md").read_text("utf-8") == expected, "run `poe reference`"


def test_public_docstrings_name_each_parameter_and_the_result():
    api = runpy.run_path(DOCS / "api.py")
    functions = {}
    for name, member in api["iter_public_members"]():
        members = api["iter_class_members"](member, set()) if inspect.isclass(member) else ()
        functions |= {f"{name}.{key}": value for key, value in members if callable(value)}
        functions |= {name: member} if inspect.isfunction(member) else {}
    assert {"build", "Context.stem_base"} <= functions.keys()
    undocumented = []
    for name, function in functions.items():
        sections = {s.kind.value: s.value for s in api["parse_docstring"](function)}
        documented = {item.name.lstrip("*") for item in sections.get("parameters", ())}
        missing = {parameter.name for parameter in api["list_parameters"](function)} - documented
        has_result = inspect.signature(function).return_annotation not in (None, "None")
        if has_result and not sections.keys() & {"returns", "yields"}:
            missing.add("Returns")
        undocumented += [f"{name}: {item}" for item in sorted(missing)]
    assert undocumented == []


def test_build_manual_includes_every_page_and_example(tmp_path):
    runpy.run_path(DOCS / "build.py")["build_manual"](tmp_path)
    assert all((tmp_path / f"{page.stem}.html").exists() for page in DOCS.glob("*.md"))
    examples = list((ROOT / "example_projects").glob("*/fcasite.yaml"))
    assert len(list(tmp_path.glob("files/*/index.html"))) == len(examples)
    assert (tmp_path / "gallery.html").read_text("utf-8").count("fca-diagram") == len(examples)
    assert "--header-row" in (tmp_path / "commands.html").read_text("utf-8")
    api = (tmp_path / "api.html").read_text("utf-8")
    assert all(f"<code>{name}</code>" in api for name in [*fcasite.__all__, "Context.stem_base"])
    assert 'data-fca="explorer"' in (tmp_path / "reading.html").read_text("utf-8")
