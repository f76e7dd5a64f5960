"""The result of `fcasite check` as JUnit XML, which most CI services can display."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from fcasite.api.checking import CheckResult
from fcasite.cli.console import escape_control_characters
from fcasite.errors import InputError, Problem
from fcasite.formats.files import write_file
from fcasite.project.checks import describe_undecided

_INVALID_XML_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_REPORT_START = re.compile(rb"\W*(<\?xml[^>]*>\s*)?<testsuite")
_COUNT_ATTRIBUTES = {"failure": "failures", "error": "errors", "skipped": "skipped"}


@dataclass(frozen=True)
class _TestCase:
    classname: str
    name: str
    outcome: Literal["failure", "error", "skipped"] | None = None
    problem: Problem | None = None


def require_replaceable(file: Path) -> None:
    """Raise if `file` has content other than a JUnit report, as in `--junit fcasite.yaml`."""
    if file.is_file() and (content := file.read_bytes()) and not _REPORT_START.match(content):
        fix = "Give --junit the name of the report to write, such as checks.xml."
        raise InputError(Problem("The file exists and is not a JUnit report.", fix, str(file)))


def write_checks(file: Path, result: CheckResult, *, strict: bool) -> None:
    """Write a test case for the project, each check and, if `strict`, each warning."""
    cases = [_TestCase("project", "The project is valid")]
    failures = iter(result.failures)
    for check in result.checks:
        name = check.title or str(check.verdict.claim)
        if check.verdict.outcome == "fails":
            cases.append(_TestCase(check.context, name, "failure", next(failures)))
        elif check.verdict.outcome == "undecided":
            problem = Problem(f"It has {describe_undecided(check.verdict)}.")
            cases.append(
                _TestCase(check.context, name, "failure" if strict else "skipped", problem)
            )
        elif check.verdict.outcome == "untested":
            cases.append(_TestCase(check.context, name, "skipped", Problem("It tests nothing.")))
        else:
            cases.append(_TestCase(check.context, name))
    if strict:
        cases += (
            _TestCase("warnings", warning.cause, "failure", warning) for warning in result.warnings
        )
    _write_report(file, cases)


def write_errors(file: Path, problems: Iterable[Problem]) -> None:
    """Write the report of an invalid project, so that no stale report remains."""
    _write_report(
        file, [_TestCase("project", problem.cause, "error", problem) for problem in problems]
    )


def _write_report(file: Path, cases: Sequence[_TestCase]) -> None:
    totals = {
        key: sum(case.outcome == tag for case in cases) for tag, key in _COUNT_ATTRIBUTES.items()
    }
    root = ElementTree.Element("testsuites")
    suite = _add_element(root, "testsuite", name="fcasite", tests=len(cases), **totals)
    for case in cases:
        problem = case.problem or Problem("")
        location = {"file": problem.file, "line": problem.line}
        element = _add_element(
            suite, "testcase", classname=case.classname, name=case.name, **location
        )
        if case.outcome:
            _add_element(element, case.outcome, message=problem.cause).text = _sanitize_text(
                problem
            )
    ElementTree.indent(root)
    write_file(file, ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _add_element(
    parent: ElementTree.Element, tag: str, **attributes: object
) -> ElementTree.Element:
    xml_attributes = {
        name: _sanitize_text(value) for name, value in attributes.items() if value is not None
    }
    return ElementTree.SubElement(parent, tag, xml_attributes)


def _sanitize_text(value: object) -> str:
    return _INVALID_XML_CHARACTERS.sub("\ufffd", escape_control_characters(str(value)))
