"""Groups conditions into clauses, of which every one must hold."""

from dataclasses import replace
from itertools import groupby

from whoknows.questions.conditions import Placed
from whoknows.questions.query import Clause

_MOST_CLAUSES = 64


def clauses(placed: list[Placed]) -> tuple[Clause, ...]:
    """Brackets aside, "or" binds tighter than "and": "Rust in Japan or Taiwan" is Rust, and either country."""
    groups: list[list[Clause]] = []
    for link, unit in _units(_with_commas_resolved(placed)):
        # "Not A or B" is neither.
        is_neither = bool(groups) and unit[0][0].negated and groups[-1][-1][-1].negated
        if groups and link == "or" and not is_neither and len(groups[-1]) * len(unit) <= _MOST_CLAUSES:
            groups[-1] = [(*left, *right) for left in groups[-1] for right in unit]
        else:
            groups.append(unit)
    return tuple(dict.fromkeys(clause for group in groups for clause in group))


def _with_commas_resolved(placed: list[Placed]) -> list[Placed]:
    """In "A, B or C", the comma is an "or"."""
    resolved = list(placed)
    for at in range(len(placed) - 2, 0, -1):
        is_same_list = placed[at].condition.relation == placed[at - 1].condition.relation
        if placed[at].link == "," and resolved[at + 1].link == "or" and is_same_list:
            resolved[at] = replace(placed[at], link="or")
    return resolved


def _units(placed: list[Placed]) -> list[tuple[str, list[Clause]]]:
    """Each condition, or each bracket, with the link before it."""
    units: list[tuple[str, list[Clause]]] = []
    for bracket, group in groupby(placed, key=lambda each: each.bracket):
        inside = [replace(each, bracket=0) for each in group]
        if bracket:
            units.append((inside[0].link, list(clauses(inside))))
        else:
            units += [(each.link, [(each.condition,)]) for each in inside]
    return units
