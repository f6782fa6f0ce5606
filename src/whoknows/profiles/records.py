"""What indexing learns from a document."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from whoknows import facts as typed
from whoknows.language.sentences import Span
from whoknows.readers import Content


class Zone(IntEnum):
    """How a piece of text bears on a subject."""

    OWN = 0  # Their bio or résumé.
    SHARED = 1  # An abstract or a page's introduction: their topics, but not facts about them.
    DETAIL = 2  # An employer, address or language field: facts, but not skills.
    ASIDE = 3  # Their name, a host, a room: read only to answer a question about this one person.


class Kind(StrEnum):
    """What a fact states."""

    EMPLOYER = "employer"
    TITLE = "title"
    PLACE = "place"
    SCHOOL = "school"
    DEGREE = "degree"
    LANGUAGE = "language"
    YEARS = "years"
    SKILL = "skill"
    INTEREST = "interest"
    FIELD = "field"


class State(StrEnum):
    """When a fact holds."""

    CURRENT = "current"
    PAST = "past"
    UNDATED = "undated"
    UNFINISHED = "unfinished"
    COMPUTED = "computed"


# The `detail` of years that were spent at one employer. The career is at least as long.
ONE_JOB = "one job"


@dataclass(frozen=True, slots=True)
class Subject:
    """Someone whom a document is about. `found` is the name in the document, and is empty if there is none.

    `name` and `group` are what the user's corrections make of it: subjects of one group are one person.
    """

    found: str
    own: tuple[Span, ...]
    shared: tuple[Span, ...] = ()
    name: str = ""
    group: str = ""


@dataclass(frozen=True, slots=True)
class Statement:
    """A quotable sentence, with its search terms. Terms that it denies or only wishes for are kept apart."""

    start: int
    end: int
    zone: Zone
    terms: str
    denied: str


@dataclass(frozen=True, slots=True)
class Fact:
    """A value with the span that states it.

    `detail` is a degree's level, a place's codes, a field's label or a job's `Tenure`. `number` is a count of years.
    For a career that is still going on, `since` stands in for it: the month from which it would run if unbroken.
    """

    kind: Kind
    value: str
    start: int
    end: int
    state: State = State.CURRENT
    detail: str = ""
    number: float | None = None
    since: int | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """A span for search by meaning. `wording` is what gets embedded: the span without its owner's name."""

    start: int
    end: int
    wording: str


@dataclass(frozen=True, slots=True)
class Portrait:
    """All that one document says of one subject. `dated` is the date that it states for itself, if any."""

    subject: Subject
    emails: tuple[str, ...]
    statements: tuple[Statement, ...]
    facts: tuple[typed.Fact, ...]
    passages: tuple[Passage, ...]
    dated: typed.Date | None = None
    old_facts: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Described:
    """A document that is ready to store."""

    content: Content
    portraits: tuple[Portrait, ...]
