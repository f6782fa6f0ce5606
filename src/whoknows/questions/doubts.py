"""Makes a tree in which whatever was not understood for sure only ranks, and is named."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from whoknows.query import EVERYONE, Node
from whoknows.questions.grammar import compose
from whoknows.questions.grounding import is_held, is_vouched_for
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.spans import Kind, Link, Mood, Span
from whoknows.questions.utterance import JOB_NOUN, Utterance

# The tagger's probability that a span is no condition, above which it only ranks: always, and if nobody has it.
_DOUBTFUL, _DOUBTFUL_IF_UNKNOWN = 0.45, 0.15
# Its probability that a word is in no span, below which to say that the word was left out.
_PASSED_OVER = 0.9
_CERTAIN = 0.7
_TELLING_NAMES = {"tool", "credential", "degree", "place", "language", "organisation", JOB_NOUN}
_SOFTENED = {Mood.REQUIRED: Mood.WISHED, Mood.EXCLUDED: Mood.UNWISHED}


class Reading(NamedTuple):
    """A tree, with the fields of a `Request` that say where it may be wrong."""

    tree: Node = EVERYONE
    unsure: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def reading(utterance: Utterance, spans: Sequence[Span], lexicon: Lexicon) -> Reading:
    """The tree of these labelled spans."""
    doubtful = [
        span for at, span in enumerate(spans) if _stands_alone(spans, at) and _is_unsure(utterance, span, lexicon)
    ]
    if all(span in doubtful for span in spans if span.mood is Mood.REQUIRED) and _says_no_more(utterance, spans):
        doubtful = []
    softened = [replace(span, mood=_SOFTENED[span.mood]) if span in doubtful else span for span in spans]
    tree, unused = compose(utterance, softened)
    shaky = [f"“{span.text}”" for span in spans if span.certainty < _CERTAIN and span not in doubtful]
    notes = (
        (f"Check how {' and '.join(shaky)} {'were' if shaky[1:] else 'was'} read: it was not clear.",) if shaky else ()
    )
    return Reading(tree, tuple(span.text for span in doubtful), tuple(span.text for span in unused), notes)


def passed_over(utterance: Utterance, spans: Sequence[Span], outside: Sequence[float]) -> tuple[str, ...]:
    """The runs of words in no span that may have been meant as conditions."""
    covered = {at for span in spans for at in range(span.first, span.stop)}
    asking = {at for span in spans for at in utterance.clause(span.first)}
    named = {at for name, first, stop in utterance.names if name in _TELLING_NAMES for at in range(first, stop)}
    left = [
        at
        for at in range(len(utterance))
        if at not in covered and utterance.is_content(at) and not utterance.cues[at]
        if outside[at] < _PASSED_OVER or (at in named and at in asking)
    ]
    runs = ([at for _, at in run] for _, run in groupby(enumerate(left), key=lambda each: each[1] - each[0]))
    return tuple(utterance.slice(run[0], run[-1] + 1) for run in runs)


def _stands_alone(spans: Sequence[Span], at: int) -> bool:
    return spans[at].mood in _SOFTENED and all(span.link is Link.AND for span in spans[at : at + 2])


def _is_unsure(utterance: Utterance, span: Span, lexicon: Lexicon) -> bool:
    if span.doubt < _DOUBTFUL_IF_UNKNOWN or span.kind in (Kind.NUMBER, Kind.PERSON):
        return False
    if span.doubt >= _DOUBTFUL:
        return True
    return not lexicon.is_empty and not is_vouched_for(utterance, span) and not is_held(utterance, span, lexicon)


def _says_no_more(utterance: Utterance, spans: Sequence[Span]) -> bool:
    """Whether the spans are all that a question is about, so that they must have been meant."""
    covered = {at for span in spans for at in range(span.first, span.stop)}
    return all(at in covered or utterance.cues[at] or not utterance.is_content(at) for at in range(len(utterance)))
