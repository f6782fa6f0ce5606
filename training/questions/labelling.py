"""Gives a pair of question and query its spans."""

from typing import NamedTuple

from training.questions.alignment import aligned
from training.questions.pairs import Pair
from whoknows.errors import InvalidError
from whoknows.query import parse_query
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.spans import Kind, Span
from whoknows.questions.utterance import Utterance


class Labelled(NamedTuple):
    """A question with its spans. Those that are off topic or declined have none. See `Aligned` for `is_exact`."""

    pair: Pair
    utterance: Utterance
    spans: list[Span] | None
    is_exact: bool = False


def labelled(pair: Pair) -> Labelled | None:
    """None if the question's words cannot be matched with its query. A written follow-up's query has earlier ones."""
    utterance = Utterance(pair.question, Lexicon())
    if pair.intent in ("unclear", "declined"):
        return Labelled(pair, utterance, None)
    try:
        found = None if pair.earlier else aligned(utterance, parse_query(pair.query or "*"))
    except InvalidError:
        return None
    if found is None:
        return None
    spans = sorted([*found.spans, *_unchecked(utterance, pair, found.spans)], key=lambda span: span.first)
    return Labelled(pair, utterance, spans, found.is_exact)


def _unchecked(utterance: Utterance, pair: Pair, taken: list[Span]) -> list[Span]:
    spans = []
    for text in filter(None, pair.unchecked.split("|")):
        start = pair.question.rindex(text)
        words = [at for at, word in enumerate(utterance.words) if start <= word.start < start + len(text)]
        if words and all(span.stop <= words[0] or words[-1] < span.first for span in taken):
            spans.append(Span(Kind.UNCHECKED, words[0], words[-1] + 1, text))
    return spans
