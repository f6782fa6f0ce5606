"""The extractive QA model: points at the words in a text that answer a question."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from whoknows.models.network import Network

_LONGEST_QUESTION, _LONGEST_ANSWER, _OVERLAP, _SPECIAL_TOKENS = 64, 24, 48, 4


@dataclass(frozen=True)
class AnswerSpan:
    """The best span. `margin` is how far its score is above that of "no answer", in logits."""

    start: int
    end: int
    margin: float


class ExtractiveQA:
    """Safe to share between threads."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def answer(self, question: str, text: str) -> AnswerSpan | None:
        """The likeliest answer in `text`, however unlikely. None if the text is empty."""
        asked = self._network.windows(question, _LONGEST_QUESTION)[0]
        room = self._network.max_tokens - len(asked) - _SPECIAL_TOKENS
        spans = [
            self._best_span(asked, window) for window in self._network.windows(text, room, _OVERLAP) if len(window)
        ]
        return max(spans, key=lambda span: span.margin, default=None)

    def _best_span(self, asked: Encoding, window: Encoding) -> AnswerSpan:
        pair = self._network.tokenizer.post_process(asked, window)
        starts, ends = self._network.apply([pair])[0]
        first = pair.sequence_ids.index(1)
        inside = slice(first, first + len(window))
        scores = starts[inside, None] + ends[None, inside]
        allowed = np.tril(np.triu(np.ones_like(scores, dtype=bool)), _LONGEST_ANSWER)
        start, end = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
        margin = float(scores[start, end] - starts[0] - ends[0])
        return AnswerSpan(window.offsets[int(start)][0], window.offsets[int(end)][1], margin)
