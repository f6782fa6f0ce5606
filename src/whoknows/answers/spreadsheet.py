"""Answers and shortlists as CSV that a spreadsheet opens as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from whoknows import card_labels
from whoknows.answers.markdown import NOT_STATED, POSSIBLE, cell_quotes
from whoknows.types import Answer, Profile, Quote, Row

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def answer_csv(answer: Answer) -> str:
    """One row for each quote, or for each cell of a grid, or for each tally."""
    if answer.tallies:
        return as_csv(["value", "people"], ((each.value, each.people) for each in answer.tallies))
    rows: list[Sequence[object]] = []
    for column, match in enumerate(answer.matches):
        if answer.grid:
            rows += [(match.person.name, *each) for row in answer.grid for each in _cell(row, column)]
        else:
            rows += [(match.person.name, "match", match.why, *_cited(quote)) for quote in match.quotes]
    for match in answer.related:
        rows += [(match.person.name, "related", match.reason, *_cited(quote)) for quote in match.quotes]
    return as_csv(["name", "result", "detail", "quote", "source", "page"], rows)


def shortlist_csv(entries: Iterable[tuple[Profile, str]]) -> str:
    """One row for each person, with the user's note."""
    labels = [card_labels.ROLE, card_labels.WORKS_AT, card_labels.BASED_IN]
    rows = (
        (
            profile.person.name,
            note,
            *("; ".join(fact.value for fact in profile.facts if fact.label == label) for label in labels),
            "; ".join(profile.person.sources),
        )
        for profile, note in entries
    )
    return as_csv(["name", "note", *map(str.lower, labels), "sources"], rows)


def _cell(row: Row, column: int) -> list[tuple[object, ...]]:
    quotes = cell_quotes(row, column)
    result = "match" if row.cells[column] else POSSIBLE if quotes else NOT_STATED
    return [(result, row.label, *_cited(quote)) for quote in quotes] or [(result, row.label, *_cited(None))]


def _cited(quote: Quote | None) -> tuple[object, ...]:
    if quote and quote.correction:
        return f"Your correction: {quote.correction}", None, None
    return (quote.text, quote.source, quote.page) if quote else (NOT_STATED, None, None)


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Every cell is quoted."""
    out = io.StringIO()
    # A leading apostrophe keeps a spreadsheet from running a cell as a formula.
    safe = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows([header, *safe])
    return out.getvalue()
