"""The Jinja environment, with the built-in templates compiled when the package is built.

Loading all built-in templates takes 350 ms of CPU time from source, and 10 ms precompiled.
Jinja's `FileSystemBytecodeCache` takes the 350 ms on every fresh machine, as in CI. Its
`ModuleLoader` takes 9 ms, but would load stale code after a template edit or a Jinja upgrade.

The package build runs `python templating.py TEMPLATES DIRECTORY`, so this module imports nothing
from fcasite.
"""

import hashlib
import sys
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.metadata import version
from pathlib import Path
from types import CodeType
from typing import Any, ClassVar

import jinja2
from jinja2.bccache import Bucket

_JINJA_VERSION = version("jinja2")
_SETTINGS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}


def create_environment(loader: jinja2.BaseLoader, compiled_directory: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        bytecode_cache=_CompiledTemplateCache(compiled_directory),
        **_SETTINGS,
    )


class _CompiledTemplateCache(jinja2.BytecodeCache):
    """Loads precompiled templates. Any other or modified template is compiled once per process."""

    _in_memory: ClassVar[dict[str, CodeType | None]] = {}

    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        module = _make_module_name(name, source)
        bucket = Bucket(environment, f"{module} {filename}", "")
        if (file := self._directory / f"{module}.py").is_file():
            bucket.code = SourceFileLoader(module, str(file)).get_code(module)
        else:
            bucket.code = self._in_memory.get(bucket.key)
        return bucket

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._in_memory[bucket.key] = bucket.code


def _make_module_name(name: str, source: str) -> str:
    """Hash everything that the compiled code depends on."""
    depends_on = repr((_JINJA_VERSION, _SETTINGS, name, source))
    return f"t{hashlib.sha256(depends_on.encode()).hexdigest()[:24]}"


def compile_templates(templates: Path, directory: Path) -> None:
    loader = jinja2.FileSystemLoader(templates)
    jinja = create_environment(loader, directory)
    directory.mkdir(parents=True, exist_ok=True)
    for outdated in directory.glob("t*.py"):
        outdated.unlink()
    for name in jinja.list_templates(extensions=["html"]):
        source = loader.get_source(jinja, name)[0]
        with suppress(jinja2.TemplateError):  # It is reported when the template is used.
            code = jinja.compile(source, name, raw=True)
            (directory / f"{_make_module_name(name, source)}.py").write_text(code, encoding="utf-8")


if __name__ == "__main__":
    compile_templates(*map(Path, sys.argv[1:]))
