"""python -m training.meaning [PRESET ...]: embeds the occupations, and fits the cut-offs."""

import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np

from training.meaning.fitting import Trial, fitted, mean_f1
from training.meaning.folders import folders
from training.meaning.people import Person
from training.meaning.trades import Need, lines_of, trades_and_needs
from whoknows import Assistant, Settings
from whoknows.models.cutoffs import CUTOFFS_FILE, Cutoffs
from whoknows.models.model_registry import ModelRegistry, ModelVersion
from whoknows.models.occupations import embedded, vectors_file
from whoknows.models.presets import PRESETS
from whoknows.retrieval.search.meaning import Meaning

_NEEDS_FOR_EACH_FOLDER = 200


def trials_in(assistant: Assistant, people: list[Person], needs: list[Need]) -> Iterator[Trial]:
    with assistant._evaluator() as evaluator:
        snapshot, by_name = evaluator.sources.snapshot, {person.name: person for person in people}
        indexed = {key: by_name[person.name] for key, person in snapshot.people(snapshot.everyone()).items()}
        for need in needs:
            fits = {key: person.fits(need) for key, person in indexed.items()}
            ranked = evaluator.sources.meaning.by_scan().for_need(need.text, indexed)
            if judged := [each for each in ranked if fits[each.person] is not None]:
                yield Trial(snapshot.count("passages"), len(indexed), judged, {key for key in fits if fits[key]})


def title_cosines(meaning: Meaning) -> tuple[list[float], list[float]]:
    """Between titles that are alike, and from each title to the nearest of another job."""
    jobs = {title: job for job, line in enumerate(lines_of("titles", "alike")) for title in line.split(", ")}
    vectors, labels = meaning.specific(meaning.embedded(list(jobs))), np.array(list(jobs.values()))
    cosines, is_alike = vectors @ vectors.T, labels[:, None] == labels
    return cosines[np.triu(is_alike, 1)].tolist(), np.where(is_alike, -1, cosines).max(axis=1).tolist()


def write_occupations(preset: str) -> None:
    settings = Settings(model=preset)
    models = ModelRegistry(settings.device, settings.cache, settings.reader_model)
    vectors = embedded(models.embedder(ModelVersion.installed(PRESETS[preset])))
    np.save(vectors_file(preset), np.round(vectors * 127 / abs(vectors).max(axis=-1, keepdims=True)).astype(np.int8))


def fit(preset: str) -> Cutoffs:
    (trades, needs), random = trades_and_needs(), Random(0)
    trials: list[Trial] = []
    titles = None
    with tempfile.TemporaryDirectory() as root:
        for assistant, people in folders(preset, trades, Path(root)):
            trials += trials_in(assistant, people, random.sample(needs, _NEEDS_FOR_EACH_FOLDER))
            with assistant._evaluator() as evaluator:
                titles = titles or title_cosines(evaluator.sources.meaning)
    cutoffs = fitted(trials, *titles)
    present = [each for each in trials if each.right]
    answered = np.mean([bool(each.found(cutoffs)) for each in present])
    print(f"{preset}: {len(present)} of {len(trials)} needs have someone who fits.")
    print(f"Of those, {answered:.0%} are answered, and the mean F1 is {mean_f1(present, cutoffs):.2f}.")
    return cutoffs


if __name__ == "__main__":
    for name in sys.argv[1:] or PRESETS:
        write_occupations(name)
        figures = json.loads(CUTOFFS_FILE.read_text(encoding="utf-8")) | {name: asdict(fit(name))}
        CUTOFFS_FILE.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")
