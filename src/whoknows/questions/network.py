"""Runs the small transformer that `python -m training.questions` fits. It ships in `model/`, and nothing is fetched."""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from whoknows.questions.features import word_features
from whoknows.questions.utterance import Utterance

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MODEL = Path(__file__).parent / "model"
GRAPH, LABELS, PIECES = "network.onnx", "labels.json", "pieces.txt"
MOST_PIECES, MOST_FEATURES = 256, 12
_MOST_PIECES_OF_A_WORD = 8
# The numbers of [CLS] and [UNK] in the vocabulary.
_OPENING, _UNKNOWN = 101, 100


class Window(NamedTuple):
    """What the network reads in one pass. `starts` has the place of each word's first piece."""

    pieces: list[int]
    features: list[Sequence[str]]
    starts: list[int]


class Odds:
    """The probability of each label of each head, for the whole question and for each of its words."""

    def __init__(self, heads: dict[str, list[str]], whole: list[float], words: list[list[float]]) -> None:
        self._heads, self._whole, self._words = heads, whole, words
        self._columns, start = {}, 0
        for head, labels in heads.items():
            self._columns[head] = slice(start, start := start + len(labels))

    def of(self, head: str, at: int | None = None) -> dict[str, float]:
        """For the word at this place, or else for the question."""
        scores = (self._whole if at is None else self._words[at])[self._columns[head]]
        most = max(scores)
        weights = [math.exp(score - most) for score in scores]
        total = sum(weights)
        return {label: weight / total for label, weight in zip(self._heads[head], weights, strict=True)}


class Network:
    """A model's folder, opened on first use. Safe to share between threads."""

    def __init__(self, folder: Path = MODEL) -> None:
        self._folder = folder

    def odds(self, utterance: Utterance) -> Odds:
        """Reads a question."""
        import numpy as np

        wholes, words = [], []
        for window in windows(utterance):
            features = [numbered(each, self._feature_numbers) for each in window.features]
            inputs = {"pieces": np.array([window.pieces], np.int64), "features": np.array([features], np.int64)}
            [[scores]] = self._session.run(None, inputs)
            wholes.append(scores[0].tolist())
            words += scores[window.starts].tolist()
        return Odds(self._labels["heads"], wholes[0], words)

    @cached_property
    def _labels(self) -> Any:
        return json.loads((self._folder / LABELS).read_text(encoding="utf-8"))

    @cached_property
    def _feature_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self._labels["features"], start=1)}

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        # On a CPU, the fused layer normalisation is slower than the two steps that it replaces.
        return onnxruntime.InferenceSession(
            str(self._folder / GRAPH), options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )


def windows(utterance: Utterance) -> Iterator[Window]:
    """A question as the network's input: one window, unless it is very long. Its first piece stands for the whole."""
    tokenizer = _tokenizer()
    window = Window([_OPENING], [()], [])
    for key, features in zip(utterance.keys, word_features(utterance), strict=True):
        # A lone surrogate, which a terminal may pass on, is no text to the tokenizer.
        spelling = "." if key == "\n" else key.encode(errors="replace").decode()
        pieces = tokenizer.encode(spelling).ids[:_MOST_PIECES_OF_A_WORD] or [_UNKNOWN]
        if len(window.pieces) + len(pieces) > MOST_PIECES:
            yield window
            window = Window([_OPENING], [()], [])
        window.starts.append(len(window.pieces))
        window.pieces.extend(pieces)
        window.features.extend([features] * len(pieces))
    yield window


def numbered(features: Sequence[str], numbers: dict[str, int]) -> list[int]:
    """One row of the network's input, filled up with zeros."""
    known = [numbers[name] for name in features if name in numbers][:MOST_FEATURES]
    return known + [0] * (MOST_FEATURES - len(known))


@cache
def _tokenizer() -> "Tokenizer":
    from tokenizers import Tokenizer
    from tokenizers.models import WordPiece
    from tokenizers.pre_tokenizers import BertPreTokenizer

    tokenizer = Tokenizer(WordPiece.from_file(str(MODEL / PIECES), unk_token="[UNK]"))
    tokenizer.pre_tokenizer = BertPreTokenizer()
    return tokenizer


NETWORK = Network()
