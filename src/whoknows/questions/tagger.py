"""Finds the spans of a question and labels them, with the models that `python -m training.questions` fits."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from whoknows.language.crf import OUTSIDE, Crf, tagged_spans
from whoknows.questions import span_features
from whoknows.questions.features import word_features
from whoknows.questions.span_features import Outline
from whoknows.questions.spans import OPERATORS, ROLES, Kind, Link, Mood, Span
from whoknows.questions.utterance import Utterance

MODELS = Path(__file__).parent / "data"
_PLAUSIBLE = 0.02

Label = TypeVar("Label", bound=str)


class Tagged(NamedTuple):
    """`outside` is each word's probability of belonging to no span."""

    utterance: Utterance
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
            shares = {
                kind: sum(odds[at].get(f"{edge}-{kind}", 0) for at in range(first, stop) for edge in "BI")
                for kind in Kind
            }
            plausible = [kind for kind in Kind if kind != label and shares[kind] >= _PLAUSIBLE * (stop - first)]
            rivals = tuple(sorted(plausible, key=shares.__getitem__, reverse=True))
            doubt = min(odds[at][OUTSIDE] for at in range(first, stop))
            spans.append(Span(Kind(label), first, stop, utterance.slice(first, stop), doubt=doubt, rivals=rivals))
        return Tagged(utterance, spans, [each[OUTSIDE] for each in odds])

    def labelled(self, utterance: Utterance, found: Sequence[Span]) -> list[Span]:
        """The spans with their roles, operators, links and moods."""
        spans, outline = list(found), Outline(utterance, found)
        for index, span in enumerate(spans):
            if span.kind in ROLES:
                role = self.choose("roles", span_features.role_features(outline, spans, index), ROLES[span.kind])
                spans[index] = span = replace(span, role=role)
            if span.kind in OPERATORS:
                features = span_features.operator_features(outline, spans, index)
                spans[index] = replace(span, operator=self.choose("operators", features, OPERATORS[span.kind]))
        for index in range(1, len(spans)):
            link = self.choose("links", span_features.link_features(outline, spans, index), tuple(Link))
            spans[index] = replace(spans[index], link=link)
        for index, span in enumerate(spans):
            if span.link in (Link.AND, Link.ELSE):
                mood = self.choose("moods", span_features.mood_features(outline, spans, index), tuple(Mood))
            else:
                mood = spans[index - 1].mood
            spans[index] = replace(span, mood=mood)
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


TAGGER = Tagger()
