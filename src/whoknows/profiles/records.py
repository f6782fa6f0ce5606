"""What indexing learns from a document."""

from dataclasses import dataclass
from enum import IntEnum

from whoknows.facts import Date, Fact
from whoknows.language.sentences import Span
from whoknows.readers import Content


class Zone(IntEnum):
    """How a piece of text bears on a subject."""

    OWN = 0  # Their bio or résumé.
    SHARED = 1  # An abstract or a page's introduction: their topics, but not facts about them.
    DETAIL = 2  # An employer, address or language field: facts, but not skills.
    ASIDE = 3  # Their name, a host, a room: read only to answer a question about this one person.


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
class Passage:
    """A span for search by meaning. `wording` is what gets embedded: the span without its owner's name."""

    start: int
    end: int
    wording: str


@dataclass(frozen=True, slots=True)
class ParsedSubject:
    """All that one document says of one subject. `dated` is the date that it states for itself, if any."""

    subject: Subject
    emails: tuple[str, ...]
    statements: tuple[Statement, ...]
    facts: tuple[Fact, ...]
    passages: tuple[Passage, ...]
    dated: Date | None = None


@dataclass(frozen=True, slots=True)
class Described:
    """A document that is ready to store."""

    content: Content
    subjects: tuple[ParsedSubject, ...]
