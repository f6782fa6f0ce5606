"""Checks the tagger's spans against quotation marks and against what the index holds."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from whoknows.questions.amounts import numeral
from whoknows.questions.leaves import condition
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.referents import full_names, people_named
from whoknows.questions.spans import Kind, Span
from whoknows.questions.utterance import JOB_NOUN, Utterance

# The gazetteers that vouch for a kind. That nobody is a dentist, or lives in Peru, is then an answer and no misreading.
_VOUCHERS = {
    Kind.SKILL: {"tool", "skill"},
    Kind.EMPLOYER: {"organisation"},
    Kind.LOCATION: {"place"},
    Kind.SCHOOL: {"school"},
    Kind.DEGREE: {"degree"},
    Kind.CERTIFIED: {"credential"},
    Kind.SPEAKS: {"language"},
}
_LOOKED_UP = (*_VOUCHERS, Kind.TITLE, Kind.SUBJECT, Kind.PERSON, Kind.INTEREST, Kind.COLUMN)
_ALWAYS_WORDS = (Kind.SKILL, Kind.ABOUT, Kind.PERSON, Kind.NUMBER)
_TOPICS = (Kind.SKILL, Kind.INTEREST)
_LIKELY_RIVAL, _SURE = 0.02, 0.95


def grounded(utterance: Utterance, spans: Sequence[Span], lexicon: Lexicon, expected: Collection[Kind]) -> list[Span]:
    """The spans, each of the likeliest kind that anyone has. A follow-up is `expected` to keep to the same kinds."""
    found = [*spans]
    for one, other in pairwise(spans):
        if one.kind is other.kind is Kind.PERSON and one.stop == other.first:
            found = _overlaid(utterance, found, Kind.PERSON, one.first, other.stop)
    for name in full_names(utterance, lexicon):
        firm = [span for span in found if (span.kind, span.first, span.stop) == (Kind.EMPLOYER, name.first, name.stop)]
        if not firm or not is_held(utterance, firm[0], lexicon):
            found = _overlaid(utterance, found, Kind.PERSON, name.first, name.stop)
    marks = [at for at, key in enumerate(utterance.keys) if key == '"']
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        said = [span.kind for span in found if opening < span.first and span.stop <= closing]
        kind = said[0] if len(said) == 1 and said[0] not in _ALWAYS_WORDS else Kind.TERM
        found = _overlaid(utterance, found, kind, opening + 1, closing) if closing > opening + 1 else found
    found = [_unless_one_word(utterance, span) for span in _with_needs_whole(utterance, found)]
    if lexicon.is_empty:
        return found
    return [_likeliest_held(utterance, span, lexicon, expected) for span in _joined(utterance, found, lexicon)]


def is_held(utterance: Utterance, span: Span, lexicon: Lexicon) -> bool:
    """Whether anyone has what a span names. What cannot be looked up gets the benefit of the doubt."""
    if span.kind is Kind.PERSON:
        return bool(people_named(span.text, lexicon))
    node = (
        condition(utterance, [Span(span.kind, span.first, span.stop, span.text)]) if span.kind in _LOOKED_UP else None
    )
    return node is None or lexicon.holds(node)


def is_vouched_for(utterance: Utterance, span: Span) -> bool:
    """Whether a gazetteer agrees with the tagger."""
    if span.kind is Kind.TITLE:
        return any(name == JOB_NOUN and span.first <= first < span.stop for name, first, _ in utterance.names)
    return not utterance.known_as(span.first, span.stop).isdisjoint(_VOUCHERS.get(span.kind, ()))


def _with_needs_whole(utterance: Utterance, spans: list[Span]) -> list[Span]:
    """A need runs on into a topic that follows it with no word between: "finds cracks in" "old bridges"."""
    whole: list[Span] = []
    for span in spans:
        last = whole[-1] if whole else None
        if last and last.kind is Kind.ABOUT and last.stop == span.first and span.kind in (Kind.ABOUT, Kind.SKILL):
            whole[-1] = replace(last, stop=span.stop, text=utterance.slice(last.first, span.stop))
        else:
            whole.append(span)
    return whole


def _unless_one_word(utterance: Utterance, span: Span) -> Span:
    """One word is no need. It names a job or a skill, or is a number that nothing can be held to."""
    if span.kind is not Kind.ABOUT or span.stop - span.first > 1:
        return span
    if numeral(utterance.keys[span.first]) is not None:
        return replace(span, kind=Kind.UNCHECKED)
    return replace(span, kind=next((kind for kind, _ in span.rivals if kind in (Kind.TITLE, Kind.SKILL)), Kind.SKILL))


def _joined(utterance: Utterance, spans: list[Span], lexicon: Lexicon) -> list[Span]:
    """Two topics side by side are one if the first is a participle, or if in doubt and someone has them as a phrase."""
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else span
        if last.stop == span.first and last.kind is span.kind and span.kind in _TOPICS:
            whole = replace(last, stop=span.stop, text=utterance.slice(last.first, span.stop))
            is_a_participle = last.text.isalpha() and last.text.endswith("ated")
            if is_a_participle or (span.certainty < _SURE and is_held(utterance, whole, lexicon)):
                joined[-1] = whole
                continue
        joined.append(span)
    return joined


def _likeliest_held(utterance: Utterance, span: Span, lexicon: Lexicon, expected: Collection[Kind]) -> Span:
    if span.kind not in _LOOKED_UP:
        return span
    if span.kind is Kind.TITLE and "credential" in utterance.known_as(span.first, span.stop):
        # "A CPA" is whoever holds one, under any title.
        credential = replace(span, kind=Kind.CERTIFIED)
        return credential if is_held(utterance, credential, lexicon) else span
    rivals = [kind for kind, share in span.rivals if share >= _LIKELY_RIVAL]
    is_only_a_firm = utterance.known_as(span.first, span.stop) == {"organisation"}
    if span.kind is Kind.SKILL and is_only_a_firm and Kind.EMPLOYER in rivals:
        employer = replace(span, kind=Kind.EMPLOYER)
        return employer if is_held(utterance, employer, lexicon) else span
    if span.kind is Kind.EMPLOYER and utterance.is_cue(span.stop, "adept") and not is_vouched_for(utterance, span):
        # "Helm people" know Helm, even if one of them gives it as their employer.
        skill = replace(span, kind=Kind.SKILL)
        if is_vouched_for(utterance, skill) and not utterance.is_cue(span.first - 1, "former"):
            return skill
    if span.kind is Kind.TITLE and utterance.is_cue(span.stop, "people", "adept"):
        rivals.append(Kind.SKILL)  # "A backend person".
    if expected and span.kind not in expected and not is_vouched_for(utterance, span):
        rivals = [*(kind for kind, _ in span.rivals if kind in expected), span.kind, *rivals]
    elif not rivals or is_vouched_for(utterance, span) or is_held(utterance, span, lexicon):
        return span
    readings = (replace(span, kind=kind) for kind in rivals if kind in _LOOKED_UP)
    return next((each for each in readings if is_held(utterance, each, lexicon)), span)


def _overlaid(utterance: Utterance, spans: list[Span], kind: Kind, first: int, stop: int) -> list[Span]:
    kept = [span for span in spans if span.stop <= first or stop <= span.first]
    return sorted([*kept, Span(kind, first, stop, utterance.slice(first, stop))], key=lambda span: span.first)
