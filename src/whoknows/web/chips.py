"""An answer's conditions as chips, and the query that each click on one leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from whoknows.errors import UnknownError
from whoknows.query import EVERYONE, Node, Not, Prefer, all_of, conjuncts, parse_query
from whoknows.types import Condition

Mode = Literal["required", "wished", "excluded"]

# How a label begins. A chip shows its mode apart from its words.
_PREFIXES = {"required": "", "wished": "preferably ", "excluded": "not: "}


@dataclass(frozen=True)
class Chip:
    """One condition, apart from what is wanted of it."""

    node: Node
    mode: Mode
    label: str

    @property
    def part(self) -> Node:
        """The condition as a part of a query."""
        return {"required": self.node, "wished": Prefer(self.node), "excluded": Not(self.node)}[self.mode]

    @property
    def condition(self) -> Condition:
        """The chip as the library takes it, and as it is kept."""
        label = _PREFIXES["excluded"] + self.label if self.mode == "excluded" else self.label
        return Condition(label, str(self.part), required=self.mode != "wished")


def chips_of(conditions: Sequence[Condition]) -> list[Chip]:
    """Each keeps its own words, such as an advert's."""
    chips = []
    for condition in conditions:
        chip = _chip(part := parse_query(condition.query))
        label = condition.label.removeprefix(_PREFIXES[chip.mode])
        # An exclusion in other words, such as "nobody from Acme", would read as its opposite once it is struck through.
        is_negative = chip.mode == "excluded" and label == condition.label
        chips.append(chip if is_negative or condition.label == part.label() else replace(chip, label=label))
    return chips


def conditions_of(chips: Sequence[Chip]) -> list[Condition]:
    """A condition that is there twice is kept once."""
    return list({chip.part: chip.condition for chip in chips}.values())


def in_words_of(old: Sequence[Chip], chips: list[Chip]) -> list[Chip]:
    """The chips, with the words that any of them had before."""
    labels = {chip.node: chip.label for chip in old}
    return [replace(chip, label=labels.get(chip.node, chip.label)) for chip in chips]


def chips_in(query: str) -> list[Chip]:
    """The top-level parts of a query."""
    return [_chip(part) for part in conjuncts(parse_query(query))]


def query_of(chips: Sequence[Chip]) -> str:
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
