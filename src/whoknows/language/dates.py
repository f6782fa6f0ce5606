"""Today's date, for arithmetic in months."""

from datetime import date


def this_month() -> int:
    """The months since the year 0."""
    today = date.today()
    return today.year * 12 + today.month - 1
