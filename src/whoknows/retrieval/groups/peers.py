"""What makes other people like someone."""

from collections.abc import Collection, Sequence

from whoknows.language.vocabulary import is_vague_skill
from whoknows.query import Knows, Node
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.groups.facets import FACETS, Held, facet
from whoknows.retrieval.search.meaning import Ranked

_MOST_SKILLS = 8
_WHERE_THERE_IS_NONE = {"employer": "any employer", "title": "any title", "city": "country"}


def similar_people(
    evaluator: Evaluator, people: Sequence[int], among: Collection[int]
) -> tuple[list[Ranked], list[Ranked]]:
    """Those who are close enough and not far behind the closest, and then the next best."""
    meaning = evaluator.sources.meaning
    ranked = meaning.similar(people, frozenset(among))
    close = meaning.fitting(ranked, len(among))
    return close, [each for each in ranked if each not in close and meaning.is_related(each)]


def work_of(evaluator: Evaluator, people: Sequence[int]) -> list[tuple[str, Node]]:
    """Their present titles and their strongest skills, each as a label and a condition."""
    sources = evaluator.sources
    found: dict[Node, str] = {}
    for career in sources.careers.of(people).values():
        present = {held.key for held in FACETS["title"](sources, career)}
        titles = (held for held in FACETS["any title"](sources, career) if held.key in present)
        found |= {held.condition: held.value for held in titles}
        skills = [skill.name for skill in career.skills if not is_vague_skill(skill.name)]
        found |= {Knows(name): name for name in skills[:_MOST_SKILLS]}
    return [(label, condition) for condition, label in found.items()]


def shared_values(evaluator: Evaluator, field: str, people: Sequence[int]) -> list[Node]:
    """A condition for each of their values of a field. A location is a town, if they state one."""
    field = "city" if field == "location" else field
    found = _values(evaluator, field, people) or _values(evaluator, _WHERE_THERE_IS_NONE.get(field, field), people)
    return list(dict.fromkeys(held.condition for held in found))


def _values(evaluator: Evaluator, field: str, people: Sequence[int]) -> list[Held]:
    sources = evaluator.sources
    values = facet(sources, field)
    return (
        [held for career in sources.careers.of(people).values() for held in values(sources, career)] if values else []
    )
