"""The paths of the extension modules, built-in templates and built-in themes."""

from importlib.resources import files
from pathlib import Path

from fcasite._core import cpu_features


def _locate_package_file(path: str) -> Path:
    """Locate the file `path`. In an editable install, directories have no real path."""
    return Path(str(files("fcasite").joinpath(path)))


EXTENSION_DIRECTORY = Path(cpu_features.__file__).parent
COMPILED_TEMPLATES = EXTENSION_DIRECTORY / "translations"
TEMPLATES = _locate_package_file("templates/base.html").parent
THEMES = _locate_package_file("themes/default/variables.css").parents[1]
