"""Ranks people by how many of some conditions they meet, where few meet them all."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from whoknows.query import EVERYONE, About, AtLeast, Node, Prefer, all_of, any_of
from whoknows.query.parts import is_exclusion
from whoknows.questions.request import Requirement
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.screening.cells import Judge

_MOST_RANKED_BY_MEANING = 300
_WORTH_OF_A_WISH = 0.02  # On the scale of scores by meaning, where no condition is required.


class Candidate(NamedTuple):
    """How many required conditions and how many wishes someone meets. The score, from 0 to 1, keeps their order."""

    person: int
    required: int
    wishes: int
    score: float


class Screening(NamedTuple):
    """`query` finds the `candidates`, who come best first. The `others` follow them, and are not excluded."""

    query: Node
    candidates: list[Candidate]
    others: list[Candidate]


def screen(
    evaluator: Evaluator, requirements: Sequence[Requirement], about: str, people: Collection[int] | None = None
) -> Screening:
    """A candidate meets half as many required conditions as the best does, or else is close to what it is `about`.

    Given `people`, all of them are candidates but those who are excluded.
    """
    firm = all_of(each.tree for each in requirements if is_firm(each))
    pool = evaluator.holders(firm) if people is None else evaluator.holders(firm).intersection(people)
    required = [each.tree for each in requirements if each.required and not is_firm(each)]
    wishes = [each.tree for each in requirements if not each.required]
    enough = EVERYONE if people is not None else _enough(evaluator, required, about, pool)
    query = all_of([firm, enough, *map(Prefer, wishes)])
    met, wished = (_met(evaluator, trees, pool) for trees in (required, wishes))
    chosen = evaluator.holders(query) & pool
    leading = sorted(chosen, key=lambda person: (-met[person], -wished[person]))[:_MOST_RANKED_BY_MEANING]
    by_meaning = evaluator.sources.meaning.ranked(about, pool, including=leading) if about else []
    closeness = {each.person: each.score for each in by_meaning}

    def candidate(person: int) -> Candidate:
        fit = closeness.get(person, 0)
        if not required:
            return Candidate(person, 0, wished[person], min(1, fit + _WORTH_OF_A_WISH * wished[person]))
        score = (met[person] + (wished[person] + fit) / (len(wishes) + 1)) / (len(required) + 1)
        return Candidate(person, met[person], wished[person], score)

    order = evaluator.sources.snapshot.everyone()
    ranked = sorted(map(candidate, {*chosen, *met, *closeness}), key=lambda each: (-each.score, order[each.person]))
    return Screening(
        query,
        [each for each in ranked if each.person in chosen],
        [each for each in ranked if each.person not in chosen],
    )


def is_firm(requirement: Requirement) -> bool:
    """Whether it rules people out, and so holds for everyone who is shown."""
    return requirement.required and is_exclusion(requirement.tree)


def _enough(evaluator: Evaluator, required: list[Node], about: str, pool: frozenset[int]) -> Node:
    fitting = Counter(person for tree in required for person in evaluator.holders(tree) & pool)
    if not fitting:
        return About(about) if about else any_of(required) if required else EVERYONE
    least = math.ceil(max(fitting.values()) / 2)
    return any_of(required) if least == 1 else AtLeast(tuple(required), least)


def _met(evaluator: Evaluator, trees: list[Node], pool: frozenset[int]) -> Counter[int]:
    cells = (Judge(evaluator, tree, pool).literal_cells() for tree in trees)
    return Counter(person for each in cells for person, cell in each.items() if not cell.doubt)
