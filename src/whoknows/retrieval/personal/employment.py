"""Where someone works and has worked, as what, and for how long."""

from collections.abc import Sequence
from typing import Literal

from whoknows.facts import Date
from whoknows.language.titles import title_meets
from whoknows.profiles.records import Zone
from whoknows.retrieval.careers.held_jobs import HeldJob, months_of, periods_of
from whoknows.retrieval.personal.findings import Duration, Finding, Gaps, Obstacle, Outcome, Post, Proviso, Unknown
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.store.snapshot import Located

_Part = Literal["title", "employer", "both"]
_LONGEST_ADDRESS = 4


def employer(inquiry: Inquiry) -> Outcome | None:
    """Where they work, or did at the time that is asked of."""
    return _post(inquiry, "employer")


def title(inquiry: Inquiry) -> Outcome | None:
    """What they are, or were at the employer or the time that is asked of."""
    return _post(inquiry, "title")


def history(inquiry: Inquiry) -> Outcome | None:
    """All of their jobs, the newest first."""
    if _picks_a_job(inquiry):
        return _post(inquiry, _part_asked(inquiry))
    return _found(inquiry.qualified(inquiry.career.positions, _entry), _part_asked(inquiry))


def previous_job(inquiry: Inquiry) -> Outcome | None:
    """The job before the present one, or before the named one. A promotion is no change of employer."""
    jobs, part = inquiry.career.positions, _part_asked(inquiry)
    later = _named(inquiry) if inquiry.request.subject else [job for job in jobs if job.current]
    if inquiry.request.subject and not later:
        return _no_such_job(inquiry)
    if part == "employer":
        later = [job for job in jobs if any(_is_same_employer(inquiry, job, each) for each in later)]
    earlier = [job for job in jobs if job not in later and not job.current and _has(job, part)]
    if starts := [job.began for job in later if job.began]:
        earlier = [job for job in earlier if (_when(job) or Date(0)) <= min(starts)]
    earlier = inquiry.qualified(earlier, _entry)
    if earlier and not _when(earlier[0]):
        # Prose seldom dates jobs. It tells them from the present backwards, or names several in one breath.
        told_after = [job for job in earlier if later and jobs.index(job) > jobs.index(later[0])] or earlier
        return _found(told_after, part)
    return _found(earlier[:1], part)


def first_job(inquiry: Inquiry) -> Outcome | None:
    """The job with the earliest date."""
    jobs = inquiry.qualified(_named(inquiry) if inquiry.request.subject else inquiry.career.positions, _entry)
    dated = [job for job in jobs if _when(job)]
    if not dated:
        return _undated(jobs)
    first = min(reversed(dated), key=lambda job: _when(job) or Date(0))
    return Finding([Post(first, _part_asked(inquiry))], [_entry(first)], _if_undated(jobs))


def tenure(inquiry: Inquiry) -> Outcome | None:
    """The time with one employer, promotions included, or else in one role."""
    jobs = _stay(inquiry, is_one_role=not inquiry.request.subject and not inquiry.says("employer"))
    if not jobs:
        return _no_such_job(inquiry) if inquiry.request.subject else None
    dated = [job for job in jobs if job.period]
    if not dated:
        return _undated(jobs)
    provisos = (Proviso.STILL_THERE,) if any(job.current for job in dated) else ()
    return Finding([duration(dated)], [_entry(job) for job in dated], provisos + _if_undated(jobs), dated)


def joined(inquiry: Inquiry) -> Outcome | None:
    """When their last unbroken stay with an employer began."""
    jobs = _stay(inquiry, is_one_role=not inquiry.request.subject and inquiry.says("title"))
    dated = [job for job in jobs if job.began]
    if not dated:
        return _undated(jobs) if jobs or not inquiry.request.subject else _no_such_job(inquiry)
    first = max(dated, key=lambda job: job.began or Date(0))
    for job in sorted(dated, key=lambda job: job.began or Date(0), reverse=True):
        if job.until and first.began and job.until.year >= first.began.year - 1:
            first = job
    return Finding([first.began or ""], [_entry(first)], jobs=[first])


def left(inquiry: Inquiry) -> Outcome | None:
    """When their last job with an employer ended."""
    jobs = _named(inquiry) if inquiry.request.subject else _with_earlier_employers(inquiry)
    if not jobs:
        return _no_such_job(inquiry) if inquiry.request.subject else None
    if current := [job for job in jobs if job.current]:
        return Unknown(Obstacle.NOT_STATED, [_entry(current[0])], [Post(current[0])])
    last = max(jobs, key=lambda job: job.ended or Date(0))
    return Finding([last.ended], [_entry(last)], jobs=[last]) if last.ended else _undated(jobs)


def gaps(inquiry: Inquiry) -> Outcome | None:
    """The breaks between dated jobs, each quoted by the job on either side."""
    jobs = inquiry.career.positions
    dated = [job for job in jobs if job.period]
    if not dated:
        return _undated(jobs) or Unknown(Obstacle.UNDATED)
    breaks = inquiry.career.gaps
    if years := inquiry.request.period:
        breaks = [gap for gap in breaks if gap.first // 12 <= years[1] and years[0] <= (gap.after - 1) // 12]
    edges = {edge for gap in breaks for edge in gap}
    around = [job for job in dated if edges.intersection(job.period or ())]
    return Finding([Gaps(breaks)], [_entry(job) for job in around or dated], _if_undated(jobs))


def duration(jobs: Sequence[HeldJob]) -> Duration:
    """The time in which at least one of these jobs ran."""
    dates = [date for job in jobs for date in (job.began, job.until) if date]
    return Duration(months_of(jobs), is_rough=bool(periods_of(jobs)) and not all(date.month for date in dates))


def _post(inquiry: Inquiry, part: _Part) -> Outcome | None:
    request = inquiry.request
    if request.subject and inquiry.says("before"):
        return previous_job(inquiry)
    if request.subject and not _named(inquiry):
        return _no_such_job(inquiry)
    jobs = inquiry.career.positions
    if not _picks_a_job(inquiry) and not inquiry.wanted:
        return _present([job for job in inquiry.career.jobs if job.is_sure and _has(job, part)], jobs, part)
    needs_dates = request.period or inquiry.says("after", "longest", "shortest")
    if needs_dates and not any(map(_when, jobs)):
        return _undated(jobs)
    picked = inquiry.qualified([job for job in _picked(inquiry) if _has(job, part)], _entry)
    if not picked and needs_dates and not inquiry.wanted:
        return _undated([job for job in jobs if not _when(job)]) or Unknown(Obstacle.NOT_STATED)
    found = _found(picked, part)
    if found and request.subject and inquiry.says("duties"):
        return found._replace(spans=[*found.spans, *_duties(inquiry, picked[0])])
    return found


def _present(jobs: list[HeldJob], positions: list[HeldJob], part: _Part) -> Finding | None:
    """A dated position says more than a headline does."""
    current = sorted((job for job in jobs if job.current), key=lambda job: job not in positions)
    if current:
        return _found(current[:1], part)
    return found._replace(provisos=(Proviso.PAST,)) if (found := _found(jobs[:1], part)) else None


def _picks_a_job(inquiry: Inquiry) -> bool:
    return bool(inquiry.request.subject or inquiry.request.period) or inquiry.says("longest", "shortest")


def _picked(inquiry: Inquiry) -> list[HeldJob]:
    request, jobs = inquiry.request, inquiry.career.positions
    if request.subject and inquiry.says("after"):
        named = _named(inquiry)
        since = max((_when(job) or Date(0)) for job in named)
        return [job for job in jobs if job not in named and job.began and job.began > since][-1:]
    jobs = _named(inquiry) if request.subject else jobs
    if request.period:
        jobs = [job for job in jobs if _ran_in(job, *request.period)]
    if inquiry.says("longest", "shortest"):
        by_length = sorted((job for job in jobs if job.months), key=lambda job: job.months or 0)
        return by_length[-1:] if inquiry.says("longest") else by_length[:1]
    return jobs


def _ran_in(job: HeldJob, first: int, last: int) -> bool:
    years = [date.year for date in (job.began, job.until) if date]
    return bool(_when(job)) and min(years) <= last and first <= max(years)


def _named(inquiry: Inquiry) -> list[HeldJob]:
    """Their jobs with the employer in the question, or else with that title."""
    jobs, asked = inquiry.career.positions, inquiry.request.subject
    meets = inquiry.sources.organisations.meets
    there = [job for job in jobs if any(meets(name, asked) for name in (job.employer, *job.other_names) if name)]
    return there or [job for job in jobs if job.title and title_meets(job.title, asked)]


def _stay(inquiry: Inquiry, *, is_one_role: bool) -> list[HeldJob]:
    """The jobs that are named, or else the present one."""
    if inquiry.request.subject:
        return _named(inquiry)
    jobs = inquiry.career.positions
    present = jobs[:1] if jobs and (jobs[0].current or inquiry.says("latest")) else []
    if inquiry.says("before"):
        present = [job for job in jobs if not job.current][:1]
    if is_one_role and "there" not in inquiry.question.lower().split():
        return inquiry.qualified(present, _entry)
    return inquiry.qualified([job for job in jobs if present and _is_same_employer(inquiry, job, present[0])], _entry)


def _with_earlier_employers(inquiry: Inquiry) -> list[HeldJob]:
    jobs = inquiry.career.positions
    return [job for job in jobs if not any(each.current and _is_same_employer(inquiry, job, each) for each in jobs)]


def _is_same_employer(inquiry: Inquiry, one: HeldJob, other: HeldJob) -> bool:
    key = inquiry.sources.organisations.key
    return one == other or (bool(one.employer) and key(one.employer) == key(other.employer))


def _no_such_job(inquiry: Inquiry) -> Unknown:
    """A name in their text may be a job that was not read as one, unless it is in the duties of another."""
    career = inquiry.career
    duties = {row for job in career.positions if job.employer for row in _duties(inquiry, job)}
    named = inquiry.sources.keywords.statements(inquiry.request.subject)
    if mentions := [row for row in named if row.person == career.person and row not in duties]:
        return Unknown(Obstacle.NOT_PICKED_OUT, mentions)
    return Unknown(Obstacle.NO_SUCH_JOB, [_entry(job) for job in inquiry.career.positions])


def _duties(inquiry: Inquiry, job: HeldJob) -> list[Located]:
    under = (row for row in inquiry.statements if job.covers(row.document, row.start, row.end))
    return [row for row in under if row.zone == Zone.OWN and len(row.terms.split()) > _LONGEST_ADDRESS]


def _part_asked(inquiry: Inquiry) -> _Part:
    return "employer" if inquiry.says("employer") else "title" if inquiry.says("title") else "both"


def _found(jobs: Sequence[HeldJob], part: _Part) -> Finding | None:
    spans = [{"title": job.title_source, "employer": job.employer_source}.get(part, _entry(job)) for job in jobs]
    return Finding([Post(job, part) for job in jobs], spans) if jobs else None


def _undated(jobs: Sequence[HeldJob]) -> Unknown | None:
    return Unknown(Obstacle.UNDATED, [_entry(job) for job in jobs], [Post(job) for job in jobs]) if jobs else None


def _if_undated(jobs: Sequence[HeldJob]) -> tuple[Proviso, ...]:
    return () if all(job.began for job in jobs) else (Proviso.UNDATED_JOBS,)


def _has(job: HeldJob, part: _Part) -> bool:
    return part == "both" or bool(getattr(job, part))


def _when(job: HeldJob) -> Date | None:
    return job.began or job.ended


def _entry(job: HeldJob) -> Located:
    return job.sources[0]
