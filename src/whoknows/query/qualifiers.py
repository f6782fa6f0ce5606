"""What stands in square brackets, read by the relation that it qualifies."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple, cast

from whoknows.errors import InvalidError
from whoknows.query.bounds import Bound, Bounds, Distance, Operator

_NUMBER = r"\d{1,9}(?:\.\d{1,20})?"


def syntax_error(position: int, problem: str) -> InvalidError:
    """The error for a query whose fault begins at this offset."""
    return InvalidError(f"Cannot read the query at position {position + 1}: {problem}.")


class Qualifier(NamedTuple):
    """`name`, `name>=value` or `name:value`, and where it stands in the text."""

    position: int
    name: str
    operator: str = ""
    values: tuple[str, ...] = ()

    def error(self, problem: str) -> InvalidError:
        """The error for a fault in this qualifier."""
        return syntax_error(self.position, f"“{self.name}” {problem}")

    def bound(self, levels: type[IntEnum] | None = None) -> Bound:
        """This qualifier as a comparison with a number, or with one of these levels."""
        operator = cast(Operator, "=" if self.operator == ":" else self.operator)
        value = self.values[0] if len(self.values) == 1 else ""
        if levels is None:
            if not re.fullmatch(_NUMBER, value):
                raise self.error(f"needs a comparison with a number, as in {self.name}>=3")
            return Bound(operator, float(value))
        named = {level.name.lower(): level for level in levels if level}
        if value.lower() not in named:
            raise self.error(f"is one of {', '.join(named)}")
        return Bound(operator, named[value.lower()])


class Qualifiers:
    """Remembers which names were asked for, so that any other can be refused."""

    def __init__(self, given: Sequence[Qualifier], position: int) -> None:
        self._given = given
        self._position = position
        self._known: list[str] = []

    def flag(self, name: str) -> bool:
        """Whether this bare word is there."""
        given = self._named(name)
        for qualifier in given:
            if qualifier.operator:
                raise qualifier.error("takes no value")
        return bool(given)

    def choice(self, *names: str) -> str | None:
        """Which of these flags is there, given that they exclude each other."""
        chosen = [name for name in names if self.flag(name)]
        if len(chosen) > 1:
            raise syntax_error(self._position, f"choose one of {' and '.join(chosen)}")
        return chosen[0] if chosen else None

    def values(self, name: str) -> tuple[str, ...]:
        """The alternatives of `name:value` or `name:(a OR b)`."""
        given = self._named(name)
        if not given:
            return ()
        if len(given) > 1 or given[0].operator not in (":", "="):
            raise given[-1].error(f"is given once, as {name}:a or {name}:(a OR b)")
        return given[0].values

    def bounds(self, name: str, levels: type[IntEnum] | None = None) -> Bounds:
        """The comparisons of this name with numbers, or with these levels."""
        return tuple(qualifier.bound(levels) for qualifier in self._named(name))

    def distance(self, name: str) -> Distance | None:
        """A length such as `30mi`."""
        values = self.values(name)
        if not values:
            return None
        length = re.fullmatch(rf"({_NUMBER}) ?(km|mi|miles?)", " ".join(values).lower())
        if not length:
            raise syntax_error(self._position, f"“{name}” needs a distance, as in {name}=30mi or {name}=50km")
        return Distance(float(length[1]), "km" if length[2] == "km" else "mi")

    def every(self) -> Sequence[Qualifier]:
        """All of them, for a relation whose names are the user's own."""
        self._known += [qualifier.name.lower() for qualifier in self._given]
        return self._given

    def refuse_unknown(self, field: str) -> None:
        """Raises for a qualifier that the relation never asked for."""
        for qualifier in self._given:
            if qualifier.name.lower() not in self._known:
                known = ", ".join(dict.fromkeys(self._known)) or "none"
                raise qualifier.error(f"is no qualifier of {field}, which takes {known}")

    def _named(self, name: str) -> list[Qualifier]:
        self._known.append(name)
        return [qualifier for qualifier in self._given if qualifier.name.lower() == name]
