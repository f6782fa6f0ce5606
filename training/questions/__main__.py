"""`python -m training.questions` fits the models that ship. See --help for how to score them."""

import argparse
import tempfile
from pathlib import Path

from training.questions.examples import labelled
from training.questions.fitting import fit_classifiers, fit_spans
from training.questions.pairs import FOLDS, Pair, frozen_pairs, open_pairs
from training.questions.scoring import outcome, summary
from whoknows.questions.tagger import MODELS, Tagger


def main() -> None:
    """Fits or scores."""
    parser = argparse.ArgumentParser(prog="python -m training.questions", description=__doc__)
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="fit without this fold, and print its misses")
    parser.add_argument("--frozen", action="store_true", help="score the shipped models on the frozen split")
    arguments = parser.parse_args()
    if arguments.frozen:
        print(summary([outcome(pair) for pair in frozen_pairs()]))
    elif arguments.fold is None:
        _fit(open_pairs(), MODELS)
    else:
        _validate(arguments.fold)


def _fit(pairs: list[Pair], folder: Path) -> None:
    questions = labelled(pairs)
    fit_spans(questions, folder)
    fit_classifiers(questions, folder)


def _validate(fold: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _fit([pair for pair in open_pairs() if pair.fold != fold], Path(folder))
        tagger = Tagger(Path(folder))
        outcomes = [outcome(pair, tagger) for pair in open_pairs() if pair.fold == fold]
    for miss in (each for each in outcomes if not each.is_right):
        print(
            f"{miss.pair.question}\n  wanted {miss.pair.intent} {miss.pair.query}\n  got    {miss.intent} {miss.tree}"
        )
    print(summary(outcomes))


main()
