"""Embeds the passages that have no vector yet."""

import time
from collections import deque
from concurrent.futures import Future
from typing import TYPE_CHECKING

from whoknows.indexing.workers import Workers
from whoknows.models.model_registry import ModelRegistry, ModelVersion
from whoknows.store.writer import Writer
from whoknows.types import OnProgress, Progress

if TYPE_CHECKING:
    from whoknows.models.network import Array

_BATCH = 48
_SECONDS_BETWEEN_COMMITS = 1.0


class Embedding:
    """Feeds the workers from the catalog, and the catalog from the workers. `done` counts the new vectors."""

    def __init__(self, writer: Writer, workers: Workers, models: ModelRegistry) -> None:
        self._writer, self._workers, self._models = writer, workers, models
        self._running: deque[tuple[list[bytes], Future[Array]]] = deque()
        self._reached = 0
        self.done = 0

    def nudge(self) -> None:
        """Keeps all cores but one embedding while that one reads. It never waits."""
        while self._running and self._running[0][1].done():
            self._collect()
        self._start_up_to(self._workers.size - 1)

    def finish(self, progress: OnProgress) -> None:
        """Embeds all the rest, committing as it goes so that an interruption loses little."""
        self._reached = 0  # A file that was rolled back may have freed ids below it.
        before, total = self.done, self._writer.vectors.count_waiting()
        committed = time.monotonic()
        self._start_up_to(2 * self._workers.size)
        while self._running:
            progress(Progress("embedding", min(total, self.done - before), total))
            self._collect()
            self._start_up_to(2 * self._workers.size)
            if time.monotonic() - committed > _SECONDS_BETWEEN_COMMITS:
                self._writer.commit()
                committed = time.monotonic()
        self._writer.commit()
        progress(Progress("embedding", total, total))

    def _start_up_to(self, calls: int) -> None:
        model = self._writer.state.model
        while model and len(self._running) < calls:
            waiting = self._writer.vectors.waiting(self._reached, _BATCH)
            if not waiting:
                self._reached = self._writer.vectors.newest_passage()  # Or every file would rescan all before it.
                return
            self._reached = waiting[-1].passage
            started = {digest for digests, _ in self._running for digest in digests}
            if fresh := {each.digest: each.wording for each in waiting if each.digest not in started}:
                self._running.append(
                    (list(fresh), self._workers.start(embed, self._models, model, list(fresh.values())))
                )

    def _collect(self) -> None:
        digests, call = self._running.popleft()
        self._writer.vectors.add(digests, self._workers.result(call))
        self.done += len(digests)


def embed(models: ModelRegistry, model: ModelVersion, wordings: list[str]) -> "Array":
    """The work of one call."""
    return models.embedder(model).passages(wordings)
