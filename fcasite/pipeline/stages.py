"""The build stages before and after `run_jobs`: loading the inputs and rendering the site."""

from pathlib import Path

from fcasite.analyses.registry import list_theme_directories, load_option_models
from fcasite.diagnostics import Diagnostics, KeyPath
from fcasite.errors import Problem
from fcasite.project.input_tracker import InputTracker
from fcasite.project.load import load_project
from fcasite.project.model import Project
from fcasite.site.assembly import assemble_site
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.report import Report
from fcasite.site.theme import Theme, find_theme


def load_inputs(
    path: Path, tracker: InputTracker, target: str | None = None
) -> tuple[Project, Theme, Diagnostics]:
    """Load and validate the project at `path`, its data and its theme.

    `target` overrides the `target:` of its context.

    Returns:
        The project, its theme, and the diagnostics so far, which the later stages add to.

    Raises:
        InputError: With all errors that were found.
    """
    project = load_project(path, load_option_models(), tracker, target)
    diagnostics = Diagnostics(
        project.source_map,
        warnings=list(project.warnings),
        notes=list(project.notes),
        failures=list(project.failures),
    )
    for key, (noun, name) in _list_declared_files(project).items():
        tracker.add_files(file := project.directory / name)
        with diagnostics.capture_errors(key):
            if not file.is_file():
                fix = "Give its path, relative to the project file."
                diagnostics.add_error(f'There is no {noun} "{name}".', fix, path=key)
    # Tracked before it is loaded, since creating or fixing the theme must trigger a rebuild.
    tracker.add_directories(project.directory / project.theme)
    with diagnostics.capture_errors(("theme",)):
        theme = find_theme(project.theme, project.directory)
        theme = theme.add_extensions(list_theme_directories())
        tracker.add_directories(*theme.user_directories)
        tracker.add_files(*theme.list_user_files())
        with diagnostics.capture_errors(("language",)):
            load_messages(theme.text_directories, project.language)
    diagnostics.raise_errors()
    return project, theme, diagnostics


def render_site(
    report: Report,
    theme: Theme,
    tracker: InputTracker,
    diagnostics: Diagnostics,
    *,
    single_file: bool = False,
) -> dict[str, bytes]:
    """Render `report` in memory, and return the content of each file by its path in the site.

    Raises:
        InputError: If a Markdown page or a template of the user's theme is invalid.
    """
    site = assemble_site(report, theme, tracker, single_file=single_file)
    diagnostics.warnings += site.warnings
    _add_omission_notes(report, theme, diagnostics)
    return site.files


def _list_declared_files(project: Project) -> dict[KeyPath, tuple[str, str]]:
    """Map the key paths of the logo and the pages to a noun for messages and a relative path."""
    files_by_key: dict[KeyPath, tuple[str, str]] = {}
    if project.logo is not None:
        files_by_key["logo",] = "file", project.logo
    for heading, pages in project.pages.items():
        key = ("pages", heading) if heading else ("pages",)
        files_by_key |= {(*key, index): ("page", page) for index, page in enumerate(pages)}
    return files_by_key


def _add_omission_notes(report: Report, theme: Theme, diagnostics: Diagnostics) -> None:
    """Add a note, in English, for each analysis that its budget truncated."""
    fix = "For more, declare it under `analyses:` with a larger `budget:`."
    for analysis in report.results:
        if omission := analysis.result.omission:
            translator = Translator(load_messages(theme.text_directories, "en"))
            description = translator.format_message(omission).striptags()
            cause = f'"{analysis.name}" is not complete. {description}'
            diagnostics.notes.append(Problem(cause, fix))
