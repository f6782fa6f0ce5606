"""Where a notebook's JSON lies: in a file, or in memory on behalf of a browser that keeps it."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from whoknows.errors import BusyError, Error, InvalidError
from whoknows.notebook.contents import FORMAT, Contents

_SECONDS_FOR_LOCK = 20
# A browser sends its notebook with each request, and a request has a limit.
_LONGEST_IN_BROWSER = 300_000


class Storage(Protocol):
    """Whoever saves holds the lock from before they load."""

    def locked(self) -> AbstractContextManager[object]:
        """Keeps other writers out."""

    def load(self) -> Contents:
        """A copy that the caller may change."""

    def save(self, contents: Contents) -> None:
        """Stores all of it or nothing."""


class FileStorage:
    """A hidden file beside the corrections, which a sync passes over."""

    def __init__(self, corrections: Path) -> None:
        # Several folders may keep their corrections in one place.
        self.path = corrections.with_name(f".{corrections.stem.removesuffix('-corrections')}-notebook.json")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps out other threads and other processes."""
        # The lock would create a missing folder, and a sync would then take it to have been emptied.
        if not self.path.parent.is_dir():
            raise Error(f"{self.path.parent} is missing, so nothing can be saved. Put it back.")
        try:
            with FileLock(self.path.with_suffix(".lock"), timeout=_SECONDS_FOR_LOCK):
                yield
        except Timeout:
            raise BusyError(f"Another program is holding {self.path}. Try again.") from None
        except OSError as error:
            raise Error(f"Cannot write {self.path}: {error.strerror}. Nothing was changed.") from error

    def load(self) -> Contents:
        """A damaged file is an error, so that it is never overwritten."""
        try:
            return _decoded(self.path.read_bytes(), str(self.path))
        except (FileNotFoundError, NotADirectoryError):
            return Contents(format=FORMAT)
        except OSError as error:
            raise Error(f"Cannot read {self.path}: {error.strerror}.") from error

    def save(self, contents: Contents) -> None:
        """Replaces the file whole or not at all."""
        draft = self.path.with_suffix(".draft")
        with draft.open("w", encoding="utf-8") as file:
            file.write(contents.model_dump_json(indent=1, exclude_defaults=True))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)


class MemoryStorage:
    """`text` is what a browser stores. An erasure cannot reach it there, so its entries hold no names."""

    def __init__(self) -> None:
        self.text, self._lock = "", threading.RLock()

    def locked(self) -> AbstractContextManager[object]:
        """Keeps out other threads."""
        return self._lock

    def load(self) -> Contents:
        """A copy that the caller may change."""
        return _decoded(self.text, "what this browser keeps") if self.text else Contents(format=FORMAT)

    def save(self, contents: Contents) -> None:
        """The oldest conversations give way when there is no more room."""
        while len(text := _without_names(contents)) > _LONGEST_IN_BROWSER:
            if len(contents.conversations) < 2:
                raise Error("This browser has no room for more. Delete a shortlist, a search or this conversation.")
            contents.conversations.pop()
        self.text = text

    def offer(self, text: str) -> None:
        """Takes the browser's copy if it is the newer one, as it is after a restart."""
        with self._lock:
            if text and _decoded(text, "what this browser keeps").revision > self.load().revision:
                self.text = text


def _without_names(contents: Contents) -> str:
    names = {"shortlists": {"__all__": {"entries": {"__all__": {"name", "sources"}}}}}
    return contents.model_dump_json(exclude=names, exclude_defaults=True)


def _decoded(text: str | bytes, place: str) -> Contents:
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise InvalidError(f"A newer whoknows wrote {place}. Upgrade whoknows.")
        return Contents.model_validate(data)
    except (KeyError, RecursionError, TypeError, ValueError) as error:
        raise InvalidError(
            f"Cannot read the shortlists and conversations in {place}: it is damaged. Restore it, or move it away."
        ) from error
