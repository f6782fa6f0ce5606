"""Where someone lives, from sentences."""

import re
from collections.abc import Iterator

from whoknows.language import names, places
from whoknows.language.folding import plain_words
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import PROPER_NAME, last_cue
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State

_PLACE = re.compile(rf" (?:in|near|out of|from|outside) (?:the )?({PROPER_NAME}(?:, {PROPER_NAME}){{0,2}})")
_LIVES = re.compile(
    rf"(?P<before>\w+,? )?\b(?P<verb>{any_of(words('cues', 'living'))})"
    r"(?: with [\w ]{1,30}?)?(?: [io]n an? \w+(?: \w+)?| just)?$"
)
_WAS = re.compile(r"\b(?:was|previously|formerly|used to) \w* ?$")
_AT_EMPLOYER = re.compile(rf" (?:at|for|with) (?:the )?{PROPER_NAME}$")
_LEADS = re.compile(r"\b(?:leads|heads|manages|directs|I (?:lead|head|manage)) [a-z -]{1,50} at [^,]+$")
_AND_PLACE = re.compile(rf" and ({PROPER_NAME})")
_PLACE_BASED = re.compile(r"\b([A-Z]\w+(?: [A-Z]\w+)?)-based ([\w -]{1,40})")
_SETTLED = re.compile(
    rf"\b(?:calls?|ha(?:s|ve) called) (?P<called>{PROPER_NAME}) home\b"
    rf"| (?:to|in) (?P<stayed>{PROPER_NAME}), where (?:I|s?he) (?:still |now )?lives?\b"
)
_AFTER_NAME = re.compile(r"[\w ]{0,12} \(([A-Z][^()]{2,40})\)")
_LIVING = words("cues", "living")
_BUSINESSES = words("cues", "businesses")


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The places where a sentence says its subject is or was based."""
    text, span = piece.text, (piece.start, piece.end)
    for match in _PLACE.finditer(text):
        if state := _state(text[: match.start()], match):
            yield place_fact(_address(match[1]), *span, state)
            if (second := _AND_PLACE.match(text, match.end())) and places.is_place(second[1]):
                yield place_fact(second[1], *span, state)
    for match in _PLACE_BASED.finditer(text) if "-based" in text else ():
        described = plain_words(match[2])
        if any(map(names.is_role, described)) and _BUSINESSES.isdisjoint(described) and places.is_place(match[1]):
            yield place_fact(match[1], *span, State.CURRENT)
    for match in _SETTLED.finditer(text):
        if _is_address(home := match["called"] or match["stayed"]):
            yield place_fact(home, *span, State.CURRENT)
    if piece.anonymous != text and (aside := _AFTER_NAME.match(piece.anonymous)) and _is_address(aside[1]):
        yield place_fact(aside[1], *span, State.CURRENT)


def place_fact(address: str, start: int, end: int, state: State) -> Fact:
    """An address, with the codes of the places that it implies."""
    place = places.locate(address)
    return Fact(Kind.PLACE, address, start, end, state, " ".join(place.codes) if place else "")


def _state(before: str, place: re.Match[str]) -> State | None:
    """None unless the words before the place say that the subject is there."""
    recent = before[-60:].lower()
    if place[0].startswith(" in ") and _ends_with_a_job(before[-120:]):
        is_now = _is_address(place[1]) and last_cue(before, "past", "present") != "past"
        return State.CURRENT if is_now else None
    lives = _LIVES.search(recent) if not _LIVING.isdisjoint(recent.split()) else None
    if lives and lives["verb"] == "home" and (lives["before"] or "").strip() not in ("my", "his", "her"):
        return None
    if lives is None or (lives["before"] or "").strip(", ") in _BUSINESSES or last_cue(recent, "others"):
        return None
    # A village is in no gazetteer, but "lives in" vouches for it.
    if not (_is_address(place[1]) or (lives["verb"] in ("lives", "live", "based") and ", " not in place[1])):
        return None
    return State.PAST if lives["verb"] == "lived" or _WAS.search(recent, 0, lives.start("verb")) else State.CURRENT


def _ends_with_a_job(before: str) -> bool:
    """As in "is a nurse", "is a nurse at Acme", "works at Acme" and "leads a lab at Acme"."""
    employer = _AT_EMPLOYER.search(before)
    last = before[: employer.start() if employer else None].rpartition(" ")[2].lower()
    is_at_work = last in ("work", "works") or _LEADS.search(before) is not None
    return names.is_role(last) or (bool(employer) and is_at_work and not last_cue(before, "others"))


def _address(text: str) -> str:
    """Without the name that opens the next clause: "Based in Oslo, Ann builds…"."""
    parts = text.split(", ")
    while len(parts) > 1 and not (places.area_codes(parts[-1]) or parts[-1].isupper() or not places.is_place(parts[0])):
        parts.pop()
    return ", ".join(parts)


def _is_address(text: str) -> bool:
    return any(places.is_place(part) and part.lower() not in known_skills() for part in text.split(", "))
