"""What a question about a group asks besides its conditions: how many to show, what to count by, what to cover."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from whoknows.questions.amounts import numeral
from whoknows.questions.leaves import condition
from whoknows.questions.request import Attribute, Intent, Request
from whoknows.questions.spans import Kind, Link, Mood, Span
from whoknows.questions.tagger import Tagging
from whoknows.questions.utterance import Utterance

COLUMN = "column"
# The field of the query syntax that holds each attribute.
FIELDS = {
    Attribute.SKILLS: "skill",
    Attribute.EMPLOYER: "employer",
    Attribute.TITLE: "title",
    Attribute.LOCATION: "location",
    Attribute.SCHOOL: "school",
    Attribute.EDUCATION: "school",
    Attribute.DEGREE: "degree",
    Attribute.LANGUAGES: "speaks",
    Attribute.CREDENTIALS: "certified",
}
_COVERED = (Kind.SKILL, Kind.SPEAKS, Kind.CERTIFIED, Kind.TERM, Kind.SUBJECT)
_MOST_SHOWN = 100


def shaped(request: Request, tagging: Tagging, spans: list[Span]) -> tuple[Request, list[Span]]:
    """The request with what its intent needs, and the spans that are left to make its tree."""
    utterance = tagging.utterance
    request = replace(request, most_shown=_size(utterance, spans), by_experience=utterance.has_cue("most_experienced"))
    if len(spans) == 1 and spans[0].first == 2 and utterance.keys[0] == "who" and utterance.is_cue(1, "made"):
        request = replace(request, deed=utterance.keys[1])
    if request.intent is Intent.TALLY:
        request = replace(request, field=field(tagging, spans))
        return request, [span for span in spans if span.kind is not Kind.STATED and span.text != request.field]
    if request.intent not in (Intent.COVER, Intent.COUNT_EACH):
        return request, spans
    wanted = [span for span in spans if span.mood is Mood.REQUIRED and span.kind is not Kind.NUMBER]
    kinds = {kind for kind, count in Counter(span.kind for span in wanted).most_common(1) if count > 1}
    each = [span for span in wanted if span.kind in kinds or (request.intent is Intent.COVER and span.kind in _COVERED)]
    if len(each) < 2:
        return replace(request, intent=Intent.LIST if request.intent is Intent.COVER else Intent.COUNT), spans
    rest = [span for span in spans if span not in each]
    nodes = tuple(filter(None, (condition(utterance, [span]) for span in each)))
    return replace(request, each=nodes, most_shown=None), [replace(span, link=Link.AND) for span in rest[:1]] + rest[1:]


def field(tagging: Tagging, spans: Sequence[Span]) -> str:
    """What to count people by, or what they must share: a field of the query syntax, or a column's label."""
    utterance, chosen = tagging.utterance, tagging.choose("field", (*FIELDS.values(), COLUMN))
    if chosen != COLUMN:
        return chosen
    covered = {
        at for span in spans if span.kind not in (Kind.COLUMN, Kind.STATED) for at in range(span.first, span.stop)
    }
    leads = [at + 1 for at, key in enumerate(utterance.keys) if key in ("by", "per", "each", "same", "across")]
    first = stop = next((at for at in reversed(leads) if utterance.is_content(at)), 0)
    while first and utterance.is_content(stop) and not utterance.is_cue(stop, "courtesy"):
        stop += 1
    left = (
        at for at in range(len(utterance)) if utterance.is_content(at) and at not in covered and not utterance.cues[at]
    )
    columns = [span.text for span in spans if span.kind is Kind.COLUMN]
    return utterance.slice(first, stop) or next(iter(columns), " ".join(utterance.keys[at] for at in left)) or "skill"


def _size(utterance: Utterance, spans: Sequence[Span]) -> int | None:
    """The number in "the top five" or "find me 3 welders"."""
    covered = {at for span in spans for at in range(span.first, span.stop)}
    for at, key in enumerate(utterance.keys):
        is_led = at == 0 or utterance.is_cue(at - 1, "best_few")
        is_measure = utterance.is_cue(at + 1, "unit") or utterance.key(at + 1) in ("-", "+", "or", "of")
        if is_led and at not in covered and not is_measure and key not in ("one", "few", "couple", "several"):
            is_asking = not spans or spans[0].first in utterance.sentence(at)
            if is_asking and (size := numeral(key)) and size.is_integer() and size <= _MOST_SHOWN:
                return int(size)
    return None
