"""Collects errors, warnings and notes, and maps YAML keys to their source lines."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from fcasite.errors import InputError, Problem, convert_path_errors

KeyPath = tuple[str | int, ...]
"""The mapping keys and list indices that lead from the root of a YAML file to a value."""

DataLocation = str | KeyPath
"""The path of a data file, the key path of an inline table, or "" for neither."""


@dataclass(frozen=True)
class SourceMap:
    """The line number of each key of a YAML file."""

    file: str | None = None
    lines: Mapping[KeyPath, int] = field(default_factory=dict)

    def find_line(self, path: KeyPath) -> int | None:
        """Return the line of `path`, or of its nearest ancestor that is in the file."""
        prefixes = (path[:length] for length in range(len(path), -1, -1))
        return next((self.lines[prefix] for prefix in prefixes if prefix in self.lines), None)

    def create_problem(self, path: KeyPath, cause: str, fix: str = "") -> Problem:
        return Problem(cause, fix, self.file, self.find_line(path))

    def locate_problem(
        self, problem: Problem, path: KeyPath, data_location: DataLocation = ""
    ) -> Problem:
        """Return `problem` with a file and a line, unless it has a file already.

        A problem with a line refers to the data at `data_location`; any other refers to `path`.
        """
        if problem.file is not None:
            return problem
        if problem.line is None or not data_location:
            return self.create_problem(path, problem.cause, problem.fix)
        if isinstance(data_location, str):
            return replace(problem, file=data_location)
        row_index = problem.line - 1
        first_line = self.find_line((*data_location, 0)) or 1
        line = self.lines.get((*data_location, row_index)) or first_line + row_index
        return replace(problem, file=self.file, line=line)


@dataclass
class Diagnostics:
    """Collects the problems of a read or a build, so that all are reported in one run.

    Each `add_` method for a single problem takes its position as either `line` or `path`.
    A file reader passes `line`; the file is that of `source_map`, if it has one. Code that
    validates options passes `path`, which `source_map` resolves to a line.
    """

    source_map: SourceMap = field(default_factory=SourceMap)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    failures: list[Problem] = field(default_factory=list)
    """The failed `checks:`. Unlike errors, they do not stop a build."""

    def add_error(
        self, cause: str, fix: str = "", line: int | None = None, *, path: KeyPath | None = None
    ) -> None:
        self.errors.append(self._create_problem(cause, fix, line, path))

    def add_warning(
        self, cause: str, fix: str = "", line: int | None = None, *, path: KeyPath | None = None
    ) -> None:
        self.warnings.append(self._create_problem(cause, fix, line, path))

    def add_note(
        self, cause: str, fix: str = "", line: int | None = None, *, path: KeyPath | None = None
    ) -> None:
        self.notes.append(self._create_problem(cause, fix, line, path))

    def add_failure(self, cause: str, detail: str, *, path: KeyPath) -> None:
        self.failures.append(self.source_map.create_problem(path, cause, detail))

    def add_warnings(
        self, path: KeyPath, problems: Iterable[Problem], data_location: DataLocation = ""
    ) -> None:
        """Add `problems` as warnings, located as by `SourceMap.locate_problem`."""
        self.warnings += self._locate_problems(problems, path, data_location)

    def add_notes(
        self, path: KeyPath, problems: Iterable[Problem], data_location: DataLocation = ""
    ) -> None:
        """Add `problems` as notes, located as by `SourceMap.locate_problem`."""
        self.notes += self._locate_problems(problems, path, data_location)

    @contextmanager
    def capture_errors(self, path: KeyPath, data_location: DataLocation = "") -> Iterator[None]:
        """Suppress an `InputError` in the block, and add its problems as errors at `path`."""
        try:
            with convert_path_errors():
                yield
        except InputError as error:
            self.errors += self._locate_problems(error.problems, path, data_location)

    def raise_errors(self) -> None:
        """Raise an `InputError` with all errors, if any: the YAML file's first, then by line."""
        if self.errors:
            file = self.source_map.file
            sorted_errors = sorted(
                dict.fromkeys(self.errors),
                key=lambda problem: (problem.file != file, problem.file or "", problem.line or 0),
            )
            raise InputError(*sorted_errors)

    def _create_problem(
        self, cause: str, fix: str, line: int | None, path: KeyPath | None
    ) -> Problem:
        if path is None:
            return Problem(cause, fix, self.source_map.file, line)
        return self.source_map.create_problem(path, cause, fix)

    def _locate_problems(
        self, problems: Iterable[Problem], path: KeyPath, data_location: DataLocation
    ) -> list[Problem]:
        return [self.source_map.locate_problem(p, path, data_location) for p in problems]
