"""`python -m training.questions` fits the network that ships. See --help for how to score it."""

import argparse
import zlib
from pathlib import Path

from training.questions.examples import examples
from training.questions.labelling import labelled
from training.questions.pairs import FOLDS, Pair, frozen_pairs, open_pairs
from training.questions.scoring import outcome, summary
from whoknows.questions.network import GRAPH, MODEL, Network


def main() -> None:
    """Fits or scores."""
    parser = argparse.ArgumentParser(prog="python -m training.questions", description=__doc__)
    parser.add_argument("--check", nargs=2, metavar=("QUESTION", "QUERY"), help="print the spans that a pair teaches")
    parser.add_argument("--frozen", action="store_true", help="fit nothing, and score the frozen split")
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="fit without this fold, and print its misses")
    parser.add_argument("--folder", type=Path, help="where the network is kept (default: the package's)")
    parser.add_argument("--rounds", type=int, default=32, help="variants of each question; fewer fit faster")
    parser.add_argument("--resume", action="store_true", help="go on from the network that ships, with its labels")
    parser.add_argument("--base", help="a folder with the pretrained encoder (default: fetch it from the model hub)")
    arguments = parser.parse_args()
    if arguments.fold is not None and not arguments.folder:
        parser.error("--fold needs a --folder, since its network is not to ship")
    network = Network(folder := arguments.folder or MODEL)
    if arguments.check:
        print(_lesson(Pair(arguments.check[0], "list", arguments.check[1])))
        return
    if arguments.frozen:
        print(summary([outcome(pair, network) for pair in frozen_pairs()]))
        return
    if arguments.fold is not None and arguments.resume:
        parser.error("--fold cannot be scored with --resume, since the network that ships has seen every fold")
    # A network that goes on is given other variants than it has had.
    first = zlib.crc32((MODEL / GRAPH).read_bytes()) if arguments.resume else 0
    pairs = [pair for pair in open_pairs() if pair.fold != arguments.fold]
    made = examples(pairs, range(first, first + arguments.rounds))
    # Torch comes after the examples, whose processes should not inherit its threads.
    from training.questions.encoder import BASE
    from training.questions.fitting import fit

    fit(made, arguments.base or BASE, folder, resumes=arguments.resume)
    if arguments.fold is not None:
        _validate(arguments.fold, network)


def _lesson(pair: Pair) -> str:
    found = labelled(pair)
    if found is None:
        return "It teaches nothing: the query is bad, or has a value that the question lacks."
    lines = [f"{each.text}: {each.kind}, {each.role}, {each.link}, {each.mood}" for each in found.spans or ()]
    return "\n".join(
        lines if found.is_exact else [*lines, "Only the kinds are taught: these compose to another query."]
    )


def _validate(fold: int, network: Network) -> None:
    outcomes = [outcome(pair, network) for pair in open_pairs() if pair.fold == fold]
    for pair, intent, tree, *_ in (each for each in outcomes if not each.is_right):
        print(f"{pair.question}\n  wanted {pair.intent} {pair.query}\n  got    {intent} {tree}")
    print(summary(outcomes))


if __name__ == "__main__":
    main()
