"""The labels that the tagger gives to the parts of a question, and from which the grammar builds a tree."""

from dataclasses import dataclass
from enum import StrEnum

from whoknows.query import Operator

OUTSIDE = "O"  # The tag of a word that is in no span.


class Kind(StrEnum):
    """What a run of words names."""

    SKILL = "skill"
    TITLE = "title"
    EMPLOYER = "employer"
    LOCATION = "location"
    SCHOOL = "school"
    DEGREE = "degree"
    SUBJECT = "subject"
    CERTIFIED = "certified"
    SPEAKS = "speaks"
    INTEREST = "interest"
    ABOUT = "about"
    PERSON = "person"  # A name, a pronoun or "the second one".
    TERM = "term"
    COLUMN = "column"
    VALUE = "value"  # Of a column, unless it is a number.
    STATED = "stated"
    IDIOM = "idiom"  # A whole condition, such as "job hoppers".
    NUMBER = "number"
    UNCHECKED = "unchecked"  # A demand that no document can be held to, such as "a self-starter".


class Role(StrEnum):
    """How a person must stand to what a span names, or what a number measures."""

    PLAIN = "plain"
    CURRENT = "current"
    FORMER = "former"
    PENDING = "pending"
    EXPIRED = "expired"
    NEAR = "near"
    PREFIX = "prefix"  # "Words that start with".
    BASIC = "basic"
    INTERMEDIATE = "intermediate"
    FLUENT = "fluent"
    NATIVE = "native"

    EXPERIENCE = "experience"
    TENURE = "tenure"
    TEAM = "team"
    SKILL_YEARS = "skill years"
    USED = "used"
    AGO = "ago"
    JOB_YEARS = "job years"
    START = "start"
    END = "end"
    DURING = "during"
    GRADUATED = "graduated"
    DISTANCE = "distance"
    AMOUNT = "amount"
    QUORUM = "quorum"
    WORDS_APART = "words apart"


class Link(StrEnum):
    """How a span is joined to the one before, from the tightest bond to the loosest."""

    WITH = "with"  # Parts of one condition: "auditor at KPMG".
    OR = "or"
    BOTH = "both"  # Under one negation: "doesn't know both".
    UNLESS = "unless"  # An exception to an exclusion.
    AND = "and"
    ELSE = "else"  # Between whole alternatives: "nurses in Ohio or medics in Utah".


class Mood(StrEnum):
    """What the asker wants of a condition."""

    REQUIRED = "required"
    EXCLUDED = "excluded"
    WISHED = "wished"
    UNWISHED = "unwished"  # "Preferably not".
    OUTSIDE = "outside"  # Something else must be stated: "lives outside Texas".


_TENSES = (Role.PLAIN, Role.CURRENT, Role.FORMER)
_OF_STUDY = (Role.PLAIN, Role.PENDING)
ROLES: dict[Kind, tuple[Role, ...]] = {
    Kind.TERM: (Role.PLAIN, Role.PREFIX),
    Kind.SKILL: (Role.PLAIN, Role.CURRENT),
    Kind.TITLE: _TENSES,
    Kind.EMPLOYER: _TENSES,
    Kind.LOCATION: (Role.PLAIN, Role.NEAR),
    Kind.SCHOOL: _OF_STUDY,
    Kind.DEGREE: _OF_STUDY,
    Kind.SUBJECT: _OF_STUDY,
    Kind.CERTIFIED: (Role.PLAIN, Role.PENDING, Role.EXPIRED),
    Kind.SPEAKS: (Role.PLAIN, Role.BASIC, Role.INTERMEDIATE, Role.FLUENT, Role.NATIVE),
    Kind.NUMBER: tuple(Role)[tuple(Role).index(Role.EXPERIENCE) :],
}
OPERATORS: dict[Kind, tuple[Operator, ...]] = {
    Kind.NUMBER: (">=", ">", "<=", "<", "="),
    Kind.DEGREE: ("=", ">="),
    Kind.TITLE: ("=", ">="),
}


@dataclass(frozen=True)
class Span:
    """The words from `first` up to `stop`. `doubt` is the tagger's probability that they are no condition at all.

    `rivals` are the other kinds, with their shares and the likeliest first. `certainty` is the probability of the least
    likely of its labels.
    """

    kind: Kind
    first: int
    stop: int
    text: str
    role: Role = Role.PLAIN
    operator: Operator = "="
    link: Link = Link.AND
    mood: Mood = Mood.REQUIRED
    doubt: float = 0
    rivals: tuple[tuple[Kind, float], ...] = ()
    certainty: float = 1
