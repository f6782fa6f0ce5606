"""People's embedded passages, for ranking by meaning."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from whoknows.store.vector_table import matrix

if TYPE_CHECKING:
    from whoknows.models.network import Array


class Spot(NamedTuple):
    """A span of a document that belongs to a person."""

    person: int
    document: int
    start: int
    end: int


class PassageTable:
    """Reads the catalog at every call."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def owners_of(self, vectors: Sequence[int]) -> list[int]:
        """The people whose passages have these vectors, in the order given. Vectors that are gone have none."""
        query = """
            SELECT s.person FROM json_each(?) j CROSS JOIN vectors v ON v.id = j.value
            CROSS JOIN passages p ON p.digest = v.digest CROSS JOIN subjects s ON s.id = p.subject"""
        return list(dict.fromkeys(row[0] for row in self._db.execute(query, (json.dumps(list(vectors)),))))

    def of(self, people: Collection[int]) -> tuple[list[Spot], "Array"]:
        """These people's passages, person by person, with their vectors. A repeated passage counts once."""
        return _read(self._db, people)[:2]


class PassagesInMemory:
    """The same for a small catalog, read once. That spares each question several hundred scattered reads."""

    def __init__(self, db: sqlite3.Connection, everyone: Collection[int]) -> None:
        self._spots, self._vectors, ids = _read(db, everyone)
        self._rows: dict[int, list[int]] = defaultdict(list)
        self._owners: dict[int, list[int]] = defaultdict(list)
        for row, (spot, vector) in enumerate(zip(self._spots, ids, strict=True)):
            self._rows[spot.person].append(row)
            self._owners[vector].append(spot.person)

    def owners_of(self, vectors: Sequence[int]) -> list[int]:
        """See `PassageTable.owners_of`."""
        return list(dict.fromkeys(person for vector in vectors for person in self._owners.get(vector, ())))

    def of(self, people: Collection[int]) -> tuple[list[Spot], "Array"]:
        """See `PassageTable.of`."""
        rows = [row for person in sorted(set(people)) for row in self._rows.get(person, ())]
        return [self._spots[row] for row in rows], self._vectors[rows]


def _read(db: sqlite3.Connection, people: Collection[int]) -> tuple[list[Spot], "Array", list[int]]:
    query = """
        SELECT s.person, s.document, p.start, p.stop, v.id, v.vector FROM subjects s
        CROSS JOIN passages p ON p.subject = s.id CROSS JOIN vectors v ON v.digest = p.digest
        WHERE s.person IN (SELECT value FROM json_each(?))"""
    distinct = {(row[0], row[4]): row for row in db.execute(query, (json.dumps(list(people)),))}
    rows = [distinct[key] for key in sorted(distinct)]
    return [Spot._make(row[:4]) for row in rows], matrix([row[5] for row in rows]), [row[4] for row in rows]
