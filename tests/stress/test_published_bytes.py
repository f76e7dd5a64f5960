"""Scans every kind of page and download for leaked secrets and for unescaped names."""

import base64
import re
import zlib
from xml.etree import ElementTree

import pytest
from showcase import write_showcase
from sites import SPECIAL_NAMES, read_csv, read_tree

import fcasite

MARKUP = ["<i>I</i>", "<!--", "]]>", "*b* `c` [d](e)", "\\end{x} $^#~", "&amp;", "constructor"]
# The data of a script may contain a name, provided that the name cannot end the script.
UNESCAPED_MARKUP = r"<script>throw|<img src=x|<i>I|<!--"


@pytest.mark.parametrize("single_file", [False, True])
def test_site_bytes_omit_unused_columns_hidden_names_and_paths(tmp_path, single_file):
    directory = tmp_path / "UNUSED"
    write_showcase(directory, [f"UNUSED {n}" for n in range(14)], [*"abcd", "SHOWN"], hide=True)
    fcasite.build(directory, directory / "site", single_file=single_file)
    files = read_tree(directory / "site")
    for path, compressed_data in re.findall(
        rb'zlib" data-path="(.*?)">(.*?)<', files["index.html"]
    ):
        files[path.decode()] = zlib.decompress(base64.b64decode(compressed_data))
    assert b"SHOWN" in files["assets/search.js"]
    secrets = b"UNUSED", tmp_path.name.encode(), fcasite.__path__[0].encode()
    assert [(path, s) for path in files for s in secrets if s in files[path] + path.encode()] == []


@pytest.fixture(scope="module")
def special_names_site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("special_names")
    write_showcase(
        directory, [*SPECIAL_NAMES, *MARKUP], [SPECIAL_NAMES[0], *MARKUP, *SPECIAL_NAMES[1:]]
    )
    fcasite.build(directory, directory / "site")
    return directory / "site"


def find_files(directory, pattern):
    files = sorted(directory.glob(pattern))
    assert files, f"No file matches {pattern}."
    return files


@pytest.mark.parametrize(
    ("extension", "escaped_name", "unescaped_pattern"),
    [
        ("html", "&lt;img src=x", UNESCAPED_MARKUP),
        ("svg", "&lt;i&gt;I", UNESCAPED_MARKUP),
        ("tex", r"a\_b", r"a_b|50%|\\end\{x\}"),
    ],
)
def test_special_names_are_escaped_in_text_files(
    special_names_site, extension, escaped_name, unescaped_pattern
):
    files = find_files(special_names_site, f"**/*.{extension}")
    texts = {file: file.read_text("utf-8") for file in files}
    assert any(escaped_name in text for text in texts.values())
    assert [file for file, text in texts.items() if re.search(unescaped_pattern, text)] == []


def test_svg_files_with_special_names_are_well_formed(special_names_site):
    for file in find_files(special_names_site, "**/*.svg"):
        assert ElementTree.parse(file).getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_csv_cells_with_special_names_are_not_formulas(special_names_site):
    files = find_files(special_names_site, "**/*.csv")
    cells = {cell for file in files for row in read_csv(file) for cell in row}
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith("=")] == []


@pytest.mark.parametrize(
    "pattern", ["[ir]*.html", "contexts/crosses/*.html", "analyses/[gnpqt]*/index.html"]
)
def test_scripts_do_not_render_special_names_as_markup(special_names_site, page, pattern):
    page_texts = []
    for file in find_files(special_names_site, pattern):
        page.goto(file.as_uri())
        assert page.locator("img[src=x], i:text-is('I')").count() == 0, file
        page_texts.append(page.locator("main").text_content())
    assert any("<i>I</i>" in text for text in page_texts)
