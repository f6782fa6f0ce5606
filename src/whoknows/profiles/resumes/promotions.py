"""Gives each of several posts the employer that is named once, above or below them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whoknows.facts import Date, JobFact
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.resumes.entries import Part
from whoknows.profiles.resumes.grouping import ResumeEntry

_OWN_ACCOUNT = re.compile(r"(?i)\b(?:freelanc|self.employed|independent|selbstst|autónom|indépendant)")
_LONGEST_BREAK = 13


def with_employers(found: Sequence[ResumeEntry], stated: Sequence[JobFact]) -> Iterator[JobFact]:
    """`stated` is what each entry says by itself. One that only names the employer of the next is no job."""
    firm: JobFact | None = None
    previous: JobFact | None = None
    heads_posts = False
    for at, (entry, job) in enumerate(zip(found, stated, strict=True)):
        following = stated[at + 1] if at + 1 < len(stated) else None
        if job.employer:
            is_heading = not job.title and following is not None and not following.employer
            # A stray name in a job's text must not part the next post from its employer.
            if job.title or job.began or not (firm and heads_posts) or _is_set_like(entry, found, stated, firm):
                firm, heads_posts = job, employer_leads(entry)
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


def _is_set_like(entry: ResumeEntry, found: Sequence[ResumeEntry], stated: Sequence[JobFact], firm: JobFact) -> bool:
    line, other = entry.lines[0], found[stated.index(firm)].lines[0]
    return not line.is_prose and (line.is_bullet, line.tokens[0].style) == (other.is_bullet, other.tokens[0].style)


def without_units(found: Sequence[ResumeEntry]) -> list[ResumeEntry]:
    """Under an employer that has a line of its own, the name after each title is a department or a site."""
    kept, has_units = [], False
    for entry in found:
        title, employers = entry.best(Part.TITLE), entry.all(Part.EMPLOYER)
        beside = [each for each in employers if title and each.row == title.row and each.start > title.start]
        if title and any(each.row < title.row for each in employers):
            above, below = entry.lines[0], entry.heading[-1]
            stands_out = (above.level, above.tokens[0].style) != (below.level, below.tokens[0].style)
            has_units = bool(beside) and (stands_out or entry.parts[0].row == 0)
        elif len(beside) < len(employers):
            has_units = False
        kept.append(replace(entry, parts=[each for each in entry.parts if each not in beside]) if has_units else entry)
    return kept


def employer_leads(entry: ResumeEntry) -> bool:
    """Whether it names its employer first, as one that heads several posts does."""
    title, employer = entry.best(Part.TITLE), entry.best(Part.EMPLOYER)
    return employer is not None and (title is None or employer.start < title.start)


def _stands_on(entry: ResumeEntry, below: ResumeEntry) -> bool:
    """Whether it is one of several titles stacked above their employer."""
    return (
        len(entry.lines) == len(entry.heading)
        and bool(below.all(Part.EMPLOYER))
        and not (employer_leads(below) or below.lines[0].follows_gap)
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
