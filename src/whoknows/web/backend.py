"""What all requests share: the assistant, its folder, the sync and the notebooks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from whoknows.assistant import Assistant
from whoknows.errors import Error, NoIndexError, UnknownError
from whoknows.types import IndexStatus, Person
from whoknows.web.notebooks import Notebooks, Visit
from whoknows.web.replies import ChatMessage, Replies
from whoknows.web.syncer import Syncer


class ReadOnlyError(Error):
    """A change was asked of a server that allows none."""


class Backend:
    """`edits` counts the changes to people that were made through it."""

    def __init__(self, assistant: Assistant, folder: Path, read_only: bool, announce: Callable[[str], None]) -> None:
        self.assistant, self.read_only = assistant, read_only
        self.folder = Path(folder).expanduser().resolve()
        self.syncer = Syncer(assistant, self.folder, announce)
        self.notebooks = Notebooks(assistant, self.folder, read_only)
        self.replies = Replies(assistant, lambda: (self.departures(), self.edits))
        self.edits = 0
        self._lock = threading.Lock()
        self._version = ""
        self._ids: set[str] = set()
        self._departures = 0

    def is_index_of_another_folder(self) -> bool:
        """Asked anew each time, since another process may rebuild the index from elsewhere."""
        try:
            return self.assistant.folder() not in (None, self.folder)
        except Error:
            return False

    def check_folder(self) -> None:
        """Whatever reads people begins here. Being given this folder is no leave to read another."""
        if self.is_index_of_another_folder():
            raise NoIndexError("This folder is not indexed yet: the index is of another. See the app's Files tab.")

    def status(self) -> IndexStatus | None:
        """None if this folder has no index that can be read. The sync's failure says why, and so does any question."""
        try:
            status = self.assistant.status()
        except Error:
            return None
        return status if status.folder in (None, str(self.folder)) else None

    def is_settled(self) -> bool:
        """Whether someone who is missing from the index has left it, and is not merely yet to come."""
        syncer = self.syncer
        return bool(self.status()) and syncer.report is not None and not syncer.is_running

    def version(self, status: IndexStatus | None) -> str:
        """A value that changes when the index does."""
        counts = status and (status.files, status.documents, status.people, status.passages, len(status.skipped))
        return repr((counts, self.edits, self.syncer.runs, self.syncer.is_running))

    def has_documents(self) -> bool:
        """Whether anyone is indexed, or is about to be."""
        status = self.status()
        return bool(status and status.people) or (self.syncer.is_running and any(self.folder.glob("[!.]*")))

    def reply(self, visit: Visit, turn: str) -> ChatMessage:
        """One turn of the conversation that a page shows."""
        turns = self.notebooks.of(visit).read().turns(visit.visitor, visit.conversation)
        for reply in self.replies.to(turns):
            if reply.turn.id == turn:
                return reply
        raise UnknownError("That question is no longer in the conversation. Ask it again.")

    def check_writable(self) -> None:
        """Every change begins here."""
        if self.read_only:
            raise ReadOnlyError("This whoknows is read-only. Ask whoever runs it to make the change.")

    def sync(self, *, rebuild: bool) -> None:
        """Starts a sync that a user asked for."""
        self.check_writable()
        self.syncer.start(rebuild=rebuild)

    @contextmanager
    def editing(self) -> Iterator[Assistant]:
        """The assistant, for one change to a person."""
        self.check_writable()
        with self.syncer.paused():
            try:
                yield self.assistant
            finally:
                self.edits += 1

    def merge(self, person: str, other: str) -> Person:
        """Makes two people one. An id ends, but nobody has left."""
        with self.editing() as assistant, self._lock:
            merged = assistant.merge(person, other)
            self._ids -= {person, other} - {merged.id}
            return merged

    def departures(self) -> int:
        """A number that grows whenever someone leaves the index, whichever process removed them."""
        with self._lock:
            # A sync changes the counts all the time, and it holds the lock that an erasure would need.
            if self.syncer.is_running and self._ids:
                return self._departures
            status = self.status()
            if (version := self.version(status)) != self._version:
                ids = {person.id for person in self.assistant.people()} if status else set()
                self._departures += not self._ids <= ids
                self._version, self._ids = version, ids
            return self._departures
