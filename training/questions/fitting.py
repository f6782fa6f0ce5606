"""Fits every model of the compiler. The same corpus and rules give the same files."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from training.crf import Example, fit
from training.questions.examples import Labelled, choices, span_examples
from whoknows.questions.tagger import Tagger


def fit_spans(questions: Sequence[Labelled], folder: Path) -> None:
    """The sequence model."""
    fit(span_examples(questions), folder / "spans.crfsuite", l1=0.08, l2=0.05, rounds=60)


def fit_classifiers(questions: Sequence[Labelled], folder: Path) -> None:
    """The rest. Those for a whole question learn from the spans that the sequence model finds, slips and all."""
    tagger = Tagger(folder)
    examples: dict[str, list[Example]] = defaultdict(list)
    for question in questions:
        for model, features, label in choices(question, tagger):
            examples[model].append(([features], [str(label)]))
    for model, found in examples.items():
        fit(found, folder / f"{model}.crfsuite", l1=0.03, l2=0.1, rounds=80)
