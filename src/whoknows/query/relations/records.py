"""Conditions on a person's record as such: its columns, its gaps and whose it is."""

from dataclasses import dataclass
from typing import Literal, cast

from whoknows.query.bounds import AMOUNT_WORDS, Operator
from whoknows.query.qualifiers import Qualifier, Qualifiers
from whoknows.query.quoting import quoted
from whoknows.query.tree import Leaf, Node, all_of, any_of

ColumnOperator = Operator | Literal[":"]


@dataclass(frozen=True)
class Column(Leaf):
    """A table's column holds a value (":"), or compares with it as a number or a date."""

    name: str
    operator: ColumnOperator
    value: str

    @classmethod
    def read(cls, given: Qualifiers) -> Node:
        """From `column[...]`."""
        return all_of(map(cls._read_one, given.every()))

    @classmethod
    def _read_one(cls, qualifier: Qualifier) -> Node:
        if not qualifier.values:
            raise qualifier.error('needs a value, as in column[team:finance] or column["day rate"<=500]')
        operator = cast(ColumnOperator, qualifier.operator)
        return any_of(cls(qualifier.name, operator, value) for value in qualifier.values)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.value,) if self.operator == ":" else ()

    def __str__(self) -> str:
        return f"column[{quoted(self.name)}{self.operator}{quoted(self.value)}]"

    def label(self) -> str:
        return f"has {self.name}: {AMOUNT_WORDS.get(self.operator, '{}').format(self.value)}"


@dataclass(frozen=True)
class HasAny(Leaf):
    """The documents give some value for a field, such as "degree", or for a column."""

    field: str

    def __str__(self) -> str:
        return f"stated:{quoted(self.field)}"

    def label(self) -> str:
        return f"states any {self.field.replace('_', ' ')}"


@dataclass(frozen=True)
class Named(Leaf):
    """One person, by name or id."""

    person: str

    def __str__(self) -> str:
        return f"person:{quoted(self.person)}"

    def label(self) -> str:
        return f"is {self.person}"
