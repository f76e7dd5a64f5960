"""The `fcasite` directive for Sphinx, in reStructuredText and in MyST."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.epub3 import Epub3Builder
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from fcasite.errors import InputError
from fcasite.formats.files import write_file
from fcasite.integrations.embedded_site import (
    DEFAULT_DIRECTORY,
    EmbeddedSite,
    load_embedded_site,
    render_asset_tags,
)
from fcasite.pipeline.digests import hash_python_sources, hash_value
from fcasite.pipeline.writer import list_written_paths, write_site
from fcasite.site.markdown_pages.fences import INLINE_PREFIX
from fcasite.site.paths import HOME

_logger = logging.getLogger(__name__)

PathsByDocument = dict[str, list[str]]
"""For each document that was written, the files that its blocks need."""


class BlockNode(nodes.General, nodes.Element):
    """A block's source text. Its URLs depend on the builder, so it is rendered last."""


class FcasiteDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        block = BlockNode(text="\n".join(self.content))
        self.set_source_info(block)
        return [block]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("fcasite_project", ".", "env", types=[str, type(Path())])
    app.add_config_value("fcasite_folder", DEFAULT_DIRECTORY, "html", types=[str])
    app.add_config_value("fcasite_whole_site", False, "html", types=[bool])
    app.add_directive("fcasite", FcasiteDirective)
    app.connect("config-inited", _accept_plain_fences)
    # Before the titles are collected, as a title may contain an inline figure.
    app.connect("doctree-read", _resolve_figures, priority=400)
    paths_by_document: PathsByDocument = {}
    app.connect("doctree-resolved", partial(_render_blocks, paths_by_document))
    app.connect("build-finished", partial(_publish_files, paths_by_document))
    # Sphinx rereads all documents when `env_version` changes.
    version = int(hash_python_sources()[:8], 16)
    return {"env_version": version, "parallel_read_safe": True, "parallel_write_safe": True}


def _accept_plain_fences(app: Sphinx, config: Config) -> None:
    if "myst_fence_as_directive" in config:
        config.myst_fence_as_directive = {*config.myst_fence_as_directive, "fcasite"}


@contextmanager
def _convert_input_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ConfigError(str(error)) from None


@_convert_input_errors()
def _load_site(app: Sphinx) -> EmbeddedSite:
    project = Path(app.confdir, app.config.fcasite_project)
    return load_embedded_site(
        project, Path(app.outdir), _logger.warning, whole_site=app.config.fcasite_whole_site
    )


def _can_render_blocks(app: Sphinx) -> bool:
    """Exclude EPUB: its format is html too, but it needs XHTML and runs no scripts."""
    return app.builder.format == "html" and not isinstance(app.builder, Epub3Builder)


@_convert_input_errors()
def _publish_files(
    paths_by_document: PathsByDocument, app: Sphinx, error: Exception | None
) -> None:
    """Publish the files of all blocks, those of the documents that were up to date included."""
    if not _can_render_blocks(app):
        return
    record_file = Path(app.doctreedir, f"fcasite-{hash_value(str(app.outdir))[:16]}.json")
    previous_paths = json.loads(record_file.read_bytes()) if record_file.exists() else {}
    all_paths: PathsByDocument = previous_paths | paths_by_document
    all_paths = {
        name: paths for name, paths in all_paths.items() if paths and name in app.env.found_docs
    }
    write_file(record_file, json.dumps(all_paths).encode())
    output, name = Path(app.outdir), app.config.fcasite_folder
    if error:
        return
    if all_paths:
        uris = map(app.builder.get_target_uri, app.env.found_docs)
        pages = {uri + HOME if uri.endswith("/") else uri for uri in uris}
        _load_site(app).publish_files(output, name, set().union(*all_paths.values()), pages)
    elif list_written_paths(output / name):
        write_site({}, output / name)


def _resolve_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Replace inline figures by their values, and register the input files as dependencies."""
    figures = [
        node for node in doctree.findall(nodes.literal) if node.astext().startswith(INLINE_PREFIX)
    ]
    if not figures and not doctree.next_node(BlockNode):
        return
    site = _load_site(app)
    for file in site.list_dependencies():
        app.env.note_dependency(file)
    for node in figures:
        try:
            text = site.embedder.format_figure(node.astext().removeprefix(INLINE_PREFIX).strip())
        except InputError as error:
            _logger.warning("%s", error, location=node)
        else:
            node.parent.replace(node, nodes.Text(text))


def _render_blocks(
    paths_by_document: PathsByDocument, app: Sphinx, doctree: nodes.document, docname: str
) -> None:
    blocks = list(doctree.findall(BlockNode))
    paths = paths_by_document[docname] = []
    if not _can_render_blocks(app):
        for block in blocks:
            block.parent.remove(block)
    elif blocks:
        site, directory = _load_site(app), app.config.fcasite_folder
        root_url = "../" * app.builder.get_target_uri(docname).partition("#")[0].count("/")

        def resolve_url(path: str) -> str:
            paths.append(path)
            return f"{root_url}{directory}/{path}"

        for block in blocks:
            asset_tags = render_asset_tags(resolve_url) if block is blocks[0] else ""
            try:
                rendered = site.embedder.render_block(block["text"], resolve_url)
                html = asset_tags + rendered.html
                paths += sorted(rendered.paths)
            except InputError as error:
                _logger.warning("%s", error, location=block)
                html = asset_tags
            block.replace_self(nodes.raw("", html, format="html"))
