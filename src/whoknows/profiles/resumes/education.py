"""Courses of study from a section of education."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whoknows.facts import CredentialFact, DegreeLevel, EducationFact, JobFact, doubted
from whoknows.language.degree_levels import level_of
from whoknows.language.periods import Extent, is_future
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.credentials import credential
from whoknows.profiles.resumes.entries import Part, Tagged, tag_with_alternatives
from whoknows.profiles.resumes.evidence import is_known_organisation
from whoknows.profiles.resumes.grouping import ResumeEntry, entries
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine

_IF_MISSING = {Part.SCHOOL: 1.0, Part.DEGREE: 0.8, Part.DATES: 0.4, Part.SUBJECT: 0.2}
_UNFINISHED = re.compile(
    r"(?i)\b(?:expected|anticipated|in progress|pursuing|candidate|ongoing|currently|enrolled|incomplete|unfinished"
    r"|(?:not|didn't|did not) (?:yet )?(?:complete|finish|graduate)|dropped out|withdrew|no degree|some college|ABD"
    r"|(?:coursework|credits|hours) towards?|en cours|en curso|em andamento|cursando|in corso|voraussichtlich"
    r"|ohne abschluss|abgebrochen)"
)
_DEGREE = re.compile(
    r"[A-Z][a-z]{0,3}\.? ?[A-Z][A-Za-z.]{0,5}|(?i:.*(?:certif|diplom|degree|apprentice|exchange|some college).*)"
)
_OPENS_WITH_A_DEGREE = re.compile(
    r"(?i)((?:bachelor|master|doctor)(?:['’]?s)?(?: degree| of (?:science|arts|engineering|philosophy))?"
    r"|[bm]\.?(?:sc|eng|tech)\.?|baccalauréat|diplôme|licenciatura|laurea)(?:$|,? (?:in|en|of|d['’]) ?|, |(?<=[c.]) )"
)
_SOFTWARE = re.compile(r"(?i)MS.(?:office|word|excel|access|project|sql|outlook|visio|power|windows|dos)|JD.Edwards")
_INITIALS = re.compile(r"\b[A-Z]\.(?:,| and| &)")
_FEWEST_AUTHORS = 3
_LONGEST_NOTE = 60


def studies(lines: Sequence[ResumeLine]) -> Iterator[EducationFact | CredentialFact]:
    """The section's courses, and the credentials that it lists among them."""
    tagged, alternatives = tag_with_alternatives(Topic.EDUCATION, lines, (Part.SCHOOL,))
    parts = [part for part in tagged if part.part != Part.DEGREE or _may_be_a_degree(part, lines[part.row])]
    schools = [part for part in parts if part.part == Part.SCHOOL]
    free = [each for each in alternatives if _names_a_school(each, lines) and not any(map(each.overlaps, schools))]
    for part in parts:
        if part.part == Part.CREDENTIAL:
            yield credential(ResumeEntry([part], lines[part.row : part.row + 1]))
    heading: EducationFact | None = None
    named: set[str] = set()
    of_credentials = {part.row for part in parts if part.part == Part.CREDENTIAL}
    of_credentials -= {part.row for part in schools if _names_a_school(part, lines)}
    of_studies = [part for part in parts if part.part != Part.CREDENTIAL and part.row not in of_credentials]
    for entry in entries(of_studies, lines, _IF_MISSING):
        entry = _with_one_school(entry, free, lines)
        study, school, degree = _study(entry), entry.best(Part.SCHOOL), entry.best(Part.DEGREE)
        if not (school and _names_a_school(school, lines)) and _could_be_a_citation(entry):
            study = doubted(study)
        elif school and not (study.level or _names_a_school(school, lines) or (degree and entry.period)):
            study = study if entry.period and study.subject else doubted(study)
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


def as_study(job: JobFact) -> EducationFact | None:
    """The course of study that an entry is, if its title is a degree: "Master of Science", but not "Scrum Master"."""
    degree = _OPENS_WITH_A_DEGREE.match(job.title)
    if not degree or not level_of(degree[1]):
        return None
    return EducationFact(
        start=job.start,
        end=job.end,
        confidence=job.confidence,
        school=job.employer,
        degree=degree[1],
        level=level_of(degree[1]),
        subject=job.title[degree.end() :],
        began=job.began if job.began != job.ended else None,
        ended=job.ended,
        finished=not job.current,
    )


def _with_one_school(entry: ResumeEntry, free: Sequence[Tagged], lines: Sequence[ResumeLine]) -> ResumeEntry:
    """A university counts before its faculty, and that before a name which could be anything."""
    schools = entry.all(Part.SCHOOL)
    if not schools:
        return entry.completed(Part.SCHOOL, free, lines)
    best = max(schools, key=lambda each: ("univer" in each.text.lower(), _names_a_school(each, lines)))
    return replace(entry, parts=[part for part in entry.parts if part is best or part not in schools])


def _could_be_a_citation(entry: ResumeEntry) -> bool:
    """Authors' initials look like degrees."""
    return any(len(_INITIALS.findall(line.text)) >= _FEWEST_AUTHORS for line in entry.heading)


def _names_a_school(part: Tagged, lines: Sequence[ResumeLine]) -> bool:
    own = (token for token in lines[part.row].tokens if part.start <= token.start < part.end)
    return any("school" in token.classes for token in own) or is_known_organisation(part.text)


def _may_be_a_degree(part: Tagged, line: ResumeLine) -> bool:
    """The tagger goes by layout too, and so would take "Honors" or a club for one."""
    if _SOFTWARE.match(line.text, part.start - line.start):
        return False
    return bool(_DEGREE.fullmatch(part.text)) or level_of(part.text) > DegreeLevel.UNKNOWN


def _is_a_note(line: ResumeLine) -> bool:
    """A line such as "CPA candidate" says nothing of the degree above it."""
    return len(line.text) <= _LONGEST_NOTE and not any("credential_initials" in token.classes for token in line.tokens)


def _study(entry: ResumeEntry) -> EducationFact:
    period, (start, end) = entry.period, entry.span
    is_one_date = period is not None and period.extent == Extent.SINGLE
    ended = (period.began if is_one_date else period.ended) if period else None
    notes = [line for line in entry.lines[: len(entry.heading) + 1] if _is_a_note(line)]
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
