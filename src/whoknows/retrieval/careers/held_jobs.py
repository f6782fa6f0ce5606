"""A person's jobs, from all that their documents state. Time is counted in months since the year 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from whoknows.facts import Date, JobFact
from whoknows.store.fact_table import Stated

# A year alone is taken as its middle, so that 2015 to 2019 is four years.
_MIDDLE_OF_YEAR = 6


class MonthSpan(NamedTuple):
    """The months from `first` up to, but not including, `after`."""

    first: int
    after: int

    @property
    def months(self) -> int:
        """Its length."""
        return self.after - self.first


@dataclass(frozen=True, slots=True)
class HeldJob:
    """One position, with the facts that state it, the fullest first. `as_of` is the newest of their dates.

    `until` is the last date at which it is known to have lasted: its end, or else that of a document that has it going
    on. So a job that a newer document no longer lists is not `current` and has no `ended`, but still has a length.
    """

    title: str
    employer: str
    other_names: tuple[str, ...]
    place: str
    began: Date | None
    ended: Date | None
    current: bool
    until: Date | None
    as_of: Date
    sources: tuple[Stated[JobFact], ...]

    @property
    def is_sure(self) -> bool:
        """Whether it can make a match. Its sources are all sure or all doubtful."""
        return self.sources[0].is_sure

    @property
    def title_source(self) -> Stated[JobFact]:
        """What to quote for the title."""
        return next((each for each in self.sources if each.fact.title), self.sources[0])

    @property
    def employer_source(self) -> Stated[JobFact]:
        """What to quote for the employer."""
        source = next((each for each in self.sources if each.fact.employer), self.sources[0])
        fact = source.fact
        return source._replace(start=fact.employer_start, end=fact.employer_end) if fact.employer_end else source

    @property
    def period(self) -> MonthSpan | None:
        """When it ran, if both ends are known. Both the first and the last month count."""
        if not self.began or not self.until:
            return None
        first = self.began.year * 12 + (self.began.month - 1 if self.began.month else _MIDDLE_OF_YEAR)
        after = self.until.year * 12 + (self.until.month or _MIDDLE_OF_YEAR)
        if after > first:
            return MonthSpan(first, after)
        if self.until.year != self.began.year:
            return None
        if not self.began.month:
            return MonthSpan(self.began.year * 12, after)
        return MonthSpan(first, first + 1)

    @property
    def months(self) -> int | None:
        """How long it ran."""
        return period.months if (period := self.period) else None

    def covers(self, document: int, start: int, end: int) -> bool:
        """Whether a span is part of the job's entry, or of the text under it."""
        return any(
            each.document == document and each.start < end and start < max(each.end, each.fact.body_end)
            for each in self.sources
        )

    def superseded(self, by: Date | None) -> "HeldJob":
        """This job as over, and as having lasted no later than the start of the next, if that is known."""
        return replace(self, current=False, until=min(self.as_of, by or self.as_of))


def periods_of(jobs: Iterable[HeldJob]) -> list[MonthSpan]:
    """The unbroken stretches of work that these jobs make, earliest first."""
    merged: list[MonthSpan] = []
    for period in sorted(filter(None, (job.period for job in jobs))):
        if merged and period.first <= merged[-1].after:
            merged[-1] = MonthSpan(merged[-1].first, max(merged[-1].after, period.after))
        else:
            merged.append(period)
    return merged


def months_of(jobs: Iterable[HeldJob]) -> int:
    """The months in which at least one of these jobs ran."""
    return sum(period.months for period in periods_of(jobs))


def last_date(jobs: Sequence[HeldJob]) -> Date | None:
    """The last date at which one of these jobs is known to have lasted."""
    return max(filter(None, (job.until or job.began for job in jobs)), default=None)


def date_at(month: int) -> Date:
    """A month since the year 0 as a date."""
    return Date(month // 12, month % 12 + 1)
