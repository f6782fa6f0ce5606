"""Takes apart a line such as "Chemist, Acme | Leeds | 2019 - 2022"."""

import re

from whoknows.language import dates, names, places
from whoknows.language.degrees import degrees
from whoknows.language.folding import plain_words
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import words
from whoknows.profiles.facts.phrases import ORGANISATION_WORDS
from whoknows.profiles.outline import Line
from whoknows.profiles.pieces import Piece

_BETWEEN_PARTS = re.compile(r" ?[|·•()] ?| [–—/@-] | at (?:the )?|,? as an? |[,:;] (?!(?:Inc|Ltd|LLC|LLP)\b)|—")
_NOT_A_NAME = re.compile(
    r"(?i)remote|hybrid|online|keynote|invited|tb[acd]|(?:full|part).time|contract|freelance|self.employed"
    r"|[\W\d]*|\d+ (?:year|month|yrs?\b|mos?\b).*|.*@.*"
)
_DESCRIPTION = re.compile(r"(?<=[a-z]{5})\. [A-Z]\w* .*")
_STATE_CODE = re.compile(r"(?P<town>[A-Z][\w.' -]{2,30}), (?P<code>[A-Z]{2})\b(?![&-]\w)")
_COLUMN_HEADS = words("work", "column_heads")


def lines_of(pieces: list[Piece]) -> list[Line]:
    """The lines that these sentences stand in."""
    return list({piece.line.start: piece.line for piece in pieces}.values())


def parts_of(text: str) -> list[str]:
    """The parts that may name a post, an employer or a place."""
    text = _STATE_CODE.sub(_without_state, _DESCRIPTION.sub("", text[:200]))
    for period in reversed(dates.periods(text)):
        text = f"{text[: period.start]} | {text[period.end :]}"
    parts = (part.strip(" .,:-–—*") for part in _BETWEEN_PARTS.split(text))
    named = (part for part in parts if not _NOT_A_NAME.fullmatch(part) and part.lower() not in _COLUMN_HEADS)
    return [part for part in named if len(part.split()) <= 9]


def _without_state(address: re.Match[str]) -> str:
    is_an_address = places.is_state_code(address["code"]) and not is_title(address["town"])
    return f"{address['town']} |" if is_an_address else address[0]


def is_title(part: str) -> bool:
    """Whether a part names a post."""
    head = plain_words(re.split(r" (?:of|in|for|on|with|to) ", part)[0])
    return any(map(names.is_role, head[-2:])) and (len(head) < 2 or head[-1] not in ORGANISATION_WORDS)


def is_employer(part: str, may_be_skill: bool = False) -> bool:
    """Whether a part could name an employer."""
    is_name = not part.islower() or (" " not in part and "." in part)
    is_skill = part.lower() in known_skills() and not may_be_skill
    is_sentence = sum(map(str.islower, part.split())) > 2
    return is_name and not (is_skill or is_sentence or len(part) < 2 or places.is_place(part) or any(degrees(part)))


def is_organisation(part: str) -> bool:
    """Whether a part has a word such as "Ltd" or "Hospital"."""
    return not ORGANISATION_WORDS.isdisjoint(plain_words(part))
