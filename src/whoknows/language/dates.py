"""Date ranges, as résumés write them. A moment is a count of months since the year 0."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?:19[5-9]\d|20\d\d)"
MONTH_NAME = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?,?"
_MOMENT = rf"(?:{MONTH_NAME} ?{_YEAR}|(?:\d\d?[/.]){{1,2}}{_YEAR}|{_YEAR}(?:[-/](?:0\d|1[0-2])(?:-\d\d)?(?!\d))?)"
_ONGOING = r"present|current(?:ly)?|now|today|date|ongoing|heute|présent|actualidad"
_RANGE = re.compile(
    rf"(?<![\w/])(?:(?:from )?(?P<start>{_MOMENT}) ?(?:[-–—]+|to|until|till) ?"
    rf"(?:(?P<end>{_MOMENT})|(?:the )?(?:{_ONGOING})|(?P<short>\d\d)|(?=\)|$| \|))|since (?P<since>{_MOMENT})"
    rf"|(?P<onwards>{_MOMENT}) onwards?)(?!\w)",
    re.I,
)
YEAR = re.compile(rf"\b{_YEAR}\b")
MOMENT = re.compile(rf"(?<![\w/]){_MOMENT}(?!\w)", re.I)


@dataclass(frozen=True, slots=True)
class Period:
    """A date range and its span in the text. `last` is None while it is still going on."""

    first: int
    last: int | None
    start: int
    end: int


class Tenure(NamedTuple):
    """The years in which a job began and ended. Either may be unknown."""

    first: int | None
    last: int | None

    @classmethod
    def of(cls, period: Period) -> "Tenure":
        """The years of a date range."""
        return cls(period.first // 12, period.last and period.last // 12)

    @classmethod
    def parse(cls, text: str) -> "Tenure":
        """The inverse of `str`."""
        first, _, last = text.partition("-")
        return cls(int(first) if first else None, int(last) if last else None)

    def __str__(self) -> str:
        return f"{self.first or ''}-{self.last or ''}" if any(self) else ""


def periods(text: str) -> list[Period]:
    """The date ranges in a text."""
    if not YEAR.search(text):
        return []
    found = []
    for match in _RANGE.finditer(text):
        first = _moment(match["start"] or match["since"] or match["onwards"])
        last = _moment(match["end"]) if match["end"] else None
        if match["short"]:
            last = (first // 1200 * 100 + int(match["short"])) * 12
        if last is None or last // 12 >= first // 12:
            found.append(Period(first, last, *match.span()))
    return found


def this_month() -> int:
    """Today, as a moment."""
    today = date.today()
    return today.year * 12 + today.month - 1


def months_covered(ranges: Iterable[tuple[int, int | None]]) -> int:
    """The months up to today that lie in at least one range."""
    now, reached, total = this_month(), 0, 0
    for first, last in sorted((first, min(last or now, now)) for first, last in ranges):
        total += max(0, last - max(first, reached))
        reached = max(reached, last)
    return total


def _moment(text: str) -> int:
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    year = max(numbers)
    if text[:3].lower() in _MONTHS:
        month = _MONTHS.index(text[:3].lower()) + 1
    elif len(numbers) == 1:
        month = 1
    else:
        month = numbers[1] if numbers[0] == year else numbers[-2]
    return year * 12 + (month if 1 <= month <= 12 else 1) - 1
