"""Who was with an employer, joined it or left it, in certain years."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from whoknows.answers import wording
from whoknows.language.dates import Tenure
from whoknows.profiles.records import State
from whoknows.questions.query import NO_LAST_YEAR, Condition, Moment, Relation
from whoknows.retrieval.evidence import Evidence
from whoknows.store.snapshot import FactRow


class _Job(NamedTuple):
    """`first` to `last` are the years for which they are known to have been there."""

    fact: FactRow
    stated: Tenure
    first: int
    last: int


def dated_employment(wanted: Condition, facts: list[FactRow]) -> Evidence:
    """Of these facts about one employer, those whose dates fit. Everyone else who worked there is a near miss."""
    evidence, by_person = Evidence(), defaultdict(list)
    for fact in facts:
        by_person[fact.person].append(fact)
    for theirs in by_person.values():
        jobs = [job for fact in theirs if (job := _job(fact))]
        if wanted.relation == Relation.WORKS_AT and all(fact.state != State.CURRENT for fact in theirs):
            evidence.add_near(wording.other_tense(State.PAST), theirs)
        elif fitting := [job.fact for job in jobs if _fits(job, jobs, wanted)]:
            evidence.add(fitting)
        else:
            evidence.add_near(wording.other_dates(bool(jobs)), [job.fact for job in jobs] or theirs)
    return evidence


def held_in(spans: list[tuple[int, int]], facts: list[FactRow]) -> list[FactRow]:
    """Those of these jobs whose dates meet one of the spans of years."""
    jobs = filter(None, map(_job, facts))
    return [job.fact for job in jobs if any(job.first <= last and first <= job.last for first, last in spans)]


def turning_point(moment: Moment, facts: list[FactRow]) -> tuple[FactRow, int] | None:
    """Of one person's posts with one employer, the one with which they last joined or left it, and that year."""
    jobs = list(filter(None, map(_job, facts)))
    wanted = Condition(Relation.WORKED_AT, "", detail=moment, most=NO_LAST_YEAR)
    found = [(job.fact, job.first if moment == Moment.JOINED else job.last) for job in jobs if _fits(job, jobs, wanted)]
    return max(found, key=lambda each: each[1], default=None)


def _job(fact: FactRow) -> _Job | None:
    stated = Tenure.parse(fact.detail)
    if not (first := stated.first or stated.last):
        return None
    return _Job(fact, stated, first, stated.last or (date.today().year if fact.state == State.CURRENT else first))


def _fits(job: _Job, jobs: list[_Job], wanted: Condition) -> bool:
    """A new post with the same employer is neither joining nor leaving."""
    if wanted.detail == Moment.JOINED:
        follows_another = any(other.first < job.first <= other.last + 1 for other in jobs)
        return bool(job.stated.first) and not follows_another and wanted.least <= job.first <= wanted.most
    if wanted.detail == Moment.LEFT:
        stayed = any(
            other.first - 1 <= job.last and (job.last < other.last or other.fact.state == State.CURRENT)
            for other in jobs
        )
        return bool(job.stated.last) and not stayed and wanted.least <= job.last <= wanted.most
    return job.first <= wanted.most and wanted.least <= job.last
