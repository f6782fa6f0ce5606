"""Reads which fact about a person is asked for, and what narrows it."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.questions.amounts import amount, is_year
from whoknows.questions.referents import Referent
from whoknows.questions.request import SOMEONE, Attribute, Request
from whoknows.questions.spans import Kind, Role, Span
from whoknows.questions.tagger import Tagging
from whoknows.questions.utterance import Utterance

_NO_LAST_YEAR = 9999
_OF_AN_EMPLOYER = (Attribute.TITLE, Attribute.PREVIOUS_JOB, Attribute.TENURE, Attribute.JOINED, Attribute.LEFT)
_OF_STUDY = (Attribute.EDUCATION, Attribute.SCHOOL, Attribute.DEGREE)
_SUBJECT_KINDS: dict[Attribute, tuple[Kind, ...]] = {
    **dict.fromkeys(_OF_AN_EMPLOYER, (Kind.EMPLOYER, Kind.SCHOOL, Kind.LOCATION, Kind.TITLE, Kind.SKILL)),
    **dict.fromkeys(_OF_STUDY, (Kind.DEGREE, Kind.SCHOOL, Kind.SUBJECT)),
    Attribute.EXPERIENCE: (Kind.SKILL, Kind.TITLE, Kind.EMPLOYER),
}
_CHANNELS = ("email", "phone", "link")
_FRAMING = ("personal", "courtesy", "asker", "now", "ever", "singular", "plural")


def with_fact(request: Request, tagging: Tagging, spans: Sequence[Span]) -> Request:
    """The request with its attribute, subject, period and qualifiers. The spans include each person's."""
    utterance, attribute = tagging.utterance, tagging.choose("attribute", tuple(Attribute))
    subject = next((span for kind in _SUBJECT_KINDS.get(attribute, ()) for span in spans if span.kind is kind), None)
    years = [at for at in range(len(utterance)) if _is_a_calendar_year(utterance, at)]
    people = [span for span in spans if span.kind is Kind.PERSON]
    used = {at for span in (*people, *filter(None, [subject])) for at in range(span.first, span.stop)}
    asking = _asking(utterance, people)
    rest = [at for at in asking if at not in used and at not in years and utterance.is_content(at)]
    qualifiers = [at for at in rest if not utterance.is_cue(at, *_FRAMING)]
    if attribute is Attribute.OTHER:
        return replace(request, qualifiers=tuple(utterance.keys[at] for at in sorted(qualifiers + years)))
    channels = [channel for channel in _CHANNELS if utterance.has_cue(f"field_{channel}")]
    channel = channels[0] if attribute is Attribute.CONTACT and len(channels) == 1 else ""
    return replace(
        request,
        attribute=attribute,
        subject=subject.text if subject else channel,
        period=_period(utterance, years),
        qualifiers=tuple(utterance.keys[at] for at in qualifiers if not utterance.cues[at]),
    )


def with_someone(utterance: Utterance, referents: Sequence[Referent]) -> str:
    """The question with SOMEONE for each name or pronoun."""
    text = utterance.text
    for referent in sorted(referents, reverse=True):
        key = utterance.keys[referent.first]
        is_possessive = key in ("his", "their") or (key == "her" and utterance.is_content(referent.stop))
        start, end = utterance.words[referent.first].start, utterance.words[referent.stop - 1].end
        text = text[:start] + SOMEONE + ("'s" if is_possessive else "") + text[end:]
    return " ".join(text.split())


def _asking(utterance: Utterance, people: Sequence[Span]) -> range:
    """The clause that asks, less its purpose: "for the badge"."""
    openers = [at for at, key in enumerate(utterance.keys) if key in ("what", "where", "when", "which", "how", "who")]
    anchor = openers[-1] if openers else people[-1].first if people else 0
    clause = utterance.clause(anchor)
    purposes = [first for cue, first, _ in utterance.cue_phrases if cue == "reason" and anchor < first < clause.stop]
    if not openers:
        purposes += [at for at in range(anchor + 2, clause.stop) if utterance.keys[at] == "for"]
    return range(clause.start, min(purposes, default=clause.stop))


def _is_a_calendar_year(utterance: Utterance, at: int) -> bool:
    return is_year(utterance.keys[at]) or (utterance.keys[at] == "year" and utterance.key(at - 1) in ("last", "this"))


def _period(utterance: Utterance, at_years: list[int]) -> tuple[int, int] | None:
    years = [int(amount(utterance, at, Role.DURING) or 0) for at in at_years]
    if len(years) != 1:
        return (min(years), max(years)) if years else None
    year, before = years[0], at_years[0] - 1
    if utterance.is_cue(before, "less"):
        return 0, year - 1
    if utterance.is_cue(before, "more"):
        return year + 1, _NO_LAST_YEAR
    return (year, _NO_LAST_YEAR) if utterance.key(before) == "since" else (year, year)
