"""Doubts a tagged employer that nothing in its sentence vouches for. Real bios are full of other proper names."""

from collections.abc import Sequence
from itertools import pairwise

from whoknows.language.crf import TaggedSpan
from whoknows.profiles.prose.features import Setting
from whoknows.profiles.prose.phrases import Chunk, phrases_of
from whoknows.profiles.prose.words import Word

_DOUBTFUL = 0.6  # A part's confidence is the square of its span's.
_OF_EMPLOYMENT = frozenset({"work", "join", "leave", "found", "post", "spend", "employer", "company"})
_EMPLOYERS = frozenset({"company", "employer", "firm", "organisation", "organization"})
_LEADS_TO_AN_EMPLOYER = frozenset({"at", "@", "ex-"})
_GATHERINGS = frozenset({"meetup", "community", "chapter", "ambassador"})


def with_employers_checked(record: Sequence[TaggedSpan], words: Sequence[Word], setting: Setting) -> list[TaggedSpan]:
    """The spans of one record. A title, a date or the place under a name vouches for an employer too."""
    if all(span.label != "employer" for span in record):
        return list(record)
    has_a_title = setting == Setting.HEADLINE or any(span.label in ("title", "alias") for span in record)
    has_a_date = any(span.label in ("began", "ended") for span in record)
    phrases = phrases_of(words)

    def is_doubtful(span: TaggedSpan) -> bool:
        at = next(at for at, phrase in enumerate(phrases) if span.first < phrase.stop)
        if phrases[at].subject == "relative":
            return True
        # Things are bought "from" a firm in some year too.
        is_vouched_for = has_a_title or (has_a_date and phrases[at].lead != "from")
        return _is_a_gathering(span, words) or not (is_vouched_for or _is_led_up_to(phrases, at, words))

    return [
        span._replace(confidence=min(span.confidence, _DOUBTFUL))
        if span.label == "employer" and is_doubtful(span)
        else span
        for span in record
    ]


def _is_a_gathering(span: TaggedSpan, words: Sequence[Word]) -> bool:
    """Such as "the Leeds Java User Group". A community hospital is an employer."""
    return any(word.traits.spelling in _GATHERINGS for word in words[span.stop - 1 : span.stop + 1]) or any(
        word.text == "User" for word in words[span.first : span.stop]
    )


def _is_led_up_to(phrases: Sequence[Chunk], at: int, words: Sequence[Word]) -> bool:
    phrase = phrases[at]
    if phrase.lead in _LEADS_TO_AN_EMPLOYER:
        return True
    if phrase.lead == "with":
        # One works with tools, but is with a firm, or spends years with one.
        is_with_them = phrase.first > 1 and words[phrase.first - 2].traits.kind in ("is", "was", "has", "now", "before")
        return (
            is_with_them or phrase.anchor in ("year", "post") or words[phrase.stop - 1].traits.kind in ("firm", "legal")
        )
    before = {each for word in words[: phrase.first] for each in (word.traits.kind, word.traits.spelling)}
    said = [word.traits.spelling for word in words[: phrase.first]]
    if _EMPLOYERS.isdisjoint(said) and any(a == "work" and b in ("with", "on") for a, b in pairwise(said)):
        return False
    is_own = phrase.governor in ("manage", "move") and phrase.lead in ("-", "from", "to")
    return is_own or not _OF_EMPLOYMENT.isdisjoint(before)
