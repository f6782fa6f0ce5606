"""Conditions on where a person lives, what they studied and what they hold."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Self, cast

from whoknows.facts import DegreeLevel, Fluency
from whoknows.query.bounds import DATE_WORDS, LEVEL_WORDS, Bounds, Distance, bounds_in_words
from whoknows.query.qualifiers import Qualifiers
from whoknows.query.quoting import bounded, bracketed, flagged, quoted, valued
from whoknows.query.tree import Leaf

CredentialState = Literal["held", "pending", "expired"]
_STATE_LABELS = {"held": "holds {}", "pending": "is working towards {}", "expired": "held {}, now expired"}


@dataclass(frozen=True)
class Lives(Leaf):
    """Their home is in this place, or `within` a distance of it."""

    place: str
    within: Distance | None = None

    @classmethod
    def read(cls, place: str, given: Qualifiers) -> Self:
        """From `location:`."""
        return cls(place, given.distance("within"))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.place,)

    def __str__(self) -> str:
        return f"location:{quoted(self.place)}{f'[within={self.within}]' if self.within else ''}"

    def label(self) -> str:
        return f"is based within {self.within} of {self.place}" if self.within else f"is based in {self.place}"


@dataclass(frozen=True)
class Study(Leaf):
    """One course of study. `school:` and `degree:` are short for it. Each of `degrees` is a name, level or subject."""

    schools: tuple[str, ...] = ()
    degrees: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    level: Bounds = ()
    year: Bounds = ()
    unfinished: bool = False

    @classmethod
    def read(cls, given: Qualifiers) -> Self:
        """From `education[...]`."""
        schools, degrees, subjects = (given.values(name) for name in ("school", "degree", "subject"))
        level, year = given.bounds("level", DegreeLevel), given.bounds("year")
        return cls(schools, degrees, subjects, level, year, given.flag("unfinished"))

    @property
    def names(self) -> tuple[str, ...]:
        return self.degrees + self.subjects + self.schools

    def __str__(self) -> str:
        qualifiers = [
            *_levels(self.level, DegreeLevel),
            *valued(degree=self.degrees, subject=self.subjects, school=self.schools),
            *bounded(year=self.year),
            *flagged(unfinished=self.unfinished),
        ]
        is_short = len(qualifiers) == 1 and len(self.schools) + len(self.degrees) == 1
        return qualifiers[0] if is_short else f"education[{', '.join(qualifiers)}]"

    def label(self) -> str:
        if self.schools and self == Study(schools=self.schools):
            return f"studied at {' or '.join(self.schools)}"
        words = ["is studying for a degree" if self.unfinished else "has a degree"]
        if kinds := " or ".join(self.degrees) or _levels_in_words(self.level, DegreeLevel):
            words.append(f"({kinds})")
        if self.subjects:
            words.append(f"in {' or '.join(self.subjects)}")
        if self.schools:
            words.append(f"from {' or '.join(self.schools)}")
        if self.year:
            words.append(f"ending {bounds_in_words(self.year, DATE_WORDS)}")
        return " ".join(words)


@dataclass(frozen=True)
class Certified(Leaf):
    """A certification, licence or clearance."""

    credential: str
    state: CredentialState = "held"

    @classmethod
    def read(cls, credential: str, given: Qualifiers) -> Self:
        """From `certified:`."""
        return cls(credential, cast(CredentialState, given.choice(*_STATE_LABELS) or "held"))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.credential,)

    def __str__(self) -> str:
        return f"certified:{quoted(self.credential)}{'' if self.state == 'held' else f'[{self.state}]'}"

    def label(self) -> str:
        return _STATE_LABELS[self.state].format(self.credential)


@dataclass(frozen=True)
class Speaks(Leaf):
    """A spoken language, at a `Fluency`."""

    language: str
    level: Bounds = ()

    @classmethod
    def read(cls, language: str, given: Qualifiers) -> Self:
        """From `speaks:`."""
        return cls(language, given.bounds("level", Fluency))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.language,)

    def __str__(self) -> str:
        return f"speaks:{quoted(self.language)}{bracketed(_levels(self.level, Fluency))}"

    def label(self) -> str:
        return f"speaks {self.language}{f' ({_levels_in_words(self.level, Fluency)})' if self.level else ''}"


def _levels(bounds: Bounds, scale: type[IntEnum]) -> list[str]:
    return [f"level{bound.operator}{scale(int(bound.value)).name.lower()}" for bound in bounds]


def _levels_in_words(bounds: Bounds, scale: type[IntEnum]) -> str:
    return " and ".join(LEVEL_WORDS[bound.operator].format(scale(int(bound.value)).name.lower()) for bound in bounds)
