"""The employer of those on an organisation's own team page, whose bios seldom name it."""

import re
from collections.abc import Sequence

from whoknows.facts import SURE, Fact, JobFact
from whoknows.language.labels import section_of
from whoknows.language.sentences import sentences
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.records import Subject
from whoknows.readers import Content

_PROPER_NAME = r"[A-Z0-9][\w&.'’-]*(?: (?:& |and |of )?[A-Z0-9][\w&.'’-]*){0,5}"
_NAMED_IN_A_HEADING = re.compile(
    rf"(?i:(?:meet )?the )({_PROPER_NAME}) [Tt]eam"
    rf"|(?i:(?:meet )?(?:our |the )?(?:team|people|staff) at )({_PROPER_NAME})"
)
_ARE_OUTSIDERS = re.compile(r"(?i)\b(?:alumni|former|past|previous|advis\w+|board|trustees|investors|collaborators)\b")
_OPENING_LINES = 3


def owner_of_page(content: Content, lines: Sequence[OutlineLine]) -> JobFact | None:
    """From a title such as "Our team | Acme", if the text names Acme too, or a heading such as "The Acme team"."""
    opening = lines[:_OPENING_LINES]
    for heading in (content.title, *(line.text for line in opening if line.level)):
        for name in _names_in(heading):
            for line in opening:
                for start, end in sentences(content.text, line.start, line.end):
                    if name in content.text[start:end]:
                        return JobFact(start=start, end=end, employer=name, current=True)
    return None


def is_on_the_staff(subject: Subject, theirs: Sequence[Fact], lines: Sequence[OutlineLine]) -> bool:
    """Whether they hold a post, with no other employer, and are not under a heading such as "Alumni"."""
    posts = [fact for fact in theirs if isinstance(fact, JobFact) and fact.current and fact.confidence >= SURE]
    if not posts or any(post.employer for post in posts):
        return False
    start = min((start for start, _ in subject.own), default=0)
    return not any(_is_heading_of_outsiders(line) for line in lines if line.start < start)


def _is_heading_of_outsiders(line: OutlineLine) -> bool:
    return bool(line.level or line.opens_section) and _ARE_OUTSIDERS.search(line.text) is not None


def _names_in(heading: str) -> list[str]:
    if named := _NAMED_IN_A_HEADING.fullmatch(heading):
        return [named[1] or named[2]]
    parts = re.split(r" [|·–—-] |: ", heading)
    others = [part for part in parts if section_of(part) != "team"]
    return others if len(others) < len(parts) else []
