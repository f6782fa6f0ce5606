"""Embeds the passages that have no vector yet."""

import time
from collections import deque
from collections.abc import Iterator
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
_Call = tuple[list[bytes], "Future[Array]"]


def embed_waiting(writer: Writer, workers: Workers, models: ModelRegistry, progress: OnProgress) -> int:
    """Commits as it goes, so that an interruption loses little. Returns the number of new vectors."""
    done, total, committed = 0, writer.vectors.count_waiting(), time.monotonic()
    for digests, call in _calls(writer, workers, models):
        progress(Progress("embedding", done, total))
        writer.vectors.add(digests, workers.result(call))
        done += len(digests)
        if time.monotonic() - committed > _SECONDS_BETWEEN_COMMITS:
            writer.commit()
            committed = time.monotonic()
    writer.commit()
    progress(Progress("embedding", total, total))
    return done


def _calls(writer: Writer, workers: Workers, models: ModelRegistry) -> Iterator[_Call]:
    """Each call in turn, with enough started behind it to keep every worker busy."""
    running: deque[_Call] = deque()
    model, reached = writer.state.model, 0
    while model and (waiting := writer.vectors.waiting(reached, _BATCH)):
        reached = waiting[-1].passage
        started = {digest for digests, _ in running for digest in digests}
        if fresh := {each.digest: each.wording for each in waiting if each.digest not in started}:
            running.append((list(fresh), workers.start(_embed, models, model, list(fresh.values()))))
        if len(running) > 2 * workers.size:
            yield running.popleft()
    yield from running


def _embed(models: ModelRegistry, model: ModelVersion, wordings: list[str]) -> "Array":
    return models.embedder(model).passages(wordings)
