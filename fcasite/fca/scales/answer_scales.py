"""Detection of common survey answer scales (Likert scales), in English and German."""

import re
from collections.abc import Sequence

_MIN_ANSWER_COUNT = 3
_MAX_ANSWER_COUNT = 40
_HEIGHT = re.compile(
    r"""(?i)(under )?(\d) ?(?:['’]|ft\.?) ?(?:(\d\d?) ?(?:["”]|''|in\.?)?)?( and above| or more)?"""
)
_NEUTRAL = "neutral|neither .+ nor .+|undecided|unentschieden|teils teils|weder .*noch.*"


def _build_bipolar_patterns(negative: str, positive: str) -> tuple[str, ...]:
    """The patterns of a bipolar English scale, ascending."""
    strong = "(strongly|very|completely|totally|extremely)"
    weak = "(somewhat|slightly|rather|fairly|tend to)"
    return (
        f"{strong} {negative}|{negative} {strong}",
        f"(mostly )?{negative}",
        f"{weak} {negative}|{negative} {weak}",
        _NEUTRAL,
        f"{weak} {positive}|{positive} {weak}",
        f"(mostly )?{positive}",
        f"{strong} {positive}|{positive} {strong}",
    )


def _build_unipolar_patterns(adjective: str) -> tuple[str, ...]:
    """The patterns of a unipolar scale, ascending."""
    modifiers = (
        "(not at all|überhaupt nicht|gar nicht) ",
        "(not|nicht) ",
        "(not (so|very|too)|eher nicht|wenig|weniger) ",
        "(slightly|a little|etwas) ",
        "(somewhat|eher) ",
        "(moderately|fairly|mäßig) ",
        "",
        "(very|sehr) ",
        "(extremely|äußerst) ",
    )
    return tuple(modifier + adjective for modifier in modifiers)


_GERMAN_VERB = "(ich )?(stimme|trifft)"
_ANSWER_SCALES: tuple[tuple[str, ...], ...] = (
    _build_bipolar_patterns("disagree", "agree"),
    _build_bipolar_patterns("(dis|un)satisfied", "satisfied"),
    *(
        _build_bipolar_patterns(f"un{word}", word)
        for word in ("likely", "important", "happy", "favou?rable")
    ),
    _build_bipolar_patterns("(difficult|hard)", "easy"),
    (
        f"{_GERMAN_VERB} (überhaupt|gar|ganz und gar) nicht zu|lehne (stark|völlig|voll) ab",
        f"{_GERMAN_VERB} nicht zu|lehne ab",
        f"{_GERMAN_VERB} (eher nicht|weniger|kaum) zu|lehne eher ab",
        f"{_NEUTRAL}|{_GERMAN_VERB} (teilweise|weder) zu.*",
        f"{_GERMAN_VERB} eher zu",
        f"{_GERMAN_VERB} (überwiegend |weitgehend )?zu",
        f"{_GERMAN_VERB} (voll|völlig|voll und ganz|vollkommen|vollständig|stark|sehr) zu",
    ),
    *(
        (
            f"(sehr|äußerst|völlig) un{word}",
            f"un{word}",
            f"eher un{word}",
            _NEUTRAL,
            f"eher {word}",
            word,
            f"(sehr|äußerst|völlig) {word}",
        )
        for word in ("zufrieden", "wichtig", "wahrscheinlich")
    ),
    *map(
        _build_unipolar_patterns,
        (
            *("satisfied", "important", "likely", "useful", "helpful", "interested", "familiar"),
            *("confident", "concerned", "zufrieden", "wichtig", "hilfreich", "nützlich"),
        ),
    ),
    (
        "never|nie|niemals",
        "(almost never|hardly ever|very rarely)|fast nie|sehr selten",
        "rarely|seldom|selten",
        "occasionally|once in a while|gelegentlich|ab und zu",
        "sometimes|manchmal",
        "about half the time",
        "often|frequently|oft|häufig",
        "very (often|frequently)|sehr (oft|häufig)",
        "usually|most of the time|meistens",
        "almost always|fast immer",
        "always|immer",
    ),
    (
        "never|nie",
        "less often|rarely|seltener",
        *(
            pattern
            for unit, adverb, german_unit, german_adverb in (
                ("year", "yearly|annually", "jahr", "jährlich"),
                ("month", "monthly", "monat", "monatlich"),
                ("week", "weekly", "woche", "wöchentlich"),
                ("day", "daily", "tag", "täglich"),
            )
            for pattern in (
                f"less than once (a|per) {unit}",
                f"once (a|per) {unit}( or less)?|every {unit}|{adverb}"
                f"|einmal (im|pro|am) {german_unit}|{german_adverb}",
                f"(a few|several) times (a|per) {unit}"
                f"|mehrmals ((im|pro|am) {german_unit}|{german_adverb})",
            )
        ),
    ),
    (
        "very (poor|bad)|sehr schlecht",
        "poor|bad|schlecht",
        "fair|average|neutral|mittel|mittelmäßig",
        "good|gut",
        "very good|sehr gut",
        "excellent|ausgezeichnet",
    ),
)
"""For each scale, one pattern per rank, ascending."""

_NON_ANSWER = (
    "(i )?(don'?t|do not) know|not sure|unsure|no opinion|no answer|not applicable|na"
    "|(does not|doesn't) apply|can'?t say|(ich )?wei(ß|ss) (es )?nicht|keine (antwort|meinung)"
    "|kann ich nicht beurteilen"
)


def find_answer_order(texts: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """The answers among `texts`, ascending, and the non-answers such as "Don't know".

    Returns None unless each text is a non-answer or has a distinct rank in one known scale.
    """
    if not _MIN_ANSWER_COUNT <= len(texts) <= _MAX_ANSWER_COUNT:
        return None
    normalized_texts = {text: _normalize_answer(text) for text in texts}
    non_answers = [text for text in texts if re.fullmatch(_NON_ANSWER, normalized_texts[text])]
    # Of spellings that differ only in case, the last in code point order has the fewest capitals.
    spellings = {text.casefold(): text for text in sorted(texts) if text not in non_answers}
    answers = list(spellings.values())
    if len(answers) < _MIN_ANSWER_COUNT:
        return None
    if heights := _sort_heights(answers):
        return heights, non_answers
    if not all(len(normalized_texts[text]) > 2 for text in answers):
        return None
    # A substring test rejects most columns before any pattern is compiled.
    endings = {normalized_texts[text].partition(" ")[0][-3:] for text in answers}
    for scale in _ANSWER_SCALES:
        if not all(map("".join(scale).__contains__, endings)):
            continue
        if _find_rank(normalized_texts[answers[0]], scale) < 0:
            continue
        ranks = {_find_rank(normalized_texts[text], scale): text for text in answers}
        if -1 not in ranks and len(ranks) == len(answers):
            return [ranks[rank] for rank in sorted(ranks)], non_answers
    return None


def _sort_heights(answers: Sequence[str]) -> list[str] | None:
    """Sort `answers` ascending if all are heights in feet and inches, else return None."""
    inches = {}
    for text in answers:
        if not (height := _HEIGHT.fullmatch(text)):
            return None
        inches[text] = 12 * int(height[2]) + int(height[3] or 0) - 0.5 * bool(height[1])
    return (
        sorted(answers, key=inches.__getitem__) if len({*inches.values()}) == len(inches) else None
    )


def _normalize_answer(text: str) -> str:
    """`text` in lower case, without a code such as `1 - ` or `(1)` and without punctuation."""
    return " ".join(re.findall(r"(?:[^\W\d]|')+", text.lower().replace("’", "'")))


def _find_rank(answer: str, scale: Sequence[str]) -> int:
    return next((rank for rank, pattern in enumerate(scale) if re.fullmatch(pattern, answer)), -1)
