"""Facts from "Label: value" lines and from sections that are lists."""

import re
from collections.abc import Iterator

from whoknows.language.dates import periods
from whoknows.language.folding import plain_words
from whoknows.language.names import is_role
from whoknows.language.numbers import NUMBER
from whoknows.language.terms import STOP_WORDS
from whoknows.profiles.facts.background import languages_in
from whoknows.profiles.facts.entry_parts import is_title
from whoknows.profiles.facts.homes import place_fact
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Fact, Kind, State, Zone

LISTS = ("skills", "projects", "certifications", "languages", "interests", "company", "past_company")
_SINGLE_VALUES = {"company": Kind.EMPLOYER, "title": Kind.TITLE, "school": Kind.SCHOOL}
_ITEM_KINDS = {"skills": Kind.SKILL, "projects": Kind.SKILL, "certifications": Kind.SKILL, "interests": Kind.INTEREST}
_BETWEEN_ITEMS = re.compile(r"[;,|•·] ?(?:and )?(?![^()]{0,60}\))")
_POST_THEN_FIRM = re.compile(r"([^,;]+), (?!(?:Inc|Ltd|LLC|LLP)\b)([^;]+)")
_SCORE = re.compile(r"(?<=[a-z]{3})(?:10|\d)$| ?\(.*")
_LIKES = re.compile(r"\s*(?:I |[Hh]e |[Ss]he )?(?:also )?(?:likes?|enjoys?) ")
_DURATION = re.compile(rf"(?i){NUMBER}\+? (?:day|week|month|year)s?")
_LONGEST_ITEM = 5


def labelled(pieces: list[Piece]) -> Iterator[Fact]:
    """The facts that a label or a section heading vouches for."""
    address = [
        piece for piece in pieces if piece.zone == Zone.DETAIL and piece.line.field in ("city", "region", "country")
    ]
    if address:
        whole = ", ".join(piece.line.value for piece in address)
        yield place_fact(whole, address[0].start, address[0].end, State.CURRENT)
    likes_line = None
    for piece in pieces:
        line = piece.line
        is_first = piece.start - line.start < 3
        value = piece.text.partition(":")[2].strip() if line.label and is_first else piece.text
        if line.label and is_first and value and line.field not in ("name", "bio"):
            yield Fact(Kind.FIELD, value, piece.start, piece.end, detail=line.label)
        if piece.zone in (Zone.OWN, Zone.DETAIL) and value:
            yield from _of_field(piece, line.value if len(line.value) < 120 else value, is_first)
            yield from _of_list(piece, value)
            likes = _LIKES.match(piece.anonymous)
            # A long list is quoted in several pieces.
            if likes or (line is likes_line and ("," in value or not piece.text[0].isupper())):
                likes_line = line
                yield from _items(Kind.INTEREST, piece.anonymous[likes.end() if likes else 0 :], piece)


def _of_field(piece: Piece, value: str, is_first: bool) -> Iterator[Fact]:
    field, span = piece.line.field, (piece.start, piece.end)
    if not is_first or piece.line.section in ("experience", "education"):
        return
    if field == "title" or (piece.line.label.lower() == "title" and any(map(is_role, plain_words(value)))):
        yield Fact(Kind.TITLE, value, *span)
    elif field == "company" and (post := _POST_THEN_FIRM.fullmatch(value)) and is_title(post[1]):
        yield from (Fact(Kind.TITLE, post[1], *span), Fact(Kind.EMPLOYER, post[2], *span))
    elif field in _SINGLE_VALUES:
        yield from (Fact(_SINGLE_VALUES[field], each.strip(), *span) for each in value.split(";") if each.strip())
    elif field == "past_company":
        yield from (Fact(Kind.EMPLOYER, each, *span, State.PAST) for each in _BETWEEN_ITEMS.split(value) if each)
    elif field == "location":
        yield place_fact(value, *span, State.CURRENT)
    elif field == "years" and not periods(value) and (number := re.fullmatch(r"(\d\d?(?:\.\d)?)\+?(?: y\w+)?", value)):
        yield Fact(Kind.YEARS, value if "y" in value else f"{value} years", *span, number=float(number[1]))


def _of_list(piece: Piece, value: str) -> Iterator[Fact]:
    line = piece.line
    listed = line.field if line.field in LISTS else line.section
    if listed == "languages":
        spoken = languages_in(value) or languages_in(piece.text)
        yield from (Fact(Kind.LANGUAGE, language, piece.start, piece.end) for language in spoken)
    elif listed in _ITEM_KINDS and (line.field in LISTS or line.is_headline or value.count(",") > 2):
        yield from _items(_ITEM_KINDS[listed], value, piece)


def _items(kind: Kind, text: str, piece: Piece) -> Iterator[Fact]:
    if denied_spans(text):
        return
    *items, last = _BETWEEN_ITEMS.split(text.rstrip("."))
    for item in (*items, *(last.split(" and ", 1) if items else [last])):
        value = _SCORE.sub("", item.strip()) if kind == Kind.SKILL else item.strip().removeprefix("the ")
        parts = value.split()
        if 0 < len(parts) <= _LONGEST_ITEM and parts[0] not in STOP_WORDS and _could_be_an_item(value):
            yield Fact(kind, value, piece.start, piece.end)


def _could_be_an_item(value: str) -> bool:
    return any(map(str.isalpha, value)) and not _DURATION.fullmatch(value)
