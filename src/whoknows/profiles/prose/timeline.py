"""Decides which jobs still last, among those whose sentence gives only their start."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from whoknows.facts import SURE, Date, Fact, JobFact
from whoknows.language.organisations import organisation_key


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenJob(JobFact):
    """As in "joined Acme in 2019", which does not say whether they are still there."""


def with_open_jobs_settled(found: Sequence[Fact]) -> list[Fact]:
    """An open job is over if another is current, or if it is said to be. Failing that, the latest one lasts."""
    jobs = [fact for fact in found if isinstance(fact, JobFact) and fact.employer and fact.confidence >= SURE]
    current = {organisation_key(job.employer) for job in jobs if job.current}
    left = {organisation_key(job.employer) for job in jobs if job.ended}
    opened = [job for job in jobs if isinstance(job, OpenJob) and organisation_key(job.employer) not in left]
    is_dated = all(job.began for job in opened)
    latest = max(reversed(opened), key=lambda job: (is_dated and job.began) or Date(0), default=None)
    lasting = current or ({organisation_key(latest.employer)} if latest else set())

    def settled(job: OpenJob) -> JobFact:
        lasts = organisation_key(job.employer) in lasting if job.employer else not any(job.current for job in jobs)
        return replace(JobFact(**{each.name: getattr(job, each.name) for each in fields(job)}), current=lasts)

    return [settled(fact) if isinstance(fact, OpenJob) else fact for fact in found]
