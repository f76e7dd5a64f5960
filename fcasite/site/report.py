"""A project with its results, and the path of each result in the site."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fcasite.analyses.context import CONTEXT_FILE, ContextModel
from fcasite.analyses.findings.model import Finding
from fcasite.analyses.findings.rules import is_tested
from fcasite.analyses.model import Result
from fcasite.analyses.plan import Job
from fcasite.project.model import Dataset, Project
from fcasite.site.i18n import Translator
from fcasite.site.paths import assign_slugs


@dataclass(frozen=True)
class PublishedResult:
    """A result, with the paths of its page and of its files."""

    job: Job
    result: Result
    path: str
    directory: str

    @property
    def name(self) -> str:
        return self.job.task.name

    @property
    def type(self) -> str:
        return self.job.analysis_type.name

    @property
    def dataset(self) -> Dataset:
        return self.job.task.dataset

    @property
    def nouns(self) -> tuple[str, str] | None:
        return self.dataset.nouns

    def bind_finding_nouns(self, translator: Translator) -> Translator:
        """Bind the nouns for findings. Those of a small many-valued table call its objects rows."""
        if self.nouns or not self.dataset.scales or is_tested(self.dataset):
            return translator.bind_nouns(self.nouns)
        singular, plural = (translator.format_plain(f"wording.{key}") for key in ("row", "rows"))
        return translator.bind_nouns((singular, plural))

    @property
    def files(self) -> dict[str, bytes]:
        return {f"{self.directory}/{name}": content for name, content in self.result.files.items()}


@dataclass(frozen=True)
class Report:
    project: Project
    contexts: Mapping[str, PublishedResult]
    analyses: Mapping[str, PublishedResult]

    @classmethod
    def from_results(cls, project: Project, results: Iterable[tuple[Job, Result]]) -> "Report":
        results = list(results)
        contexts = [pair for pair in results if pair[0].is_context]
        analyses = [pair for pair in results if not pair[0].is_context]
        return cls(
            project, _assign_paths("contexts", contexts), _assign_paths("analyses", analyses)
        )

    @property
    def results(self) -> list[PublishedResult]:
        return [*self.contexts.values(), *self.analyses.values()]

    @cached_property
    def _analyses_by_context(self) -> dict[tuple[str, str | None], list[PublishedResult]]:
        """The analyses by context name and type. The type None has all of a context's."""
        groups: dict[tuple[str, str | None], list[PublishedResult]] = {}
        for published in self.analyses.values():
            for kind in (None, published.type):
                groups.setdefault((published.dataset.name, kind), []).append(published)
        return groups

    def list_analyses(self, context: str, kind: str | None = None) -> list[PublishedResult]:
        return self._analyses_by_context.get((context, kind), [])

    def find_first_analysis(self, context: str, kind: str) -> PublishedResult | None:
        """Find the first analysis of `context` with the type `kind`, the target of view links."""
        return next(iter(self.list_analyses(context, kind)), None)

    def get_view_paths(self, context: str) -> dict[str, str]:
        """Map each available view of `context`, such as "concept" or "rule", to its path."""
        published = self.contexts[context]
        views = {"table": published.path}
        model = published.result.model
        assert isinstance(model, ContextModel)
        if model.scales:
            views["scales"] = f"{published.directory}/scales.html"
        if CONTEXT_FILE in published.result.files:
            ask, profile = f"{published.directory}/ask.html", f"{published.directory}/profile.html"
            views |= {"ask": ask, "rule": ask, "object": profile, "attribute": profile}
            views["data"] = f"{published.directory}/{CONTEXT_FILE}"
            if lattice := self.find_first_analysis(context, "lattice"):
                views["concept"] = lattice.path
        if rules := self.find_first_analysis(context, "implications"):
            views["rules"] = rules.path
        return views

    def build_scope(self, subject: PublishedResult) -> dict[str, Any]:
        """Build the `data-scope` value that a component's script reads."""
        views = self.get_view_paths(subject.dataset.name)
        return {"directory": subject.directory, "nouns": subject.nouns, "views": views}

    def list_findings(self, context: str) -> list[tuple[Finding, PublishedResult]]:
        """List the findings of `context`, each with its result. Those of analyses come first.

        An analysis covers its target, the last column of its findings, so the context's own
        findings that mention that column are omitted.
        """
        leading = {
            (*finding["columns"], *finding["premise"], *finding["conclusion"]): (finding, published)
            for published in reversed(self.list_analyses(context))
            for finding in reversed(_get_findings(published))
        }
        targets = {finding["columns"][-1] for finding, _ in leading.values()}
        published = self.contexts[context]
        others = [f for f in _get_findings(published) if targets.isdisjoint(f["columns"])]
        return [*reversed(leading.values()), *((finding, published) for finding in others)]

    def build_summary(self, translator: Translator) -> dict[str, Any]:
        """Build the content of summary.json, with the findings in the language of `translator`."""
        analyses = {
            name: {
                "type": published.type,
                "context": published.dataset.name,
                "page": published.path,
                "complete": published.result.omission is None,
                **published.result.summary,
            }
            for name, published in self.analyses.items()
        }
        contexts = {
            name: {
                **published.result.summary,
                "findings": [
                    _summarize_finding(finding, published.bind_finding_nouns(translator))
                    for finding, _ in self.list_findings(name)
                    if finding["conclusion"]
                ],
            }
            for name, published in self.contexts.items()
        }
        return {"contexts": contexts, "analyses": analyses}


def _get_findings(published: PublishedResult) -> list[Finding]:
    return getattr(published.result.model, "findings", [])


def _summarize_finding(finding: Finding, translator: Translator) -> dict[str, Any]:
    sentences = [finding["sentence"], *finding["notes"]]
    return {
        "text": " ".join(translator.format_message(part).striptags() for part in sentences),
        "columns": finding["columns"],
        "premise": finding["premise"],
        "conclusion": finding["conclusion"],
        "support": finding["support"],
        "premise_support": finding["premise_support"],
        "baseline": finding["baseline"],
    }


def _assign_paths(section: str, results: list[tuple[Job, Result]]) -> dict[str, PublishedResult]:
    slug = assign_slugs([job.task.name for job, _ in results])
    published_by_name = {}
    for job, result in results:
        directory = f"{section}/{slug[job.task.name]}"
        published_by_name[job.task.name] = PublishedResult(
            job, result, f"{directory}/index.html", directory
        )
    return published_by_name
