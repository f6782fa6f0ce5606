"""A person's card, several cards side by side, and what people have in common."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows import card_labels
from whoknows.answers.cards import labelled
from whoknows.answers.drafts import about_stale, abridged, draft, named_people, names_of
from whoknows.answers.labels import listed
from whoknows.answers.turn import Reply, Turn
from whoknows.retrieval.citing import Cited, matches, opening_spans, quotes
from whoknows.retrieval.groups.in_common import in_common
from whoknows.store.snapshot import Located, Snapshot
from whoknows.types import Row

_MOST_COLUMNS, _MOST_VALUES, _MOST_OPENINGS = 20, 20, 4

_Card = list[tuple[str, str, Located]]


def cards_reply(turn: Turn) -> Reply:
    """A column for each person, and a row for each label that any of their cards has."""
    snapshot = turn.snapshot
    people, notes = named_people(turn, _MOST_COLUMNS)
    shown, names = people[: turn.limit], names_of(turn, people)
    cards = [labelled(career) for career in turn.evaluator.sources.careers.of(shown).values()]
    stated = {label for card in cards for label, _, _ in card}
    openings, is_one = opening_spans(snapshot, shown), len(people) == 1
    reading = f"A profile of {names[0]}" if is_one else f"{listed(names)}, side by side"
    summary = f"What the documents state about {listed(names)}:"
    cited = [Cited(person, 1, openings.get(person, [])) for person in shown]
    answer = replace(
        draft(turn, "answered" if people else "not_found", reading, summary, notes + about_stale(turn, shown)),
        total=len(people),
        matches=matches(snapshot, cited, _MOST_OPENINGS if is_one else 1),
        grid=[_row(snapshot, label, cards) for label in card_labels.ORDER if label in stated],
        suggestions=[f"Who is similar to {names[0]}?"] if is_one else ["What do they have in common?"],
    )
    return Reply(answer, snapshot.ids_of(people), turn.request)


def common_reply(turn: Turn) -> Reply:
    """A row for each thing that all of them state."""
    snapshot = turn.snapshot
    people, notes = named_people(turn, _MOST_COLUMNS)
    shared, who = in_common(turn.evaluator, people), listed(names_of(turn, people))
    summary = f"The documents of {who} state nothing in common."
    if shared:
        summary = f"{who} have in common: {abridged([each.value for each in shared], _MOST_VALUES)}."
    cited = [Cited(person, 1, [each.spans[at] for each in shared]) for at, person in enumerate(people[: turn.limit])]
    answer = replace(
        draft(turn, "answered" if people else "not_found", f"What {who} have in common", summary, notes),
        total=len(people),
        matches=matches(snapshot, cited, 1),
        grid=[Row(value, [snapshot.quote(span) for span in spans[: turn.limit]]) for value, spans in shared],
    )
    return Reply(answer, snapshot.ids_of(people), turn.request)


def _row(snapshot: Snapshot, label: str, cards: Sequence[_Card]) -> Row:
    cells = [[(value, span) for each, value, span in card if each == label] for card in cards]
    cited = [quotes(snapshot, (span for _, span in cell[:_MOST_VALUES]), _MOST_VALUES) for cell in cells]
    said = [_all_or_how_many([value for value, _ in cell]) for cell in cells]
    return Row(label, [each[0] if each else None for each in cited], said, quotes=cited)


def _all_or_how_many(values: list[str]) -> str | None:
    more = [f"and {len(values) - _MOST_VALUES} more"] if len(values) > _MOST_VALUES else []
    return "; ".join([*values[:_MOST_VALUES], *more]) or None
