"""Figures of a whole career."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from whoknows.query import Figure
from whoknows.query.bounds import admit_months
from whoknows.retrieval.careers.career import Career
from whoknows.retrieval.careers.held_jobs import HeldJob
from whoknows.retrieval.matchers.durations import enough_jobs
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Doubt, Strength
from whoknows.retrieval.matchers.teams import with_team
from whoknows.store.snapshot import Located


class Length(NamedTuple):
    """A time, with the spans that it was worked out from. `jobs` add up to it, unless it is stated or a mean.

    If it `is_a_minimum`, the documents date too little to say that it is no longer.
    """

    months: float
    spans: list[Located]
    jobs: Sequence[HeldJob] = ()
    is_a_minimum: bool = False


def with_figure(sources: Sources, wanted: Figure) -> Evidence:
    """A career's years, the mean years with an employer, or the largest team led."""
    if wanted.measure == "team":
        return with_team(sources, wanted.bound)
    evidence, known, years = Evidence(), lengths(sources, wanted.measure), (wanted.bound,)
    for person, length in known.items():
        if not admit_months(years, length.months):
            evidence.add_near(Doubt.OTHER_AMOUNT, length.spans[:1])
        elif length.is_a_minimum and not wanted.bound.is_minimum:
            evidence.add_near(Doubt.UNSURE, length.spans[:1])
        else:
            evidence.prove(person, [job.sources[0] for job in enough_jobs(years, length.jobs)] or length.spans)
    evidence.weigh = lambda people: {person: Strength(months=int(known[person].months)) for person in people}
    return evidence


def lengths(sources: Sources, measure: str) -> dict[int, Length]:
    """The "experience" or the "tenure" of everyone whose documents show it."""

    def measured() -> dict[int, Length]:
        careers = sources.careers.of(sources.snapshot.everyone())
        return {person: length for person, career in careers.items() if (length := _LENGTHS[measure](career))}

    return sources.snapshot.remembered(("lengths", measure), measured)


def _experience(career: Career) -> Length | None:
    if not (experience := career.experience):
        stay = career.longest_stay
        return Length(12 * stay.fact.years, [stay], is_a_minimum=True) if stay else None
    if experience.is_stated:
        return Length(experience.months, list(experience.sources))
    jobs = [job for job in career.positions if job.period]
    # A bio's "joined Acme in 2019" dates one job. It is no history, as a résumé's entries are.
    is_history = len(jobs) > 1 or any(source.fact.body_end for source in jobs[0].sources)
    return Length(experience.months, list(experience.sources), jobs, is_a_minimum=not is_history)


def _tenure(career: Career) -> Length | None:
    dated: list[Located] = [job.sources[0] for job in career.jobs if job.period]
    return Length(career.mean_tenure, dated) if career.mean_tenure and dated else None


_LENGTHS: dict[str, Callable[[Career], Length | None]] = {"experience": _experience, "tenure": _tenure}
