"""The title, employer and address that stand under a name."""

import re
from collections.abc import Iterator
from itertools import takewhile

from whoknows.language import dates, places
from whoknows.language.folding import plain_words
from whoknows.language.vocabulary import is_english
from whoknows.profiles.facts.entry_parts import is_employer, is_organisation, is_title, lines_of, parts_of
from whoknows.profiles.facts.homes import place_fact
from whoknows.profiles.outline import Line
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State, Zone

_HEADLINE_LINES, _LINES_UNDER_A_NAME = 6, 3


def headlines(pieces: list[Piece]) -> Iterator[Fact]:
    """The title, employer and address that stand near the name or under "Contact"."""
    own = [piece for piece in pieces if piece.zone == Zone.OWN]
    lines = lines_of(own)
    anonymous = {piece.line.start: piece.anonymous for piece in own if piece.text == piece.line.text.lstrip("-•* ")}
    top = [line for line in lines[:_HEADLINE_LINES] if line.section in (None, "summary", "bio", "team")]
    top += [line for line in _under_the_name(pieces) if line in lines and line not in top]
    has_title = False
    for line in top + [line for line in lines[_HEADLINE_LINES:] if line.section == "summary"]:
        if line.label or not line.is_headline or dates.YEAR.search(line.text):
            has_title = False
            continue
        text = anonymous.get(line.start, line.text)
        yield from _address(text, line)
        parts = parts_of(text) if line in top and not re.search(r"\b(?:is|am|was|I)\b", text) else []
        titles = [part for part in parts if is_title(part)]
        yield from (Fact(Kind.TITLE, title, line.start, line.end) for title in titles[:2])
        others = [part for part in parts if part not in titles and is_employer(part)]
        certain = [part for part in others if is_organisation(part)]
        is_pair = len(parts) == 2 and (titles or (text.lstrip().startswith("(") and not has_title))
        # A lone word after a name is a speaker's firm, but elsewhere it is as often a nickname.
        is_pair = is_pair or (len(parts) == 1 and line.field == "speaker")
        # In "Partner, Employment" the second part is a department.
        others = [
            part for part in others if len(part) < 8 or not all(map(is_english, plain_words(part))) or " at " in text
        ]
        employers = certain if titles or has_title or text[:1] in " ,(" else []
        yield from (Fact(Kind.EMPLOYER, each, line.start, line.end) for each in employers or others * bool(is_pair))
        has_title = bool(titles)


def _under_the_name(pieces: list[Piece]) -> list[Line]:
    """A sidebar may come before the name, as in LinkedIn's PDF."""
    at = next((at for at, piece in enumerate(pieces) if _is_only_the_name(piece)), len(pieces))
    following = lines_of(pieces[at + 1 : at + 1 + _LINES_UNDER_A_NAME])
    is_a_job = at < len(pieces) and pieces[at].line.section in ("experience", "education")
    return [] if is_a_job else list(takewhile(lambda line: not line.opens_section, following))


def _is_only_the_name(piece: Piece) -> bool:
    is_link = any(mark in piece.text for mark in ("@", "/", "www."))
    return piece.text == piece.line.text and not is_link and not any(map(str.isalnum, piece.anonymous))


def _address(text: str, line: Line) -> Iterator[Fact]:
    for segment in re.split(r" ?[|·•()] ?| [–—-] ", text):
        address = re.sub(r"\S*[@/]\S*.*|\S+\.\w{2,3}\b.*", "", segment).strip(" ,.")
        parts = [re.sub(r"\b\w*\d\w*", "", part).strip() for part in address.split(",")]
        while parts and not places.is_place(parts[0].removeprefix("City of ")):
            parts.pop(0)
        if parts and parts[0][0].isupper() and all(len(part.split()) <= 3 for part in parts):
            yield place_fact(", ".join(filter(None, parts)), line.start, line.end, State.CURRENT)
