"""The logic of a query. What its leaves can say is in `relations`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Node(ABC):
    """A query, or any part of one."""

    @property
    def children(self) -> tuple["Node", ...]:
        """The parts that this node combines."""
        return ()

    @abstractmethod
    def __str__(self) -> str:
        """This node as query text."""

    @abstractmethod
    def label(self) -> str:
        """This node in plain words, with a person as their subject: "knows Go"."""


@dataclass(frozen=True)
class Leaf(Node):
    """One condition on a person."""

    @property
    def names(self) -> tuple[str, ...]:
        """The asker's words that the documents must have, in some spelling."""
        return ()


@dataclass(frozen=True)
class _Group(Node):
    parts: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.parts


@dataclass(frozen=True)
class _Prefix(Node):
    part: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.part,)


@dataclass(frozen=True)
class And(_Group):
    """Every part holds. Build it with `all_of`."""

    def __str__(self) -> str:
        return " AND ".join(map(_operand, self.parts)) or "*"

    def label(self) -> str:
        return " and ".join(map(_operand_label, self.parts)) or "everyone"


@dataclass(frozen=True)
class Or(_Group):
    """Some part holds. Build it with `any_of`."""

    def __str__(self) -> str:
        return " OR ".join(map(_operand, self.parts))

    def label(self) -> str:
        return " or ".join(map(_operand_label, self.parts))


@dataclass(frozen=True)
class AtLeast(_Group):
    """`count` or more of the parts hold."""

    count: int

    def __str__(self) -> str:
        return f"ATLEAST {self.count} ({', '.join(map(str, self.parts))})"

    def label(self) -> str:
        return f"meets at least {self.count} of ({'; '.join(part.label() for part in self.parts)})"


@dataclass(frozen=True)
class Not(_Prefix):
    """The documents do not state the part."""

    def __str__(self) -> str:
        return f"NOT {_operand(self.part)}"

    def label(self) -> str:
        return f"not: {_operand_label(self.part)}"


@dataclass(frozen=True)
class Prefer(_Prefix):
    """A wish: it ranks, and never filters."""

    def __str__(self) -> str:
        return f"PREFER {_operand(self.part)}"

    def label(self) -> str:
        return f"preferably {_operand_label(self.part)}"


EVERYONE = And(())


def all_of(parts: Iterable[Node]) -> Node:
    """The parts joined by AND, with no needless nesting. No parts at all is `EVERYONE`."""
    flat = tuple(each for part in parts for each in conjuncts(part))
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Node]) -> Node:
    """The parts joined by OR, with no needless nesting. No parts at all is nobody."""
    flat = tuple(each for part in parts for each in (part.parts if isinstance(part, Or) else (part,)))
    if not flat:
        return Not(EVERYONE)
    return flat[0] if len(flat) == 1 else Or(flat)


def conjuncts(node: Node) -> tuple[Node, ...]:
    """The top-level parts of a query."""
    return node.parts if isinstance(node, And) else (node,)


def leaves(node: Node) -> Iterator[Leaf]:
    """The conditions of a query, from left to right."""
    if isinstance(node, Leaf):
        yield node
    for child in node.children:
        yield from leaves(child)


def map_leaves(node: Node, change: Callable[[Leaf], Node]) -> Node:
    """The query with each of its conditions replaced."""
    if isinstance(node, Leaf):
        return change(node)
    return with_children(node, [map_leaves(child, change) for child in node.children])


def with_children(node: Node, children: list[Node]) -> Node:
    """A node of the same kind over other parts."""
    match node:
        case And():
            return all_of(children)
        case Or():
            return any_of(children)
        case AtLeast():
            return replace(node, parts=tuple(children))
        case Not() | Prefer():
            return replace(node, part=children[0])
    return node


def _needs_brackets(node: Node) -> bool:
    return isinstance(node, And | Or) and bool(node.parts)


def _operand(node: Node) -> str:
    return f"({node})" if _needs_brackets(node) else str(node)


def _operand_label(node: Node) -> str:
    return f"({node.label()})" if _needs_brackets(node) else node.label()
