"""Finds "works at X" and "lives in X" where the rest of a long sentence has led the tagger to miss them."""

from collections.abc import Sequence

from whoknows.language.crf import TaggedSpan
from whoknows.profiles.prose.phrases import phrases_of
from whoknows.profiles.prose.words import SELF, Word

_CONFIDENCE = 0.8
_LABELS = {("works", "at"): "employer", ("work", "at"): "employer", ("lives", "in"): "home", ("live", "in"): "home"}
_BEFORE_THE_VERB = frozenset({"i", "he", "she", "and", "currently", "now", SELF})


def with_plain_statements(spans: Sequence[TaggedSpan], words: Sequence[Word]) -> list[TaggedSpan]:
    """The spans in order, with the names that follow those words in a clause about the subject."""
    found = list(spans)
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
