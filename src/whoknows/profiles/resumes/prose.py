"""What a résumé's sentences may add to its entries."""

from collections.abc import Iterable, Iterator, Sequence

from whoknows.facts import SURE, EducationFact, Fact, HomeFact, JobFact, doubted
from whoknows.language.organisations import organisation_key


def beside_entries(listed: Sequence[Fact], in_prose: Iterable[Fact]) -> Iterator[Fact]:
    """A headline or a summary says loosely what the entries say exactly, so it adds no sure job, school or home."""
    sure = [fact for fact in listed if fact.confidence >= SURE]
    jobs = [fact for fact in sure if isinstance(fact, JobFact)]
    studies = [fact for fact in sure if isinstance(fact, EducationFact)]
    named = {
        organisation_key(name) for name in (*(job.employer for job in jobs), *(each.school for each in studies)) if name
    }
    has_home = any(isinstance(fact, HomeFact) for fact in sure)
    said = list(in_prose)
    # Entries that lack the present job, such as a profile page's list of projects, are not the whole career.
    is_whole = any(job.current for job in jobs) or not any(_is_a_new_post(fact, named) for fact in said)
    for fact in said:
        if isinstance(fact, JobFact) and jobs:
            if organisation_key(fact.employer) not in named:
                yield fact if fact.employer and not is_whole else doubted(fact)
        elif isinstance(fact, EducationFact) and studies:
            if organisation_key(fact.school) not in named and all(fact.level != each.level for each in studies):
                yield doubted(fact)
        elif not (isinstance(fact, HomeFact) and has_home):
            yield fact


def _is_a_new_post(fact: Fact, named: set[str]) -> bool:
    if not isinstance(fact, JobFact) or fact.confidence < SURE:
        return False
    return fact.current and bool(fact.title and fact.employer) and organisation_key(fact.employer) not in named
