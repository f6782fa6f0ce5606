"""The extractive reader: points at the words in a text that answer a question."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from whoknows.models.network import Network

_LONGEST_QUESTION, _LONGEST_ANSWER, _OVERLAP, _SPECIAL_TOKENS = 64, 24, 48, 4


@dataclass(frozen=True)
class Reading:
    """The best span. `margin` is how far its score is above that of "no answer", in logits."""

    start: int
    end: int
    margin: float


class SpanReader:
    """Safe to share between threads."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def read(self, question: str, text: str) -> Reading | None:
        """The likeliest answer in `text`, however unlikely. None if the text is empty."""
        asked = self._network.windows(question, _LONGEST_QUESTION)[0]
        room = self._network.max_tokens - len(asked) - _SPECIAL_TOKENS
        readings = [self._read(asked, window) for window in self._network.windows(text, room, _OVERLAP) if len(window)]
        return max(readings, key=lambda reading: reading.margin, default=None)

    def _read(self, asked: Encoding, window: Encoding) -> Reading:
        pair = self._network.tokenizer.post_process(asked, window)
        starts, ends = self._network.apply([pair])[0]
        first = pair.sequence_ids.index(1)
        inside = slice(first, first + len(window))
        scores = starts[inside, None] + ends[None, inside]
        allowed = np.tril(np.triu(np.ones_like(scores, dtype=bool)), _LONGEST_ANSWER)
        start, end = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
        margin = float(scores[start, end] - starts[0] - ends[0])
        return Reading(window.offsets[int(start)][0], window.offsets[int(end)][1], margin)
