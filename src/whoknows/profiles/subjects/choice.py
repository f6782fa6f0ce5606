"""Chooses a document's subjects among the candidates, with two models that `training/bios` has fitted."""

from collections.abc import Sequence
from pathlib import Path

from whoknows.language.crf import Crf
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.candidates import NameCandidate, candidates
from whoknows.profiles.subjects.companions import companion_features
from whoknows.profiles.subjects.features import subject_features
from whoknows.profiles.subjects.genres import Genre, is_one_career

# A sequence of one item makes each of these a logistic regression.
SUBJECT_MODEL = Crf(Path(__file__).parent.parent / "data" / "subject.crfsuite")
COMPANION_MODEL = Crf(Path(__file__).parent.parent / "data" / "subject_companion.crfsuite")
YES, NO = "subject", "other"

_HOPELESS, _LIKELY_ENOUGH_AT_THE_TOP = 0.001, 0.25
# Many a résumé has had its name removed, whereas a notice or a bio is nearly always somebody's.
_LIKELY_ENOUGH = {Genre.RESUME: 0.5, Genre.NOTICE: 0.12, Genre.LETTER: 0.25, Genre.OTHER: 0.33}


def choose(lines: Sequence[OutlineLine], hints: str, genre: Genre) -> list[NameCandidate]:
    """The likeliest subject and those who stand beside them, in the order of the text. There may be nobody."""
    found = candidates(lines, hints)
    likelihoods = [probability(SUBJECT_MODEL, features) for features in subject_features(found, lines, genre)]
    ranked = sorted((at for at, each in enumerate(likelihoods) if each > _HOPELESS), key=lambda at: -likelihoods[at])
    if not ranked:
        return []
    is_at_the_top = "opens the text" in found[ranked[0]].claims
    if likelihoods[ranked[0]] < min(_LIKELY_ENOUGH[genre], _LIKELY_ENOUGH_AT_THE_TOP if is_at_the_top else 1):
        return []
    # Of two spellings, the one under a label is its owner's own.
    first = next((at for at in ranked if found[at].is_labelled and found[at].is_spelt_as(found[ranked[0]])), ranked[0])
    chosen = [first]
    for at in () if is_one_career(lines) else ranked:
        features = companion_features(found[at], likelihoods[at], found[first], genre)
        if probability(COMPANION_MODEL, features) > 0.5 and not any(found[at].overlaps(found[each]) for each in chosen):
            chosen.append(at)
    return [found[at] for at in sorted(chosen)]


def probability(model: Crf, features: Sequence[str]) -> float:
    """That the candidate with these features is a subject."""
    return model.probabilities([features])[0][YES]
