"""A notebook, kept in step with the people of an index."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from whoknows.errors import NoIndexError
from whoknows.notebook.contents import Contents
from whoknows.notebook.erasing import erase
from whoknows.notebook.following import follow
from whoknows.notebook.storage import Storage
from whoknows.store.snapshot import Snapshot
from whoknows.types import Person


class Notebook:
    """Entries come with today's ids and names. One whose person has left the index stays, in case they return."""

    def __init__(self, storage: Storage, snapshot: Callable[[], AbstractContextManager[Snapshot]]) -> None:
        self.storage, self._snapshot = storage, snapshot

    def read(self) -> Contents:
        """A copy of all that it holds."""
        return self._followed(self.storage.load())

    @contextmanager
    def editing(self) -> Iterator[Contents]:
        """Saves whatever the block changes, unless it raises."""
        with self.storage.locked():
            contents = self.storage.load()
            before = contents.model_copy(deep=True)
            yield self._followed(contents)
            if self._followed(contents) != before:
                contents.revision += 1
                self.storage.save(contents)

    def note_change(self, now: Person, *before: Person) -> None:
        """Records that some people have been renamed or merged, and are `now` this one."""
        if not self.storage.load().shortlists:
            return
        former = {person.id for person in before}
        with self.editing() as contents:
            for shortlist in contents.shortlists:
                for entry in shortlist.entries:
                    if entry.person in former:
                        entry.person = now.id

    @contextmanager
    def erasing(self, person: Person) -> Iterator[None]:
        """Wraps an erasure from the index. Once the person is out of it, they go from here too."""
        if not self.storage.load().revision:
            yield
            return
        # Their entries must have today's id while the index can still tell which are theirs.
        with self.editing():
            pass
        try:
            yield
        finally:
            with self._snapshot() as snapshot:
                is_erased = not snapshot.keys_of([person.id])
            if is_erased:
                with self.editing() as contents:
                    erase(contents, person)

    def _followed(self, contents: Contents) -> Contents:
        with suppress(NoIndexError), self._snapshot() as snapshot:
            for shortlist in contents.shortlists:
                for entry in shortlist.entries:
                    follow(entry, snapshot)
        return contents
