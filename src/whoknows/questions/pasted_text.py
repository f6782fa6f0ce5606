"""Tells a pasted job advert or abstract from a long request, whose conditions all have to hold."""

from whoknows.questions.utterance import Utterance

_LONGEST_REQUEST, _SHORTEST_ADVERT, _SHORTEST_PROSE = 130, 15, 30
_MOST_LINES = 2


def is_too_long_for_a_request(text: str) -> bool:
    """This needs no closer look, which takes time."""
    return len(text.split()) > _LONGEST_REQUEST


def is_advert(utterance: Utterance) -> bool:
    """Whether it is set out as a list, or worded as an advert or a paper is, or is prose that asks for nobody."""
    lines = [line.strip() for line in utterance.text.splitlines() if line.strip()]
    size = len(utterance.text.split())
    is_letter = utterance.is_cue(0, "courtesy") or "i" in utterance.keys
    if len(lines) > _MOST_LINES and not is_letter:
        return True
    if utterance.has_cue("advert") and (size > _SHORTEST_ADVERT or utterance.text.count(" - ") > 1):
        return True
    return size > _SHORTEST_PROSE and not is_letter and not utterance.has_cue("seeking", "people", "wish", "must")
