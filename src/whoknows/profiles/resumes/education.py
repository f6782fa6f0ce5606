"""Courses of study from a section of education."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whoknows.facts import CredentialFact, DegreeLevel, EducationFact
from whoknows.language.degree_levels import level_of
from whoknows.language.periods import Extent, is_future
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.credentials import credential
from whoknows.profiles.resumes.entries import Part, Tagged, tag
from whoknows.profiles.resumes.grouping import Entry, entries
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import Line

_IF_MISSING = {Part.SCHOOL: 1.0, Part.DEGREE: 0.8, Part.DATES: 0.4, Part.SUBJECT: 0.2}
_UNFINISHED = re.compile(
    r"(?i)\b(?:expected|anticipated|in progress|pursuing|candidate|ongoing|currently|enrolled|incomplete|unfinished"
    r"|(?:not|didn't|did not) (?:yet )?(?:complete|finish|graduate)|dropped out|withdrew|no degree|some college|ABD"
    r"|(?:coursework|credits|hours) towards?|en cours|en curso|em andamento|cursando|in corso|voraussichtlich"
    r"|ohne abschluss|abgebrochen)"
)
_DEGREE = re.compile(
    r"[A-Z][a-z]*\.? ?[A-Z][A-Za-z.]{0,6}|(?i:.*(?:certif|diplom|degree|apprentice|exchange|some college).*)"
)
_LONGEST_NOTE = 60


def studies(lines: Sequence[Line]) -> Iterator[EducationFact | CredentialFact]:
    """The section's courses, and the credentials that it lists among them."""
    parts = [part for part in tag(Topic.EDUCATION, lines) if part.part != Part.DEGREE or _may_be_a_degree(part)]
    for part in parts:
        if part.part == Part.CREDENTIAL:
            yield credential(Entry([part], lines[part.row : part.row + 1]))
    heading: EducationFact | None = None
    named: set[str] = set()
    for entry in entries([part for part in parts if part.part != Part.CREDENTIAL], lines, _IF_MISSING):
        study, school, degree = _study(entry), entry.best(Part.SCHOOL), entry.best(Part.DEGREE)
        if school and not (degree or entry.period or study.subject):
            heading = study
            if study.school not in named and any("school" in token.classes for token in entry.lines[0].tokens):
                yield study
        elif school:
            heading = study if degree is None or school.row < degree.row else None
            yield study
        elif degree and heading and study.end - heading.start <= LONGEST_QUOTE:
            yield replace(study, school=heading.school, start=heading.start)
        elif degree:
            yield study
        named.add(study.school)


def _may_be_a_degree(part: Tagged) -> bool:
    """The tagger goes by layout too, and so would take "Honors" or a club for one."""
    return bool(_DEGREE.fullmatch(part.text)) or level_of(part.text) > DegreeLevel.UNKNOWN


def _study(entry: Entry) -> EducationFact:
    period, (start, end) = entry.period, entry.span
    is_one_date = period is not None and period.extent == Extent.SINGLE
    ended = (period.began if is_one_date else period.ended) if period else None
    notes = [line for line in entry.lines[: len(entry.heading) + 1] if len(line.text) <= _LONGEST_NOTE]
    says_unfinished = any(_UNFINISHED.search(line.text) for line in (*entry.heading, *notes))
    is_under_way = period is not None and (ended is None or is_future(ended))
    return EducationFact(
        start=start,
        end=end,
        confidence=entry.confidence(Part.SCHOOL, Part.DEGREE),
        school=entry.text(Part.SCHOOL),
        degree=entry.text(Part.DEGREE),
        level=level_of(entry.text(Part.DEGREE)),
        subject=entry.text(Part.SUBJECT),
        began=period.began if period and not is_one_date else None,
        ended=ended,
        finished=not (says_unfinished or is_under_way),
    )
