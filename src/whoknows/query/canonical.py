"""One form for queries that differ only in order, case or spelling, so that they can be compared."""

from dataclasses import fields, replace
from typing import Any

from whoknows.facts import DegreeLevel
from whoknows.query.bounds import Bound
from whoknows.query.relations import Job, Near, Study
from whoknows.query.tree import And, AtLeast, Leaf, Node, Not, Or, Prefer, all_of, any_of, conjuncts, with_children

_LEVELS = {level.name.lower(): level for level in DegreeLevel if level}


def canonical(node: Node) -> Node:
    """The same query in lower case, with its parts sorted and its exclusions and wishes one by one."""
    if isinstance(node, Leaf):
        return _sorted(_spelled_out(replace(node, **{f.name: _folded(getattr(node, f.name)) for f in fields(node)})))
    match node := with_children(node, [canonical(child) for child in node.children]):
        case Not(Not(part)):
            return part
        case Not(Or(parts)):
            return canonical(all_of(map(Not, parts)))
        case Prefer(part):
            return _sorted(all_of(map(Prefer, conjuncts(part))))
        case AtLeast(parts, 1):
            return _sorted(any_of(parts))
        case AtLeast(parts, count) if count == len(parts):
            return _sorted(all_of(parts))
    return _sorted(node)


def _sorted(node: Node) -> Node:
    parts = set(node.children) if isinstance(node, And | Or) else node.children
    return with_children(node, sorted(parts, key=str))


def _folded(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(sorted(set(map(_folded, value))))
    return " ".join(value.casefold().split()) if type(value) is str else value


def _spelled_out(leaf: Leaf) -> Node:
    match leaf:
        case Job(titles, employers, years=()) if len(titles) > 1 or len(employers) > 1:
            return any_of(replace(leaf, titles=t, employers=e) for t in _singly(titles) for e in _singly(employers))
        case Study(degrees=(degree,), level=()) if degree in _LEVELS:
            return replace(leaf, degrees=(), level=(Bound("=", _LEVELS[degree]),))
        case Near(left, right) if right < left:
            return replace(leaf, left=right, right=left)
    return leaf


def _singly(values: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [(value,) for value in values] or [()]
