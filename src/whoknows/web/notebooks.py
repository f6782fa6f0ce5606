"""Which notebook a visitor writes in: the folder's own, or on a read-only server one that their browser keeps."""

import os
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, Field

from whoknows.assistant import Assistant
from whoknows.notebook import Contents, Entry, FileStorage, MemoryStorage, Notebook, Shortlist
from whoknows.notebook.contents import LONGEST_NOTE

_MOST_VISITORS = 200
_TAKEN_OVER = "From this browser"


class Visit(BaseModel):
    """What a page says of itself with each request. The server holds no session, so a restart loses nothing."""

    visitor: str = Field(pattern=r"^[0-9a-f]{32}$")
    conversation: str = Field(pattern=r"^[0-9a-f]{1,32}$")
    shortlist: str = ""
    kept: str = ""


class Notebooks:
    """`key` tells this folder's entries in a browser's storage from another's that is served on the same port."""

    def __init__(self, assistant: Assistant, folder: Path, read_only: bool) -> None:
        self._assistant, self._shared = assistant, assistant.notebook(folder)
        assert isinstance(self._shared.storage, FileStorage)
        self._file = self._shared.storage.path
        self.key = sha256(bytes(folder)).hexdigest()[:12]
        self.are_in_browsers = read_only or (self._file.parent.is_dir() and not os.access(self._file.parent, os.W_OK))
        # Requests that overlap carry the same copy, and each must see what the other changed.
        self._of_visitor = lru_cache(_MOST_VISITORS)(lambda _: assistant.notebook(None))

    def of(self, visit: Visit) -> Notebook:
        """The visitor's notebook."""
        if not self.are_in_browsers:
            return self._shared
        notebook = self._of_visitor(visit.visitor)
        assert isinstance(notebook.storage, MemoryStorage)
        notebook.storage.offer(visit.kept)
        return notebook

    def for_browser(self, visit: Visit) -> str:
        """What the browser should keep from now on, if anything."""
        storage = self.of(visit).storage
        return storage.text if isinstance(storage, MemoryStorage) else ""

    def stamp(self) -> str:
        """Changes with the shared notebook, whichever process wrote it."""
        with suppress(OSError):
            status = self._file.stat()
            return f"{status.st_mtime_ns} {status.st_size}"
        return ""

    def take_over(self, visit: Visit, notes: list[tuple[str, str]]) -> Shortlist | None:
        """Makes a shortlist of the pairs of id and note that earlier releases kept in the browser."""
        present = self._present([person for person, _ in notes])
        entries = [Entry(person=person, note=note[:LONGEST_NOTE]) for person, note in notes if person in present]
        if not entries:
            return None
        # Two tabs may offer the same list, and it must be taken once.
        own_id = sha256(f"{visit.visitor}{notes}".encode(errors="replace")).hexdigest()[:12]
        with self.of(visit).editing() as contents:
            if own_id not in {each.id for each in contents.shortlists}:
                name = _unused_name(contents) if contents.shortlists else "Shortlist"
                contents.shortlists.append(Shortlist(id=own_id, name=name, entries=entries))
            return contents.shortlist(own_id)

    def drop_departed(self, visit: Visit) -> None:
        """No erasure reaches a browser's notebook, so whoever has left the index is dropped from it."""
        if not self.are_in_browsers:
            return
        with self.of(visit).editing() as contents:
            listed = [person for each in contents.shortlists for person in each.notes()]
            asked = [person for each in contents.conversations for turn in each.turns for person in turn.about]
            present = self._present([*listed, *asked])
            for shortlist in contents.shortlists:
                shortlist.entries = [entry for entry in shortlist.entries if entry.person in present]
            for conversation in contents.conversations:
                conversation.turns = [turn for turn in conversation.turns if present.issuperset(turn.about)]
            contents.conversations = [each for each in contents.conversations if each.turns]

    def _present(self, ids: list[str]) -> set[str]:
        return {each.person.id for each in self._assistant.headlines(ids)}


def _unused_name(contents: Contents) -> str:
    taken = {each.name for each in contents.shortlists}
    names = (_TAKEN_OVER, *(f"{_TAKEN_OVER} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
