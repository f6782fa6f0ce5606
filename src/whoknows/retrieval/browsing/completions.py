"""Conditions that someone in the index meets, for the first letters of a value."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from whoknows import facts
from whoknows.language.folding import plain_words
from whoknows.query import Certified, Job, Knows, Lives, Node, Speaks, Study
from whoknows.store.snapshot import Snapshot
from whoknows.types import Condition

_LONGEST_VALUE = 60
_RELATIONS: list[tuple[type[facts.Fact], str, Callable[[str], Node]]] = [
    (facts.SkillFact, "name", Knows),
    (facts.JobFact, "title", lambda title: Job(titles=(title,))),
    (facts.JobFact, "employer", lambda employer: Job(employers=(employer,))),
    (facts.HomeFact, "place", Lives),
    (facts.CredentialFact, "name", Certified),
    (facts.LanguageFact, "name", Speaks),
    (facts.EducationFact, "degree", lambda degree: Study(degrees=(degree,))),
    (facts.EducationFact, "school", lambda school: Study(schools=(school,))),
]


class _Choice(NamedTuple):
    people: int
    words: str
    node: Node


def completions(snapshot: Snapshot, typed: str, limit: int) -> list[Condition]:
    """Those whose value has a word that starts with what is typed, the commonest first."""
    start = " " + " ".join(plain_words(typed))
    choices = snapshot.remembered("completions", lambda: _choices(snapshot))
    fitting = islice((each.node for each in choices if start in each.words), limit)
    return [Condition(node.label(), str(node), required=True) for node in fitting]


def _choices(snapshot: Snapshot) -> list[_Choice]:
    choices = []
    for fact_type, field, node_for in _RELATIONS:
        holders: dict[str, set[int]] = defaultdict(set)
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for each in snapshot.facts.everyones(fact_type):
            value = getattr(each.fact, field)
            if each.is_sure and len(value) <= _LONGEST_VALUE and (words := " ".join(plain_words(value))):
                # C, C# and C++ have the same plain words.
                key = f" {words} {value.casefold()}"
                holders[key].add(each.person)
                spellings[key][value] += 1
        choices += [_Choice(len(holders[key]), key, node_for(spellings[key].most_common(1)[0][0])) for key in holders]
    return sorted(choices, key=lambda each: (-each.people, each.words))
