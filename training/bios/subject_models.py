"""Fits the two models that choose a document's subjects."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from training.bios.documents import Document, documents
from training.crf import Example, fit
from whoknows.language import names
from whoknows.language.crf import Crf
from whoknows.profiles.outline import outline
from whoknows.profiles.subjects.candidates import NameCandidate, candidates
from whoknows.profiles.subjects.choice import COMPANION_MODEL, NO, SUBJECT_MODEL, YES, probability
from whoknows.profiles.subjects.companions import companion_features
from whoknows.profiles.subjects.features import subject_features
from whoknows.profiles.subjects.genres import Genre, genre_of

DOCUMENTS = 12_000
# Real documents lack clues that generated ones have, so the models must not lean on any one.
_DROPOUT = 0.2


class _Labelled(NamedTuple):
    candidate: NameCandidate
    features: list[str]
    label: str


def train() -> None:
    """Writes both models into the package."""
    fit_models(documents(DOCUMENTS, seed=1), SUBJECT_MODEL, COMPANION_MODEL)


def fit_models(examples: Iterable[Document], subject_model: Crf, companion_model: Crf) -> None:
    """The second model builds on what the first makes of each candidate."""
    random, labelled = Random(0), list(_labelled(examples))
    alone = (_example(each.features, each.label, random) for _, found in labelled for each in found)
    fit(alone, subject_model.path, l1=0.2, l2=6.0, rounds=100)
    beside = (each for genre, found in labelled for each in _beside_a_subject(found, genre, subject_model, random))
    fit(beside, companion_model.path, l1=0.2, l2=3.0, rounds=100)


def _labelled(examples: Iterable[Document]) -> Iterator[tuple[Genre, list[_Labelled]]]:
    for document in examples:
        keys = {names.name_key(name) for name in document.subjects}
        lines = outline(document.content)
        genre, found = genre_of(lines), candidates(lines, document.hints)
        labels = [YES if names.name_key(each.name) in keys else NO for each in found]
        # A subject that no mention has found would teach that its document has none.
        if labels.count(YES) == len(keys):
            yield genre, list(map(_Labelled, found, subject_features(found, lines, genre), labels))


def _beside_a_subject(found: Sequence[_Labelled], genre: Genre, model: Crf, random: Random) -> Iterator[Example]:
    for chosen in [each.candidate for each in found if each.label == YES][:2]:
        for other in found:
            if not other.candidate.overlaps(chosen):
                likelihood = probability(model, _example(other.features, other.label, random)[0][0])
                yield _example(companion_features(other.candidate, likelihood, chosen, genre), other.label, random)


def _example(features: Sequence[str], label: str, random: Random) -> Example:
    return [[feature for feature in features if feature == "bias" or random.random() > _DROPOUT]], [label]
