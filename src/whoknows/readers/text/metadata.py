"""The date on which a file says that it was saved."""

import re
from contextlib import suppress
from datetime import date

_DAY = re.compile(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")
# Programs that know no date write the start of their epoch.
_EARLIEST = date(1990, 1, 1)


def saved_on(*stamps: str) -> date | None:
    """The first that is a date, written as in ISO 8601 or in PDF."""
    for day in filter(None, (_DAY.match(stamp.strip()) for stamp in stamps)):
        with suppress(ValueError):
            if (found := date(*map(int, day.groups()))) >= _EARLIEST:
                return found
    return None
