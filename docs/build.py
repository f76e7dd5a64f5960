"""Build the manual with fcasite itself. Usage: python docs/build.py [OUTPUT_DIRECTORY]"""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

import click
import yaml

import fcasite
from fcasite.cli.main import main

DOCS = Path(__file__).parent
EXAMPLES = DOCS.parent / "example_projects"

GALLERY = """# Gallery

Each of these sites is built from one directory in `example_projects/`.

<ul class="cards">{}</ul>
"""
CARD = """<li>
<div class="fca-canvas" aria-hidden="true" style="--natural-width: 100%">{picture}</div>
<a href="{name}/index.html">{title}</a><p>{description} <code>{name}</code></p>
</li>"""
LIVE_PLANETS = "```fcasite\nanalysis: overview\ncaption: \\1.\n```"


def build_manual(output: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = shutil.copytree(DOCS, Path(temporary_directory, "docs"))
        shutil.copy(EXAMPLES / "planets" / "planets.cxt", directory)
        first_projects = [
            EXAMPLES / name / "fcasite.yaml" for name in ("churn", "planets", "penguins")
        ]
        projects = dict.fromkeys([*first_projects, *sorted(EXAMPLES.glob("*/fcasite.yaml"))])
        cards = "".join(build_example(project, directory) for project in projects)
        (directory / "gallery.md").write_text(GALLERY.format(cards), "utf-8")
        embed_live_diagram(directory / "reading.md")
        append_text(directory / "commands.md", "\n## Every option\n", *render_help(main))
        build_strictly(directory, output)


def build_example(project: Path, directory: Path) -> str:
    """Build an example as one file beside the pages, and return its card in the gallery."""
    name, settings = project.parent.name, yaml.safe_load(project.read_bytes())
    build_strictly(project, directory / name, single_file=True)
    site = (directory / name / "index.html").read_text("utf-8")
    diagrams = re.findall(r'class="fca-canvas"[^>]*>(<svg.*?</svg>)', site, re.DOTALL)
    picture = re.sub(r' id="[^"]*"', "", max(diagrams, key=len))
    texts = {key: escape(settings[key]) for key in ("title", "description")}
    return CARD.format(name=name, picture=picture, **texts)


def embed_live_diagram(page: Path) -> None:
    """Replace the static picture in `page` with the interactive diagram."""
    source = page.read_text("utf-8")
    page.write_text(re.sub(r"!\[(.*)\]\(planets.svg\)", LIVE_PLANETS, source), "utf-8")


def render_help(command: click.Command, parent: click.Context | None = None) -> Iterator[str]:
    """What `--help` says of each command, as Markdown."""
    context = click.Context(command, parent, command.name)
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from render_help(command.get_command(context, name), context)
        return
    yield f"\n### {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def append_text(page: Path, *texts: str) -> None:
    page.write_text("".join([page.read_text("utf-8"), *texts]), "utf-8")


def build_strictly(project: Path, output: Path, *, single_file: bool = False) -> None:
    result = fcasite.build(project, output, strict=True, single_file=single_file)
    if result.warnings:
        sys.exit("\n".join(map(str, result.warnings)))


if __name__ == "__main__":
    build_manual(Path(sys.argv[1] if sys.argv[1:] else "site"))
