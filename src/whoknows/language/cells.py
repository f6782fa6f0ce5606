"""A table's cells as numbers, dates, yes and no."""

import calendar
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from whoknows.language.terms import stem, tokens
from whoknows.language.wordlists import words

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_NUMBER = re.compile(
    r"(?P<minus>^-)?(?P<digits>\d+(?:[.,' \u202f]\d{3}(?!\d))*)(?P<fraction>[.,]\d+)? ?(?P<scale>[km]\b)?"
)
_SCALES = {None: 1, "k": 1_000, "m": 1_000_000}
_SHORT_DATE = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}")


class Days(NamedTuple):
    """A day, or the days of a month."""

    first: date
    last: date


def number(cell: str) -> float | None:
    """The one number in a cell such as "£1,200", "1.200,50 €" or "85k". None if there are none or several."""
    found = list(_NUMBER.finditer(cell.lower().strip()))
    if len(found) != 1:
        return None
    digits, fraction = found[0]["digits"], found[0]["fraction"] or ".0"
    if re.fullmatch(r"\d+\.\d{3}", digits) and not found[0]["fraction"]:
        amount = float(digits)
    else:
        amount = float(re.sub(r"\D", "", digits) + "." + fraction[1:])
    return (-amount if found[0]["minus"] else amount) * _SCALES[found[0]["scale"]]


def days(cell: str, *, is_day_first: bool) -> Days | None:
    """The date in a cell, if it has at least a month and a year."""
    if cell.replace(".", "", 1).isdigit() or not (YEAR.search(cell) or _SHORT_DATE.fullmatch(cell)):
        return None
    from dateutil import parser

    # Whatever the cell leaves out differs between the two readings.
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 28))
    try:
        early, late = (
            parser.parse(cell, default=default, dayfirst=is_day_first and not YEAR.match(cell), ignoretz=True).date()
            for default in defaults
        )
    except (ValueError, ArithmeticError):
        return None
    if (early.year, early.month) != (late.year, late.month):
        return None
    return Days(early, early if early == late else early.replace(day=calendar.monthrange(early.year, early.month)[1]))


def is_day_first(column: Iterable[str]) -> bool:
    """Whether 03/04/2027 is in April. It is, unless another date in the column can only be read month first."""
    return not any((short := _SHORT_DATE.match(cell)) and int(short[2]) > 12 for cell in column)


def truth(cell: str) -> bool | None:
    """Whether a cell says yes or no, if it does."""
    word = re.split(r"[\s,;(.]", cell.strip().lower())[0]
    if word in words("evidence", "yes"):
        return True
    return False if word in words("evidence", "no") else None


def holds(cell: str, phrases: Sequence[tuple[str, ...]]) -> bool:
    """Whether a cell has one of these runs of folded words, whatever their endings."""
    held = f" {' '.join(stem(token.word) for token in tokens(cell))} "
    return any(f" {' '.join(map(stem, phrase))} " in held for phrase in phrases)
