"""The values that whoknows returns. All are frozen, and `to_dict()` gives their JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

Status = Literal["answered", "not_found", "unclear", "declined"]
Stage = Literal["models", "reading", "embedding", "linking", "improving"]


@dataclass(frozen=True)
class _Value:
    def to_dict(self) -> dict[str, Any]:
        """This value as plain JSON data."""
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}


def _plain(value: object) -> object:
    if isinstance(value, _Value):
        return value.to_dict()
    return [_plain(item) for item in value] if isinstance(value, list) else value


@dataclass(frozen=True)
class Person(_Value):
    """Someone whom documents are about. If `named` is false, no name was found and `name` is the file's."""

    id: str
    name: str
    named: bool
    sources: list[str]


@dataclass(frozen=True)
class Document(_Value):
    """A file, or one row or record in a file of many people."""

    id: str
    source: str


@dataclass(frozen=True)
class Quote(_Value):
    """A slice of a document: `text(document)[start:end] == text`.

    Where a fact is the user's own, the slice is empty and `correction` has their words, such as "Works at: Acme".
    """

    document: str
    source: str
    page: int | None
    start: int
    end: int
    text: str
    correction: str | None = None


@dataclass(frozen=True)
class Match(_Value):
    """A person with their evidence.

    `reason` says why a near miss is not a match, and `missing` has the labels of the conditions that are not stated.
    `why` is one line on the strength of the evidence, such as "6 years, two jobs, current".
    """

    person: Person
    score: float
    quotes: list[Quote]
    reason: str | None = None
    missing: list[str] = field(default_factory=list)
    why: str = ""


@dataclass(frozen=True)
class Condition(_Value):
    """One top-level part of a query, in plain words and as query text. If it is not `required`, it only ranks."""

    label: str
    query: str
    required: bool


@dataclass(frozen=True)
class Row(_Value):
    """One line of a grid. Each list has an entry for each of the answer's `matches` in turn, or is empty.

    `cells` has a quote where the line is met, and `possible` one where it only may be. With neither, it is not stated.
    `values` has the short form of each cell, and `quotes` all that it rests on. A wish is not `required`.
    """

    label: str
    cells: list[Quote | None]
    values: list[str | None] = field(default_factory=list)
    possible: list[Quote | None] = field(default_factory=list)
    required: bool = True
    quotes: list[list[Quote]] = field(default_factory=list)


@dataclass(frozen=True)
class Tally(_Value):
    """How many people share a value, such as a skill. In an answer, `query` finds them and `quote` shows one."""

    value: str
    people: int
    query: str | None = None
    quote: Quote | None = None


@dataclass(frozen=True)
class Answer(_Value):
    """The reply to one question.

    `text` is the whole answer in Markdown. A front end that lays the answer out itself uses `summary` (plain text),
    `matches`, `related`, `grid`, `tallies` and `notes` instead.
    """

    status: Status
    text: str
    reading: str
    value: str | None
    total: int
    matches: list[Match]
    related: list[Match]
    context: str
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
    grid: list[Row] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    query: str | None = None
    conditions: list[Condition] = field(default_factory=list)


@dataclass(frozen=True)
class CitedFact(_Value):
    """Something that a person's documents state, such as ("Works at", "Acme")."""

    label: str
    value: str
    quote: Quote


@dataclass(frozen=True)
class Position(_Value):
    """A job. Dates are "YYYY-MM" or "YYYY", and `end` is None while it lasts."""

    title: str | None
    employer: str | None
    place: str | None
    start: str | None
    end: str | None
    current: bool
    quote: Quote


@dataclass(frozen=True)
class Education(_Value):
    """A course of study."""

    school: str | None
    degree: str | None
    subject: str | None
    start: str | None
    end: str | None
    finished: bool
    quote: Quote


@dataclass(frozen=True)
class Credential(_Value):
    """A certification, licence or clearance."""

    name: str
    issuer: str | None
    state: Literal["held", "pending", "expired"]
    quote: Quote


@dataclass(frozen=True)
class Skill(_Value):
    """`months` are those of the jobs that name it, with overlaps merged, or else as stated."""

    name: str
    months: int | None
    last_used: str | None
    quotes: list[Quote]


@dataclass(frozen=True)
class Language(_Value):
    """A spoken language, with its level as the document gives it."""

    name: str
    level: str | None
    quote: Quote


@dataclass(frozen=True)
class Contact(_Value):
    """A way to reach someone."""

    channel: Literal["email", "phone", "link"]
    address: str
    quote: Quote


@dataclass(frozen=True)
class Profile(_Value):
    """A person's card. `as_of` is the newest date at which their documents are known to have been true.

    `team_size` is that of the largest team that they state they led.
    """

    person: Person
    facts: list[CitedFact]
    documents: list[Document]
    as_of: str | None = None
    positions: list[Position] = field(default_factory=list)
    education: list[Education] = field(default_factory=list)
    credentials: list[Credential] = field(default_factory=list)
    skills: list[Skill] = field(default_factory=list)
    languages: list[Language] = field(default_factory=list)
    contacts: list[Contact] = field(default_factory=list)
    team_size: int | None = None


@dataclass(frozen=True)
class Headline(_Value):
    """A person's latest job, which may still be `current`, and where they live."""

    person: Person
    title: str | None
    employer: str | None
    place: str | None
    current: bool


@dataclass(frozen=True)
class Box:
    """A rectangle on a page, in fractions of its width and height."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class PagePicture:
    """One of a PDF's `pages`, with a box for each line of a quote."""

    page: int
    pages: int
    png: bytes
    boxes: list[Box]


@dataclass(frozen=True)
class FolderFile(_Value):
    """A file that a sync would look at. `modified` is in nanoseconds."""

    source: str
    size: int
    modified: int


@dataclass(frozen=True)
class Filter(_Value):
    """Narrows the directory. `search` matches the start of a name's words, or else a term in the text."""

    search: str = ""
    skill: str = ""
    employer: str = ""
    place: str = ""


@dataclass(frozen=True)
class Facets(_Value):
    """The most common values among some people."""

    skills: list[Tally]
    employers: list[Tally]
    places: list[Tally]


@dataclass(frozen=True)
class PeoplePage(_Value):
    """One page of the directory. `total` counts all pages."""

    total: int
    people: list[Person]


@dataclass(frozen=True)
class Skipped(_Value):
    """A file that was not read."""

    source: str
    reason: str


@dataclass(frozen=True)
class SyncReport(_Value):
    """What a sync did. The first four fields count files; `embedded` counts passages."""

    added: int
    updated: int
    removed: int
    unchanged: int
    people: int
    skipped: list[Skipped]
    embedded: int = 0
    model: str | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ForgetReport(_Value):
    """An erasure. `sources` are the user's to delete; `mentions` are other people's files that hold the name."""

    name: str
    sources: list[str]
    mentions: list[str]


@dataclass(frozen=True)
class UnforgetReport(_Value):
    """An erasure that was undone. `notes` say what cannot be brought back."""

    name: str
    notes: list[str]


@dataclass(frozen=True)
class IndexStatus(_Value):
    """What an index holds. `problems` is None unless the integrity check ran. `notes` say what was left unread."""

    index: str
    folder: str | None
    format: int
    model: str | None
    files: int
    documents: int
    people: int
    passages: int
    embedded: int
    skipped: list[Skipped]
    problems: list[str] | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Progress(_Value):
    """How far one stage of a sync has got. `total` is None where it is not known."""

    stage: Stage
    done: int
    total: int | None
    detail: str = ""


OnProgress = Callable[[Progress], None]
