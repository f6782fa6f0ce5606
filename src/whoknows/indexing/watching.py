"""Follows a documents folder."""

import threading
from collections.abc import Iterator
from pathlib import Path

from whoknows.indexing.listing import is_ignored

_QUIET_MS, _WAKE_MS = 300, 1000


def changes(folder: Path, stop: threading.Event | None = None) -> Iterator[bool]:
    """Yields about once a second: whether files have changed. The first is true, once the watch is in place."""
    from watchfiles import watch

    def matters(_: object, path: str) -> bool:
        return not any(map(is_ignored, Path(path).relative_to(folder).parts))

    events = watch(
        folder, watch_filter=matters, step=_QUIET_MS, rust_timeout=_WAKE_MS, yield_on_timeout=True, stop_event=stop
    )
    for count, changed in enumerate(events):
        yield bool(changed) or count == 0
