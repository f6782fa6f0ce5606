"""A query, and its parts, in plain words."""

from collections.abc import Sequence

from whoknows.query import Leaf, Named, Node, Or, Prefer, conjuncts, leaves, map_leaves
from whoknows.store.snapshot import Snapshot
from whoknows.types import Condition

_MOST_NAMED = 3


def conditions(tree: Node, snapshot: Snapshot) -> list[Condition]:
    """The top-level parts of a query."""
    return [
        Condition(in_words(with_names(part, snapshot)), str(part), required=not isinstance(part, Prefer))
        for part in conjuncts(tree)
    ]


def with_names(tree: Node, snapshot: Snapshot) -> Node:
    """The query with names for the ids in it."""
    ids = [leaf.person for leaf in leaves(tree) if isinstance(leaf, Named)]
    if not ids:
        return tree
    names = {person.id: person.name for person in snapshot.people(snapshot.keys_of(ids)).values()}

    def named(leaf: Leaf) -> Node:
        return Named(names.get(leaf.person, leaf.person)) if isinstance(leaf, Named) else leaf

    return map_leaves(tree, named)


def in_words(part: Node) -> str:
    """A part's label. A long list of people is only counted."""
    if isinstance(part, Or) and len(part.parts) > _MOST_NAMED and all(isinstance(each, Named) for each in part.parts):
        return f"is among those {len(part.parts):,}"
    return part.label()


def listed(names: Sequence[str]) -> str:
    """Names as they are said: "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
