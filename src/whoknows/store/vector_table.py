"""The catalog's vectors: one for each distinct passage."""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from whoknows.models.network import Array

MOST_KEPT_IN_MEMORY = 25_000

# The whitening follows every change. The basis is that of the current Chroma generation, and stays with it.
Square = Literal["whitening", "basis"]
_BATCH = 4096


@dataclass(frozen=True, slots=True)
class Waiting:
    """A passage that has no vector yet."""

    passage: int
    digest: bytes
    wording: str


class VectorTable:
    """Reads and writes through a connection whose transaction is someone else's."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def count(self, newer_than: int = 0) -> int:
        """How many vectors there are."""
        if newer_than:
            return self._number("SELECT count(*) FROM vectors WHERE id > ?", newer_than)
        return self._number("SELECT count(*) FROM vectors")

    def count_passages(self, at_most: int = -1) -> int:
        """How many distinct passages there are."""
        return self._number("SELECT count(*) FROM (SELECT DISTINCT digest FROM passages LIMIT ?)", at_most)

    def count_waiting(self) -> int:
        """How many passages have no vector."""
        return self._number("SELECT count(*) FROM passages WHERE digest NOT IN (SELECT digest FROM vectors)")

    def waiting(self, after: int, limit: int) -> list[Waiting]:
        """The next passages without a vector, in order of their ids."""
        query = """
            SELECT id, digest, wording FROM passages
            WHERE id > ? AND digest NOT IN (SELECT digest FROM vectors) ORDER BY id LIMIT ?"""
        return [Waiting(*row) for row in self._db.execute(query, (after, limit))]

    def add(self, digests: Sequence[bytes], vectors: "Array") -> None:
        """Stores the vectors of these wordings."""
        rows = zip(digests, (vector.astype("<f4").tobytes() for vector in vectors), strict=True)
        self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?)", rows)

    def remove_unused(self) -> None:
        """Deletes the vectors that no passage needs."""
        self._db.execute("""
            DELETE FROM vectors WHERE digest IN (SELECT digest FROM vectors EXCEPT SELECT digest FROM passages)""")

    def remove_all(self) -> None:
        """Deletes every vector."""
        self._db.execute("DELETE FROM vectors")
        self.remove_squares()

    def spread_sample(self, size: int) -> "Array":
        """Vectors picked by their digests, so that the same passages give the same sample in any index."""
        return matrix(
            [row[0] for row in self._db.execute("SELECT vector FROM vectors ORDER BY digest LIMIT ?", (size,))]
        )

    def square(self, name: Square) -> "Array | None":
        """A matrix of models/whitening.py, if the folder is large enough to have one."""
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (name,)).fetchone()
        return matrix([row[0]]).reshape(math.isqrt(len(row[0]) // 4), -1) if row else None

    def set_square(self, name: Square, square: "Array | None") -> None:
        """Replaces or removes such a matrix."""
        self._db.execute("DELETE FROM meta WHERE key = ?", (name,))
        if square is not None:
            self._db.execute("INSERT INTO meta VALUES (?, ?)", (name, square.astype("<f4").tobytes()))

    def remove_squares(self) -> None:
        """Deletes both matrices, which are derived from the vectors."""
        self._db.execute("DELETE FROM meta WHERE key IN ('whitening', 'basis')")

    def batches(self, newer_than: int = 0) -> Iterator[tuple[list[int], "Array"]]:
        """Ids with their vectors, a few thousand at a time."""
        cursor = self._db.execute("SELECT id, vector FROM vectors WHERE id > ? ORDER BY id", (newer_than,))
        while rows := cursor.fetchmany(_BATCH):
            yield [row[0] for row in rows], matrix([row[1] for row in rows])

    def sample(self, size: int, up_to: int) -> tuple[list[int], "Array"]:
        """Vectors spread evenly over the ids up to one."""
        wanted = json.dumps(list(range(1, up_to + 1, max(1, up_to // size))))
        query = """
            SELECT id, vector FROM vectors WHERE id <= ?
            AND id IN (SELECT (SELECT min(id) FROM vectors WHERE id >= value) FROM json_each(?))"""
        rows = self._db.execute(query, (up_to, wanted)).fetchall()
        return [row[0] for row in rows], matrix([row[1] for row in rows])

    def titles(self, ids: Sequence[int]) -> tuple[dict[str, set[int]], "Array"]:
        """Of these vectors, the ones that are job titles: the holders of each title, and a row for each."""
        query = """
            SELECT p.wording, s.person, v.vector FROM json_each(?) j CROSS JOIN vectors v ON v.id = j.value
            CROSS JOIN passages p ON p.digest = v.digest CROSS JOIN subjects s ON s.id = p.subject
            WHERE EXISTS (
                SELECT 1 FROM facts f INDEXED BY facts_by_subject
                WHERE f.subject = s.id AND f.type = 'job' AND json_extract(f.fields, '$.title') = p.wording)"""
        holders: dict[str, set[int]] = {}
        vectors = {}
        for title, person, vector in self._db.execute(query, (json.dumps(list(ids)),)):
            holders.setdefault(title, set()).add(person)
            vectors[title] = vector
        return holders, matrix(list(vectors.values()))

    def _number(self, query: str, *values: int) -> int:
        return int(self._db.execute(query, values).fetchone()[0])


def matrix(blobs: list[bytes]) -> "Array":
    """Stored vectors as the rows of a matrix."""
    import numpy as np

    return np.frombuffer(b"".join(blobs), dtype="<f4").reshape(len(blobs), -1 if blobs else 0)
