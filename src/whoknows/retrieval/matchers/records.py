"""Conditions on a person's record as such: whether it has a field, and whose it is."""

from collections.abc import Callable
from typing import Any

from whoknows.facts import (
    ContactFact,
    CredentialFact,
    EducationFact,
    Fact,
    HomeFact,
    InterestFact,
    JobFact,
    LanguageFact,
    SkillFact,
)
from whoknows.language.names import name_key, name_words, tidy
from whoknows.query import Bound, Figure, HasAny, Job, Named, When
from whoknows.retrieval.matchers.columns import cells_of
from whoknows.retrieval.matchers.education import is_degree
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.figures import with_figure
from whoknows.retrieval.matchers.jobs import with_job

_FACTS: dict[str, tuple[type[Fact], Callable[[Any], object]]] = {
    "degree": (EducationFact, lambda fact: fact.finished and is_degree(fact)),
    "school": (EducationFact, lambda fact: fact.school),
    "certified": (CredentialFact, lambda fact: fact.state == "held"),
    "location": (HomeFact, lambda fact: fact.current),
    "employer": (JobFact, lambda fact: fact.employer),
    "title": (JobFact, lambda fact: fact.title),
    "speaks": (LanguageFact, lambda fact: fact.name),
    "skill": (SkillFact, lambda fact: fact.name),
    "interest": (InterestFact, lambda fact: fact.name),
    "email": (ContactFact, lambda fact: fact.channel == "email"),
    "phone": (ContactFact, lambda fact: fact.channel == "phone"),
    "link": (ContactFact, lambda fact: fact.channel == "link"),
}


def with_any(sources: Sources, wanted: HasAny) -> Evidence:
    """Those whose documents give any value for a field, or else for a column."""
    name = wanted.field.lower()
    if name in ("current_employer", "current_title"):
        return with_job(sources, Job(when=When.CURRENT))
    if name == "experience":
        return with_figure(sources, Figure("experience", Bound(">=", 0)))
    if name == "team":
        return with_figure(sources, Figure("team", Bound(">=", 1)))
    if name in _FACTS:
        fact_type, counts = _FACTS[name]
        found = [stated for stated in sources.snapshot.facts.everyones(fact_type) if counts(stated.fact)]
    else:
        found = list(cells_of(sources.snapshot, name))
    evidence = Evidence(is_unknown=name not in _FACTS and not found)
    for stated in found:
        evidence.judge(stated)
    return evidence


def with_name(sources: Sources, wanted: Named) -> Evidence:
    """The person with this id; or all who have this whole name; or else all who have these words in theirs."""
    snapshot = sources.snapshot
    keys = snapshot.keys_of([wanted.person])
    keys = keys or [key for key, file in snapshot.unnamed().items() if file == wanted.person]
    if not keys and (words := name_words(tidy(wanted.person))):
        people = snapshot.people(snapshot.keys_of(sorted(set.intersection(*map(snapshot.ids_named, words)))))
        whole = [key for key, person in people.items() if name_key(person.name) == name_key(tidy(wanted.person))]
        keys = whole or list(people)
    return Evidence(hits={key: [] for key in keys}, is_unknown=not keys)
