"""Bare builds of public surveys, compared with pandas."""

import re

import pandas as pd
import pytest
from projects import ANALYSIS_TYPES

from fcasite.pipeline.build import build
from fcasite.project.load import load_project

THANKSGIVING = "thanksgiving-2015-poll-data"
INSTRUCTION = re.compile(r" Please select all that apply\.\s+- ")
FREQUENCIES = [
    *("Never", "Once a year or less", "Once a month or less", "A few times per month"),
    *("A few times per week", "Every day"),
    *("Once in a while", "About half the time", "Usually", "Always"),
]


def read_survey(corpus, name):
    frame = pd.read_csv(
        corpus / "reports" / f"{name}.csv",
        dtype=str,
        keep_default_na=False,
        na_values=["", "Prefer not to answer"],
    )
    return frame[frame["RespondentID"].notna()]


def get_rank(answer):
    """The index of a frequency, the inches of a height, or the lower edge of a band."""
    if answer in FREQUENCIES:
        return FREQUENCIES.index(answer)
    numbers = [int(digits) for digits in re.findall(r"\d+", answer.replace(",", ""))]
    if "'" in answer:
        return 12 * numbers[0] + numbers[1]
    return numbers[0] + answer.startswith(">")


def select_attribute(frame, attribute):
    """For each row, whether it has the attribute: a boolean series with NA for no answer."""
    for header, cells in frame.items():
        if INSTRUCTION.sub(": ", header) == attribute:
            question = frame.filter(like=INSTRUCTION.split(header)[0])
            is_answered = question.notna().any(axis=1) | (question.shape[1] == 1)
            return cells.notna().astype("boolean").where(is_answered)
        label = re.sub(r"(\s*<br>)+", " ", header)
        if parts := re.fullmatch(rf"{re.escape(label)}(: | ≥ | (?=> ))(.+)", attribute):
            if parts[1] == " ≥ ":
                return cells.map(get_rank, na_action="ignore").astype("Int64") >= get_rank(parts[2])
            return cells.astype("string") == parts[2]
    pytest.fail(f"No column gives the attribute {attribute!r}.")


@pytest.mark.parametrize(
    ("name", "row_count"),
    [("steak-risk-survey", 550), ("flying-etiquette", 1040), (THANKSGIVING, 1058)],
)
def test_survey_builds_bare_and_agrees_with_pandas(corpus, tmp_path, name, row_count):
    file, frame = corpus / "reports" / f"{name}.csv", read_survey(corpus, name)
    context = load_project(file, ANALYSIS_TYPES).datasets[name].context
    assert len(frame) == context.shape[0] == row_count
    assert len(context.attributes) >= 10
    for index, attribute in enumerate(context.attributes):
        expected = select_attribute(frame, attribute)
        assert context.matrix[:, index].tolist() == expected.fillna(False).tolist(), attribute
        assert context.unknown_matrix[:, index].tolist() == expected.isna().tolist(), attribute

    (summary,) = build(file, tmp_path / "site").summary["contexts"].values()
    assert len(summary["findings"]) >= 3
    for finding in summary["findings"]:
        names = [*finding["premise"], *finding["conclusion"]]
        known_rows = pd.DataFrame(
            {attribute_name: select_attribute(frame, attribute_name) for attribute_name in names}
        ).dropna()
        assert finding["support"] == known_rows.all(axis=1).sum()
        assert finding["premise_support"] == known_rows[finding["premise"]].all(axis=1).sum()
        assert finding["baseline"] == pytest.approx(known_rows[names[-1]].mean())


def test_survey_rows_without_checked_side_dish_are_missing(corpus):
    project = load_project(corpus / "reports" / f"{THANKSGIVING}.csv", ANALYSIS_TYPES)
    scales = project.datasets[THANKSGIVING].scales
    assert [scale.missing_count for scale in scales if "side dishes" in scale.column] == [94] * 14


def test_candy_has_one_attribute_for_each_binary_column(corpus):
    file = corpus / "reports" / "candy-data.csv"
    context, frame = (
        load_project(file, ANALYSIS_TYPES).datasets["candy-data"].context,
        pd.read_csv(file),
    )
    binary = frame.iloc[:, 1:10]
    assert context.attributes[:9] == tuple(binary.columns)
    assert context.matrix[:, :9].tolist() == binary.astype(bool).to_numpy().tolist()
