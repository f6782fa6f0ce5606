"""Follows a documents folder."""

import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from watchfiles import watch
from watchfiles._rust_notify import WatchfilesRustInternalError

from whoknows.errors import Error
from whoknows.indexing.listing import is_ignored, list_folder

_QUIET_MS, _WAKE_MS = 300, 1000


def changes(folder: Path, stop: threading.Event | None = None) -> Iterator[bool]:
    """Yields about once a second: whether files have changed. The first is true, once the watch is in place."""
    stop = stop or threading.Event()
    while not stop.is_set():
        try:
            yield from _notified(folder, stop)
        except (OSError, WatchfilesRustInternalError) as error:
            if not folder.is_dir():
                cause = getattr(error, "strerror", None) or error
                raise Error(f"Cannot watch {folder}: {cause}. Check that it is a folder.") from error
            # The system's watch gives up at an unreadable subfolder, an undecodable name or too many folders.
            yield from _polled(folder, stop)


def _notified(folder: Path, stop: threading.Event) -> Iterator[bool]:
    def matters(_: object, path: str) -> bool:
        return not any(map(is_ignored, Path(path).relative_to(folder).parts))

    watched = _inode(folder)
    events = watch(
        folder, watch_filter=matters, step=_QUIET_MS, rust_timeout=_WAKE_MS, yield_on_timeout=True, stop_event=stop
    )
    with closing(events):
        for count, changed in enumerate(events):
            yield bool(changed) or count == 0
            # A watch stays with the folder that it began on, even if another takes its place.
            if _inode(folder) not in (watched, None):
                return


def _polled(folder: Path, stop: threading.Event) -> Iterator[bool]:
    before = None
    while not stop.is_set():
        try:
            now = [(file.source, file.times, file.problem) for file in list_folder(folder)]
        except Error:
            now = []  # The sync that follows says what became of the folder.
        yield now != before
        before = now
        stop.wait(_WAKE_MS / 1000)


def _inode(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None
