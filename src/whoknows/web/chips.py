"""An answer's conditions as chips, and the query that each click on one leads to."""

from dataclasses import dataclass, replace
from typing import Literal

from whoknows.errors import UnknownError
from whoknows.query import EVERYONE, Node, Not, Prefer, all_of, conjuncts, parse_query
from whoknows.types import Answer

Mode = Literal["required", "wished", "excluded"]


@dataclass(frozen=True)
class Chip:
    """One condition, apart from what is wanted of it."""

    node: Node
    mode: Mode
    label: str = ""

    @property
    def part(self) -> Node:
        """The condition as a part of a query."""
        return {"required": self.node, "wished": Prefer(self.node), "excluded": Not(self.node)}[self.mode]


def chips_of(answer: Answer) -> list[Chip]:
    """None for an answer that ran no query."""
    chips = []
    for condition in answer.conditions:
        chip = _chip(parse_query(condition.query))
        if chip.mode == "required":
            chip = Chip(chip.node, "required" if condition.required else "wished", condition.label)
        chips.append(chip)
    return chips


def chips_in(query: str) -> list[Chip]:
    """The top-level parts of a query."""
    return [_chip(part) for part in conjuncts(parse_query(query))]


def query_of(chips: list[Chip]) -> str:
    """With no chips, everyone fits."""
    return str(all_of(dict.fromkeys(chip.part for chip in chips)) if chips else EVERYONE)


def with_mode(chips: list[Chip], number: int, mode: Mode) -> list[Chip]:
    """The chips, with one made required, wished for or excluded."""
    return replacing(chips, number, [replace(_at(chips, number), mode=mode)])


def reworded(chips: list[Chip], number: int, new: list[Chip]) -> list[Chip]:
    """The chips, with one's condition exchanged. Its mode stays, unless the new text gives one."""
    mode = _at(chips, number).mode
    return replacing(chips, number, [replace(each, mode=mode) if each.mode == "required" else each for each in new])


def replacing(chips: list[Chip], number: int, new: list[Chip]) -> list[Chip]:
    """The chips, with others or none in the place of one."""
    _at(chips, number)
    return [*chips[:number], *new, *chips[number + 1 :]]


def _at(chips: list[Chip], number: int) -> Chip:
    if not 0 <= number < len(chips):
        raise UnknownError("That condition is no longer part of the search.")
    return chips[number]


def _chip(part: Node) -> Chip:
    match part:
        case Prefer(node):
            return Chip(node, "wished", node.label())
        case Not(node):
            return Chip(node, "excluded", node.label())
    return Chip(part, "required", part.label())
