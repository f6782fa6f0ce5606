"""What a document can state about a person: one type for each kind of fact."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple, TypeVar

# Below this confidence a fact makes its owner "possible", and never a match.
SURE = 0.5


class Date(NamedTuple):
    """A month, or a year alone if `month` is 0."""

    year: int
    month: int = 0

    def __str__(self) -> str:
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)


class DegreeLevel(IntEnum):
    """In rising order, so that "a master's or higher" is a comparison."""

    UNKNOWN = 0
    SECONDARY = 1
    ASSOCIATE = 2
    BACHELOR = 3
    MASTER = 4
    DOCTORATE = 5


class Fluency(IntEnum):
    """How well someone speaks a language, in rising order."""

    UNKNOWN = 0
    BASIC = 1
    INTERMEDIATE = 2
    FLUENT = 3
    NATIVE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """`start` and `end` are the span to quote. Text values are as the document writes them, or empty.

    `correction` is set if the user changed or added the fact, and is shown in place of a quote.
    """

    start: int
    end: int
    confidence: float = 1.0
    correction: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class JobFact(Fact):
    """One position. `current` is as of the document's date. The text under it runs from `end` to `body_end`, if any.

    `other_names` are the employer's, as in "formerly X" or "acquired by Y". Where the employer stands far above, over
    several posts, `employer_start` and `employer_end` are the span to quote for it.
    """

    title: str = ""
    employer: str = ""
    place: str = ""
    began: Date | None = None
    ended: Date | None = None
    current: bool = False
    other_names: tuple[str, ...] = ()
    body_end: int = 0
    employer_start: int = 0
    employer_end: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class EducationFact(Fact):
    """One course of study."""

    school: str = ""
    degree: str = ""
    level: DegreeLevel = DegreeLevel.UNKNOWN
    subject: str = ""
    began: Date | None = None
    ended: Date | None = None
    finished: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class CredentialFact(Fact):
    """A certification, licence or clearance."""

    name: str
    issuer: str = ""
    state: Literal["held", "pending", "expired"] = "held"


@dataclass(frozen=True, slots=True, kw_only=True)
class LanguageFact(Fact):
    """A spoken language. `level` is in the document's words, such as "B2"."""

    name: str
    level: str = ""
    fluency: Fluency = Fluency.UNKNOWN


@dataclass(frozen=True, slots=True, kw_only=True)
class HomeFact(Fact):
    """Where someone lives, such as "Dayton, OH", or used to if it is not `current`."""

    place: str
    current: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class ContactFact(Fact):
    """A way to reach someone."""

    channel: Literal["email", "phone", "link"]
    address: str


@dataclass(frozen=True, slots=True, kw_only=True)
class TeamFact(Fact):
    """The size of a team that someone led."""

    size: int


@dataclass(frozen=True, slots=True, kw_only=True)
class YearsFact(Fact):
    """Years of experience as stated: of one `skill`, or of the whole career if that is empty.

    Years `at_one_employer` are the least that the career can be.
    """

    years: float
    skill: str = ""
    at_one_employer: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SkillFact(Fact):
    """A skill that the document names as one."""

    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class InterestFact(Fact):
    """A hobby, or something that someone likes."""

    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class OtherNameFact(Fact):
    """A preferred or former name."""

    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldFact(Fact):
    """A column of a table, or any other labelled value."""

    label: str
    value: str


_F = TypeVar("_F", bound=Fact)


def doubted(fact: _F) -> _F:
    """The same fact, too doubtful to make a match."""
    return replace(fact, confidence=min(fact.confidence, SURE - 0.1))
