"""A person's career, assembled from all of their documents. Matchers, answers and cards all read this."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from whoknows import facts
from whoknows.facts import Date, Fact, JobFact, YearsFact
from whoknows.language.aliases import Aliases, Phrase, squeezed
from whoknows.language.folding import fold
from whoknows.language.organisations import organisation_key
from whoknows.retrieval.careers.held_jobs import HeldJob, MonthSpan, months_of, periods_of
from whoknows.retrieval.careers.job_merging import merged_jobs
from whoknows.retrieval.careers.skill_use import SkillUse, StatementsByTerm, TermUse, strongest_first, use_of
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Snapshot, StatementRow

F = TypeVar("F", bound=Fact)
_SHORTEST_GAP = 3  # Months.


class Experience(NamedTuple):
    """The length of a whole career, and the facts that show it."""

    months: int
    is_stated: bool
    sources: Sequence[Stated[Fact]]


class Careers:
    """The careers in one snapshot. Facts and jobs are kept for as long as the catalog does not change."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases) -> None:
        self._snapshot, self._aliases = snapshot, aliases
        self._known: dict[int, Career] = {}

    def of(self, people: Collection[int]) -> dict[int, "Career"]:
        """Reads nothing yet. The first use of a type of fact reads it for all of these people at once."""
        batch = _Batch(self._snapshot, [person for person in people if person not in self._known])
        self._known.update((person, Career(person, batch, self._aliases)) for person in batch.people)
        return {person: self._known[person] for person in people}


class _Batch:
    def __init__(self, snapshot: Snapshot, people: list[int]) -> None:
        self._snapshot, self.people = snapshot, people
        self.jobs: dict[int, list[HeldJob]] = snapshot.remembered("merged jobs", dict)
        self.phrases: dict[str, list[Phrase]] = {}

    def facts(self, person: int, fact_type: type[F]) -> list[Stated[F]]:
        known: dict[int, list[Stated[F]]] = self._snapshot.remembered(("facts by person", fact_type), dict)
        if person not in known:
            found: dict[int, list[Stated[F]]] = {each: [] for each in self.people if each not in known}
            for each in self._snapshot.facts.of(list(found), fact_type):
                found[each.person].append(each)
            known.update(found)
        return known[person]

    @cached_property
    def dates(self) -> dict[int, Date]:
        return self._snapshot.facts.dates(self.people)

    @cached_property
    def statements(self) -> dict[int, list[StatementRow]]:
        found = defaultdict(list)
        for row in self._snapshot.statements_of(self.people):
            found[row.person].append(row)
        return found


class Career:
    """Lists of facts have no repeats, and start with the newest document. Some may be doubtful: see `is_sure`."""

    def __init__(self, person: int, batch: _Batch, aliases: Aliases) -> None:
        self.person, self._batch, self._aliases = person, batch, aliases

    @property
    def as_of(self) -> Date:
        """The date of their newest document."""
        return self._batch.dates[self.person]

    def stated(self, fact_type: type[F]) -> list[Stated[F]]:
        """Their facts of any type, repeats included: the sure ones first, then those of the newest document."""
        found = self._batch.facts(self.person, fact_type)
        return sorted(found, key=lambda each: (each.is_sure, each.dated), reverse=True)

    @property
    def jobs(self) -> list[HeldJob]:
        """The current ones first, then the newest."""
        known = self._batch.jobs
        if self.person not in known:
            known[self.person] = merged_jobs(self.stated(JobFact))
        return known[self.person]

    @cached_property
    def positions(self) -> list[HeldJob]:
        """The jobs that are sure. Beside a dated history, a title alone is a headline and no position."""
        sure = [job for job in self.jobs if job.is_sure]
        if any(job.began for job in sure):
            return [job for job in sure if job.employer or job.began or job.ended]
        return sure

    @cached_property
    def education(self) -> list[Stated[facts.EducationFact]]:
        """The most recent first."""
        kept: list[Stated[facts.EducationFact]] = []
        for each in sorted(self.stated(facts.EducationFact), key=_fullness_of_course, reverse=True):
            if not any(_is_same_course(other.fact, each.fact) for other in kept):
                kept.append(each)
        return sorted(kept, key=lambda each: each.fact.ended or each.fact.began or Date(0), reverse=True)

    @cached_property
    def credentials(self) -> list[Stated[facts.CredentialFact]]:
        """Each in the state that the newest document gives it. Within one, "expired" outweighs a bare mention."""
        found = self.stated(facts.CredentialFact)
        found.sort(key=lambda each: (each.is_sure, each.dated, each.fact.state != "held"), reverse=True)
        kept = _distinct(found, lambda fact: squeezed(fact.name))
        return sorted(kept, key=lambda each: (each.document, each.start))

    @cached_property
    def languages(self) -> list[Stated[facts.LanguageFact]]:
        """The best spoken first, each with its level if any document gives one."""
        found = self.stated(facts.LanguageFact)
        found.sort(key=lambda each: (each.is_sure, bool(each.fact.level or each.fact.fluency)), reverse=True)
        return sorted(_distinct(found, lambda fact: fold(fact.name)), key=lambda each: -each.fact.fluency)

    @cached_property
    def homes(self) -> list[Stated[facts.HomeFact]]:
        """A home that only an older document gives is not current."""
        found = self.stated(facts.HomeFact)
        newest = max((each.dated for each in found if each.fact.current and each.is_sure), default=Date(0))
        found = [
            each._replace(fact=replace(each.fact, current=False)) if each.dated < newest else each for each in found
        ]
        found.sort(key=lambda each: (each.is_sure, each.fact.current), reverse=True)
        return _distinct(found, lambda fact: fold(fact.place))

    @cached_property
    def contacts(self) -> list[Stated[facts.ContactFact]]:
        """Email addresses, phone numbers and links."""
        return _distinct(self.stated(facts.ContactFact), lambda fact: "".join(filter(str.isalnum, fold(fact.address))))

    @cached_property
    def teams(self) -> list[Stated[facts.TeamFact]]:
        """The largest first."""
        return sorted(_distinct(self.stated(facts.TeamFact), lambda fact: fact.size), key=lambda each: -each.fact.size)

    @cached_property
    def interests(self) -> list[Stated[facts.InterestFact]]:
        """Hobbies and likings."""
        return _distinct(self.stated(facts.InterestFact), lambda fact: fold(fact.name))

    @cached_property
    def fields(self) -> list[Stated[facts.FieldFact]]:
        """Columns and other labelled values."""
        return _distinct(self.stated(facts.FieldFact), lambda fact: (fold(fact.label), fact.value))

    @cached_property
    def experience(self) -> Experience | None:
        """The most years that they state or that their jobs show. A CV often leaves out its owner's first jobs."""
        dated = [job for job in self.positions if job.period]
        found = [
            Experience(round(each.fact.years * 12), True, [each])
            for each in self.stated(YearsFact)
            if each.is_sure and not each.fact.skill and not each.fact.at_one_employer
        ]
        if corrected := [each for each in found if each.sources[0].fact.correction]:
            return corrected[0]
        if dated:
            found.append(Experience(months_of(dated), False, [job.sources[0] for job in dated]))
        # "Ten years" is no contradiction of ten years and five months, and is the better quote.
        return max(found, key=lambda each: each.months + 11 * each.is_stated, default=None)

    @cached_property
    def longest_stay(self) -> Stated[YearsFact] | None:
        """The most years that a sentence gives them at one employer."""
        stays = (each for each in self.stated(YearsFact) if each.is_sure and each.fact.at_one_employer)
        return max(stays, key=lambda each: each.fact.years, default=None)

    @cached_property
    def gaps(self) -> list[MonthSpan]:
        """The breaks between dated jobs, the latest first."""
        stretches = periods_of(self.positions)
        breaks = (MonthSpan(before.after, after.first) for before, after in pairwise(stretches))
        return [gap for gap in breaks if gap.months >= _SHORTEST_GAP][::-1]

    @cached_property
    def mean_tenure(self) -> float | None:
        """The mean months with one employer. Promotions are one stay."""
        stays: dict[Hashable, list[HeldJob]] = defaultdict(list)
        for job in self.positions:
            if job.period:
                stays[organisation_key(job.employer) or job.period].append(job)
        return sum(map(months_of, stays.values())) / len(stays) if stays else None

    def use(self, term: str, mentions: Sequence[StatementRow] | None = None) -> TermUse:
        """How long and how lately they have used any term. Pass their statements that hold it, if they are at hand."""
        phrases = self._batch.phrases.get(term) or self._batch.phrases.setdefault(term, self._aliases.phrases(term))
        if mentions is None:
            mentions = self._mentions.of(phrases)
        return use_of(mentions, self.positions, self.stated(YearsFact), phrases)

    @cached_property
    def skills(self) -> list[SkillUse]:
        """The skills that they surely name, the strongest first."""
        named = [(each.fact.name, each) for each in self.stated(facts.SkillFact) if each.is_sure]
        timed = [(each.fact.skill, each) for each in self.stated(YearsFact) if each.is_sure and each.fact.skill]
        found: dict[str, SkillUse] = {}
        for name, source in (*named, *timed):
            if (key := squeezed(self._aliases.usual(name))) not in found:
                found[key] = SkillUse(name, source, self.use(name))
        return strongest_first([each for each in found.values() if not each.use.is_only_an_employer], self.as_of)

    @cached_property
    def _mentions(self) -> StatementsByTerm:
        return StatementsByTerm(self._batch.statements.get(self.person, []))


def _distinct(found: Iterable[Stated[F]], key: Callable[[F], Hashable]) -> list[Stated[F]]:
    first: dict[Hashable, Stated[F]] = {}
    for each in found:
        first.setdefault(key(each.fact), each)
    return list(first.values())


def _fullness_of_course(each: Stated[facts.EducationFact]) -> tuple[bool, bool, int, Date, bool]:
    parts = (each.fact.school, each.fact.degree, each.fact.subject)
    return bool(each.fact.correction), each.is_sure, sum(map(bool, parts)), each.dated, bool(each.fact.ended)


def _is_same_course(fuller: facts.EducationFact, other: facts.EducationFact) -> bool:
    """Whether the second states nothing that differs from the first."""
    if other.school and organisation_key(other.school) != organisation_key(fuller.school):
        return False
    if other.subject and squeezed(other.subject) != squeezed(fuller.subject):
        return False
    if other.ended and fuller.ended and other.finished and fuller.finished and other.ended.year != fuller.ended.year:
        return False
    if other.level and other.subject:
        return other.level == fuller.level
    return not other.degree or squeezed(other.degree) == squeezed(fuller.degree)
