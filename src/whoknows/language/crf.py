"""Labels a sequence with a conditional random field that `training/` has fitted."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

OUTSIDE = "O"


class Tag(NamedTuple):
    """One item's label, and the model's probability for it."""

    label: str
    confidence: float


class TaggedSpan(NamedTuple):
    """The items from `first` up to `stop`, which were tagged "B-label", "I-label" and so on."""

    label: str
    first: int
    stop: int
    confidence: float


class Crf:
    """A model file, opened on first use. Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()

    def tag(self, features: Sequence[Sequence[str]]) -> list[Tag]:
        """The likeliest labels for a sequence, given the names of each item's features."""
        if not features:
            return []
        tagger = self._tagger()
        return [Tag(label, tagger.marginal(label, at)) for at, label in enumerate(tagger.tag(features))]

    def probability(self, label: str, at: int) -> float:
        """That an item of the sequence which this thread tagged last lies in a span with this label."""
        return float(sum(self._local.tagger.marginal(f"{place}-{label}", at) for place in "BI"))

    def probabilities(self, features: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        """For each item of a sequence, the probability of every label."""
        tagger = self._tagger()
        tagger.set(features)
        labels = tagger.labels()
        return [{label: tagger.marginal(label, at) for label in labels} for at in range(len(features))]

    def _tagger(self) -> Any:
        if not hasattr(self._local, "tagger"):
            from pycrfsuite import Tagger

            tagger = Tagger()
            tagger.open(str(self.path))
            self._local.tagger = tagger
        return self._local.tagger


def tagged_spans(tags: Sequence[Tag]) -> list[TaggedSpan]:
    """Joins BIO tags into spans, each with the mean confidence of its items."""
    runs: list[tuple[str, int, int]] = []
    for at, tag in enumerate(tags):
        if tag.label == OUTSIDE:
            continue
        label = tag.label[2:]
        if tag.label.startswith("I-") and runs and runs[-1][0] == label and runs[-1][2] == at:
            runs[-1] = (label, runs[-1][1], at + 1)
        else:
            runs.append((label, at, at + 1))
    return [
        TaggedSpan(label, first, stop, sum(tag.confidence for tag in tags[first:stop]) / (stop - first))
        for label, first, stop in runs
    ]
