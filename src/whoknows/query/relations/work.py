"""Conditions on a person's jobs."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from whoknows.query.bounds import AMOUNT_WORDS, DATE_WORDS, Bound, Bounds, bounds_in_words
from whoknows.query.qualifiers import Qualifiers
from whoknows.query.quoting import bounded, bracketed, flagged, valued
from whoknows.query.tree import Leaf

Measure = Literal["experience", "tenure", "team"]
MEASURES: dict[Measure, str] = {
    "experience": "has {} years of experience",
    "tenure": "stays {} years with an employer on average",
    "team": "has led a team of {}",
}


class When(StrEnum):
    """Whether a job must still last. FORMER is earlier and not now."""

    EVER = "ever"
    CURRENT = "current"
    FORMER = "former"


_VERBS = {When.EVER: "has worked", When.CURRENT: "now works", When.FORMER: "formerly worked"}


@dataclass(frozen=True)
class Job(Leaf):
    """One job, with any of the `titles` at any of the `employers`. `title:` and `employer:` are short for it.

    `years` is the length of the jobs that fit the rest. `start`, `end` and `during` are calendar years.
    With `similar`, titles that are close in meaning count too.
    """

    titles: tuple[str, ...] = ()
    employers: tuple[str, ...] = ()
    when: When = When.EVER
    or_above: bool = False
    years: Bounds = ()
    start: Bounds = ()
    end: Bounds = ()
    during: Bounds = ()
    similar: bool = False

    @classmethod
    def read(cls, given: Qualifiers) -> Self:
        """From `job[...]`."""
        titles, employers = given.values("title"), given.values("employer")
        when = When(given.choice("current", "former") or "ever")
        return cls(titles, employers, when)._widened(given)._dated(given)

    @classmethod
    def read_title(cls, when: When, title: str, given: Qualifiers) -> Self:
        """From `title:` and its kin."""
        return cls(titles=(title,), when=when)._widened(given)._dated(given)

    @classmethod
    def read_employer(cls, when: When, employer: str, given: Qualifiers) -> Self:
        """From `employer:` and its kin."""
        return cls(employers=(employer,), when=when)._dated(given)

    @property
    def is_dated(self) -> bool:
        """Whether it takes a job's dates to tell."""
        return bool(self.years or self.start or self.end or self.during)

    @property
    def names(self) -> tuple[str, ...]:
        return self.titles + self.employers

    def __str__(self) -> str:
        names = valued(title=self.titles, employer=self.employers)
        reach = flagged(or_above=self.or_above, similar=self.similar)
        has_one_name = len(self.titles) + len(self.employers) == 1
        if has_one_name and not self.is_dated and (self.titles or not reach):
            prefix = "" if self.when is When.EVER else f"{self.when}_"
            return f"{prefix}{names[0]}{bracketed(reach)}"
        when = flagged(current=self.when is When.CURRENT, former=self.when is When.FORMER)
        dates = bounded(years=self.years, start=self.start, end=self.end, during=self.during)
        return f"job[{', '.join(names + reach + when + dates)}]"

    def label(self) -> str:
        words = [_VERBS[self.when]]
        if self.titles:
            words.append(f"as {' or '.join(self.titles)}{' or above' if self.or_above else ''}")
        if self.similar:
            words.append("or similar")
        if self.employers:
            words.append(f"at {' or '.join(self.employers)}")
        if not self.titles and not self.employers:
            words.append("in a job")
        if self.years:
            words.append(f"for {bounds_in_words(self.years, AMOUNT_WORDS)} years")
        for lead, years in (("starting ", self.start), ("ending ", self.end), ("", self.during)):
            if years:
                words.append(lead + bounds_in_words(years, DATE_WORDS))
        return " ".join(words)

    def _widened(self, given: Qualifiers) -> Self:
        return replace(self, or_above=given.flag("or_above"), similar=given.flag("similar"))

    def _dated(self, given: Qualifiers) -> Self:
        years, start, end, during = (given.bounds(name) for name in ("years", "start", "end", "during"))
        return replace(self, years=years, start=start, end=end, during=during)


@dataclass(frozen=True)
class Figure(Leaf):
    """A figure of the whole career: its years, the mean years with an employer, or the largest team led."""

    measure: Measure
    bound: Bound

    def __str__(self) -> str:
        return f"{self.measure}{self.bound}"

    def label(self) -> str:
        if self == Figure("team", Bound(">=", 1)):
            return "has led a team"
        return MEASURES[self.measure].format(bounds_in_words((self.bound,), AMOUNT_WORDS))
