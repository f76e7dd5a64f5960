"""A GitHub Actions workflow that publishes a project on GitHub Pages."""

import json
import os
from importlib.metadata import distributions
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from fcasite.errors import InputError, Problem
from fcasite.formats.files import write_file
from fcasite.site.installed import TEMPLATES

_WORKFLOW_PATH = ".github/workflows/fcasite.yml"


def resolve_workflow_path(directory: Path) -> Path:
    """Return the path of the workflow file for the project in `directory`.

    Raises:
        InputError: If that file exists.
    """
    file = Path(os.path.relpath(_find_repository_root(directory) / _WORKFLOW_PATH))
    if os.path.lexists(file):
        fix = "Move it away, or leave out --github-pages."
        raise InputError(Problem("The workflow file exists already.", fix, str(file)))
    return file


def write_workflow(file: Path, directory: Path) -> list[Problem]:
    """Write the workflow for the project in `directory`, and return notes on manual steps."""
    project = directory.resolve().relative_to(_find_repository_root(directory)).as_posix()
    template = Template((TEMPLATES / "github_pages.yml").read_text(encoding="utf-8"))
    source = _find_source_url()
    # A JSON string is also a valid YAML scalar.
    values = {"project": json.dumps(project, ensure_ascii=False), "source": json.dumps(source)}
    write_file(file, template.safe_substitute(values).encode())
    fix = "Set FCASITE_SOURCE at its top."
    cause = "The workflow needs the URL from which pip gets fcasite."
    return [] if source else [Problem(cause, fix, str(file))]


def _find_source_url() -> str:
    """The HTTPS repository and commit that fcasite was installed from (PEP 610), or else ""."""
    for distribution in distributions(name="fcasite"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        url = urlsplit(origin.get("url", ""))
        if "vcs_info" in origin and url.scheme == "https" and url.username is None:
            return "{vcs}+{0}@{commit_id}".format(origin["url"], **origin["vcs_info"])
    return ""


def _find_repository_root(directory: Path) -> Path:
    """Return the root of the Git repository that contains `directory`, or else `directory`."""
    directory = directory.resolve()
    return next(
        (root for root in (directory, *directory.parents) if (root / ".git").exists()), directory
    )
