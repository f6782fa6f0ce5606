"""Follows the folder, and syncs it in the background, one run at a time."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from whoknows.assistant import Assistant
from whoknows.errors import BusyError, Error
from whoknows.types import FolderFile, Progress, SyncReport
from whoknows.web.wording import UNEXPECTED, sync_outcome

_SECONDS_TO_STOP = 3
_SECONDS_FOR_A_TURN = 20
_MOST_BUSY_SECONDS = 30
_SECONDS_BETWEEN_LOOKS = 10


class _StoppedError(Exception):
    """Raised through a sync to end it. The next one resumes from there."""


class Syncer:
    """`progress` describes the run in hand; `report` or `failure`, the last one; `runs` counts those that ended."""

    def __init__(self, assistant: Assistant, folder: Path, announce: Callable[[str], None]) -> None:
        self._assistant, self._folder, self._announce = assistant, folder, announce
        self._lock, self._turn, self._stopping = threading.Lock(), threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._follower = threading.Thread(target=self._follow, name="follow", daemon=True)
        self._is_wanted = self._is_rebuild_wanted = self._was_locked_out = False
        self._synced: list[FolderFile] | None = None
        self.progress: Progress | None = None
        self.report: SyncReport | None = None
        self.failure: str | None = None
        self.runs = 0

    @property
    def is_running(self) -> bool:
        """Whether a sync is under way."""
        return self._thread is not None

    def follow(self) -> None:
        """Syncs now, and again whenever the folder's files have changed."""
        self.start()
        self._follower.start()

    def start(self, *, rebuild: bool = False) -> None:
        """Starts a sync. If one is running, another follows it, as it may have missed the newest files."""
        with self._lock:
            self._is_wanted = True
            self._is_rebuild_wanted |= rebuild
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="sync", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Ends the run in hand. It is not awaited for long, because the index survives being cut off."""
        self._stopping.set()
        for thread in (self._thread, self._follower):
            if thread and thread.is_alive():
                thread.join(_SECONDS_TO_STOP)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Waits for a short sync to end, and holds the next one back."""
        if not self._turn.acquire(timeout=_SECONDS_FOR_A_TURN):
            raise BusyError("The index is being updated. Try again when that has finished.")
        try:
            yield
        finally:
            self._turn.release()

    def _follow(self) -> None:
        busy_seconds = 0
        for has_changed in self._changes():
            # Files that arrive together are read together, once the folder has been quiet for a second.
            if has_changed and busy_seconds < _MOST_BUSY_SECONDS:
                busy_seconds += 1
            elif busy_seconds or self._was_locked_out:
                busy_seconds = 0
                if self._was_locked_out or self._files() != self._synced:
                    self.start()

    def _changes(self) -> Iterator[bool]:
        while not self._stopping.is_set():
            with suppress(Error):
                yield from self._assistant.changes(self._folder, stop=self._stopping)
            # The folder is missing or cannot be watched, so it is looked at now and then.
            if not self._stopping.wait(_SECONDS_BETWEEN_LOOKS):
                yield from (True, False)

    def _files(self) -> list[FolderFile] | None:
        try:
            return self._assistant.files(self._folder)
        except Error:
            return None

    def _work(self) -> None:
        while True:
            with self._lock:
                if self._stopping.is_set() or not self._is_wanted:
                    self._thread = None
                    return
                rebuild = self._is_rebuild_wanted
                self._is_wanted = self._is_rebuild_wanted = False
            with self._turn:
                self._sync(rebuild)

    def _sync(self, rebuild: bool) -> None:
        self._synced, self._was_locked_out = self._files(), False
        try:
            self.report = self._assistant.sync(self._folder, rebuild=rebuild, progress=self._advance)
            self.failure = None
        except _StoppedError:
            return
        except Error as error:
            self.report, self.failure = None, str(error)
            self._was_locked_out = isinstance(error, BusyError)
        except Exception:
            logging.getLogger(__name__).exception("The sync of %s failed.", self._folder)
            self.report, self.failure = None, UNEXPECTED
        self.progress = None
        if not self.runs:
            self._announce_outcome()
        self.runs += 1

    def _advance(self, progress: Progress) -> None:
        if self._stopping.is_set():
            raise _StoppedError
        self.progress = progress

    def _announce_outcome(self) -> None:
        if self.report is None:
            self._announce(f"The index was not updated. {self.failure}")
        elif self.report.people or self.report.skipped:
            for line in (sync_outcome(self.report), *self.report.notes):
                self._announce(line)
        else:
            self._announce(f"No documents yet. Add profiles in the app's Files tab, or put them in {self._folder}.")
