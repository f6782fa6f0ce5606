"""Brings a catalog of format 1 up to date. It needs neither the documents' folder nor any model.

People, documents, statements and vectors stay as they are, and facts are converted. The next sync reads each file.
"""

import sqlite3
import time
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from whoknows.store.dating import latest_event, stored_date, stored_month
from whoknows.store.fact_table import add_facts
from whoknows.store.format1_facts import typed

_CHANGES = """
    DROP TRIGGER fact_removed;
    DROP TABLE fact_index;
    DROP INDEX facts_by_subject;
    DROP INDEX facts_by_kind;
    ALTER TABLE facts RENAME TO untyped_facts;
    UPDATE meta SET key = 'whitening' WHERE key = 'emphasis';
    ALTER TABLE files ADD COLUMN modified INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE documents ADD COLUMN saved TEXT;
    ALTER TABLE documents ADD COLUMN blocks TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE subjects ADD COLUMN dated INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE subjects ADD COLUMN not_before INTEGER DEFAULT 0;
"""


class _Row(NamedTuple):
    subject: int
    kind: str
    value: str
    start: int
    end: int
    state: str
    detail: str
    number: float | None


def migrate(db: sqlite3.Connection, new_tables: str) -> None:
    """Runs inside the caller's transaction, so that an interruption changes nothing."""
    for statement in _statements(_CHANGES + new_tables):
        db.execute(statement)
    query = "SELECT subject, kind, value, start, stop, state, detail, number FROM untyped_facts ORDER BY subject, id"
    for subject, rows in groupby(map(_Row._make, db.execute(query)), key=lambda row: row.subject):
        facts = typed(list(rows))
        add_facts(db, subject, facts)
        db.execute("UPDATE subjects SET not_before = ? WHERE id = ?", (stored_date(latest_event(facts)), subject))
    db.execute("DROP TABLE untyped_facts")
    for source, stamp in db.execute("SELECT source, stamp FROM files").fetchall():
        db.execute("UPDATE files SET modified = ? WHERE source = ?", (_modified(stamp), source))
    db.execute("""
        UPDATE subjects SET dated = max(not_before, (
            SELECT f.modified FROM documents d JOIN files f ON f.source = d.source WHERE d.id = subjects.document))""")


def _modified(stamp: str) -> int:
    """A stamp is the file's size and times. It is empty if the file had only just been written."""
    return stored_month(int(stamp.split()[1]) / 1e9 if stamp else time.time())


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
