"""Finds the vectors nearest to a query: through Chroma, and by an exact scan of those that are newer."""

import threading
import time
from typing import TYPE_CHECKING

from whoknows.retrieval.search.caveats import Caveat, WithoutChroma
from whoknows.store.chroma import MOST_SERVER_RESULTS, Chroma, ChromaError, Neighbours
from whoknows.store.database import Generation
from whoknows.store.snapshot import Snapshot
from whoknows.store.vector_table import MOST_KEPT_IN_MEMORY

if TYPE_CHECKING:
    from whoknows.models.network import Array

_SECONDS_BEFORE_RETRY = 30


class NearestVectors:
    """Keeps the current generation open. Safe to share between threads."""

    def __init__(self, chroma: Chroma) -> None:
        self._chroma = chroma
        self._lock = threading.Lock()
        self._open: tuple[Generation, Neighbours] | None = None
        self._failure: tuple[Generation, float, ChromaError] | None = None

    def nearest(self, snapshot: Snapshot, query: "Array", limit: int, caveats: list[Caveat]) -> list[int]:
        """Ids of about the `limit` nearest vectors. If Chroma fails, the catalog answers, and `caveats` says so."""
        generation, found = snapshot.state.generation, []
        if generation and generation.url and limit > MOST_SERVER_RESULTS:
            generation = None
        if generation:
            try:
                found = self._from_chroma(generation, _in_basis(snapshot, query), limit)
            except ChromaError as error:
                caveats.append(WithoutChroma(str(error)))
                generation = None
        return found + scan(snapshot, query, limit, newer_than=generation.newest if generation else 0)

    def close(self) -> None:
        """Lets go of the open generation."""
        with self._lock:
            self._open = None

    def _from_chroma(self, generation: Generation, query: "Array", limit: int) -> list[int]:
        # A server that is frozen would otherwise cost every question the whole time-out.
        failure = self._failure
        if failure and failure[0] == generation and time.monotonic() < failure[1]:
            raise ChromaError(str(failure[2]))
        try:
            with self._lock:
                if self._open is None or self._open[0] != generation:
                    self._open = None
                    self._open = generation, self._chroma.open(generation)
                neighbours = self._open[1]
            return neighbours.nearest(query[None], limit)[0]
        except ChromaError as error:
            self._failure = generation, time.monotonic() + _SECONDS_BEFORE_RETRY, error
            self.close()
            raise


def _in_basis(snapshot: Snapshot, query: "Array") -> "Array":
    """The query whose products with Chroma's vectors equal the given one's with the catalog's."""
    from numpy.linalg import inv

    def inverse() -> "Array | None":
        basis = snapshot.vectors.square("basis")
        return None if basis is None else inv(basis)

    matrix = snapshot.remembered("inverse basis", inverse)
    return query if matrix is None else matrix @ query


def scan(snapshot: Snapshot, query: "Array", limit: int, newer_than: int = 0) -> list[int]:
    """The exact nearest among the vectors after an id, in bounded memory."""
    vectors = snapshot.vectors
    is_small = snapshot.remembered(("newer", newer_than), lambda: vectors.count(newer_than)) <= MOST_KEPT_IN_MEMORY
    batches = (
        snapshot.remembered(("vectors", newer_than), lambda: list(vectors.batches(newer_than)))
        if is_small
        else vectors.batches(newer_than)
    )
    best: list[tuple[float, int]] = []
    for ids, matrix in batches:
        scores = matrix @ query
        best += [(-float(scores[at]), ids[at]) for at in (-scores).argsort()[:limit]]
    return [key for _, key in sorted(best)[:limit]]
