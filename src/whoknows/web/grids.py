"""Which of a query's conditions some people meet, for any people at all."""

from collections.abc import Sequence
from typing import Literal

from whoknows.assistant import Assistant
from whoknows.query import EVERYONE, Named, Not, Prefer, all_of, any_of, conjuncts, leaves, parse_query
from whoknows.types import Quote, Row

# Beyond this, everyone is looked at: a query may hold only so many names.
_MOST_NAMED = 100


def requirements_grid(assistant: Assistant, query: str, people: Sequence[str]) -> list[Row]:
    """A row for each condition that can be quoted, with a cell for each person in turn."""
    among = any_of(map(Named, people)) if len(people) <= _MOST_NAMED else EVERYONE
    rows = []
    for part in conjuncts(parse_query(query)) if people else ():
        wanted = part.part if isinstance(part, Prefer) else part
        if isinstance(wanted, Not) or all(isinstance(leaf, Named) for leaf in leaves(wanted)):
            continue
        matches = assistant.find(str(all_of([wanted, among])), limit=None).matches
        quotes = {match.person.id: match.quotes[0] for match in matches if match.quotes}
        rows.append(Row(wanted.label(), [quotes.get(person) for person in people], required=wanted is part))
    return rows


def verdict(row: Row, person: int) -> tuple[Literal["met", "possible", "not stated"], Quote | None]:
    """What a grid says of the person in this place, and the quote behind it."""
    if met := row.cells[person]:
        return "met", met
    if row.possible and (possible := row.possible[person]):
        return "possible", possible
    return "not stated", None
