"""Conditions on any column of a table."""

from collections.abc import Callable

from whoknows.facts import FieldFact
from whoknows.language import cells
from whoknows.language.aliases import squeezed
from whoknows.language.terms import content_terms
from whoknows.query import Column
from whoknows.query.bounds import COMPARISONS
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Snapshot


def with_column(sources: Sources, wanted: Column) -> Evidence:
    """Numbers and dates are compared as such. A cell that is neither leaves the comparison open."""
    column = cells_of(sources.snapshot, wanted.name)
    evidence, values = Evidence(is_unknown=not column), {cell.fact.value for cell in column}
    test = _test(sources, wanted, values)
    verdicts = {value: test(value) for value in values}
    for cell in column:
        if verdicts[cell.fact.value]:
            evidence.judge(cell)
        elif verdicts[cell.fact.value] is None:
            evidence.add_near(Doubt.UNSURE, [cell])
    return evidence


def cells_of(snapshot: Snapshot, name: str) -> list[Stated[FieldFact]]:
    """The cells of the column with this name, or else of the one column whose name has these words."""

    def grouped() -> dict[str, list[Stated[FieldFact]]]:
        columns: dict[str, list[Stated[FieldFact]]] = {}
        for cell in snapshot.facts.everyones(FieldFact):
            columns.setdefault(cell.fact.label.casefold(), []).append(cell)
        return columns

    columns = snapshot.remembered("columns", grouped)
    labels = [label for label in columns if squeezed(label) == squeezed(name)]
    if not labels and (asked := set(content_terms(name))):
        labels = [label for label in columns if asked <= set(content_terms(label))]
        if len(set(map(squeezed, labels))) > 1:
            return []
    return [cell for label in labels for cell in columns[label]]


def _test(sources: Sources, wanted: Column, values: set[str]) -> Callable[[str], bool | None]:
    compare = COMPARISONS["=" if wanted.operator == ":" else wanted.operator]
    if asked_days := cells.days(wanted.value, is_day_first=True):
        is_day_first = cells.is_day_first(values)
        return lambda cell: _compare_days(wanted.operator, cells.days(cell, is_day_first=is_day_first), asked_days)
    if wanted.operator not in (":", "="):
        if cells.YEAR.fullmatch(wanted.value) and any(cells.days(each, is_day_first=True) for each in values):
            return lambda cell: compare(int(year[0]), int(wanted.value)) if (year := cells.YEAR.search(cell)) else None
        asked = cells.number(wanted.value)
        return lambda cell: None if asked is None or (held := cells.number(cell)) is None else compare(held, asked)
    if (truth := cells.truth(wanted.value)) is not None and not wanted.value.isdigit():
        return lambda cell: cells.truth(cell) is truth
    if wanted.value.replace(".", "", 1).isdigit():
        return lambda cell: cells.number(cell) == cells.number(wanted.value)
    if wanted.operator == "=":
        return lambda cell: squeezed(cell) == squeezed(wanted.value)
    phrases = sources.aliases.word_phrases(wanted.value)
    return lambda cell: cells.holds(cell, phrases)


def _compare_days(operator: str, held: cells.Days | None, asked: cells.Days) -> bool | None:
    """A month is compared by all of its days."""
    if held is None:
        return None
    return {
        "<": held.last < asked.first,
        "<=": held.last <= asked.last,
        ">": held.first > asked.last,
        ">=": held.first >= asked.first,
    }.get(operator, asked.first <= held.first and held.last <= asked.last)
