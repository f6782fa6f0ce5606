"""Hands out snapshots of a catalog to any number of threads."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from whoknows.store import database
from whoknows.store.location import relocated
from whoknows.store.snapshot import Snapshot


class _Idle(NamedTuple):
    """A connection, with what must be unchanged about the file for it to be used again."""

    db: sqlite3.Connection
    signature: tuple[int, ...]


class Catalog:
    """Keeps idle connections open, and notices when the file has been replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._idle: list[_Idle] = []
        self._latest: tuple[str, database.State, dict[object, Any]] | None = None

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The catalog as of the last commit."""
        db, signature = self._connection()
        try:
            with database.explained(self._path):
                db.execute("BEGIN")
                stored, latest = database.read_state(db), self._latest
                if latest is None or latest[0] != stored:
                    state = relocated(database.State.from_json(stored), self._path.parent, db)
                    latest = self._latest = stored, state, {}
                yield Snapshot(db, latest[1], latest[2])
        finally:
            db.rollback()
            with self._lock:
                self._idle.append(_Idle(db, signature))

    def close(self) -> None:
        """Closes the idle connections. The catalog can still be used afterwards."""
        with self._lock:
            while self._idle:
                self._idle.pop().db.close()
            self._latest = None

    def _connection(self) -> _Idle:
        # A connection that cannot write sees no later commit, so it lasts only while the file and its log are as then.
        whole = (*_status(self._path), *_status(database.log_of(self._path)))
        inode = whole[:1]
        with self._lock:
            while self._idle:
                idle = self._idle.pop()
                if idle.signature in (inode, whole):
                    return idle
                idle.db.close()
        try:
            return _Idle(database.connect(self._path), inode)
        except database.UnwritableError:
            return _Idle(database.connect_without_writing(self._path), whole)


def _status(path: Path) -> tuple[int, int, int]:
    try:
        status = path.stat()
    except OSError:
        return -1, 0, 0
    return status.st_ino, status.st_size, status.st_mtime_ns if status.st_size else 0
