"""Comparisons with numbers, levels and distances."""

import operator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Operator = Literal[">=", ">", "<=", "<", "="]

COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}
AMOUNT_WORDS = {">=": "at least {}", ">": "more than {}", "<=": "at most {}", "<": "less than {}", "=": "{}"}
DATE_WORDS = {">=": "in or after {}", ">": "after {}", "<=": "in or before {}", "<": "before {}", "=": "in {}"}
LEVEL_WORDS = {">=": "{} or higher", ">": "above {}", "<=": "{} or lower", "<": "below {}", "=": "{}"}
KM_PER_MILE = 1.609344


@dataclass(frozen=True, order=True)
class Bound:
    """One side of a range. A level is given as its `DegreeLevel` or `Fluency`."""

    operator: Operator
    value: float

    @property
    def is_minimum(self) -> bool:
        """Whether any larger amount would do as well."""
        return self.operator in (">=", ">")

    def admits(self, amount: float) -> bool:
        """Whether the amount is on the right side."""
        return bool(COMPARISONS[self.operator](amount, self.value))

    def __str__(self) -> str:
        return f"{self.operator}{numeral(self.value)}"


Bounds = tuple[Bound, ...]


@dataclass(frozen=True)
class Distance:
    """A radius around a place."""

    amount: float
    unit: Literal["km", "mi"] = "km"

    @property
    def km(self) -> float:
        """The radius in kilometres."""
        return self.amount * KM_PER_MILE if self.unit == "mi" else self.amount

    def __str__(self) -> str:
        return f"{numeral(self.amount)}{self.unit}"


def admit(bounds: Bounds, amount: float) -> bool:
    """Whether the amount is within every bound."""
    return all(bound.admits(amount) for bound in bounds)


def admit_months(years: Bounds, months: float) -> bool:
    """Whether a time is within bounds in years. Five and a half years are "5 years", and so "at most 5"."""
    return all(
        bound.admits(months // 12 if bound.operator in ("=", "<=") and bound.value % 1 == 0 else months / 12)
        for bound in years
    )


def numeral(value: float) -> str:
    """A number in plain digits, with no exponent and no needless ".0"."""
    return str(int(value)) if value == int(value) else format(Decimal(str(value)), "f")


def bounds_in_words(bounds: Bounds, wording: dict[str, str]) -> str:
    """Bounds as "at least 3 and at most 5"."""
    return " and ".join(wording[bound.operator].format(numeral(bound.value)) for bound in bounds)
