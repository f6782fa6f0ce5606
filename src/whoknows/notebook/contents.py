"""What a notebook holds. This is its stored format: a change of meaning needs a new `FORMAT` and a frozen fixture."""

import secrets
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from whoknows.errors import InvalidError, UnknownError
from whoknows.types import Condition

FORMAT = 1
LONGEST_NOTE = 2000
LONGEST_TITLE = 100
MOST_TURNS = 30
MOST_CONVERSATIONS_EACH = 30
_MOST_CONVERSATIONS = 500
_FIRST_LIST = "Shortlist"


def _new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    """The time as it is stored."""
    return datetime.now(UTC).replace(microsecond=0)


class Entry(BaseModel):
    """A shortlisted person. `name`, `sources` and `documents` find them again if their id changes."""

    person: str
    note: str = ""
    name: str = ""
    sources: list[str] = []
    documents: list[str] = []


class Shortlist(BaseModel):
    """People who were merged keep an entry each, so that a split parts their notes."""

    id: str = Field(default_factory=_new_id)
    name: str
    requirements: list[Condition] = []
    entries: list[Entry] = []

    def notes(self) -> dict[str, str]:
        """Each person's id, in the order in which they were added, with their note."""
        parts: dict[str, list[str]] = {}
        for entry in self.entries:
            parts.setdefault(entry.person, []).append(entry.note)
        return {person: "\n".join(filter(None, dict.fromkeys(notes))) for person, notes in parts.items()}

    def add(self, person: str) -> None:
        """Adds a person, unless they are on the list."""
        if person not in self.notes():
            self.entries.append(Entry(person=person))

    def remove(self, person: str) -> None:
        """Removes a person with their note."""
        self.entries = [entry for entry in self.entries if entry.person != person]

    def write_note(self, person: str, note: str) -> None:
        """Replaces a person's note."""
        entries = [entry for entry in self.entries if entry.person == person]
        if not entries:
            raise UnknownError(f"That person is no longer on “{self.name}”, so the note was not saved.")
        if note != self.notes()[person]:
            for entry in entries:
                entry.note = note if entry is entries[0] else ""


class Search(BaseModel):
    """One that `is_grid` ranks people by how many conditions they meet, as an advert does. Any other requires all."""

    conditions: list[Condition]
    is_grid: bool = False


class SavedSearch(BaseModel):
    """`seen` are the ids of those who fitted when it last `ran`."""

    id: str = Field(default_factory=_new_id)
    name: str
    search: Search
    seen: list[str] = []
    ran: datetime = Field(default_factory=now)


class SavedTurn(BaseModel):
    """A question. Its answer is never stored, but worked out again, so no quote outlives its document.

    If there is a `search`, it is run in the question's place. `about` has the ids of the people who were asked about,
    and `new` those whom a saved search had not found before.
    """

    id: str = Field(default_factory=_new_id)
    question: str
    search: Search | None = None
    about: list[str] = []
    new: list[str] | None = None


class KeptConversation(BaseModel):
    """`visitor` stands for the browser in which it was held."""

    id: str
    visitor: str
    updated: datetime = Field(default_factory=now)
    turns: list[SavedTurn] = []


class Contents(BaseModel):
    """`revision` grows with every change."""

    format: int
    revision: int = 0
    shortlists: list[Shortlist] = []
    searches: list[SavedSearch] = []
    conversations: list[KeptConversation] = []

    def shortlist(self, wanted: str = "") -> Shortlist:
        """The list with this id, or else the first. There is always one."""
        if not self.shortlists:
            self.shortlists.append(Shortlist(id="first", name=_FIRST_LIST))
        return next((each for each in self.shortlists if each.id == wanted), self.shortlists[0])

    def free_name(self, name: str, but: Shortlist | None = None) -> str:
        """A name for a shortlist, tidied. It is an error if another list has it."""
        name = title(name)
        if any(each.name.casefold() == name.casefold() and each is not but for each in self.shortlists):
            raise InvalidError(f"There is a shortlist called “{name}” already. Choose another name.")
        return name

    def conversations_of(self, visitor: str) -> list[KeptConversation]:
        """The latest first."""
        return [each for each in self.conversations if each.visitor == visitor]

    def turns(self, visitor: str, conversation: str) -> list[SavedTurn]:
        """None at all if the conversation is new, or someone else's."""
        return next((each.turns for each in self.conversations_of(visitor) if each.id == conversation), [])

    def keep(self, visitor: str, conversation: str, turns: list[SavedTurn]) -> None:
        """Replaces a conversation, or deletes it if there are no turns. The oldest ones make room for it."""
        own = [each for each in self.conversations_of(visitor) if each.id != conversation]
        dropped = {conversation, *(each.id for each in own[MOST_CONVERSATIONS_EACH - 1 :])}
        rest = [each for each in self.conversations if each.visitor != visitor or each.id not in dropped]
        kept = [KeptConversation(id=conversation, visitor=visitor, turns=turns[-MOST_TURNS:])] if turns else []
        self.conversations = [*kept, *rest][:_MOST_CONVERSATIONS]


def title(name: str) -> str:
    """The name of a list or a search, on one line."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_TITLE:
        raise InvalidError(f"Give a name of at most {LONGEST_TITLE} characters.")
    return name
