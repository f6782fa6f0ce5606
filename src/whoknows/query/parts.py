"""A query taken apart: what it requires, what it wishes for and what it rules out."""

from collections.abc import Iterator

from whoknows.query.relations import Named
from whoknows.query.tree import EVERYONE, AtLeast, Leaf, Node, Not, Prefer, conjuncts, leaves, with_children


def required_part(tree: Node) -> Node:
    """The query as if its wishes had not been written."""
    return _without_wishes(tree) or EVERYONE


def wishes(tree: Node, *, is_wanted: bool = True) -> Iterator[Node]:
    """What a query wishes for, wherever the wish stands."""
    if not isinstance(tree, Prefer):
        for child in tree.children:
            yield from wishes(child, is_wanted=is_wanted != isinstance(tree, Not))
    elif wish := _without_wishes(tree.part):
        yield from conjuncts(wish) if is_wanted else [Not(wish)]


def wanted_leaves(tree: Node, *, is_wanted: bool = True) -> Iterator[Leaf]:
    """The conditions that a query asks for, as against those that it rules out."""
    if isinstance(tree, Leaf) and is_wanted:
        yield tree
    for child in tree.children:
        yield from wanted_leaves(child, is_wanted=is_wanted != isinstance(tree, Not))


def is_exclusion(part: Node) -> bool:
    """Whether a part only rules people out, or says whom the query is among. Not even a near miss may fail it."""
    return (
        isinstance(part, Not) or not any(wanted_leaves(part)) or all(isinstance(each, Named) for each in leaves(part))
    )


def _without_wishes(tree: Node) -> Node | None:
    if isinstance(tree, Prefer):
        return None
    if not tree.children:
        return tree
    kept = [part for child in tree.children if (part := _without_wishes(child))]
    if kept and isinstance(tree, AtLeast):
        return AtLeast(tuple(kept), min(tree.count, len(kept)))
    return with_children(tree, kept) if kept else None
