"""Themes. A theme is a directory that adds to or overrides the theme that it extends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from fcasite.config.validation import validate_options
from fcasite.config.yaml_document import read_yaml
from fcasite.drawing.font import WEB_FONTS, render_font_faces
from fcasite.errors import InputError, Problem, suggest_name
from fcasite.options import Options
from fcasite.site.installed import TEMPLATES, THEMES
from fcasite.site.paths import is_safe_path

EMBED_AREAS = ("components",)
"""The directories of styles and scripts that another site's page needs."""
PAGE_AREAS = ("components", "page")

_SETTINGS_FILE = "theme.yaml"
_SUBDIRECTORIES = ("templates", "styles", "scripts", "text", "assets")


class ThemeOptions(Options):
    extends: str = "default"
    """The built-in theme to start from."""


@dataclass(frozen=True)
class Theme:
    directories: tuple[Path, ...]
    """In increasing precedence, starting with the default theme."""

    @property
    def template_directories(self) -> list[Path]:
        """In decreasing precedence."""
        return [*(directory / "templates" for directory in reversed(self.directories)), TEMPLATES]

    @property
    def text_directories(self) -> list[Path]:
        return [directory / "text" for directory in self.directories]

    @property
    def logo(self) -> Path | None:
        return next(reversed(list(self._iter_files(["logo.*"]))), None)

    @property
    def user_directories(self) -> tuple[Path, ...]:
        """The directories that are not built in."""
        return tuple(directory for directory in self.directories if directory.parent != THEMES)

    def list_user_files(self) -> list[Path]:
        """The files of a user's theme."""
        user_theme = Theme(self.user_directories)
        patterns = [_SETTINGS_FILE, "logo.*", "*.css", *(f"{d}/**/*" for d in _SUBDIRECTORIES)]
        return list(user_theme._iter_files(patterns))

    def add_extensions(self, directories: Sequence[Path]) -> "Theme":
        """Return the theme with `directories` inserted directly after the default theme."""
        return Theme((self.directories[0], *directories, *self.directories[1:]))

    def bundle_styles(self, areas: Sequence[str]) -> bytes:
        faces = render_font_faces(lambda name: f"fonts/diagram-{name}").encode()
        sheets = self._iter_files([*(f"styles/{area}/*.css" for area in areas), "*.css"])
        return b"\n".join([faces, *map(_read_without_bom, sheets)])

    def bundle_scripts(self, areas: Sequence[str]) -> bytes:
        scripts = self._iter_files([f"scripts/{area}/*.js" for area in ("vendor", "core", *areas)])
        return b"\n".join(map(_read_without_bom, scripts))

    def read_assets(self) -> dict[str, bytes]:
        """The fonts, images and other files that styles and scripts load, by path in the site."""
        files = {f"assets/fonts/diagram-{name}": font for name, font in WEB_FONTS.items()}
        for directory in self.directories:
            for file in Theme((directory,))._iter_files(["assets/**/*"]):
                files[path := file.relative_to(directory).as_posix()] = file
                if not is_safe_path(path):
                    fix = "Rename it, using only a-z, digits, dots, - and _."
                    raise InputError(Problem("The file name is not URL-safe.", fix, str(file)))
        return {path: file.read_bytes() for path, file in files.items()}

    def _iter_files(self, patterns: Sequence[str]) -> Iterator[Path]:
        """Yield the matches of `patterns` that are not hidden, in increasing precedence."""
        for directory in self.directories:
            for pattern in patterns:
                for file in sorted(directory.glob(pattern), key=Path.as_posix):
                    if file.is_file() and "/." not in f"/{file.relative_to(directory).as_posix()}":
                        yield file


def _read_without_bom(file: Path) -> bytes:
    """Read `file` without its byte order mark, which is invalid inside a concatenated file."""
    return file.read_bytes().removeprefix(b"\xef\xbb\xbf")


def find_theme(name: str, project_directory: Path) -> Theme:
    """Find the built-in theme `name`, or else the directory `name` in `project_directory`."""
    directory = project_directory / name
    if name in _list_built_in_names() or not (name and directory.is_dir()):
        return _get_built_in_theme(name, "or the path of a directory")
    if misplaced_template := min(directory.glob("*.html"), default=None):
        fix = f"Move it into {directory / 'templates'}."
        raise InputError(
            Problem("The template is in the theme's root.", fix, str(misplaced_template))
        )
    return Theme((*_load_base_theme(directory).directories, directory))


def _load_base_theme(directory: Path) -> Theme:
    base = _get_built_in_theme("default")
    if (directory / _SETTINGS_FILE).exists():
        data, diagnostics = read_yaml(directory / _SETTINGS_FILE)
        if options := validate_options(ThemeOptions, data, (), diagnostics):
            with diagnostics.capture_errors(("extends",)):
                base = _get_built_in_theme(options.extends)
        diagnostics.raise_errors()
    return base


def _list_built_in_names() -> list[str]:
    return sorted(directory.name for directory in THEMES.iterdir())


def _get_built_in_theme(name: str, *alternatives: str) -> Theme:
    if name not in (names := _list_built_in_names()):
        fix = suggest_name(name, names) or f"Choose from {', '.join([*names, *alternatives])}."
        raise InputError(Problem(f'There is no theme "{name}".', fix))
    return Theme(tuple(THEMES / part for part in dict.fromkeys(["default", name])))
