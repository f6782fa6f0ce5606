"""Syncs the folder in the background, one run at a time."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from whoknows.assistant import Assistant
from whoknows.errors import Error
from whoknows.types import Progress, SyncReport
from whoknows.web.wording import UNEXPECTED, sync_outcome

_SECONDS_TO_STOP = 3


class _StoppedError(Exception):
    """Raised through a sync to end it. The next one resumes from there."""


class Syncer:
    """`progress` describes the run in hand; `report` or `failure`, the last one; `runs` counts those that ended."""

    def __init__(self, assistant: Assistant, folder: Path, announce: Callable[[str], None]) -> None:
        self._assistant, self._folder, self._announce = assistant, folder, announce
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._is_wanted = self._is_rebuild_wanted = False
        self.progress: Progress | None = None
        self.report: SyncReport | None = None
        self.failure: str | None = None
        self.runs = 0

    @property
    def is_running(self) -> bool:
        """Whether a sync is under way."""
        return self._thread is not None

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
        if thread := self._thread:
            thread.join(_SECONDS_TO_STOP)

    def _work(self) -> None:
        while True:
            with self._lock:
                if self._stopping.is_set() or not self._is_wanted:
                    self._thread = None
                    return
                rebuild = self._is_rebuild_wanted
                self._is_wanted = self._is_rebuild_wanted = False
            self._sync(rebuild)

    def _sync(self, rebuild: bool) -> None:
        try:
            self.report = self._assistant.sync(self._folder, rebuild=rebuild, progress=self._advance)
            self.failure = None
        except _StoppedError:
            return
        except Error as error:
            self.report, self.failure = None, str(error)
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
