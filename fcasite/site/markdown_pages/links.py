"""Resolution and validation of the links and images of Markdown pages."""

import posixpath
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from fcasite.errors import InputError, Problem, suggest_name
from fcasite.project.input_tracker import InputTracker
from fcasite.project.model import Project
from fcasite.site.markdown_pages.articles import Article
from fcasite.site.markup import collect_ids, rewrite_attributes
from fcasite.site.paths import make_attachment_path, make_relative_url


class LinkResolver:
    """Resolves the links of articles.

    Args:
        project: Files in its directory, or beside a page, may be linked to.
        articles: All Markdown pages.
        named: The paths that `fcasite:NAME` can refer to.
        generated: The paths of all other files of the site.
        tracker: Records each linked file, whether or not it exists.
    """

    def __init__(
        self,
        project: Project,
        articles: list[Article],
        paths_by_name: Mapping[str, str],
        generated_paths: Collection[str],
        tracker: InputTracker,
    ) -> None:
        self._project_directory = project.directory.resolve()
        self._private_files = project.private_files
        self._tracker = tracker
        self._articles = {article.file.resolve(): article for article in articles}
        self._paths_by_name = paths_by_name
        self._generated_paths = {*generated_paths, *(article.path for article in articles)}
        self._anchors: list[tuple[Article, str, str, str]] = []
        self.attachments: dict[str, Path] = {}
        """The files to publish because a page links to them, by path in the site."""

    def resolve_links(self, article: Article) -> None:
        rewrite = partial(self._rewrite_link, article)
        article.body = rewrite_attributes(article.body, ["href", "src", "poster"], rewrite)

    def check_anchors(self, get_html: Callable[[str], str]) -> None:
        """Warn of fragments that match no id. Call this after the pages are rendered."""
        ids_by_path = {
            path: collect_ids(get_html(path)) for path in {path for _, _, path, _ in self._anchors}
        }
        for article, link, path, anchor in self._anchors:
            if anchor not in ids_by_path[path]:
                cause = f'The link "{link}" matches no heading of that page.'
                article.add_warning(
                    cause, suggest_name(anchor, ids_by_path[path]), article.find_line(link)
                )

    def _rewrite_link(self, article: Article, tag: str, attribute: str, link: str) -> str:
        try:
            return self._resolve_link(
                article, link, is_resource=attribute != "href" or tag == "link"
            )
        except InputError as error:
            article.add_warning(
                error.problems[0].cause, error.problems[0].fix, article.find_line(link)
            )
        except (OSError, ValueError, RuntimeError):  # RuntimeError: a symbolic link loop.
            cause = f'The link "{link}" is invalid, or its target is not readable.'
            article.add_warning(cause, "Correct the URL.", article.find_line(link))
        return link

    def _resolve_link(self, article: Article, link: str, *, is_resource: bool) -> str:
        scheme, host, target, _, fragment = urlsplit(link)
        if host and is_resource:
            cause = f'"{link}" makes the page load something from another host.'
            raise InputError(Problem(cause, "Save it beside the page, and use that file."))
        if host or scheme not in ("", "fcasite"):
            return link
        path = (
            self._resolve_name(unquote(target))
            if scheme
            else self._resolve_path(article, unquote(target))
        )
        # A fragment with "=" holds the state of the page's components, not an id.
        if (
            fragment
            and "=" not in fragment
            and path.endswith(".html")
            and path in self._generated_paths
        ):
            self._anchors.append((article, link, path, unquote(fragment)))
        if fragment and path == article.path:
            return f"#{fragment}"
        return make_relative_url(f"{path}#{fragment}" if fragment else path, article.path)

    def _resolve_name(self, name: str) -> str:
        if name not in self._paths_by_name:
            fix = suggest_name(name, self._paths_by_name) or "Name an analysis or a context."
            raise InputError(Problem(f'There is no page "fcasite:{name}".', fix))
        return self._paths_by_name[name]

    def _resolve_path(self, article: Article, target: str) -> str:
        if not target:
            return article.path
        linked_file = article.file.parent / target
        file = linked_file.resolve()
        if file not in self._articles and posixpath.normpath(target) in self._generated_paths:
            return posixpath.normpath(target)
        self._tracker.add_files(linked_file)
        if file in self._articles:
            return self._articles[file].path
        if not file.is_file():
            names = [other.file.name for other in self._articles.values()]
            fix = suggest_name(target, names) or "Paths are relative to the Markdown file."
            raise InputError(Problem(f'The linked file "{target}" does not exist.', fix))
        return self._attach_file(article, target, file)

    def _attach_file(self, article: Article, target: str, file: Path) -> str:
        if file in self._private_files:
            cause = f'"{target}" is not published, as it may hold names that the project hides.'
            raise InputError(Problem(cause, "Link to a copy without them."))
        if file.suffix.lower() == ".md":
            raise InputError(Problem(f'"{target}" is not a site page.', "List it in `pages:`."))
        if not any(
            map(file.is_relative_to, [self._project_directory, article.file.resolve().parent])
        ):
            cause = f'"{target}" is outside the project, so it is not published.'
            raise InputError(Problem(cause, "Copy it into the project directory."))
        path = make_attachment_path(file.name, file.read_bytes())
        self.attachments[path] = file
        return path
