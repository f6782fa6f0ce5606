"""Other people who are like someone, could do their work, or share an employer or a school with them."""

from dataclasses import replace

from whoknows.answers.drafts import about_stale, abridged, counted, draft, names_of, narrowing, population
from whoknows.answers.grids import grid_reply
from whoknows.answers.labels import listed
from whoknows.answers.lists import list_reply
from whoknows.answers.turn import Reply, Turn
from whoknows.query import EVERYONE, Named, Node, Not, all_of, any_of
from whoknows.questions.adverts import Requirement
from whoknows.questions.request import Intent
from whoknows.retrieval.citing import MOST_RELATED, Cited, matches
from whoknows.retrieval.groups.peers import shared_values, similar_people, work_of
from whoknows.retrieval.lists.hit_list import MOST_REMEMBERED
from whoknows.retrieval.screening.candidates import screen


def similar_reply(turn: Turn) -> Reply:
    """The closest by meaning."""
    snapshot, (tree, among) = turn.snapshot, population(turn)
    people = snapshot.keys_of(turn.request.people)
    close, rest = similar_people(turn.evaluator, people, among)
    shown, out_of = close[: turn.most_shown], counted(snapshot.count("people"), "person")
    summary = f"Not found: out of {out_of}, nobody else comes close."
    if close:
        summary = f"{len(close):,} of {out_of} {'comes' if len(close) == 1 else 'come'} close, the closest first."
    reading = f"People similar to {listed(names_of(turn, people))}, by meaning{narrowing(turn, tree)}"
    nearby = [Cited(each.person, each.score, each.spans, "next closest by meaning") for each in rest[:MOST_RELATED]]
    notes = about_stale(turn, [each.person for each in shown])
    answer = replace(
        draft(turn, "answered" if close else "not_found", reading, summary, notes),
        total=len(close),
        matches=matches(snapshot, [Cited(each.person, each.score, each.spans) for each in shown], 2),
        related=matches(snapshot, nearby, 1),
    )
    return Reply(answer, snapshot.ids_of([each.person for each in close[:MOST_REMEMBERED]]), turn.request)


def stand_in_reply(turn: Turn) -> Reply:
    """A grid of their role and their strongest skills. If they list none, the people who are most like them."""
    evaluator, (tree, among) = turn.evaluator, population(turn)
    people = turn.snapshot.keys_of(turn.request.people)
    who, others = listed(names_of(turn, people)), set(among).difference(people)
    rows = [Requirement(label, condition) for label, condition in work_of(evaluator, people)]
    alone = [each.label for each in rows if evaluator.holders(each.tree).isdisjoint(others)]
    notes = [f"Nobody else is stated to have: {abridged(alone, len(alone))}."] if alone else []
    if len(alone) == len(rows):
        reply = similar_reply(turn)
        notes = notes or [f"The documents of {who} list no role or skills to check others against."]
        return reply._replace(answer=replace(reply.answer, notes=[*notes, *reply.answer.notes]))
    ruled_out = Not(_among(turn)) if tree == EVERYONE else Not(any_of([_among(turn), Not(tree)]))
    requirements = [*rows, Requirement(f"is not {who}{narrowing(turn, tree)}", ruled_out)]
    found = screen(evaluator, requirements, ", ".join(each.label for each in rows))
    reading = f"Who could stand in for {who}, by their role and strongest skills{narrowing(turn, tree)}"
    return grid_reply(turn, requirements, found, reading, notes)


def colleagues_reply(turn: Turn) -> Reply:
    """An ordinary list, of everyone else who has one of their values of a field."""
    request, people = turn.request, turn.snapshot.keys_of(turn.request.people)
    field, who = request.field or "employer", listed(names_of(turn, people))
    shared = shared_values(turn.evaluator, field, people)
    if not shared:
        summary = f"Not stated: the documents of {who} do not give the {field}."
        related = matches(turn.snapshot, [Cited(person, 0, [], "not stated") for person in people[:MOST_RELATED]], 1)
        answer = draft(turn, "not_found", f"Others with the same {field} as {who}", summary)
        return Reply(replace(answer, related=related), [], request)
    tree = all_of([any_of(shared), Not(_among(turn)), request.tree or EVERYONE])
    return list_reply(replace(turn, request=replace(request, intent=Intent.LIST, tree=tree)))


def _among(turn: Turn) -> Node:
    return any_of(map(Named, turn.request.people))
