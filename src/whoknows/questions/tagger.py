"""Finds the spans of a question and labels them, with the models that `python -m training.questions` fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from whoknows.language.crf import OUTSIDE, Crf, tagged_spans
from whoknows.questions import span_features
from whoknows.questions.features import word_features
from whoknows.questions.span_features import Outline
from whoknows.questions.spans import OPERATORS, ROLES, Kind, Link, Mood, Span
from whoknows.questions.utterance import Utterance

MODELS = Path(__file__).parent / "models"
_PLAUSIBLE = 0.005
# The features of each classifier, by the field of a span that it fills.
DECISIONS = {
    "role": span_features.role_features,
    "operator": span_features.operator_features,
    "link": span_features.link_features,
    "mood": span_features.mood_features,
}

Label = TypeVar("Label", bound=str)


class Tagged(NamedTuple):
    """`outside` is each word's probability of belonging to no span."""

    spans: list[Span]
    outside: list[float]


class Tagger:
    """One sequence model marks the spans. Each further label is chosen by a classifier, from left to right."""

    def __init__(self, folder: Path = MODELS) -> None:
        self._folder = folder
        self._models: dict[str, Crf] = {}

    def tag(self, utterance: Utterance) -> Tagged:
        """The spans, with their kinds alone."""
        features, model = word_features(utterance), self._model("spans")
        odds = model.probabilities(features)
        spans = []
        for label, first, stop, _ in tagged_spans(model.tag(features)):
            shares = {kind: _share(odds[first:stop], kind) for kind in Kind if kind != label}
            rivals = sorted((each for each in shares.items() if each[1] >= _PLAUSIBLE), key=lambda each: -each[1])
            doubt = min(each[OUTSIDE] for each in odds[first:stop])
            spans.append(
                Span(Kind(label), first, stop, utterance.slice(first, stop), doubt=doubt, rivals=tuple(rivals))
            )
        return Tagged(spans, [each[OUTSIDE] for each in odds])

    def labelled(self, utterance: Utterance, found: Sequence[Span]) -> list[Span]:
        """The spans with their roles, operators, links and moods."""
        spans, outline = list(found), Outline(utterance, found)
        for decision, index, labels in decisions(spans):
            odds = self.odds(decision, DECISIONS[decision](outline, spans, index))
            best = max(labels, key=lambda label: odds.get(label, 0))
            share = odds.get(best, 0) / (sum(odds.get(label, 0) for label in labels) or 1)
            chosen: dict[str, Any] = {decision: best, "certainty": min(share, spans[index].certainty)}
            spans[index] = replace(spans[index], **chosen)
        return spans

    def choose(self, model: str, features: Sequence[str], labels: Sequence[Label]) -> Label:
        """The likeliest of these labels."""
        odds = self.odds(model, features)
        return max(labels, key=lambda label: odds.get(label, 0))

    def odds(self, model: str, features: Sequence[str]) -> dict[str, float]:
        """The probability of each label of a classifier."""
        return self._model(model).probabilities([features])[0]

    def _model(self, name: str) -> Crf:
        return self._models.setdefault(name, Crf(self._folder / f"{name}.crfsuite"))


def decisions(spans: list[Span]) -> Iterator[tuple[str, int, Sequence[str]]]:
    """Each choice to make, in order, with its span and its labels. The caller may fill in the spans as it goes."""
    for index, span in enumerate(spans):
        if span.kind in ROLES:
            yield "role", index, ROLES[span.kind]
        if span.kind in OPERATORS:
            yield "operator", index, OPERATORS[span.kind]
    for index in range(1, len(spans)):
        yield "link", index, tuple(Link)
    for index, span in enumerate(spans):
        if span.link in (Link.AND, Link.ELSE):
            yield "mood", index, tuple(Mood)
        else:
            spans[index] = replace(span, mood=spans[index - 1].mood)


def _share(odds: Sequence[dict[str, float]], kind: Kind) -> float:
    return sum(each.get(f"{edge}-{kind}", 0) for each in odds for edge in "BI") / len(odds)


TAGGER = Tagger()
