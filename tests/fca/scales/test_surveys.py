"""Survey exports and personal data, under proposed and declared scales."""

import pytest
from projects import ANALYSIS_TYPES, load_problems, load_test_project
from sites import read_all_text

from fcasite.errors import InputError
from fcasite.project.load import load_project


def format_csv(header, rows):
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in [header, *rows])


def format_column(header, cells):
    """A table of `cells` and a column `Site`, which keeps rows with a blank cell."""
    return format_csv(["Site", header], [("NS"[n % 2], cell) for n, cell in enumerate(cells)])


def load_bare(directory, table):
    (directory / "t.csv").write_text(table, encoding="utf-8")
    return load_project(directory / "t.csv", ANALYSIS_TYPES).datasets["t"]


def load_declared(directory, table, options):
    return load_test_project(
        directory, f"contexts:\n  t: {{source: t.csv, {options}}}", t=table
    ).datasets["t"]


def count_cells(dataset):
    """For each attribute outside `Site`, the numbers of true cells and of unknown cells."""
    context = dataset.context
    counts = zip(
        context.matrix.sum(0).tolist(), context.unknown_matrix.sum(0).tolist(), strict=True
    )
    pairs = zip(context.attributes, counts, strict=True)
    return {name: count for name, count in pairs if not name.startswith("Site")}


PIE_ROWS = [
    (
        "Apple" * (n % 2),
        "Pumpkin" * (n % 4 != 3),
        "Buttermilk" * (n % 20 == 1),
        "NS"[n % 3 == 0],
    )
    for n in range(40)
]
PIE_HEADER = ["Pie - Apple", "Pie - Pumpkin", "Pie - Buttermilk", "Site"]
PIES = format_csv(PIE_HEADER, PIE_ROWS)
PIES_WITH_NON_RESPONSE = format_csv(PIE_HEADER, [*PIE_ROWS, *[("", "", "", "N")] * 3])
PATIENTS = format_csv(
    ["Patient", "Contact", "Alias", "Badge", "Diagnosis", "patient age"],
    [
        (
            f"SECRET{'ABCDEFGH'[n % 8]}, Given",
            f"SECRET{n % 8}@example.org",
            f"SECRET alias {n % 8}",
            987650 + n % 8,
            ("asthma", "flu", "gout")[n % 8 % 3],
            20 + n % 13,
        )
        for n in range(40)
    ],
)
TRAVEL = ["Bus, Bike, Car", "Bus", "Car", "Bus, Train", "Bike, Train, Car", "Bike"] * 5
FORM = format_csv(
    ["Timestamp", "Travel"], [(f"3/4/2025 10:{10 + n}:00", cell) for n, cell in enumerate(TRAVEL)]
)
CODES = format_column("Modes", ["1,2", "1", "4", "1,3", "2,3", "3,4", "2,4"] * 4)
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
ANIMALS = "animal,furry,swims,legs\notter,1,1,4\nheron,0,1,2\nvole,1,0,4\nswan,0,1,2\n"


def test_check_on_checkboxes_counts_blanks_as_counterexamples(cli, tmp_path):
    project = "contexts:\n  t: {source: t.csv, scales: nominal}\nchecks: [Pumpkin -> Buttermilk]"
    load_test_project(tmp_path, project, t=PIES)
    assert cli("check").exit_code == 1
    assert cli("build", "-o", "out").exit_code == 1
    assert "2 of 30" in read_all_text(tmp_path / "out")


def test_proposed_checkbox_names_contain_value_once(tmp_path):
    assert count_cells(load_bare(tmp_path, PIES)) == {
        "Pie: Apple": (20, 0),
        "Pie: Pumpkin": (30, 0),
        "Pie: Buttermilk": (2, 0),
    }


@pytest.mark.parametrize(
    "options",
    [
        "scales: auto",
        "scales: nominal",
        "scales: {Pie - Buttermilk: nominal}",
        "scales: {Pie - Buttermilk: flag}",
        "without_columns: [Pie - Apple, Pie - Pumpkin]",
        "without_rows: 1",
    ],
)
def test_row_without_checked_box_is_unknown(tmp_path, options):
    counts = count_cells(load_declared(tmp_path, PIES_WITH_NON_RESPONSE, options))
    assert list(counts.values())[-1] == (2, 3)


@pytest.mark.parametrize(
    ("header", "unknown_count"),
    [
        (["Pie [Apple]", "Pie [Pecan]"], 1),
        (["pie_apple", "pie_pecan"], 1),
        (["Q4_1", "Q4_2"], 1),
        (["Pie? - Selected Choice - Apple", "Pie? - Selected Choice - Pecan"], 1),
        (["Apple", "Pecan"], 0),
        (["Fruit - Apple", "Nut - Pecan"], 0),
    ],
)
def test_checkboxes_with_common_header_prefix_form_one_question(tmp_path, header, unknown_count):
    rows = [("N", "Apple", ""), ("S", "", "Pecan"), ("N", "Apple", "Pecan"), ("S", "", "")]
    counts = count_cells(load_bare(tmp_path, format_csv(["Site", *header], rows)))
    assert list(counts.values()) == [(2, unknown_count)] * 2


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["no", "", "no", ""], "scales: {c: nominal}"),
        (["Aa", "", "Aa", "", "aa"], "scales: {c: nominal}"),
        (["33", "", "33", ""], "scales: {c: nominal}"),
        (["a", "", "a", ""], 'scales: {c: {type: nominal, missing: [""]}}'),
        (["a", "", "a", ""], "scales: {c: {type: nominal, values: [a, b]}}"),
        (["a", "N/A", "a", "N/A", ""], "scales: auto"),
        (["a", "", "a", "", "b"], "scales: {c: nominal}, without_rows: 5"),
    ],
)
def test_blank_cells_outside_checkboxes_are_unknown(tmp_path, cells, options):
    counts = count_cells(load_declared(tmp_path, format_column("c", cells), options))
    assert next(iter(counts.values())) == (2, 2)


def test_checkbox_and_answer_values_ignore_case(tmp_path):
    rows = [("x", "Agree"), ("X", "AGREE"), ("", "Neutral"), ("", "Disagree")]
    counts = count_cells(load_bare(tmp_path, format_csv(["Garden", "q"], rows)))
    assert counts == {"Garden": (2, 0), "q ≥ Neutral": (3, 0), "q ≥ Agree": (2, 0)}


def test_flag_with_non_boolean_cell_requires_values(tmp_path):
    table = format_column("c", ["yes", "no", "maybe"])
    (problem,) = load_problems(
        tmp_path, "contexts:\n  t: {source: t.csv, scales: {c: flag}}", t=table
    )
    assert (problem.line, "values:" in problem.fix) == (4, True)
    dataset = load_declared(tmp_path, table, "scales: {c: {type: flag, values: [yes, maybe]}}")
    assert count_cells(dataset) == {"c": (2, 0)}


def test_personal_columns_get_no_scale(tmp_path):
    dataset = load_bare(tmp_path, PATIENTS)
    assert [scale.column for scale in dataset.scales] == ["Diagnosis", "patient age"]


@pytest.mark.parametrize("analyses", ["", "analyses: {d: {type: dependencies, max_error: 20%}}"])
def test_personal_values_are_in_no_output_file(cli, tmp_path, analyses):
    (tmp_path / "t.csv").write_text(PATIENTS)
    (tmp_path / "fcasite.yaml").write_text(f"contexts: {{t: t.csv}}\n{analyses}")
    assert cli("build", "-o", "out").exit_code == 0
    text = read_all_text(tmp_path / "out")
    assert "Diagnosis" in text
    assert "SECRET" not in text
    assert "98765" not in text


def test_proposed_labels_omit_markup_and_instructions(tmp_path):
    header = ["Pick one: <br>A or B?", "Pie? Check all that apply. - Other (1)"]
    dataset = load_bare(tmp_path, format_csv(header, [("A", "Other"), ("B", "")] * 2))
    assert dataset.context.attributes == (
        "Pick one: A or B?: A",
        "Pick one: A or B?: B",
        "Pie?: Other",
    )


def test_missing_markers_under_proposed_scales_are_unknown(tmp_path):
    cells = ["N/A", "NULL", "#N/A", "n/a"] * 3 + ["yes", "no"] * 10
    counts = count_cells(load_bare(tmp_path, format_column("Smoker", cells)))
    assert counts == {"Smoker: no": (10, 12), "Smoker: yes": (10, 12)}


def test_form_has_one_attribute_for_each_answer_and_none_for_its_timestamp(tmp_path):
    assert count_cells(load_bare(tmp_path, FORM)) == {
        "Travel: Bike": (15, 0),
        "Travel: Bus": (15, 0),
        "Travel: Car": (15, 0),
        "Travel: Train": (10, 0),
    }


def test_survey_metadata_gets_no_scale(tmp_path):
    header = ["Response ID", "Start Date", "Location Latitude", "Site"]
    rows = [(f"R_{n}", f"1/{n + 1}/2025", 50 + n / 7, "NS"[n % 2]) for n in range(10)]
    assert load_bare(tmp_path, format_csv(header, rows)).context.shape == (10, 2)


@pytest.mark.parametrize("separator", [",", ";", "; ", " | "])
def test_unique_lists_give_one_attribute_per_item(tmp_path, separator):
    items = ["glue", "tape", "nails", "paint", "saw", "brush"]
    cells = [
        separator.join(x for bit, x in enumerate(items) if n >> bit & 1) for n in range(21, 41)
    ]
    counts = count_cells(load_bare(tmp_path, format_column("items", cells)))
    assert counts == {f"items: {x}": (sum(x in cell for cell in cells), 0) for x in items}


@pytest.mark.parametrize(
    "cells",
    [
        ["Yes, often", "Yes, rarely", "No", "No, never"],
        ["Austin, Texas", "Dallas, Texas", "Texas", "Reno, Nevada"],
        ["1,3", "1,7", "2", "2,3", "2,7", "3,3", "3"],
        ["1,5", "2", "2,5", "3", "3,5", "1"],
    ],
)
def test_phrases_and_decimals_with_commas_are_not_split(tmp_path, cells):
    scale = load_bare(tmp_path, format_column("c", cells * 4)).scales[-1]
    assert (scale.column, scale.is_multivalued) == ("c", False)


def test_lists_of_measurements_get_no_scale(tmp_path):
    cells = [";".join(str(n + step) for step in range(n % 3 + 1)) for n in range(30)]
    dataset = load_bare(tmp_path, format_column("radii", cells))
    assert dataset.left_out == (("radii", "too many values"),)


def test_ambiguous_code_pairs_require_decimal_or_separator(tmp_path):
    with pytest.raises(InputError, match=r"t.csv:2: .*decimal:.*separator:"):
        load_bare(tmp_path, CODES)
    expected = {f"Modes: {code}": (12, 0) for code in "1234"}
    for options in ('decimal: "."', 'scales: {Modes: {type: nominal, separator: ","}}'):
        assert count_cells(load_declared(tmp_path, CODES, options)) == expected
    assert load_declared(tmp_path, CODES, 'decimal: ","').scales[-1].type == "ordinal"


@pytest.mark.parametrize(
    "answers",
    [
        AGREEMENT,
        ["1 - Strongly Disagree", "3 - Neither agree nor disagree", "4 - Somewhat agree"],
        ["Very dissatisfied", "Dissatisfied", "Satisfied", "Very satisfied"],
        ["Not at all important", "Slightly important", "Very important", "Extremely important"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["Never", "Once a month", "A few times a week", "Daily"],
        ["Stimme überhaupt nicht zu", "Stimme eher nicht zu", "teils/teils", "Stimme voll zu"],
        ["trifft nicht zu", "trifft eher nicht zu", "trifft eher zu", "trifft zu"],
        ["sehr unzufrieden", "unzufrieden", "zufrieden", "sehr zufrieden"],
        ["nie", "selten", "manchmal", "oft", "immer"],
        ["Under 5 ft.", '5\'0""', '5\'9""', '5\'10""'],
    ],
)
def test_answer_scales_are_ordered(tmp_path, answers):
    cells = [*sorted(answers), "Don't know"] * 2
    counts = count_cells(load_bare(tmp_path, format_column("q", cells)))
    names = [f"q ≥ {answer}".replace('""', '"') for answer in answers[1:]]
    assert list(counts.items()) == [(x, (2 * (len(names) - n), 2)) for n, x in enumerate(names)]


def test_declared_scales_use_detected_answer_order(tmp_path):
    table = format_column("q", sorted(AGREEMENT))
    for scale, sign in (("nominal", ":"), ("ordinal", " ≥")):
        attributes = load_declared(tmp_path, table, f"scales: {{q: {scale}}}").context.attributes
        assert attributes == tuple(f"q{sign} {answer}" for answer in AGREEMENT)


def test_rare_low_answers_keep_their_attributes(tmp_path):
    cells = AGREEMENT * 3 + ["Agree", "Strongly agree"] * 50
    assert count_cells(load_bare(tmp_path, format_column("q", cells)))["q ≤ Disagree"] == (6, 0)


def test_three_skewed_answers_keep_both_poles(tmp_path):
    cells = ["poor"] * 12 + ["average"] * 78 + ["excellent"] * 10
    counts = count_cells(load_bare(tmp_path, format_column("q", cells)))
    assert list(counts) == ["q: poor", "q: average", "q: excellent"]


def test_binary_column_has_one_attribute(tmp_path):
    counts = count_cells(load_bare(tmp_path, ANIMALS))
    assert counts == {"furry": (2, 0), "swims": (3, 0), "legs: 2": (2, 0), "legs: 4": (2, 0)}


@pytest.mark.parametrize("table", ["name,code\nAnn,a1\nBob,b2\nCy,c3\n", "name\nAnn\nBob\nCy\n"])
def test_table_without_attributes_is_an_error(tmp_path, table):
    with pytest.raises(InputError, match="gives no attribute"):
        load_bare(tmp_path, table)


def test_dependencies_and_context_files_need_no_attribute(tmp_path):
    project = "contexts: {t: t.csv}\nanalyses: {d: {type: dependencies}}"
    table = "name,code\nAnn,a1\nBob,b2\nCy,c3\n"
    assert load_test_project(tmp_path, project, t=table).datasets["t"].context.shape == (3, 0)
    (tmp_path / "e.cxt").write_text("B\n\n0\n0\n\n")
    assert load_project(tmp_path / "e.cxt", ANALYSIS_TYPES).datasets["e"].context.shape == (0, 0)


@pytest.mark.parametrize(
    "table",
    [
        PIES_WITH_NON_RESPONSE,
        PATIENTS,
        FORM,
        ANIMALS,
        format_column("q", [*AGREEMENT, "Don't know", "NULL", "#DIV/0!"] * 2),
        format_column("Consent " * 200, ["yes", "no", "yes"] * 2),
    ],
    ids=["checkboxes", "people", "lists", "flags", "answers", "long header"],
)
def test_new_project_rebuilds_the_bare_context(cli, tmp_path, table):
    expected = load_bare(tmp_path, table)
    assert cli("new", "t.csv").exit_code == 0
    actual = load_project(tmp_path, ANALYSIS_TYPES).datasets["t"]
    assert not actual.proposed
    assert actual.context == expected.context
    assert count_cells(actual) == count_cells(expected)


def test_new_project_of_an_ambiguous_table_needs_the_option(cli, tmp_path):
    (tmp_path / "t.csv").write_text(CODES)
    assert cli("new", "t.csv").exit_code == 0
    with pytest.raises(InputError, match="decimal:"):
        load_project(tmp_path, ANALYSIS_TYPES)
    file = tmp_path / "fcasite.yaml"
    file.write_text(file.read_text().replace("t.csv\n", 't.csv\n    decimal: "."\n'))
    assert load_project(tmp_path, ANALYSIS_TYPES).datasets["t"].context.shape == (28, 6)
