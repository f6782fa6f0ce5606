"""Positions from a section of experience, with promotions given the employer that stands over them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whoknows.facts import Date, JobFact, doubted
from whoknows.language.periods import Extent, is_future
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.entries import Part, Tagged, tag_with_alternatives
from whoknows.profiles.resumes.grouping import Entry, entries
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import Line

_IF_MISSING = {Part.TITLE: 1.0, Part.EMPLOYER: 0.8, Part.DATES: 0.8}
_OWN_ACCOUNT = re.compile(r"(?i)\b(?:freelanc|self.employed|independent|selbstst|autónom|indépendant)")
_SAYS_CURRENT = re.compile(r"(?i)\b(?:currently|presently|current (?:role|position|employer|company))\b")
# What a template leaves in a field that was never filled in.
_BLANK_EMPLOYER = re.compile(r"(?i)\b(?:company|employer) name$")
_BLANK_PLACE = re.compile(r"(?i)(?:city|state|[ ,])+")
_JOINS = {Part.TITLE: re.compile(r"[ ,/&()–—-]*"), Part.EMPLOYER: re.compile(r" ?/? ?")}
_LONGEST_BREAK = 13
_ENOUGH_DATED = 3
_LIKELY = 0.2


def jobs_in(lines: Sequence[Line]) -> list[JobFact]:
    """The section's positions, in its order. The text under one runs on to the next that is sure."""
    jobs = list(_with_employers(_entries(lines)))
    dated = sum(job.began is not None for job in jobs)
    sure = [job for job in jobs if job.began or job.current or (job.title and job.employer and dated < _ENOUGH_DATED)]
    starts = sorted(job.start for job in sure)
    found = []
    for job in jobs:
        if job in sure:
            stop = next((start for start in starts if start >= job.body_end), lines[-1].end + 1)
            found.append(replace(job, body_end=max(line.end for line in lines if line.end < stop or line is lines[0])))
        elif job.title and (job.employer or not dated):
            found.append(doubted(job))
    return [replace(job, employer="") if _BLANK_EMPLOYER.search(job.employer) else job for job in found]


def _entries(lines: Sequence[Line]) -> list[Entry]:
    """A dated entry that lacks its title or employer takes the tagger's next best reading."""
    parts, alternatives = tag_with_alternatives(Topic.EXPERIENCE, lines, (Part.TITLE, Part.EMPLOYER))
    grouped = _without_units(entries(_joined(parts, lines), lines, _IF_MISSING))
    found: list[Entry] = []
    has_posts = False
    for at, entry in enumerate(grouped):
        others = [each for each in grouped[max(0, at - 1) : at + 2] if each is not entry and _is_settled(each)]
        taken = {part.row for each in others for part in each.parts} - {part.row for part in entry.parts}
        if entry.all(Part.EMPLOYER):
            has_posts = _employer_leads(entry) and len({part.row for part in entry.parts}) > 1
        following = grouped[at + 1 : at + 2]
        heads_posts = not entry.all(Part.TITLE) and any(_is_a_post(each) for each in following)
        for part in (Part.EMPLOYER, Part.TITLE) if entry.period and not heads_posts else ():
            least = _LIKELY if has_posts and part == Part.EMPLOYER else 0
            free = [each for each in alternatives if each.row not in taken and each.confidence > least]
            entry = entry if entry.all(part) else entry.completed(part, free, lines)
        found.append(entry)
    whole = [part for entry in found if entry.period for part in entry.parts]
    return [each for each in found if _names_something(each) and (each.period or not _overlaps(each, whole))]


def _joined(parts: Sequence[Tagged], lines: Sequence[Line]) -> list[Tagged]:
    """One title may be written "Developer, Web Director", and one employer "Acme / Apex"."""
    found: list[Tagged] = []
    for part in parts:
        last, line = found[-1] if found else None, lines[part.row]
        join = _JOINS.get(part.part) if last and (last.part, last.row) == (part.part, part.row) else None
        if last and join and join.fullmatch(line.text, last.end - line.start, part.start - line.start):
            text = line.text[last.start - line.start : part.end - line.start]
            text += ")" * (text.count("(") - text.count(")"))
            found[-1] = replace(last, text=text, end=part.end, confidence=max(last.confidence, part.confidence))
        else:
            found.append(part)
    return found


def _without_units(found: Sequence[Entry]) -> list[Entry]:
    """Under an employer that has a line of its own, the name after each title is a department or a site."""
    kept, has_units = [], False
    for entry in found:
        title, employers = entry.best(Part.TITLE), entry.all(Part.EMPLOYER)
        beside = [each for each in employers if title and each.row == title.row and each.start > title.start]
        if title and any(each.row < title.row for each in employers):
            has_units = bool(beside) and entry.lines[0].tokens[0].style != entry.heading[-1].tokens[0].style
        elif len(beside) < len(employers):
            has_units = False
        kept.append(replace(entry, parts=[each for each in entry.parts if each not in beside]) if has_units else entry)
    return kept


def _with_employers(found: Sequence[Entry]) -> Iterator[JobFact]:
    stated = [_job(entry) for entry in found]
    firm: JobFact | None = None
    previous: JobFact | None = None
    heads_posts = False
    for at, (entry, job) in enumerate(zip(found, stated, strict=True)):
        following = stated[at + 1] if at + 1 < len(stated) else None
        if job.employer:
            is_heading = not job.title and following is not None and not following.employer
            # A stray name in a job's text must not part the next post from its employer.
            if job.title or job.began or not (firm and heads_posts) or _is_set_like(entry, found, stated, firm):
                firm, heads_posts = job, _employer_leads(entry)
            if is_heading:
                continue
        elif _OWN_ACCOUNT.search(job.title):
            firm = None
        elif following and _stands_on(entry, found[at + 1]):
            job = _at(job, following)
        elif firm and _is_post_of(job, firm, previous, heads_posts):
            job = _at(job, firm)
        previous = job if job.began else previous
        yield job


def _is_set_like(entry: Entry, found: Sequence[Entry], stated: Sequence[JobFact], firm: JobFact) -> bool:
    line, other = entry.lines[0], found[stated.index(firm)].lines[0]
    return not line.is_prose and (line.is_bullet, line.tokens[0].style) == (other.is_bullet, other.tokens[0].style)


def _is_settled(entry: Entry) -> bool:
    return entry.period is not None or bool(entry.all(Part.TITLE) and entry.all(Part.EMPLOYER))


def _is_a_post(entry: Entry) -> bool:
    return entry.period is not None and bool(entry.all(Part.TITLE)) and not entry.all(Part.EMPLOYER)


def _overlaps(entry: Entry, parts: Sequence[Tagged]) -> bool:
    return any(own.overlaps(part) for own in entry.parts for part in parts)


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
