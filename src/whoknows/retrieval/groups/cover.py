"""The smallest team that has some skills between them: a set cover, solved exactly."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from whoknows.query import Node
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.ranking import ranked

_MOST_SECONDS = 10


class Team(NamedTuple):
    """Those who cover most come first. It `is_smallest` unless the solver ran out of time before proving so."""

    members: list[int]
    is_smallest: bool


def smallest_team(evaluator: Evaluator, skills: Sequence[Node], among: Collection[int]) -> Team:
    """Covers each skill that anyone has. Of teams of one size, it takes the one with the strongest evidence."""
    covers: dict[int, set[int]] = {}
    strength: dict[int, float] = {}
    for at, skill in enumerate(skills):
        for standing in ranked(evaluator, skill, evaluator.holders(skill).intersection(among)):
            covers.setdefault(standing.person, set()).add(at)
            strength[standing.person] = strength.get(standing.person, 0) + standing.score / len(skills)
    return smallest_cover(covers, strength)


def smallest_cover(covers: Mapping[int, Collection[int]], strength: Mapping[int, float]) -> Team:
    """The fewest people who between them cover all that is covered. Strengths, from 0 to 1, only break ties."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    # People who cover the same things are interchangeable, so only the strongest of them is a candidate.
    strongest = {frozenset(covers[person]): person for person in sorted(covers, key=lambda each: strength[each])}
    people, needs = list(strongest.values()), sorted(frozenset().union(*strongest))
    if not needs:
        return Team([], is_smallest=True)
    # A team has at most one member for each need, so its discounts never add up to a whole person.
    costs = [1 - strength[person] / (len(needs) + 1) for person in people]
    coverage = LinearConstraint([[need in covers[person] for person in people] for need in needs], lb=1)
    options = {"mip_rel_gap": 0, "time_limit": _MOST_SECONDS}
    solved = milp(costs, constraints=coverage, integrality=1, bounds=Bounds(0, 1), options=options)
    if solved.x is None:
        members = list({next(person for person in people if need in covers[person]) for need in needs})
    else:
        members = [person for person, chosen in zip(people, solved.x, strict=True) if round(chosen)]
    return Team(sorted(members, key=lambda person: (-len(covers[person]), -strength[person])), solved.success)
