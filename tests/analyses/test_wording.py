import json

import pytest

from fcasite.analyses.column_labels import create_labels, split_identifier
from fcasite.analyses.draft import sentence
from fcasite.analyses.registry import load_option_models
from fcasite.analyses.wording import (
    describe_comparison,
    describe_conditions,
    format_label,
    has_named_opposite,
    join_conditions,
)
from fcasite.fca.context import Context
from fcasite.project.load import load_project
from fcasite.project.model import Dataset
from fcasite.site.i18n import Translator, load_messages
from fcasite.site.theme import THEMES

ENGLISH, GERMAN = (Translator(load_messages([THEMES / "default/text"], c)) for c in ("en", "de"))
TABLE = """\
sex,survived,ageInYears,is_member,voice_mail,port,fare,Do you fly?,deck,<i>,size
female,yes,50,1,yes,A,1,Yes,up,<u>,1
male,no,20,0,no,B,7,No,down,b,2
male,no,30,0,no,C_D,20,No,down,c,3
"""
PROJECT = """\
contexts:
  trips:
    source: trips.csv
    scales:
      sex: nominal
      survived: nominal
      ageInYears: {type: ordinal, thresholds: [40]}
      is_member: flag
      voice_mail: nominal
      port: nominal
      fare: {type: bins, edges: [5, 10], label: ticket_price}
      Do you fly?: nominal
      deck: nominal
      <i>: nominal
      size: {type: ordinal, thresholds: [2]}
    rename: {size >= 2: large}
    phrases: {"deck: up": is on the upper deck}
"""


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wording")
    (directory / "trips.csv").write_text(TABLE, encoding="utf-8")
    (directory / "fcasite.yaml").write_text(PROJECT, encoding="utf-8")
    return load_project(directory, load_option_models()).datasets["trips"]


def describe_names(dataset, *names, negated=False):
    indices = [dataset.context.attributes.index(name) for name in names]
    return json.loads(json.dumps(describe_conditions(dataset, indices, negated)))


@pytest.mark.parametrize(
    ("name", "negated", "role", "expected"),
    [
        ("sex: female", False, "group", "where sex is female"),
        ("sex: female", True, "outcome", "are male"),
        ("port: A", False, "outcome", "have “A” as their port"),
        ("survived: yes", False, "outcome", "survived"),
        ("survived: no", False, "outcome", "did not survive"),
        ("survived: no", True, "group", "that survived"),
        ("ageInYears ≥ 40", False, "outcome", "have age in years of 40 or more"),
        ("ageInYears ≥ 40", True, "group", "where age in years is under 40"),
        ("voice_mail: no", False, "outcome", "are not marked voice mail"),
        ("port: C_D", True, "group", "where port is not C D"),
        ("ticket_price: 5 to < 10", False, "group", "where ticket_price is from 5 to under 10"),
        ("Do you fly?: Yes", True, "outcome", "answered “No” to “Do you fly?”"),
        ("deck: up", False, "outcome", "are on the upper deck"),
        ("deck: down", True, "group", "that are on the upper deck"),
        ("deck: up", True, "group", "that are not on the upper deck"),
        ("large", False, "group", "marked large"),
    ],
)
def test_attribute_is_plain_english(dataset, name, negated, role, expected):
    conditions = describe_names(dataset, name, negated=negated)
    assert ENGLISH.format_conditions(conditions, role).striptags() == expected


@pytest.mark.parametrize("translator", [ENGLISH, GERMAN])
@pytest.mark.parametrize("role", ["group", "outcome", "label"])
@pytest.mark.parametrize("negated", [False, True])
def test_every_attribute_is_formatted_and_escaped(dataset, translator, role, negated):
    for name in dataset.context.attributes:
        html = translator.format_conditions(describe_names(dataset, name, negated=negated), role)
        assert html.striptags()
        assert not any(text in html for text in ("{", "<i>", "<u>"))


def test_message_selects_roles_and_default_noun(dataset):
    message = "{rate:percent} of the {n:rows} {premise:group} {conclusion:outcome}."
    translator = Translator({**ENGLISH.messages, "test.rule": message})
    premise = describe_names(dataset, "sex: female", "voice_mail: yes", "ageInYears ≥ 40")
    conclusion = describe_names(dataset, "survived: yes")
    rule = sentence("test.rule", rate=0.727, n=466, premise=premise, conclusion=conclusion)
    assert translator.format_message(rule).striptags() == (
        "73% of the 466 rows marked voice mail, where sex is female and age in years is 40 or more"
        " survived."
    )
    text = translator.bind_nouns(("guest", "guests")).format_message(rule).striptags()
    assert "466 guests whose sex is female" in text


@pytest.mark.parametrize(
    ("bound", "expected"), [("1250000.5", "1.250.000,5"), ("1990", "1990"), ("-0.5", "-0,5")]
)
def test_threshold_has_localized_separators(dataset, bound, expected):
    conditions = describe_comparison(dataset, "ageInYears", "≥", bound)
    assert GERMAN.format_conditions(conditions).striptags() == f"age in years ab {expected}"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("number_service_calls", "have 4 or more service calls"),
        ("years_in_business", "have years in business of 4 or more"),
        ("radius", "have radius of 4 or more"),
    ],
)
def test_count_precedes_its_plural_noun(dataset, column, expected):
    conditions = describe_comparison(dataset, column, "≥", "4")
    assert ENGLISH.format_conditions(conditions, "outcome").striptags() == expected


@pytest.mark.parametrize(
    ("operator", "expected"), [("≥", "45 or more"), ("<", "under 45"), ("≤", "60 or less")]
)
def test_band_is_reduced_to_its_relevant_end(dataset, operator, expected):
    conditions = describe_comparison(dataset, "age", operator, "45-60")
    assert ENGLISH.format_conditions(conditions).striptags() == f"age {expected}"


def test_survey_has_respondents_and_quotes_a_question_once(tmp_path):
    file = tmp_path / "survey.csv"
    file.write_text(
        "Which pie? - Apple,Which pie? - Pecan,Age\nApple,,a\nApple,Pecan,a\n,Pecan,b\n"
    )
    (survey,) = load_project(file, load_option_models()).datasets.values()
    translator = Translator({**ENGLISH.messages, "test.rule": "{Rows} {a:group} {b:outcome}."})
    rule = sentence(
        "test.rule",
        a=describe_names(survey, "Which pie?: Apple"),
        b=describe_names(survey, "Which pie?: Pecan"),
    )
    expected = "Respondents who chose “Apple” for “Which pie?” chose “Pecan”."
    assert translator.format_message(rule).striptags() == expected


@pytest.mark.parametrize(
    ("name", "expected", "expected_negation"),
    [
        ("churn", "churned", "did not churn"),
        ("data_plan", "have data plan", "do not have data plan"),
        ("isActive", "are active", "are not active"),
    ],
)
def test_flag_is_inflected_by_its_words(name, expected, expected_negation):
    flags = Dataset("flags", "Flags", Context([[True]], ["row"], [name]), "cross")
    texts = [
        ENGLISH.format_conditions(describe_conditions(flags, [0], negated), "outcome").striptags()
        for negated in (False, True)
    ]
    assert texts == [expected, expected_negation]


def test_value_with_a_function_word_is_quoted(dataset):
    conditions = describe_comparison(dataset, "port", "=", "A or B")
    assert ENGLISH.format_conditions(conditions, "group").striptags() == "where port is “A or B”"


def test_two_bounds_become_an_interval(dataset):
    bounds = [describe_comparison(dataset, "ageInYears", *b) for b in [("<", "60"), ("≥", "18")]]
    interval = join_conditions(*bounds)
    assert format_label(interval) == "18 ≤ age in years < 60"
    text = GERMAN.format_conditions(interval, "group").striptags()
    assert text == "mit age in years von 18 bis unter 60"


@pytest.mark.parametrize(("name", "expected"), [("sex: male", True), ("port: A", False)])
def test_only_two_valued_column_has_named_opposite(dataset, name, expected):
    assert has_named_opposite(dataset, [dataset.context.attributes.index(name)]) is expected


@pytest.mark.parametrize(
    ("fraction", "expected"), [(0.727, "73%"), (0.004, "0.4%"), (0.9999, "99.9%"), (1, "100%")]
)
def test_rate_is_never_rounded_to_an_extreme(fraction, expected):
    assert ENGLISH.format_rate(fraction) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Sepal.Length", "sepal length"), ("pH", "pH"), ("GDPGrowth", "GDP growth"), ("_", "_")],
)
def test_identifier_is_split_into_words(name, expected):
    assert split_identifier(name) == expected


def test_labels_are_short_and_distinct():
    question = "Is it rude to ask someone on a long flight to switch seats with you to be near {}?"
    headers = (question.format("friends"), question.format("family"), "a_b", "a.b")
    labels = list(create_labels(headers).values())
    assert labels[0].endswith("near friends?")
    assert labels[1].endswith("near family?")
    assert labels[2:] == ["a_b", "a.b"]
    long_question = "Think of your last ten flights, whether for work or not. Did you ever recline?"
    assert create_labels((long_question,))[long_question] == "Did you ever recline?"
