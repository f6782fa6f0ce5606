"""Positions from a section of experience, with promotions given the employer that stands over them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whoknows.facts import SURE, Date, JobFact
from whoknows.language.periods import Extent, is_future
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.entries import Part, tag
from whoknows.profiles.resumes.grouping import Entry, entries
from whoknows.profiles.resumes.lines import Line
from whoknows.profiles.resumes.sections import Topic

DOUBTFUL = SURE - 0.1
_IF_MISSING = {Part.TITLE: 1.0, Part.EMPLOYER: 0.8, Part.DATES: 0.8}
_OWN_ACCOUNT = re.compile(r"(?i)\b(?:freelanc|self.employed|independent|selbstst|autónom|indépendant)")
_SAYS_CURRENT = re.compile(r"(?i)\b(?:currently|presently|current (?:role|position|employer|company))\b")
_BLANK_PLACE = re.compile(r"(?i)(?:city|state|[ ,])+")
_LONGEST_BREAK = 13


def positions(lines: Sequence[Line]) -> Iterator[JobFact]:
    """The section's positions, in its order."""
    found = [each for each in entries(tag(Topic.EXPERIENCE, lines), lines, _IF_MISSING) if _names_something(each)]
    stated = [_job(entry) for entry in found]
    firm: JobFact | None = None
    previous: JobFact | None = None
    heads_posts = False
    for at, (entry, job) in enumerate(zip(found, stated, strict=True)):
        following = stated[at + 1] if at + 1 < len(stated) else None
        if job.employer:
            firm, heads_posts = job, _employer_leads(entry)
            if not job.title and following and not following.employer:
                continue
        elif _OWN_ACCOUNT.search(job.title):
            firm = None
        elif following and _stands_on(entry, found[at + 1]):
            job = _at(job, following)
        elif firm and _is_post_of(job, firm, previous, heads_posts):
            job = _at(job, firm)
        is_fragment = not (job.began or job.current or (job.title and job.employer))
        previous = job
        yield replace(job, confidence=min(job.confidence, DOUBTFUL)) if is_fragment else job


def _names_something(entry: Entry) -> bool:
    return bool(entry.all(Part.TITLE) or entry.all(Part.EMPLOYER))


def _job(entry: Entry) -> JobFact:
    period, (start, end) = entry.period, entry.span
    began = period.began if period else None
    ended = (period.began if period.extent == Extent.SINGLE else period.ended) if period else None
    is_current = (ended is None or is_future(ended)) if period else bool(_SAYS_CURRENT.search(entry.heading[0].text))
    place = entry.text(Part.PLACE)
    return JobFact(
        start=start,
        end=end,
        confidence=entry.confidence(Part.TITLE, Part.EMPLOYER),
        title=entry.text(Part.TITLE),
        employer=entry.text(Part.EMPLOYER),
        place="" if _BLANK_PLACE.fullmatch(place) else place,
        began=began,
        ended=None if is_current else ended,
        current=is_current,
        other_names=tuple(each.text for each in entry.all(Part.OTHER_NAME)),
        body_end=entry.lines[-1].end,
    )


def _employer_leads(entry: Entry) -> bool:
    title, employer = entry.best(Part.TITLE), entry.best(Part.EMPLOYER)
    return employer is not None and (title is None or employer.start < title.start)


def _stands_on(entry: Entry, below: Entry) -> bool:
    """Whether it is one of several titles stacked above their employer."""
    return (
        len(entry.lines) == len(entry.heading)
        and bool(below.all(Part.EMPLOYER))
        and not (_employer_leads(below) or below.lines[0].follows_gap)
    )


def _is_post_of(job: JobFact, firm: JobFact, previous: JobFact | None, heads_posts: bool) -> bool:
    """Posts at one employer lie within its dates, or follow on from each other."""
    if not firm.title and firm.began and job.began:
        return firm.began.year <= job.began.year <= (firm.ended or job.began).year
    if not firm.title or not (job.began and previous and previous.began):
        return heads_posts and (not firm.title or job.began is not None)
    gap = max(_months_between(job.ended, previous.began), _months_between(previous.ended, job.began))
    return gap <= _LONGEST_BREAK if heads_posts else 0 <= gap <= 1


def _months_between(ended: Date | None, began: Date) -> int:
    if ended is None:
        return -1
    return 12 * (began.year - ended.year) + (began.month - ended.month if began.month and ended.month else 0)


def _at(job: JobFact, firm: JobFact) -> JobFact:
    """The quote takes in the employer's line if it is near enough."""
    if not (job.began or job.current or firm.title):
        job = replace(job, began=firm.began, ended=firm.ended, current=firm.current)
    start, end = min(job.start, firm.start), max(job.end, firm.end)
    if end - start <= LONGEST_QUOTE and (not firm.title or firm.start > job.start):
        job = replace(job, start=start, end=end, body_end=max(job.body_end, firm.body_end))
    else:
        job = replace(job, employer_start=firm.start, employer_end=firm.end)
    return replace(job, employer=firm.employer, other_names=firm.other_names, place=job.place or firm.place)
