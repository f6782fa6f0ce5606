"""Makes a tree in which whatever was not understood for sure only ranks, and is named."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from whoknows.query import EVERYONE, About, Node, all_of, conjuncts
from whoknows.questions.grammar import compose
from whoknows.questions.grounding import is_held, is_vouched_for
from whoknows.questions.leaves import family
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.spans import Kind, Link, Mood, Role, Span
from whoknows.questions.tagger import Tagging
from whoknows.questions.utterance import JOB_NOUN, Utterance

# The tagger's probability that a span is no condition, above which it only ranks: always, and if nobody has it.
_DOUBTFUL, _DOUBTFUL_IF_UNKNOWN = 0.45, 0.08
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
    spans, unanswerable = _without_unknown_columns(utterance, spans, lexicon)
    spans = _in_a_tense_that_fits(utterance, _in_any_post(utterance, spans, lexicon), lexicon)
    doubtful = [
        span for at, span in enumerate(spans) if _stands_alone(spans, at) and _is_unsure(utterance, span, lexicon)
    ]
    if doubtful and all(span in doubtful for span in spans if span.mood is Mood.REQUIRED):
        if not _says_no_more(utterance, spans) and len(doubtful) == len(spans):
            return Reading(About(_own_words(utterance)))
        doubtful = []
    softened = [replace(span, mood=_SOFTENED[span.mood]) if span in doubtful else span for span in spans]
    tree, unused = compose(utterance, softened)
    shaky = [f"“{span.text}”" for span in spans if span not in doubtful and _is_shaky(utterance, span, spans)]
    notes = (
        (f"Check how {' and '.join(shaky)} {'were' if shaky[1:] else 'was'} read: it was not clear.",) if shaky else ()
    )
    unused_words = tuple(span.text for span in unused) + unanswerable
    return Reading(as_one_need(tree), tuple(span.text for span in doubtful), unused_words, notes)


def as_one_need(tree: Node) -> Node:
    """A problem and the help that is wanted with it are matched by meaning together."""
    needs = [part.need for part in conjuncts(tree) if isinstance(part, About)]
    rest = [part for part in conjuncts(tree) if not isinstance(part, About)]
    return all_of([*rest, About("; ".join(needs))]) if len(needs) > 1 else tree


def passed_over(tagging: Tagging, spans: Sequence[Span]) -> tuple[str, ...]:
    """The runs of words in no span that may have been meant as conditions."""
    utterance = tagging.utterance
    covered = {at for span in spans for at in range(span.first, span.stop)}
    asking = {at for span in spans for at in utterance.clause(span.first)}
    named = {at for name, first, stop in utterance.names if name in _TELLING_NAMES for at in range(first, stop)}
    left = [
        at
        for at in range(len(utterance))
        if at not in covered and utterance.is_content(at) and not utterance.cues[at]
        if tagging.outside(at) < _PASSED_OVER or (at in named and at in asking)
    ]
    last = max((at for at, word in enumerate(utterance.words) if not word.is_mark), default=0)
    if utterance.keys[last - 1 : last + 1] == ["but", "not"]:
        left.append(last)
    runs = ([at for _, at in run] for _, run in groupby(enumerate(left), key=lambda each: each[1] - each[0]))
    return tuple(utterance.slice(run[0], run[-1] + 1) for run in runs)


def _without_unknown_columns(
    utterance: Utterance, spans: Sequence[Span], lexicon: Lexicon
) -> tuple[Sequence[Span], tuple[str, ...]]:
    """Where no document has a day rate, to ask for one would empty an answer that has other conditions."""
    names = [span for span in spans if span.kind is Kind.COLUMN]
    rest = [span for span in spans if family(span) != "column"]
    if lexicon.is_empty or not names or not rest or any(is_held(utterance, name, lexicon) for name in names):
        return spans, ()
    return [replace(rest[0], link=Link.AND), *rest[1:]], tuple(name.text for name in names)


def _in_any_post(utterance: Utterance, spans: Sequence[Span], lexicon: Lexicon) -> Sequence[Span]:
    """Nurses "who work at Acme" are nurses there, or failing that nurses with any post there."""
    for title, employer in () if lexicon.is_empty else pairwise(spans):
        is_one_job = (title.kind, employer.kind, employer.link) == (Kind.TITLE, Kind.EMPLOYER, Link.WITH)
        if (
            is_one_job
            and utterance.key(title.stop) == "who"
            and not lexicon.holds(compose(utterance, [title, employer])[0])
        ):
            apart = {title: replace(title, role=Role.PLAIN), employer: replace(employer, link=Link.AND)}
            return [apart.get(span, span) for span in spans]
    return spans


def _in_a_tense_that_fits(utterance: Utterance, spans: Sequence[Span], lexicon: Lexicon) -> Sequence[Span]:
    """With no word of time, "a buyer at Acme" is one who is there now, or failing that one who ever was."""
    job = [span for span in spans if span.kind in (Kind.TITLE, Kind.EMPLOYER) and span.mood is Mood.REQUIRED]
    is_open = any(span.link is Link.WITH for span in job) and any(span.role is Role.CURRENT for span in job)
    if not is_open or lexicon.is_empty or utterance.has_cue("now", "works_at", "is_a"):
        return spans
    if lexicon.holds(compose(utterance, job)[0]):
        return spans
    return [replace(span, role=Role.PLAIN) if span in job else span for span in spans]


def _own_words(utterance: Utterance) -> str:
    """A question without its opening and closing phrasing."""
    words = [at for at in range(len(utterance)) if utterance.is_content(at) and not utterance.cues[at]]
    return utterance.slice(words[0], words[-1] + 1)


def _is_shaky(utterance: Utterance, span: Span, spans: Sequence[Span]) -> bool:
    """The tagger had doubts, or the last condition of a sentence with "not essential" in it was taken as required."""
    sentence = utterance.sentence(span.first)
    beside = [each for each in spans if each.first in sentence]
    is_all_required = span is beside[-1] and all(each.mood is Mood.REQUIRED for each in beside)
    return span.certainty < _CERTAIN or (is_all_required and any(utterance.is_cue(at, "wish") for at in sentence))


def _stands_alone(spans: Sequence[Span], at: int) -> bool:
    return spans[at].mood in _SOFTENED and all(span.link is Link.AND for span in spans[at : at + 2])


def _is_unsure(utterance: Utterance, span: Span, lexicon: Lexicon) -> bool:
    if span.kind in (Kind.NUMBER, Kind.PERSON):
        return False
    if span.doubt >= _DOUBTFUL:
        return True
    if span.doubt < _DOUBTFUL_IF_UNKNOWN and span.certainty >= _CERTAIN:
        return False
    return not lexicon.is_empty and not is_vouched_for(utterance, span) and not is_held(utterance, span, lexicon)


def _says_no_more(utterance: Utterance, spans: Sequence[Span]) -> bool:
    """Whether the spans are all that a question is about, so that they must have been meant."""
    covered = {at for span in spans for at in range(span.first, span.stop)}
    return all(at in covered or utterance.cues[at] or not utterance.is_content(at) for at in range(len(utterance)))
