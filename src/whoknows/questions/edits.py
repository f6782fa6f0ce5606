"""Follow-ups, as changes to the tree of the question before."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from enum import StrEnum
from typing import Any

from whoknows.language.folding import fold
from whoknows.query import (
    AtLeast,
    Certified,
    Column,
    Figure,
    HasAny,
    Job,
    Knows,
    Leaf,
    Lives,
    Named,
    Node,
    Not,
    Or,
    Prefer,
    Speaks,
    Study,
    Term,
    all_of,
    any_of,
    conjuncts,
    leaves,
    map_leaves,
)
from whoknows.questions.inflection import singular_title

_NAMES = ("skill", "text", "interest", "need", "place", "credential", "language", "person", "name", "field")
_LISTS = ("titles", "employers", "schools", "degrees", "subjects")


class Edit(StrEnum):
    """How a question stands to the one before."""

    FRESH = "fresh"
    NARROW = "narrow"  # "Which of them speak Polish?"
    SWAP = "swap"  # "What about Leeds?"
    WIDEN = "widen"  # "Add Kenya too."
    DROP = "drop"  # "Forget the location."


def values(node: Node) -> set[str]:
    """What the conditions name, in lower case."""
    named = [getattr(leaf, name, "") for leaf in leaves(node) for name in _NAMES]
    named += [value for leaf in leaves(node) for name in _LISTS for value in getattr(leaf, name, ())]
    return {value_key(value) for value in named if value}


def value_key(text: str) -> str:
    """Equal for "Nurses" and "nurse"."""
    return fold(singular_title(text))


def field_of(leaf: Leaf) -> str:
    """The field of the query syntax in which a condition is mainly written."""
    match leaf:
        case Job(employers=employers, titles=titles):
            return "employer" if employers else "title" if titles else "years"
        case Study(schools=schools):
            return "school" if schools and leaf == Study(schools=schools) else "degree"
        case Figure(measure):
            return "years" if measure == "experience" else measure
        case Column(name) | HasAny(name):
            return fold(name)
    return {Lives: "location", Certified: "certified", Speaks: "speaks", Named: "person"}.get(type(leaf), "skill")


def narrowed(earlier: Node, added: Node) -> Node:
    """Both hold. A condition that is said again, perhaps as a wish or with a level, replaces its first wording."""
    again = [values(part) for part in conjuncts(added) if not isinstance(part, Not)]
    kept = [part for part in conjuncts(earlier) if not values(part) or values(part) not in again]
    return all_of(dict.fromkeys([*kept, *conjuncts(added)]))


def swapped(earlier: Node, added: Node) -> Node:
    """Each new condition takes the place, and the years or tense, of the last one of its field."""
    parts = list(conjuncts(earlier))
    fresh: list[Node] = []
    for part in conjuncts(added):
        at = _counterpart(parts, part)
        if at is None:
            fresh.append(part)
        else:
            fresh.append(_in_place_of(parts.pop(at), part))
    return all_of([*parts, *fresh])


def widened(earlier: Node, added: Node) -> Node:
    """Each new condition is an alternative to the last one of its field."""
    parts = list(conjuncts(earlier))
    for part in conjuncts(added):
        at = _counterpart(parts, part)
        if at is None:
            parts.append(part)
        elif isinstance(old := parts[at], Not | Prefer) and isinstance(new := _in_place_of(old, part), Not | Prefer):
            parts[at] = replace(old, part=any_of([old.part, new.part]))
        else:
            parts[at] = any_of([old, _in_place_of(old, part)])
    return all_of(parts)


def without_values(earlier: Node, unwanted: Iterable[str]) -> Node:
    """The tree less whatever has one of these values: "drop France"."""
    keys = set(map(value_key, unwanted))

    def rest(leaf: Leaf) -> Node | None:
        if keys.isdisjoint(values(leaf)):
            return leaf
        lists = {name: getattr(leaf, name) for name in _LISTS if hasattr(leaf, name)}
        kept: dict[str, Any] = {name: tuple(v for v in lists[name] if value_key(v) not in keys) for name in lists}
        return replace(leaf, **kept) if any(kept.values()) else None

    return _pruned(earlier, rest) or all_of(())


def without_field(earlier: Node, field: str) -> Node:
    """The tree less a whole field: "forget the location", "drop the years"."""

    def rest(leaf: Leaf) -> Node | None:
        match field, leaf:
            case "years", Knows() | Job(titles=(_, *_)) | Job(employers=(_, *_)):
                return replace(leaf, years=())
            case "distance", Lives():
                return replace(leaf, within=None)
            case "employer", Job(titles=(_, *_), employers=(_, *_)):
                return Job(leaf.titles)
            case "title", Job(titles=(_, *_), employers=(_, *_)):
                return replace(leaf, titles=())
        return None if field_of(leaf) == field or field in field_of(leaf).split() else leaf

    return _pruned(earlier, rest) or all_of(())


def with_value(earlier: Node, old: str, new: str) -> Node:
    """The tree with one value for another, in the same relation: "not Rust, Go"."""

    def renamed(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(singular_title(new) if renamed(each) is new else each for each in value)
        return new if value_key(value) == value_key(old) else value

    def changed(leaf: Leaf) -> Node:
        return replace(leaf, **{name: renamed(getattr(leaf, name)) for name in _NAMES + _LISTS if hasattr(leaf, name)})

    return map_leaves(earlier, changed)


def with_qualifiers(earlier: Node, **qualifiers: Any) -> Node:
    """The tree with new qualifiers on the last condition that takes them: "only the current ones"."""
    for last in reversed(list(leaves(earlier))):
        if all(hasattr(last, name) for name in qualifiers):
            return _replaced(earlier, last, replace(last, **qualifiers))
    return earlier


def with_number(earlier: Node, number: float, is_distance: bool) -> Node:
    """The tree with a new figure in the last place that has one: "make it 8 years"."""
    for leaf in reversed(list(leaves(earlier))):
        if changed := _renumbered(leaf, number, is_distance):
            return _replaced(earlier, leaf, changed)
    return earlier


def _replaced(tree: Node, old: Leaf, new: Node) -> Node:
    return map_leaves(tree, lambda leaf: new if leaf is old else leaf)


def _renumbered(leaf: Leaf, number: float, is_distance: bool) -> Node | None:
    match leaf:
        case Lives(within=within) if within:
            return replace(leaf, within=replace(within, amount=number)) if is_distance else None
        case Figure(bound=bound) if not is_distance:
            return replace(leaf, bound=replace(bound, value=number))
        case Knows(years=(bound,)) | Job(years=(bound,)) if not is_distance:
            return replace(leaf, years=(replace(bound, value=number),))
        case Column(operator=operator) if operator != ":" and not is_distance:
            return replace(leaf, value=f"{number:.12g}")
    return None


def _counterpart(parts: list[Node], new: Node) -> int | None:
    """The last part of the same field, and if possible in the same mood."""
    field = field_of(next(leaves(new)))
    same = [at for at, part in enumerate(parts) if field in _fields(part)]
    is_plain = not isinstance(new, Not | Prefer)
    in_mood = [
        at for at in same if (not isinstance(parts[at], Not | Prefer) if is_plain else type(parts[at]) is type(new))
    ]
    return max(in_mood or (same if is_plain else ()), default=None)


def _fields(node: Node) -> set[str]:
    titled = {"title" for leaf in leaves(node) if isinstance(leaf, Job) and leaf.titles}
    return titled | {field_of(leaf) for leaf in leaves(node)}


def _in_place_of(old: Node, new: Node) -> Node:
    model = next(leaves(old))
    inherited = map_leaves(new, lambda leaf: _inheriting(model, leaf))
    return replace(old, part=inherited) if isinstance(old, Not | Prefer) and type(new) is not type(old) else inherited


def _inheriting(old: Leaf, new: Leaf) -> Leaf:
    """Whatever the new condition leaves unsaid stays as it was."""
    if isinstance(old, Term) and isinstance(new, Knows) and new == Knows(new.skill):
        return Term(new.skill)
    if type(old) is not type(new) or (isinstance(new, Study) and (new.degrees or new.level)):
        return new
    return replace(
        new, **{each.name: getattr(old, each.name) for each in fields(new) if getattr(new, each.name) == each.default}
    )


def _pruned(node: Node, rest: Callable[[Leaf], Node | None]) -> Node | None:
    if isinstance(node, Leaf):
        return rest(node)
    kept = [each for child in node.children if (each := _pruned(child, rest)) is not None]
    if not kept:
        return None
    if isinstance(node, Not | Prefer):
        return replace(node, part=kept[0])
    if isinstance(node, AtLeast):
        return AtLeast(tuple(kept), min(node.count, len(kept)))
    return any_of(kept) if isinstance(node, Or) else all_of(kept)
