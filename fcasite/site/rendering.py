"""Rendering of a theme's templates and assets."""

import json
import re
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import jinja2

from fcasite.errors import InputError, Problem
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.installed import COMPILED_TEMPLATES, TEMPLATES
from fcasite.site.report import PublishedResult, Report
from fcasite.site.templating import create_environment
from fcasite.site.theme import Theme


class Renderer:
    """Renders the templates of a theme, for one report."""

    def __init__(self, report: Report, theme: Theme) -> None:
        self.report = report
        self.theme = theme
        self.translator = Translator(load_messages(theme.text_directories, report.project.language))
        self._jinja = create_environment(
            jinja2.ChoiceLoader(
                [
                    jinja2.FileSystemLoader(theme.template_directories),
                    # So that a theme's template can extend the one that it replaces.
                    jinja2.PrefixLoader({"default": jinja2.FileSystemLoader(TEMPLATES)}),
                ]
            ),
            COMPILED_TEMPLATES,
        )
        self._jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        self._jinja.globals |= {
            "report": report,
            "project": report.project,
            "translator": self.translator,
        }

    def render_template(
        self,
        template: str,
        url: Callable[[str], str],
        subject: PublishedResult | None,
        **values: Any,
    ) -> str:
        """Render `template`. `url` maps a path in the site to its URL from the page.

        Raises:
            InputError: If a template of the user's theme raises an error.
        """
        values = {"url": url, "t": self.translator, **values}
        if subject:
            values |= {
                "subject": subject,
                "dataset": subject.dataset,
                "options": subject.job.task.options,
                "result": subject.result,
                "t": self.translator.bind_nouns(subject.nouns),
            }
        try:
            return self._jinja.get_template(template).render(values)
        except Exception as error:
            if problem := self._find_theme_error(error):
                raise InputError(problem) from None
            raise

    def build_assets(self, name: str, areas: Sequence[str]) -> dict[str, bytes]:
        """Build `assets/NAME.css`, `assets/NAME.js` with its messages, and the files they load."""
        project, scripts = self.report.project, self.theme.bundle_scripts(areas)
        # Include only the catalogues that a script refers to: "area.key", or `area.${key}`.
        used_areas = {area.decode() for area in re.findall(rb"[\"'`](\w+)\.", scripts)}
        messages = {
            k: v for k, v in self.translator.messages.items() if k.partition(".")[0] in used_areas
        }
        settings = {"title": project.title, "language": project.language, "messages": messages}
        prologue = b'"use strict";\nvar fcasite = {};\n'
        epilogue = f"\nfcasite.start({json.dumps(settings)});\n".encode()
        return self.theme.read_assets() | {
            f"assets/{name}.css": self.theme.bundle_styles(areas),
            f"assets/{name}.js": prologue + scripts + epilogue,
        }

    def _find_theme_error(self, error: Exception) -> Problem | None:
        theme_files = set(self.theme.list_user_files())
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if Path(frame.filename) in theme_files:
                cause = f"The template raised {type(error).__name__}: {error}"
                return Problem(cause, "Correct or remove it.", frame.filename, frame.lineno)
        return None
