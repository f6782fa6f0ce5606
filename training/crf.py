"""Fits a conditional random field. The same examples give the same file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pycrfsuite import Trainer

Example = tuple[Sequence[Sequence[str]], Sequence[str]]


def fit(examples: Iterable[Example], path: Path, *, l1: float = 0.1, l2: float = 0.1, rounds: int = 80) -> None:
    """Each example is the features of a sequence's items, and their labels. A larger `l1` gives a smaller file."""
    trainer = Trainer(verbose=False)
    for features, labels in examples:
        trainer.append(features, labels)
    trainer.set_params({"c1": l1, "c2": l2, "max_iterations": rounds, "feature.possible_transitions": True})
    path.parent.mkdir(parents=True, exist_ok=True)
    trainer.train(str(path))
