"""What all requests share: the assistant, its folder, and the sync."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from whoknows.assistant import Assistant
from whoknows.errors import BusyError, Error
from whoknows.types import IndexStatus, Person
from whoknows.web.syncer import Syncer


class ReadOnlyError(Error):
    """A change was asked of a server that allows none."""


class Workspace:
    """Holds no conversation, and nothing of any person but their id."""

    def __init__(self, assistant: Assistant, folder: Path, read_only: bool, announce: Callable[[str], None]) -> None:
        self.assistant, self.read_only = assistant, read_only
        self.folder = Path(folder).expanduser().resolve()
        self.syncer = Syncer(assistant, self.folder, announce)
        self._edits = 0
        self._lock = threading.Lock()
        self._version = ""
        self._ids: set[str] = set()
        self._departures = 0

    def status(self) -> IndexStatus | None:
        """None if there is no index that can be read. The sync's failure says why, and so does any question."""
        try:
            return self.assistant.status()
        except Error:
            return None

    def version(self, status: IndexStatus | None) -> str:
        """A value that changes when the index does."""
        counts = status and (status.files, status.documents, status.people, status.passages, len(status.skipped))
        return repr((counts, self._edits, self.syncer.runs, self.syncer.is_running))

    def has_documents(self) -> bool:
        """Whether anyone is indexed, or is about to be."""
        status = self.status()
        return bool(status and status.people) or (self.syncer.is_running and any(self.folder.glob("[!.]*")))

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
        if self.syncer.is_running:
            raise BusyError("The index is being updated. Try again when that has finished.")
        yield self.assistant
        self._edits += 1

    def merge(self, person: str, other: str) -> Person:
        """Makes two people one. An id ends, but nobody has left, so conversations may go on."""
        with self._lock, self.editing() as assistant:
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
