"""Detection of columns that identify people, and so must not be published by default."""

import re
from collections.abc import Sequence

from fcasite.fca.tables.column import Column
from fcasite.parsing.markers import BOOLEAN_WORDS

_SAMPLE_SIZE = 200
_MAX_CELL_LENGTH = 300
_MAX_CATEGORY_COUNT = 4

_EMAIL = re.compile(r"[\w.+-]@[\w-]+(\.[\w-]+)*\.[^\W\d_]{2,}")
_PHONE = re.compile(
    r"(\+|00)[1-9]([ ()./-]{0,3}\d){7,14}"  # international
    r"|(1[ .-])?(\(\d{3}\) ?|\d{3}[.-])\d{3}[ .-]\d{4}"  # North American
    r"|\(?0[1-9]\d{1,4}\)?( ?[/-] ?| )\d{3}([ -]?\d){2,6}"  # national, with a trunk prefix
)
_COUNT = re.compile(r"([<>≤≥] ?)?[1-9]\d*( ?[-–+] ?\d*)?")
_WORD = re.compile(r"[A-ZÄÖÜ]?[a-zäöüß]+|[A-ZÄÖÜ]+(?![a-zäöüß])")

_ENGLISH_PERSON = (
    "person|patient|employee|respondent|participant|student|pupil|customer|client|user|member"
    "|applicant|attendee|interviewee|interviewer|donor|tenant|resident|guest|volunteer|worker"
    "|colleague|subscriber|recipient|passenger|doctor|physician|nurse|teacher|manager|salesperson"
)
_PERSON = re.compile(
    f"({_ENGLISH_PERSON})s?"
    "|(patient|mitarbeiter|teilnehmer|proband|schüler|schueler|student|klient|mandant|nutzer"
    "|benutzer|bewerber|mieter|bewohner|spender|lehrer|kund|kolleg|befragt|angestellt|mitglied"
    "|person|arzt|ärzt|gast)(e|er|en|in|s)?"
)
_IDENTIFIER_WORDS = "name|id|identifier|no|nr|num|number|nummer|code|key|kennung|initials"
_IDENTIFIER_SUFFIX = re.compile(f"({_IDENTIFIER_WORDS})$")
_PERSONAL_FIELD = re.compile(
    "(first|last|full|given|family|middle|maiden|nick|sur|fore|vor|nach|familien|geburts)name"
    "|e?mail(address|adresse)?|(tele|cell|mobile)?phone(number|no)?|mobile(number|no)"
    "|(telefon|handy)(nummer|nr)?|tel|ssn|iban|socialsecurity(number|no)"
    "|(personal|matrikel|versicherten)(nummer|nr)|ipaddress|ipadresse"
)
_FILLER_WORDS = frozenset(
    {"the", "s", "your", "what", "is", "des", "der", "in", "ihr", "ihre", "dein", "deine"}
)
_ROLES = frozenset(
    {"bride", "groom", "mother", "father", "parent", "child", "adult", "husband", "wife", "self"}
    | {"male", "female", "man", "woman", "new", "returning", "existing", "former", "casual"}
    | {"registered", "member", "guest", "private", "business", "inpatient", "outpatient", "other"}
    | {"mutter", "vater", "kind", "mann", "frau", "neu", "privat", "stammkunde", "neukunde"}
)
_NAME_OF = re.compile(r"^(name|id) of ")
_FLAGS = BOOLEAN_WORDS | {"y", "n", "t", "f", "ja", "nein", "0", "1"}


def is_personal_column(column: Column) -> bool:
    """Whether the cells of `column` identify people, judged by its values and its header.

    E-mail addresses and phone numbers do. So do the cells under a header such as `Patient`,
    `employee_id` or `Nachname`, unless they are flags or categories, as in `Student: yes`.
    A header that only mentions people, such as `patient age`, does not.
    """
    sample = [text[:_MAX_CELL_LENGTH] for text in column.values[:_SAMPLE_SIZE] if text]
    if any("@" in text and _EMAIL.search(text) for text in sample):
        return True
    if 2 * sum(bool(_PHONE.fullmatch(text)) for text in sample) > len(sample):
        return True
    if sum(text.casefold() not in _FLAGS for text in sample) <= (len(sample) > 2):
        return False
    words = " ".join(_WORD.findall(column.name)).lower()
    header = "".join(w for w in _NAME_OF.sub("", words).split() if w not in _FILLER_WORDS)
    if header == "name" and words.split()[0] != "name":
        return True
    stem = _IDENTIFIER_SUFFIX.sub("", header)
    # A `Subject` in words is a topic, and a numbered one takes part in an experiment.
    if stem == "subject" and all(re.fullmatch(r"[A-Za-z]{0,4}[ _-]?\d+", text) for text in sample):
        return True
    if stem != header and _PERSON.fullmatch(stem):
        return True
    # Under a plural such as `Employees`, digits mean a count.
    is_plural = header.endswith(("s", "en", "er")) and not re.fullmatch(_ENGLISH_PERSON, header)
    if is_plural and _PERSON.fullmatch(header) and any(map(_COUNT.fullmatch, sample)):
        return False
    return _is_person_header(header) and not _contains_categories_or_amounts(sample)


def _is_person_header(header: str) -> bool:
    """Whether `header` is a person, a personal field, or both, as in `customeremail`."""
    if _PERSON.fullmatch(header) or _PERSONAL_FIELD.fullmatch(header):
        return True
    return any(
        _PERSON.fullmatch(header[:index]) and _PERSONAL_FIELD.fullmatch(header[index:])
        for index in range(4, min(len(header), 16))
    )


def _contains_categories_or_amounts(sample: Sequence[str]) -> bool:
    """Whether the values are roles, a few lower-case words, or amounts."""
    if any(re.fullmatch(r"0|-?\d*\.\d+|-\d+", text) for text in sample):
        return True
    if _ROLES.issuperset(map(str.casefold, sample)):
        return True
    words = (re.fullmatch(r"[^\W\d_]+([ -][^\W\d_]+)*", text) and text.islower() for text in sample)
    return len(sample) <= _MAX_CATEGORY_COUNT and all(words)
