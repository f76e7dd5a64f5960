import re

import pytest
import yaml
from sites import PLANETS_PROJECT, build_site, read_tree

from fcasite.errors import InputError
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.theme import TEMPLATES, THEMES

TEXT = THEMES / "default" / "text"
ENGLISH = Translator(load_messages([TEXT], "en"))
GERMAN = Translator(load_messages([TEXT], "de"))


def build_with_theme(directory, files, settings="theme: mine"):
    build_site(directory, PLANETS_PROJECT + settings, files)
    return read_tree(directory / "site")


def test_theme_overrides_single_files_and_adds_logo(tmp_path):
    files = {
        "mine/variables.css": b"\xef\xbb\xbf:root { --color-accent: teal; }",
        "mine/templates/partials/footer.html": "<footer>Ours</footer>",
        "mine/templates/base.html": """
            {% extends "default/base.html" %}
            {% block head %}<meta name="robots" content="none">{% endblock %}
        """,
        "mine/text/en/lattice.yaml": "title: Concepts",
        "mine/logo.svg": "<svg/>",
    }
    site = build_with_theme(tmp_path, files)
    assert site["assets/fcasite.css"].endswith(b"\n:root { --color-accent: teal; }")
    (logo,) = (path for path, content in site.items() if content == b"<svg/>")
    for part in (
        "<footer>Ours",
        'name="robots"',
        "<h1>Concepts",
        f'<img src="../../{logo}"',
        "<table",
    ):
        assert part.encode() in site["analyses/groups/index.html"]


def test_theme_replacing_base_template_needs_only_the_component_imports(tmp_path):
    base = """
    {% from "components/icon.html" import icon %}
    {% from "components/table.html" import table with context %}
    {% from "components/diagram.html" import diagram with context %}
    <main class="custom">{% block content %}{% endblock %}</main>
    """
    build_with_theme(tmp_path, {"mine/templates/base.html": base})
    page = (tmp_path / "site/contexts/planets/ask.html").read_text("utf-8")
    assert '<main class="custom">' in page


def test_theme_extending_paper_has_its_fonts(tmp_path):
    assert "assets/fonts/serif.woff2" in build_with_theme(
        tmp_path, {"mine/theme.yaml": "extends: paper"}
    )


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        ("theme: papr", {}, r'yaml:7: There is no theme "papr". Did you mean "paper"'),
        ("language: xx", {}, r"yaml:7: .* de, en"),
        ("logo: gone.png", {}, r'yaml:7: There is no file "gone.png"'),
        ("theme: mine", {"mine/theme.yaml": "extends: x"}, r"theme.yaml:1: There is no theme"),
        ("theme: mine", {"mine/templates/glossary.html": "a\n{% if %}"}, r"glossary.html:2: "),
        (
            "theme: mine",
            {"mine/templates/glossary.html": "a\n{{ nope }}"},
            r"glossary.html:2: .*nope",
        ),
        ("theme: mine", {"mine/base.html": ""}, r"Move it into"),
        ("theme: mine", {"mine/assets/a b.png": ""}, r"a b.png: .*Rename"),
        ("theme: mine", {"mine/text/en/site.yaml": "a: {b"}, r"site.yaml.* YAML"),
        ("theme: mine", {"mine/text/en/site.yaml": "menu: {n}"}, r"site.yaml.*menu"),
    ],
)
def test_invalid_theme_raises_with_location(tmp_path, settings, files, message):
    with pytest.raises(InputError, match=message):
        build_with_theme(tmp_path, files, settings)


def test_site_in_german_has_german_text(tmp_path):
    page = build_with_theme(tmp_path, {}, "language: de")["index.html"].decode()
    assert '<html lang="de"' in page
    assert "Was die Daten zeigen" in page


def find_placeholders(message):
    names = set(
        re.findall(r"\{(\w+)", " ".join(message.values()) if isinstance(message, dict) else message)
    )
    return names - {"object", "objects", "Objects", "row", "rows", "Rows"}


@pytest.mark.parametrize("file", sorted(TEXT.glob("en/*.yaml")), ids=lambda file: file.stem)
def test_german_catalogue_has_same_keys_and_placeholders(file):
    english, german = (
        yaml.load((TEXT / language / file.name).read_bytes(), yaml.BaseLoader)
        for language in ("en", "de")
    )
    assert {key: find_placeholders(message) for key, message in german.items()} == {
        key: find_placeholders(message) for key, message in english.items()
    }


def test_messages_used_by_templates_and_scripts_exist():
    sources = [*TEMPLATES.rglob("*.html"), *THEMES.glob("*/scripts/**/*.js")]
    call = re.compile(r"""\bt(?:\.format_plain)?\(["'](\w+\.\w+)["'][,)]""")
    names = {key for file in sources for key in call.findall(file.read_text(encoding="utf-8"))}
    assert len(names) > 100
    assert names <= ENGLISH.messages.keys()


def test_translator_formats_numbers_plurals_and_names():
    planets = ENGLISH.bind_nouns(("planet", "planets"))
    assert planets("common.counted", n=1) == "1 planet"
    assert planets("common.counted", n=1234) == "1,234 planets"
    assert GERMAN.format_number(1234.5) == "1.234,5"
    assert ENGLISH.format_names(["<a>", "b", "c"]).striptags() == "<a>, b and c"
    assert "<a>" not in ENGLISH.format_names(["<a>"])


def test_percentage_is_never_rounded_to_0_or_100():
    texts = [ENGLISH.format_percent(fraction) for fraction in (0, 0.00001, 0.5, 0.99999, 1)]
    assert texts == ["0%", "0.1%", "50%", "99.9%", "100%"]
