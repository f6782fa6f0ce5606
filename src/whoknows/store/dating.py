"""The date at which a document was true: as it states, else as its metadata has it, else the file's."""

import time
from collections.abc import Iterable, Iterator
from datetime import date

from whoknows.facts import Date, EducationFact, Fact, JobFact

# python-docx copies this date from its template into every file that it makes.
_TEMPLATE_DATES = {date(2013, 12, 23)}


def own_date(stated: Date | None, saved: date | None, latest: Date) -> Date | None:
    """None if only the file can tell. Metadata well before the `latest` event in the text is a template's."""
    if stated:
        return stated
    if saved is None or saved in _TEMPLATE_DATES or saved > date.today():
        return None
    if Date(saved.year + 1, saved.month) < latest:
        return None
    return max(month_of(saved), latest)


def latest_event(facts: Iterable[Fact]) -> Date:
    """The last date, up to today, of anything that the facts report as having happened."""
    today = month_of(date.today())
    return max((each for each in _events(facts) if each and each <= today), default=Date(0))


def stored_date(month: Date) -> int:
    """A date as the catalog holds it: 202403 for March 2024."""
    return month.year * 100 + month.month


def stored_month(seconds: float) -> int:
    """The same for a file's time, which cannot be trusted to lie between 1970 and now."""
    return stored_date(month_of(date.fromtimestamp(min(max(seconds, 86_400), time.time()))))


def month_of(day: date) -> Date:
    """The month in which a day falls."""
    return Date(day.year, day.month)


def _events(facts: Iterable[Fact]) -> Iterator[Date | None]:
    for fact in facts:
        if isinstance(fact, JobFact):
            yield from (fact.began, None if fact.current else fact.ended)
        elif isinstance(fact, EducationFact):
            yield from (fact.began, fact.ended if fact.finished else None)
