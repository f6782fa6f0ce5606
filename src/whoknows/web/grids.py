"""Which of some conditions some people meet, for any people at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from whoknows.assistant import Assistant
from whoknows.query.parts import is_exclusion
from whoknows.types import Condition, Quote, Row
from whoknows.web.chips import chips_of


class Grid(NamedTuple):
    """`terms` are the words to highlight in the quotes of its `rows`."""

    rows: list[Row]
    terms: list[str]


def requirements_grid(assistant: Assistant, conditions: Sequence[Condition], people: Sequence[str]) -> Grid:
    """A row for each condition but the exclusions, which have no quote, with a cell for each person in turn."""
    wanted = [chip.condition for chip in chips_of(conditions) if not is_exclusion(chip.part)]
    if not wanted or not people:
        return Grid([], [])
    answer = assistant.screen(wanted, people=people, limit=None)
    columns = {match.person.id: column for column, match in enumerate(answer.matches)}
    order = [columns[person] for person in people] if answer.grid else []
    rows = [
        replace(
            row,
            cells=[row.cells[column] for column in order],
            values=[row.values[column] for column in order],
            possible=[row.possible[column] for column in order],
            quotes=[row.quotes[column] for column in order],
        )
        for row in answer.grid
    ]
    return Grid(rows, answer.terms)


def highlighter(assistant: Assistant, terms: Sequence[str]) -> Callable[..., list[tuple[int, int]]]:
    """Gives the spans of a quote that hold the terms. Given its row's label too, only those that the label names."""

    @cache
    def named_in(label: str) -> Sequence[str]:
        return [term for term in terms if assistant.highlights(label, [term])] if label else terms

    return lambda text, label="": assistant.highlights(text, named_in(label))


def verdict(row: Row, person: int) -> tuple[Literal["met", "possible", "not stated"], Quote | None]:
    """What a grid says of the person in this place, and the quote behind it."""
    if met := row.cells[person]:
        return "met", met
    if row.possible and (possible := row.possible[person]):
        return "possible", possible
    return "not stated", None
