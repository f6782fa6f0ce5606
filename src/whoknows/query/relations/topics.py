"""Conditions on what a person's text says."""

from dataclasses import dataclass
from typing import Self

from whoknows.query.bounds import AMOUNT_WORDS, DATE_WORDS, Bounds, admit, bounds_in_words
from whoknows.query.qualifiers import Qualifiers
from whoknows.query.quoting import bounded, bracketed, either, flagged, quoted
from whoknows.query.tree import Leaf


@dataclass(frozen=True)
class Term(Leaf):
    """A word or a phrase anywhere in the text. A `*` stands for any letters."""

    text: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.text,)

    def __str__(self) -> str:
        return quoted(self.text)

    def label(self) -> str:
        return f"mentions {self.text}"


@dataclass(frozen=True)
class Near(Leaf):
    """One of the `left` terms with at most `distance` words between it and one of the `right`, in either order."""

    left: tuple[str, ...]
    right: tuple[str, ...]
    distance: int

    @property
    def names(self) -> tuple[str, ...]:
        return self.left + self.right

    def __str__(self) -> str:
        return f"{either(self.left)} NEAR/{self.distance} {either(self.right)}"

    def label(self) -> str:
        return f"mentions {' or '.join(self.left)} within {self.distance} words of {' or '.join(self.right)}"


@dataclass(frozen=True)
class Knows(Leaf):
    """A tool, method, domain or topic: with `years` of it, last `used` in some year, or so many years `ago`.

    If `loose`, its words may stand anywhere in one sentence.
    """

    skill: str
    years: Bounds = ()
    used: Bounds = ()
    ago: Bounds = ()
    loose: bool = False

    @classmethod
    def read(cls, skill: str, given: Qualifiers) -> Self:
        """From `skill:`."""
        return cls(skill, given.bounds("years"), given.bounds("used"), given.bounds("ago"), given.flag("loose"))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.skill,)

    def __str__(self) -> str:
        qualifiers = bounded(years=self.years, used=self.used, ago=self.ago) + flagged(loose=self.loose)
        return f"skill:{quoted(self.skill)}{bracketed(qualifiers)}"

    def label(self) -> str:
        label = f"knows {self.skill}"
        if self.years:
            label = f"has {bounds_in_words(self.years, AMOUNT_WORDS)} years of {self.skill}"
        if self.used:
            label += f", last used {bounds_in_words(self.used, DATE_WORDS)}"
        if self.ago and not any(bound.value for bound in self.ago) and admit(self.ago, 0):
            label += " and uses it now"
        elif self.ago:
            label += f", last used {bounds_in_words(self.ago, AMOUNT_WORDS)} years ago"
        return label


@dataclass(frozen=True)
class Likes(Leaf):
    """A hobby or a liking."""

    interest: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.interest,)

    def __str__(self) -> str:
        return f"interest:{quoted(self.interest)}"

    def label(self) -> str:
        return f"likes {self.interest}"


@dataclass(frozen=True)
class About(Leaf):
    """A need in the asker's own words, which is matched by meaning."""

    need: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.need,)

    def __str__(self) -> str:
        return f"about:{quoted(self.need)}"

    def label(self) -> str:
        return f"is close in meaning to “{self.need}”"
