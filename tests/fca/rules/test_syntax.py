import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcasite.errors import InputError
from fcasite.fca.rules.name_resolution import NameResolver
from fcasite.fca.rules.syntax import Rule, format_names, parse_names, parse_rule

names = st.text('ab ,"“”->=→#{\n', max_size=5)


@given(st.lists(names, max_size=3), st.lists(names, min_size=1, max_size=3))
def test_parse_rule_round_trips_formatted_rule(premise, conclusion):
    rule = Rule(tuple(premise), tuple(conclusion))
    assert parse_rule(str(rule)) == rule
    assert parse_names(format_names(premise)) == rule.premise


@pytest.mark.parametrize("text", ["a b,c->d", " a b , c → d ", '"a b", “c” => d', "a b,\tc ⇒ d\n"])
def test_parse_rule_accepts_arrow_quote_and_space_variants(text):
    assert parse_rule(text) == Rule(("a b", "c"), ("d",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a, b", "no arrow"),
        ("", "no arrow"),
        ("a -> b -> c", "more than one arrow"),
        ("a ->", "nothing after"),
        ("a,, b -> c", "comma"),
        ("a, -> c", "comma"),
        ('"a -> c', "quote"),
        ('"a" b -> c', "quote"),
    ],
)
def test_parse_rule_with_malformed_text_raises(text, message):
    with pytest.raises(InputError, match=message):
        parse_rule(text)


RESOLVER = NameResolver.from_names(
    ["Size: small", "Beak: small", "Size: large", "Rain ≥ 200", "Aa", "aa", "é"]
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("large", "Size: large"),
        ("size:SMALL", "Size: small"),
        ("Beak=small", "Beak: small"),
        ("Rain>=200", "Rain ≥ 200"),
        (">= 200", "Rain ≥ 200"),
        ("aa", "aa"),
        ("e\u0301", "é"),
    ],
)
def test_resolver_with_inexact_name_finds_attribute(text, expected):
    assert [RESOLVER.all[index] for index in RESOLVER.indices([text])] == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("small", 'Write "Size: small" or "Beak: small"'),
        ("AA", "more than one"),
        ("lrage", 'Did you mean "large"'),
        ("Rain > 200", 'Did you mean "Rain ≥ 200"'),
    ],
)
def test_resolver_with_ambiguous_or_unknown_name_raises(text, message):
    with pytest.raises(InputError, match=message):
        RESOLVER.indices([text])


def test_suggest_name_among_many_returns_nearest():
    resolver = NameResolver.from_names(
        [*(f"Colour: shade {n}" for n in range(500)), "Colour: Shadow"]
    )
    assert resolver.suggest_name("shadwo") == 'Did you mean "Shadow"?'
    assert resolver.suggest_name("colur: shade 417") == 'Did you mean "Colour: shade 417"?'
    assert resolver.suggest_name("xyz") == ""
