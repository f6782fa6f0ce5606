"""A question, compiled."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol


class Form(StrEnum):
    """What kind of answer is wanted."""

    LIST = "list"
    COUNT = "count"
    BRIEF = "brief"  # A job description or an abstract.
    TALLY = "tally"
    FACT = "fact"
    CHECK = "check"
    PROFILE = "profile"
    COMPARE = "compare"
    COMMON = "common"
    SIMILAR = "similar"
    # The rest are answered without searching.
    CHOOSE = "choose"
    STRANGER = "stranger"
    NO_REFERENT = "no referent"
    OFF_TOPIC = "off topic"
    EMPTY = "empty"
    TOO_LONG = "too long"
    DECLINED = "declined"


class Relation(StrEnum):
    """How a person must stand to a condition's text."""

    KNOWS = "knows"
    MENTIONS = "mentions"
    LIKES = "likes"
    DESCRIBES = "describes"  # A need in the asker's own words.
    WORKS_AT = "works at"
    WORKED_AT = "worked at"
    LEFT = "left"
    ROLE = "role"
    PAST_OR_PRESENT_ROLE = "past or present role"
    BASED_IN = "based in"
    STUDIED_AT = "studied at"
    DEGREE = "degree"
    STUDIES_FOR = "studies for"
    SPEAKS = "speaks"
    YEARS = "years"


class Moment(StrEnum):
    """What must fall within the years that are asked of a job."""

    JOINED = "joined"
    THERE = "was there"
    LEFT = "left"


TOPICS = (Relation.KNOWS, Relation.MENTIONS, Relation.LIKES, Relation.DESCRIBES)
DEGREES = (Relation.DEGREE, Relation.STUDIES_FOR)
ROLES = (Relation.ROLE, Relation.PAST_OR_PRESENT_ROLE)
EMPLOYMENT = (Relation.WORKS_AT, Relation.WORKED_AT, Relation.LEFT)
NO_MOST_YEARS, NO_LAST_YEAR = 99, 9999


@dataclass(frozen=True)
class Condition:
    """`detail` is the verb of a deed ("founded"), a degree's level, a role's last word, or a job's `Moment`.

    `least` and `most` are years of experience, or the calendar years of that moment.
    A topic `is_vague` if it is in ordinary words, so that other words could say the same.
    """

    relation: Relation
    text: str
    negated: bool = False
    detail: str = ""
    is_vague: bool = False
    least: float = 0
    most: float = NO_MOST_YEARS


Clause = tuple[Condition, ...]


class Requirement(NamedTuple):
    """One thing that a job description asks for, in its own words and as conditions."""

    text: str
    clauses: tuple[Clause, ...]


@dataclass(frozen=True)
class Query:
    """A person fits if one condition of every clause holds. People are given by their ids.

    `text` is the need to rank by, a name that is unknown or shared, or a protected characteristic.
    `asked` is a question about people, with PERSON in place of each name.
    `unplaced` are words of the question that became no condition.
    """

    form: Form
    clauses: tuple[Clause, ...] = ()
    people: tuple[str, ...] = ()
    within: tuple[str, ...] | None = None
    excluded: tuple[str, ...] = ()
    text: str = ""
    by_meaning: bool = False
    requirements: tuple[Requirement, ...] = ()
    attribute: str = ""
    qualifiers: tuple[str, ...] = ()
    unplaced: tuple[str, ...] = ()
    asked: str = ""
    is_follow_up: bool = False
    most_shown: int | None = None
    by_experience: bool = False


class Lexicon(Protocol):
    """What the parser needs to know of the indexed people."""

    def named(self, word: str) -> set[str]:
        """The people with this folded word in their name."""

    def nearly_named(self, word: str) -> set[str]:
        """The people with a word in their name that is a typo away."""

    def is_mentioned(self, text: str) -> bool:
        """Whether anyone's text holds this term."""

    def is_phrase(self, text: str) -> bool:
        """Whether anyone's text holds these words together and in this order."""

    def is_alias(self, words: list[str]) -> bool:
        """Whether these folded words are one term in the aliases, built in or the user's."""

    def is_place(self, text: str) -> bool:
        """Whether this is a country, a region or a city."""

    def is_home(self, text: str) -> bool:
        """Whether this is a country or a region, or a place where anyone lives."""

    def is_role(self, text: str) -> bool:
        """Whether anyone has or had this job title."""

    def is_employer(self, text: str) -> bool:
        """Whether anyone works or worked there."""

    def is_subject(self, text: str) -> bool:
        """Whether anyone has a degree in this."""

    def is_school(self, text: str) -> bool:
        """Whether anyone studied there."""

    def stated(self, person: str, attribute: str) -> list[str]:
        """A person's present employers, countries or places of study."""

    def fitting(self, clauses: tuple[Clause, ...], people: tuple[str, ...]) -> list[str]:
        """Those of the people who fit the clauses."""
