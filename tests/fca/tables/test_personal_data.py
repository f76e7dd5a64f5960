"""Columns that identify people."""

import pytest

from fcasite.fca.tables.column import Column
from fcasite.fca.tables.personal_data import is_personal_column

NAMES = ["Ann Lee", "Bo Chan", "Cy Diaz"]


@pytest.mark.parametrize(
    "header",
    [
        *("Patient", "employee_id", "RespondentID", "Respondent No.", "Name of the patient"),
        *("Patient's name", "First name", "SURNAME", "customer e-mail", "What is your name?"),
        *("Mitarbeiterin", "Mitarbeiter:in", "Kundennummer", "Nachname", "Teilnehmer-Nr."),
        *("Attendees", "Kunden"),
    ],
)
def test_column_with_person_header_is_personal(header):
    assert is_personal_column(Column.from_cells(header, NAMES))


@pytest.mark.parametrize(
    "header",
    [
        *("patient age", "employee count", "Number of patients", "Age of respondent", "Name"),
        *("price per person", "customer type", "Patientenalter", "Anzahl Mitarbeiter", "animal"),
    ],
)
def test_column_whose_header_only_mentions_people_is_not_personal(header):
    assert not is_personal_column(Column.from_cells(header, NAMES))


@pytest.mark.parametrize(
    "cells",
    [
        ["ann@example.org", "bo@example.org"],
        ["Ann <ann@example.org>", "none"],
        ["+49 30 1234567", "+1 (555) 010-0199"],
        ["(555) 010-0199", "555-010-0100"],
        ["030 1234567", "0171/2345678"],
    ],
)
def test_column_of_contact_details_is_personal(cells):
    assert is_personal_column(Column.from_cells("x", cells))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("x", ["01-02-2020", "03/04/2021", "2020-01-02"]),
        ("x", ["100 200 3000", "1234567890", "+1.5", "+0.12345678"]),
        ("x", ["3 @ 1.50", "2@4.25"]),
        ("student", ["Yes", "No", "NA"]),
        ("customer", ["new", "returning"]),
        ("person", ["Bride", "Groom"]),
        ("Employees", ["1-10", "11-50", "250"]),
        ("Subject", ["Maths", "History", "Art"]),
        ("email", ["0", "1", "2", "7"]),
        ("phone", ["yes", "no"]),
    ],
)
def test_column_of_dates_counts_or_categories_is_not_personal(header, cells):
    assert not is_personal_column(Column.from_cells(header, cells))
