"""Hands out snapshots of a catalog to any number of threads."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from whoknows.store import database
from whoknows.store.snapshot import Snapshot


class Catalog:
    """Keeps idle connections open, and notices when the file has been replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._idle: list[tuple[int, sqlite3.Connection]] = []
        self._latest: tuple[str, database.State, dict[object, Any]] | None = None

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The catalog as of the last commit."""
        inode, db = self._connection()
        try:
            with database.explained(self._path):
                db.execute("BEGIN")
                stored, latest = database.read_state(db), self._latest
                if latest is None or latest[0] != stored:
                    latest = self._latest = stored, database.State.from_json(stored), {}
                yield Snapshot(db, latest[1], latest[2])
        finally:
            db.rollback()
            with self._lock:
                self._idle.append((inode, db))

    def close(self) -> None:
        """Closes the idle connections. The catalog can still be used afterwards."""
        with self._lock:
            while self._idle:
                self._idle.pop()[1].close()
            self._latest = None

    def _connection(self) -> tuple[int, sqlite3.Connection]:
        try:
            current = self._path.stat().st_ino
        except OSError:
            current = -1
        with self._lock:
            while self._idle:
                inode, db = self._idle.pop()
                if inode == current:
                    return inode, db
                db.close()
        return current, database.connect(self._path)
