"""Reads calendar years in a question: "in 2019", "before 2018", "between 2015 and 2018", "last year"."""

import re
from datetime import date
from typing import NamedTuple

from whoknows.language.dates import MONTH_NAME, YEAR
from whoknows.questions.query import NO_LAST_YEAR
from whoknows.questions.words import Word

_YEAR = rf"(?:(?:{MONTH_NAME}|early|mid|late) )?{YEAR.pattern}|(?:last|this) year"
_PHRASE = re.compile(
    r"(?:(?:back )?(?P<how>in or after|in or before|in|during|between|from|since|after|before|prior to|by|until) )?"
    rf"(?P<year>{_YEAR})(?: ?(?:and|to|until|-|–) ?(?P<last>{_YEAR})|(?P<others>(?: (?:, or|,|or) (?:{_YEAR}))*)) "
)
_LONGEST_PHRASE = 12


class Years(NamedTuple):
    """A phrase of `size` words that opens with `how`, and the first and last year of each span that it allows."""

    size: int
    how: str
    spans: list[tuple[int, int]]


def years_at(words: list[Word], at: int) -> Years | None:
    """The phrase that starts at this word. A bare number is none, as it may be part of a name."""
    found = _PHRASE.match("".join(f"{word.low} " for word in words[at : at + _LONGEST_PHRASE]))
    if not found or not (found["how"] or found["last"] or found["year"].endswith("year")):
        return None
    how, year = found["how"] or "", _number(found["year"])
    if found["last"]:
        spans = [(min(year, _number(found["last"])), max(year, _number(found["last"])))]
    else:
        spans = [_span(how, each) for each in (year, *map(_number, re.findall(_YEAR, found["others"])))]
    return Years(len(found[0].split()), how, spans)


def _number(year: str) -> int:
    return date.today().year - (year == "last year") if year.endswith("year") else int(year[-4:])


def _span(how: str, year: int) -> tuple[int, int]:
    return {
        **dict.fromkeys(("before", "prior to"), (0, year - 1)),
        **dict.fromkeys(("by", "in or before"), (0, year)),
        **dict.fromkeys(("since", "from", "in or after"), (year, NO_LAST_YEAR)),
        "after": (year + 1, NO_LAST_YEAR),
    }.get(how, (year, year))
