"""Follows a documents folder."""

import threading
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from whoknows.errors import Error
from whoknows.indexing.listing import is_ignored

_QUIET_MS, _WAKE_MS = 300, 1000


def changes(folder: Path, stop: threading.Event | None = None) -> Iterator[bool]:
    """Yields about once a second: whether files have changed. The first is true, once the watch is in place."""
    from watchfiles import watch

    def matters(_: object, path: str) -> bool:
        return not any(map(is_ignored, Path(path).relative_to(folder).parts))

    while not (stop and stop.is_set()):
        watched = _inode(folder)
        events = watch(
            folder, watch_filter=matters, step=_QUIET_MS, rust_timeout=_WAKE_MS, yield_on_timeout=True, stop_event=stop
        )
        try:
            with closing(events):
                for count, changed in enumerate(events):
                    yield bool(changed) or count == 0
                    # A watch stays with the folder that it began on, even if another takes its place.
                    if _inode(folder) not in (watched, None):
                        break
        except OSError as error:
            raise Error(f"Cannot watch {folder}: {error.strerror or error}. Check that it is a folder.") from error


def _inode(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None
