"""When a document is too old to speak for the present."""

from whoknows.facts import Date
from whoknows.language.dates import this_month

_FRESH_MONTHS = 24


def is_stale(as_of: Date) -> bool:
    """Whether a document of this date is over two years old."""
    return this_month() - (as_of.year * 12 + (as_of.month or 12) - 1) > _FRESH_MONTHS
