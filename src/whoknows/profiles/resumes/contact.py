"""Home, email, phone and links from a résumé's heading, and the date that it gives itself."""

import re
from collections.abc import Iterator, Sequence

from whoknows.facts import ContactFact, Date, Fact, HomeFact
from whoknows.language import places
from whoknows.language.periods import Extent, is_future
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.credentials import after_the_name
from whoknows.profiles.resumes.entries import tag
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine

_PHONE = re.compile(r"(?<![\w/.-])(?:\+ ?)?\(?\d(?:[ ().-]{0,3}\d){6,14}(?![\w/])")
_NO_PHONE = re.compile(r"\d{5}(?:-\d{4})?|\d{1,9}|\d+ \d{5}")
_DATES_ITSELF = re.compile(
    r"(?i)(?:\b(?:updated|revised|as of|as at|current as of|mis à jour|actualizado|atualizado|aggiornato|bijgewerkt)"
    r"(?: on| in| le| el| em| al| op)?|^(?:date|dated|stand|datum|fecha|data)|^(?:cv|curriculum vitae"
    r"|r[ée]sum[ée]))[ :,|(–-]*$"
)
_MOST_WORDS_BEFORE_A_DATE = 6
# With more, it is a list of places that someone has been to.
_MOST_COMMAS = 3


def contact_details(lines: Sequence[ResumeLine]) -> Iterator[Fact]:
    """The facts of a section of contact details, or of the lines around the name."""
    for part in tag(Topic.CONTACT, lines):
        line = lines[part.row]
        # The name comes first, and may be a town's too.
        is_name = line.level == 1 and part.start == line.start
        if places.locate(part.text) and not is_name and part.text.count(",") <= _MOST_COMMAS:
            start = line.start if part.end - line.start <= LONGEST_QUOTE else part.start
            yield HomeFact(
                start=start, end=part.end, confidence=round(part.confidence, 2), place=_with_town(part.text, line)
            )
    for line in lines:
        yield from _addresses(line)
    for line in lines[:2]:
        yield from after_the_name(line)


def _with_town(place: str, line: ResumeLine) -> str:
    """The tagger may take only the end of "City of Leeds, England, United Kingdom"."""
    town, _, rest = line.text.removeprefix("City of ").partition(", ")
    return f"{town}, {rest}" if rest == place and places.is_place(town) else place


def stated_date(lines: Sequence[ResumeLine]) -> Date | None:
    """As in "Last updated March 2024". Only the first and last lines count, as a job's text may say "as of" too."""
    for line in (*lines[:8], *lines[-4:]):
        for token in line.tokens[: _MOST_WORDS_BEFORE_A_DATE + 1]:
            date = token.period.began if token.period and token.period.extent == Extent.SINGLE else None
            if (
                date
                and not is_future(date)
                and not line.is_bullet
                and _DATES_ITSELF.search(line.text[: token.start - line.start])
            ):
                return date
    return None


def _addresses(line: ResumeLine) -> Iterator[ContactFact]:
    for token in line.tokens:
        if token.shape in ("email", "link"):
            address = line.text_of([token]).rstrip(".,;)")
            end = token.start + min(len(address), LONGEST_QUOTE)
            yield ContactFact(
                start=token.start, end=end, channel="email" if token.shape == "email" else "link", address=address
            )
    taken = [token for token in line.tokens if token.shape in ("email", "link") or token.period]
    for match in _PHONE.finditer(line.text):
        start, end = line.start + match.start(), line.start + match.end()
        if not _NO_PHONE.fullmatch(match[0]) and not any(each.start <= start and end <= each.end for each in taken):
            yield ContactFact(start=start, end=end, channel="phone", address=match[0])
