"""Figures of a whole career."""

from collections.abc import Callable
from typing import NamedTuple

from whoknows.facts import TeamFact
from whoknows.query import Figure
from whoknows.query.bounds import admit_months
from whoknows.retrieval.careers import Career
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.strength import Doubt, Strength
from whoknows.store.snapshot import Located


class Length(NamedTuple):
    """A time, with the spans that it was worked out from."""

    months: float
    spans: list[Located]


def with_figure(sources: Sources, wanted: Figure) -> Evidence:
    """A career's years, the mean years with an employer, or the largest team led."""
    if wanted.measure == "team":
        return _with_team(sources, wanted)
    evidence, known = Evidence(), lengths(sources, wanted.measure)
    for person, length in known.items():
        if admit_months((wanted.bound,), length.months):
            evidence.hits[person] = length.spans
        else:
            evidence.add_near(Doubt.OTHER_AMOUNT, length.spans[:1])
    evidence.weigh = lambda people: {person: Strength(months=int(known[person].months)) for person in people}
    return evidence


def lengths(sources: Sources, measure: str) -> dict[int, Length]:
    """The "experience" or the "tenure" of everyone whose documents show it."""

    def measured() -> dict[int, Length]:
        careers = sources.careers.of(sources.snapshot.everyone())
        return {person: length for person, career in careers.items() if (length := _LENGTHS[measure](career))}

    return sources.snapshot.remembered(("lengths", measure), measured)


def _experience(career: Career) -> Length | None:
    return Length(career.experience.months, list(career.experience.sources)) if career.experience else None


def _tenure(career: Career) -> Length | None:
    dated: list[Located] = [job.sources[0] for job in career.jobs if job.period]
    return Length(career.mean_tenure, dated) if career.mean_tenure and dated else None


_LENGTHS: dict[str, Callable[[Career], Length | None]] = {"experience": _experience, "tenure": _tenure}


def _with_team(sources: Sources, wanted: Figure) -> Evidence:
    evidence = Evidence()
    for team in sorted(sources.snapshot.facts.everyones(TeamFact), key=lambda team: -team.fact.size):
        evidence.judge(team, None if wanted.bound.admits(team.fact.size) else Doubt.OTHER_AMOUNT)
    return evidence
