"""Counts by the values of a field, and for each of several terms."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.answers.drafts import about_unread, counted, draft, narrowing, population
from whoknows.answers.labels import in_words, listed
from whoknows.answers.turn import Reply, Turn
from whoknows.query import Leaf, Node, all_of
from whoknows.retrieval.groups.counts import Breakdown, Count, breakdown, count
from whoknows.retrieval.groups.facets import FACETS, facet
from whoknows.retrieval.lists.hit_list import MOST_REMEMBERED
from whoknows.retrieval.lists.widening import widened_by_words
from whoknows.types import Answer, Status, Tally

_MOST_VALUES = 20
_FIELDS = {"speaks": "language", "certified": "certification", "title": "job title", "school": "place of study"}


def tally_reply(turn: Turn) -> Reply:
    """A count for each of the commonest values."""
    field, (tree, people) = turn.request.field, population(turn)
    name = _FIELDS.get(field, field)
    reading = f"The number of people by {name}{narrowing(turn, tree)}"
    found = _breakdown(turn, field, people)
    if found is None:
        summary = f"No document has a field or a column called “{field}”, so whoknows cannot count by it."
        known = "It can count by skill, employer, title, country, city, school, degree, language or certification."
        return Reply(draft(turn, "unclear", reading, summary, [known]), [], turn.request)
    notes = [f"{found.silent:,} of them state no {name}."] if found.silent and found.counts else []
    if found.values > len(found.counts) > 0:
        notes.append(f"These are the {len(found.counts):,} most common of {found.values:,}.")
    if sum(each.people for each in found.counts) > len(people) - found.silent:
        notes.append("Someone may count under more than one.")
    summary = f"Among {counted(len(people), 'person')}, by {name}:"
    if not found.counts:
        summary = f"Not stated: none of the {counted(len(people), 'person')} states any {name}."
    answer = draft(turn, "answered" if found.counts else "not_found", reading, summary, notes + about_unread(turn))
    return _reply(turn, answer, tree, people, found.counts)


def count_each_reply(turn: Turn) -> Reply:
    """A count for each term, in the order asked. None is left out for being zero."""
    evaluator, (tree, people) = turn.evaluator, population(turn)
    counts = [
        count(evaluator, short_label(each), widened_by_words(evaluator, each), people) for each in turn.request.each
    ]
    reading = f"The number of people for each of: {listed([each.label() for each in turn.request.each])}"
    said = "; ".join(f"{each.value}: {each.people:,}" for each in counts)
    status: Status = "answered" if any(each.people for each in counts) else "not_found"
    summary = f"Among {counted(len(people), 'person')}:"
    answer = draft(turn, status, reading + narrowing(turn, tree), summary, about_unread(turn))
    return _reply(turn, replace(answer, value=said), tree, people, counts)


def short_label(condition: Node) -> str:
    """The asker's own word, where a condition is no more than that."""
    is_plain = isinstance(condition, Leaf) and len(condition.names) == 1 and "[" not in str(condition)
    return condition.names[0] if is_plain and isinstance(condition, Leaf) else in_words(condition)


def _breakdown(turn: Turn, field: str, people: Sequence[int]) -> Breakdown | None:
    """People who all live in one country are counted by town."""
    evaluator, most = turn.evaluator, turn.request.most_shown or _MOST_VALUES
    values = facet(evaluator.sources, field)
    found = breakdown(evaluator, values, people, most) if values else None
    if found and field == "location" and found.values <= 1:
        towns = breakdown(evaluator, FACETS["city"], people, most)
        return towns if towns.counts else found
    return found


def _reply(turn: Turn, answer: Answer, tree: Node, people: Sequence[int], counts: Sequence[Count]) -> Reply:
    quote = turn.snapshot.quote
    tallies = [
        Tally(value, number, str(all_of([tree, condition])), quote(example) if example else None)
        for value, condition, number, example in counts
    ]
    answer = replace(answer, total=len(people), tallies=tallies, query=str(tree))
    return Reply(answer, turn.snapshot.ids_of(people[:MOST_REMEMBERED]), replace(turn.request, tree=tree))
