"""The value of a number in a question, in digits or in words."""

import re
from datetime import date

from whoknows.query import Distance
from whoknows.query.bounds import numeral as in_digits
from whoknows.questions.spans import Role
from whoknows.questions.utterance import Utterance

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_WORDS = {word: value for value, word in enumerate(f"{_UNITS} eighteen nineteen".split(), start=1)}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_WORDS |= {"dozen": 12, "couple": 2, "few": 3, "several": 3}
_DIGITS = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,4})?)([km]?)")
_MULTIPLES = {"": 1, "k": 1000, "m": 1_000_000}
_DURATIONS = (Role.EXPERIENCE, Role.TENURE, Role.SKILL_YEARS, Role.JOB_YEARS, Role.AGO)
_CALENDAR_YEARS = (Role.USED, Role.START, Role.END, Role.DURING, Role.GRADUATED)
_YEARS = range(1900, 2100)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)?")


def numeral(key: str) -> float | None:
    """The value of "12", "1,200", "80k" or "twenty-five"."""
    if digits := _DIGITS.fullmatch(key.replace(",", "")):
        return float(digits[1]) * _MULTIPLES[digits[2]]
    parts = key.split("-")
    return float(sum(_WORDS[part] for part in parts)) if all(part in _WORDS for part in parts) else None


def is_year(key: str) -> bool:
    """Whether a word could be a calendar year."""
    return len(key) == 4 and key.isascii() and key.isdigit() and int(key) in _YEARS


def amount(utterance: Utterance, at: int, role: Role) -> float | None:
    """What a word amounts to in a role: "18" months is 1.5 years. In "a year" and "last year" the noun is the word."""
    key, value = utterance.keys[at], numeral(utterance.keys[at])
    if role in _CALENDAR_YEARS:
        if key == "year":
            return date.today().year - (utterance.key(at - 1) == "last")
        return (
            date.today().year - value if value and utterance.key(at + 2) == "ago" else value if is_year(key) else None
        )
    if role not in _DURATIONS:
        return value
    if value is None:
        return {"year": 1, "yr": 1, "decade": 10}.get(key)
    unit = _unit(utterance, at)
    return value * 10 if unit.startswith("decade") else round(value / 12, 2) if unit.startswith("mo") else value


def column_value(utterance: Utterance, at: int) -> str:
    """A number as a column would hold it. A year takes in the month and day before it: "2027-03-01"."""
    before = [key for key in utterance.keys[max(0, at - 3) : at] if key != ","][-2:]
    months = [_MONTHS.index(key[:3]) + 1 for key in before if key[:3] in _MONTHS]
    if is_year(utterance.keys[at]) and months:
        days = [int(day[1]) for key in before if (day := _DAY.fullmatch(key))]
        return f"{utterance.keys[at]}-{months[0]:02}-{days[0] if days else 1:02}"
    value = numeral(utterance.keys[at])
    return utterance.keys[at] if value is None else in_digits(value)


def distance(utterance: Utterance, at: int) -> Distance:
    """The radius that a number gives."""
    return Distance(numeral(utterance.keys[at]) or 0, "mi" if _unit(utterance, at).startswith("mi") else "km")


def _unit(utterance: Utterance, at: int) -> str:
    return next((utterance.keys[each] for each in range(at + 1, at + 5) if utterance.is_cue(each, "unit")), "")
