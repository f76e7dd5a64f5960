"""Columns that get no proposed scale because of their role in the table."""

import re

import numpy as np

from fcasite._core.packed_texts import mask_texts
from fcasite.fca.tables.column import Column
from fcasite.fca.tables.personal_data import is_personal_column
from fcasite.fca.tables.table import Table
from fcasite.parsing.patterns import FRACTIONAL_NUMBER

_SAMPLE_SIZE = 200
_FORM_TIMESTAMPS = frozenset({"Timestamp", "Zeitstempel"})
_SURVEY_MARKERS = frozenset({"respondentid", "responseid", "completiontime", "fertigstellungszeit"})
_SURVEY_METADATA = _SURVEY_MARKERS | {
    *("collectorid", "startdate", "enddate", "recordeddate", "starttime", "startzeit"),
    *("lastmodifiedtime", "responsetype", "progress", "durationinseconds", "finished"),
    *("locationlatitude", "locationlongitude", "distributionchannel", "userlanguage"),
    *("externalreference", "externaldatareference"),
}


def find_form_metadata(table: Table) -> set[str]:
    """The columns that a survey tool adds to the answers, such as the time of submission."""
    keys = {name: re.sub(r"[\W_]", "", name).lower() for name in table.columns}
    metadata = {name for name, key in keys.items() if key in _SURVEY_METADATA}
    is_survey = len(metadata) > 1 and not _SURVEY_MARKERS.isdisjoint(keys.values())
    timestamps = {
        name
        for name in _FORM_TIMESTAMPS.intersection(table.columns[:1])
        if any(re.search(r"\d[ T]\d\d?:\d\d", text) for text in table[name].values[:2])
    }
    return timestamps | metadata if is_survey else timestamps


def find_personal_columns(table: Table) -> set[str]:
    """The columns that identify people, and those that match one of them one to one."""
    columns = [table[name] for name in table.columns]
    personal_columns = [column for column in columns if is_personal_column(column)]
    # If each person has one row, every column of unique values would match one to one.
    repeating_columns = [
        column for column in personal_columns if 2 * len(column.values) <= len(table) + 2
    ]
    return {column.name for column in personal_columns} | {
        column.name
        for column in columns
        if any(
            _is_one_to_one(column, person) for person in repeating_columns if person is not column
        )
        and not _has_fractions(column)
    }


def _is_one_to_one(column: Column, person: Column) -> bool:
    """Whether most values of `column` each belong to one `person`, and the reverse."""
    value_count, person_count = len(column.values), len(person.values)
    if not person_count / 2 <= value_count <= 2 * person_count:
        return False
    is_filled, is_person_filled = (
        ~mask_texts(side.values, [""])[side.codes] for side in (column, person)
    )
    are_both_filled = is_filled & is_person_filled
    codes, person_codes = column.codes[are_both_filled], person.codes[are_both_filled]
    person_by_value = np.full(value_count, -1, np.int32)
    person_by_value[codes] = person_codes
    matched_people = person_by_value[person_by_value >= 0]
    return bool(
        len(matched_people) > max(1, value_count / 2)
        and 2 * len(codes) > np.count_nonzero(is_filled)
        and len(np.unique(matched_people)) == len(matched_people)
        and np.array_equal(person_by_value[codes], person_codes)
    )


def _has_fractions(column: Column) -> bool:
    """Whether `column` holds measurements, which vary between people but identify no one."""
    return any(map(FRACTIONAL_NUMBER.fullmatch, column.values[:_SAMPLE_SIZE]))
