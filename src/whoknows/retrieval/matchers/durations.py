"""Which jobs to quote for a number of years."""

from collections.abc import Iterable

from whoknows.query.bounds import Bounds, admit_months
from whoknows.retrieval.careers.held_jobs import HeldJob, months_of


def enough_jobs(years: Bounds, jobs: Iterable[HeldJob]) -> list[HeldJob]:
    """The fewest that reach a minimum, the longest first. Only all of them can show a maximum."""
    longest = sorted((job for job in jobs if job.period), key=lambda job: -(job.months or 0))
    if all(bound.is_minimum for bound in years):
        for count in range(1, len(longest)):
            if admit_months(years, months_of(longest[:count])):
                return longest[:count]
    return longest
