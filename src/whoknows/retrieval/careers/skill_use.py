"""How long and how lately someone has used a term: from the jobs whose text names it, or as they state."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from whoknows.facts import Date, Fact, YearsFact
from whoknows.language.aliases import Phrase
from whoknows.language.terms import stems, tokens
from whoknows.profiles.records import Zone
from whoknows.retrieval.careers.held_jobs import HeldJob, last_date, months_of
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import StatementRow

_BEFORE_AN_EMPLOYER = stems(("at", "joined", "left"))
_YEARS_TO_HALVE_STRENGTH = 5


class TermUse(NamedTuple):
    """`months` is the greater of what `jobs` show and what is `stated`.

    `mentions` leave out those that only name an employer, and `is_only_an_employer` says that this was all of them.
    """

    months: int | None
    last_used: Date | None
    jobs: list[HeldJob]
    stated: Stated[YearsFact] | None
    mentions: list[StatementRow]
    is_only_an_employer: bool


class SkillUse(NamedTuple):
    """A skill, with the fact that names it."""

    name: str
    source: Stated[Fact]
    use: TermUse


class StatementsByTerm:
    """One person's statements, by their terms."""

    def __init__(self, statements: Iterable[StatementRow]) -> None:
        self._holding: dict[str, list[StatementRow]] = defaultdict(list)
        for row in statements:
            for term in set(row.terms.split()):
                self._holding[term].append(row)

    def of(self, phrases: Sequence[Phrase]) -> list[StatementRow]:
        """The statements that hold any of these runs of terms, in reading order."""
        found = {
            row
            for phrase in filter(None, phrases)
            for row in min((self._holding.get(term, []) for term in phrase), key=len)
            if _count(phrase, row.terms)
        }
        return sorted(found)


def use_of(
    mentions: Sequence[StatementRow],
    jobs: Sequence[HeldJob],
    years: Sequence[Stated[YearsFact]],
    phrases: Sequence[Phrase],
) -> TermUse:
    """One person's use of a term in any of these spellings, given their statements that hold it."""
    namesakes = [job for job in jobs if _is_in(job.employer, phrases) and not _is_in(job.title, phrases)]
    claims = [row for row in mentions if row.zone != Zone.DETAIL and not _names_employer(row, phrases, namesakes)]
    using = [job for job in jobs if any(job.covers(row.document, row.start, row.end) for row in claims)]
    timed = [each for each in years if each.is_sure and _is_in(each.fact.skill, phrases)]
    stated = max(timed, key=lambda each: each.fact.years, default=None)
    months = max(months_of(using), round(stated.fact.years * 12) if stated else 0)
    return TermUse(months or None, last_date(using), using, stated, claims, bool(mentions) and not claims)


def strongest_first(skills: Iterable[SkillUse], as_of: Date) -> list[SkillUse]:
    """By months of use, which count for less the longer ago they were, and then by how often the skill is named."""

    def strength(skill: SkillUse) -> tuple[float, int]:
        idle_years = max(0, as_of.year - (skill.use.last_used or as_of).year)
        return (skill.use.months or 0) / (1 + idle_years / _YEARS_TO_HALVE_STRENGTH), len(skill.use.mentions)

    return sorted(skills, key=strength, reverse=True)


def _names_employer(row: StatementRow, phrases: Sequence[Phrase], namesakes: Sequence[HeldJob]) -> bool:
    """Working at Grafana Labs is not knowing Grafana, unless the sentence names it a second time."""
    if not namesakes or max(_count(phrase, row.terms) for phrase in phrases) > 1:
        return False
    sources = (source for job in namesakes for source in job.sources)
    if any(each.document == row.document and each.start < row.end and row.start < each.end for each in sources):
        return True
    return any(_count((before, *phrase), row.terms) for before in _BEFORE_AN_EMPLOYER for phrase in phrases)


def _is_in(text: str, phrases: Sequence[Phrase]) -> bool:
    terms = _terms(text)
    return any(phrase[0] in terms and _count(phrase, terms) for phrase in phrases if phrase)


@lru_cache(maxsize=1 << 14)
def _terms(text: str) -> str:
    return " ".join(token.term for token in tokens(text))


def _count(phrase: Phrase, terms: str) -> int:
    return f" {terms} ".count(f" {' '.join(phrase)} ")
