"""Where someone lives, what they speak, how long they have worked and which well-known tools they name."""

import re
from collections.abc import Iterator

from whoknows.language import names, places
from whoknows.language.folding import plain_words
from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.terms import name_term
from whoknows.language.vocabulary import is_english, known_skills
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import PROPER_NAME, last_cue
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Fact, Kind, State

_ADDRESS = rf"(?:the )?(?P<place>{PROPER_NAME}(?:, {PROPER_NAME}){{0,2}})"
_LIVES_IN = re.compile(
    r"(?P<before>\w+,? )?\b(?P<verb>(?i:based|lives?|living|lived|located|resides?|residing|settled|home is|remotely|works?))"
    rf"(?: with [\w ]{{1,30}}?)? (?:in an? \w+(?: \w+)? )?(?:in|near|out of|from|outside|just outside) {_ADDRESS}"
)
_AND_PLACE = re.compile(rf" and ({PROPER_NAME})")
_ROLE_IN = re.compile(rf"\b(?P<role>\w+) in {_ADDRESS}")
_PLACE_BASED = re.compile(r"\b(?P<place>[A-Z]\w+(?: [A-Z]\w+)?)-based (?P<after>[\w -]{1,40})")
_AFTER_NAME = re.compile(r"^[\w ]{0,12} \((?P<place>[A-Z][^()]{2,40})\)")
_BUSINESS = re.compile(
    r"(?i)\b(?:company|startup|start-up|firm|agency|consultancy|team|clients?|bank|studio|charity|organi[sz]ation|provider)\b"
)

_LANGUAGE = re.compile(rf"\b{any_of(words('places', 'languages'))}\b", re.I)
_SPEAKS = re.compile(
    r"(?i)\b(?:speaks?|speaking(?! at)|fluen\w+|bilingual|trilingual|multilingual|native speaker|mother tongue"
    r"|(?:first|native|home) language|conversational|proficient in|consults in|(?<=[hnei] )speaker\b(?! at| and))"
)
_ABOUT = r"(?:(?:over|more than|nearly|almost|about|around|close to|some) )?"
_YEARS = re.compile(
    rf"(?i)\b(?P<value>{_ABOUT}(?P<number>{NUMBER}|an?)\+?(?: plus)?[ -]?(?P<unit>years?|yrs|decades?)\+?)(?![\w-])['’]?"
)
_OF_EXPERIENCE = re.compile(
    r"(?i)(?: of)?(?: [\w/&,-]+){0,5} (?:experience|expertise|career|practice)\b| (?:in|as|working|of \w+ing)\b"
)
_WORKED_FOR = re.compile(r"(?i)\b(?:experience|career|work\w*|practi[sc]\w+|been|industry|spent)\b")


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The places, languages and years in a sentence."""
    text, span = piece.text, (piece.start, piece.end)
    if piece.line.section in (None, "bio", "summary", "team"):
        yield from (place_fact(place, *span, state) for place, state in _homes(text, piece.anonymous))
    if _LANGUAGE.search(text) and _SPEAKS.search(text):
        yield from (Fact(Kind.LANGUAGE, language, *span) for language in languages_in(text))
    for value, number in _years(text) if "ear" in text or "ecade" in text or "yrs" in text else ():
        yield Fact(Kind.YEARS, value, *span, number=number)


def skills_in(piece: Piece) -> Iterator[Fact]:
    """The well-known tools that a sentence claims."""
    denials = denied_spans(piece.anonymous)
    for token in piece.tokens:
        skill = known_skills().get(token.word)
        if skill is None or piece.anonymous[token.start : token.end] == token.word != skill and is_english(token.word):
            continue
        is_name = token.term == (name_term(token.word) or token.term)
        if is_name and not any(start <= token.start < end for start, end in denials):
            yield Fact(Kind.SKILL, skill, piece.start, piece.end)


def place_fact(address: str, start: int, end: int, state: State) -> Fact:
    """An address, with the codes of the places that it implies."""
    place = places.locate(address)
    return Fact(Kind.PLACE, address, start, end, state, " ".join(place.codes) if place else "")


def languages_in(text: str) -> list[str]:
    """The human languages that a text names, less those that it denies or that describe something else."""
    denials = denied_spans(text)
    return [
        match[0] if match[0].isupper() else match[0].title()
        for match in _LANGUAGE.finditer(text)
        if not any(start <= match.start() < end for start, end in denials)
        and not re.match(
            r"[ -](?:speaking )?(?:communit|compan|market|engineer|citizen|national|countr)", text[match.end() :]
        )
    ]


def _homes(text: str, anonymous: str) -> Iterator[tuple[str, State]]:
    for match in _LIVES_IN.finditer(text):
        is_theirs = not _BUSINESS.search(match["before"] or "") and not last_cue(text[: match.start()][-40:], "others")
        is_past = match["verb"] == "lived" or re.search(
            r"(?i)\b(?:was|previously|formerly|used to) \w* ?$", text[: match.start("verb")]
        )
        is_home = match["verb"].lower() in ("lives", "live", "based") and ", " not in match["place"]
        if is_theirs and (is_home or _is_address(match["place"])):
            second = _AND_PLACE.match(text, match.end())
            for place in [_address(match["place"]), *([second[1]] if second and places.is_place(second[1]) else [])]:
                yield place, State.PAST if is_past else State.CURRENT
    for match in _ROLE_IN.finditer(text):
        if (
            names.is_role(match["role"].lower())
            and _is_address(match["place"])
            and last_cue(text[: match.start()], "past", "present") != "past"
        ):
            yield match["place"], State.CURRENT
    for match in _PLACE_BASED.finditer(text) if "-based" in text else ():
        is_person = any(map(names.is_role, plain_words(match["after"]))) and not _BUSINESS.search(match["after"])
        if is_person and places.is_place(match["place"]):
            yield match["place"], State.CURRENT
    if anonymous != text and (aside := _AFTER_NAME.match(anonymous)) and _is_address(aside["place"]):
        yield aside["place"], State.CURRENT


def _address(text: str) -> str:
    """Without the name that opens the next clause: "Based in Oslo, Ann builds…"."""
    parts = text.split(", ")
    while len(parts) > 1 and not (places.is_place(parts[-1]) or parts[-1].isupper()):
        parts.pop()
    return ", ".join(parts)


def _is_address(text: str) -> bool:
    return any(places.is_place(part) and part.lower() not in known_skills() for part in text.split(", "))


def _years(text: str) -> Iterator[tuple[str, float]]:
    for match in _YEARS.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        is_duration = re.search(r"(?i)\b(?:for|since|spanning|spans|of|spent) (?:the (?:last|past) )?$", before)
        is_career = _OF_EXPERIENCE.match(after) or (
            is_duration and (_WORKED_FOR.search(before) or len(before.split()) <= 3)
        )
        number = number_of(match["number"]) * (10 if match["unit"].lower().startswith("d") else 1)
        if is_career and not re.match(r"[ -](?:old|ago|of age)", after) and 0 < number <= 65:
            yield match["value"], number
