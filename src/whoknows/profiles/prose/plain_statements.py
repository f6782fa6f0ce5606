"""Finds "works at X" and "lives in X" where the tagger has missed them, and trusts "is a X" where X is a job."""

from collections.abc import Sequence

from whoknows.language.crf import TaggedSpan
from whoknows.profiles.prose.phrases import phrases_of
from whoknows.profiles.prose.words import ROLE, SELF, Word

_CONFIDENCE = 0.8
_LABELS = {("works", "at"): "employer", ("work", "at"): "employer", ("lives", "in"): "home", ("live", "in"): "home"}
_BEFORE_THE_VERB = frozenset({"i", "he", "she", "and", "currently", "now", SELF})


def with_plain_statements(spans: Sequence[TaggedSpan], words: Sequence[Word]) -> list[TaggedSpan]:
    """The spans in order, with the names that follow those words in a clause about the subject."""
    found = [_trusted(span) if _is_their_trade(span, words) else span for span in spans]
    labels = {
        at + 1: label
        for at in range(2, len(words))
        if (label := _LABELS.get((words[at - 1].text, words[at].text)))
        and words[at - 2].traits.spelling in _BEFORE_THE_VERB
    }
    for phrase in phrases_of(words) if labels else ():
        is_free = not any(span.first < phrase.stop and phrase.first < span.stop for span in spans)
        if phrase.first in labels and phrase.is_name and phrase.subject == SELF and is_free:
            found.append(TaggedSpan(labels[phrase.first], phrase.first, phrase.stop, _CONFIDENCE))
    return sorted(found, key=lambda span: span.first)


def _is_their_trade(span: TaggedSpan, words: Sequence[Word]) -> bool:
    lead = [word.traits.kind for word in words[max(0, span.first - 3) : span.first]]
    return span.label == "title" and lead == [SELF, "is", "article"] and words[span.stop - 1].traits.kind == ROLE


def _trusted(span: TaggedSpan) -> TaggedSpan:
    return span._replace(confidence=max(span.confidence, _CONFIDENCE))
