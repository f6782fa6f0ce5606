"""Turns text into unit vectors."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from whoknows.models.network import Array, Network

_SPECIAL_TOKENS = 4
_UNRELATED_TRADES = (
    "farming banking teaching surgery cooking construction journalism retail music insurance engineering logistics "
    "chemistry sport tourism administration"
)


class Embedder:
    """Safe to share between threads. A vector depends on its own text alone."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def passages(self, texts: Sequence[str]) -> Array:
        """One row for each passage."""
        return self._embed([self._network.passage_prompt + text for text in texts])

    def queries(self, texts: Sequence[str]) -> Array:
        """One row for each query."""
        return self._embed([self._network.query_prompt + text for text in texts])

    def specific(self, vectors: Array) -> Array:
        """One or more vectors without what all lines of work share, which puts "nursing" near every job title."""
        return unit(vectors - np.multiply.outer(vectors @ self._any_trade, self._any_trade))

    @cached_property
    def _any_trade(self) -> Array:
        return unit(self.queries(_UNRELATED_TRADES.split()).sum(axis=0))

    def _embed(self, texts: list[str]) -> Array:
        network = self._network
        pieces = [
            (row, network.tokenizer.post_process(window))
            for row, text in enumerate(texts)
            for window in network.windows(text, network.max_tokens - _SPECIAL_TOKENS)
        ]
        # Batches need no padding. In int8 each piece runs alone: that is as fast, and batch-mates would shift it.
        batches = defaultdict(list)
        for position, (row, piece) in enumerate(pieces):
            batches[position if network.quantized else len(piece)].append((row, piece))
        sums: dict[int, Array] = {}
        for batch in batches.values():
            for (row, piece), vector in zip(batch, network.apply([piece for _, piece in batch]), strict=True):
                sums[row] = sums.get(row, 0) + vector * len(piece)
        return unit(np.array([sums[row] for row in range(len(texts))], dtype=np.float32))


def unit(vectors: Array) -> Array:
    """Scaled to a length of one."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
