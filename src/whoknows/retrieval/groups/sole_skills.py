"""Skills that only one person has."""

from collections.abc import Collection
from typing import NamedTuple

from whoknows.language.vocabulary import is_tool
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.groups.counts import by_key
from whoknows.retrieval.groups.facets import FACETS, Held

MOST_CHECKED = 1500


class SoleSkills(NamedTuple):
    """Each owner's skills, the owners of most first. `unchecked` more are listed once, and were not looked into."""

    owned: dict[int, list[Held]]
    unchecked: int


def sole_skills(evaluator: Evaluator, among: Collection[int], owners: Collection[int]) -> SoleSkills:
    """Those that one of `owners` lists, and that nobody else of `among` so much as claims in a sentence."""
    grouped = by_key(evaluator, FACETS["skill"], {*among, *owners})
    listed_once = [held[0] for held in grouped.values() if len({each.span.person for each in held}) == 1]
    candidates = [held for held in listed_once if held.span.person in owners]
    # A well-known tool or a short name is more surely a skill, and less likely to be said in other words elsewhere.
    candidates.sort(key=lambda held: (not is_tool(held.value), len(held.value.split())))
    owned: dict[int, list[Held]] = {}
    for held in candidates[:MOST_CHECKED]:
        person = held.span.person
        if evaluator.holders(held.condition).intersection(among) <= {person}:
            owned.setdefault(person, []).append(held)
    most_first = sorted(owned.items(), key=lambda each: -len(each[1]))
    return SoleSkills(dict(most_first), max(0, len(candidates) - MOST_CHECKED))
