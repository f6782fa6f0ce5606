"""The years of a job that is told in a sentence."""

import re

from whoknows.language.dates import YEAR, Tenure, periods

_POST = r"(?: as (?:an? )?[\w -]{1,40}?)?"
_IN_A_YEAR = rf"(?:\w+ )?(?P<year>{YEAR.pattern})"
_ARRIVED = re.compile(rf"(?:, which \w+ joined)?{_POST},? in {_IN_A_YEAR}")
_OPENS_WITH_A_YEAR = re.compile(rf"In {_IN_A_YEAR},? [^,]*$")
_DEPARTED = re.compile(rf"\b(?:until|left in|leaving in) {_IN_A_YEAR}")
_BETWEEN = re.compile(rf"\b[Bb]etween ({YEAR.pattern}) and ({YEAR.pattern})")
_NEW_SUBJECT = re.compile(r";|\b(?:and|but) (?:has|have|is|am|then|now|later|also)\b")


def tenure(before: str, after: str, has_left: bool) -> Tenure:
    """From the words around the employer's name. After "left", a single year is the last one."""
    after, before = _NEW_SUBJECT.split(after[:120])[0], _NEW_SUBJECT.split(before[-120:])[-1]
    for text in (after, before):
        if found := periods(text):
            return Tenure.of(found[0])
        if between := _BETWEEN.search(text):
            return Tenure(int(between[1]), int(between[2]))
    stated, departed = _ARRIVED.match(after) or _OPENS_WITH_A_YEAR.match(before), _DEPARTED.search(after)
    year = int(stated["year"]) if stated else None
    return Tenure(None, year) if has_left else Tenure(year, int(departed["year"]) if departed else None)
