"""The rules of docs/architecture.md that a program can check."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "fcasite"
LAYERS = [
    *("_import_time", "errors", "diagnostics", "entry_points", "options"),
    *("_core", "parsing", "fca", "formats", "drawing", "config", "project", "analyses", "site"),
    *("pipeline", "api", "integrations", "markdown", "sphinx", "cli", "__main__", "__init__"),
]
SOURCES = sorted(
    file for file in PACKAGE.rglob("*") if re.fullmatch(r"\.p(y[ix]?|xd)", file.suffix)
)
IMPORT = re.compile(r"^\s*(?:from (\S+) c?import (\([^)]*\)|.*)|c?import (\S+))", re.MULTILINE)
TYPES = re.compile(r"^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", re.MULTILINE)


def layer_of(file):
    return file.relative_to(PACKAGE).parts[0].partition(".")[0]


def imports(file, *, for_types=True):
    """The full name of all that a file imports, within functions too."""
    source = file.read_text(encoding="utf-8")
    for package, names, module in IMPORT.findall(source if for_types else TYPES.sub("", source)):
        yield from [module] if module else (f"{package}.{n}" for n in re.findall(r"\w+", names))


def layers_used(file):
    """What comes from `fcasite` itself is a public name, and so above every layer."""
    ours = (name.split(".")[1:2] for name in imports(file) if name.split(".")[0] == "fcasite")
    return {name[0] if name and name[0] in LAYERS else "__init__" for name in ours}


def test_every_module_has_its_layer():
    assert set(map(layer_of, SOURCES)) == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    later = set(LAYERS[LAYERS.index(layer) + 1 :])
    used = {file: layers_used(file) & later for file in SOURCES if layer_of(file) == layer}
    assert {file: layers for file, layers in used.items() if layers} == {}


def test_no_modules_import_each_other_in_a_circle():
    """A result may name the class that makes it, but only in annotations."""
    files = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): file
        for file in SOURCES
        if file.suffix in (".py", ".pyx")
    }
    graph = {
        module: {
            name if name in files else name.rpartition(".")[0]
            for name in imports(file, for_types=False)
        }
        for module, file in files.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(files)


def test_only_the_commands_are_imported_by_name():
    using = [file for file in SOURCES if "importlib.import_module" in imports(file)]
    assert using == [PACKAGE / "cli" / "main.py"]


@pytest.mark.parametrize(
    ("library", "users"),
    [
        ("click", {"cli"}),
        ("rich", {"cli"}),
        ("jinja2", {"site", "pipeline"}),
        ("yaml", {"config", "project", "site"}),
    ],
)
def test_a_library_stays_where_its_job_is(library, users):
    using = (f for f in SOURCES if any(name.split(".")[0] == library for name in imports(f)))
    assert set(map(layer_of, using)) == users


def test_no_private_name_is_imported():
    ours = (name for file in SOURCES for name in imports(file) if name.startswith("fcasite."))
    assert [name for name in ours if any(part[0] == "_" for part in name.split(".")[2:])] == []


def test_class_names_in_the_package_are_unique():
    sources = (file.read_text(encoding="utf-8") for file in SOURCES if file.suffix == ".py")
    counts = Counter(name for text in sources for name in re.findall(r"^class (\w+)", text, re.M))
    assert "Context" in counts
    assert [name for name, count in counts.items() if count > 1] == []
