"""The email address and phone number in a résumé's heading, which have no label."""

import re
from collections.abc import Iterator

from whoknows.profiles.candidates import EMAIL
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, Zone

_PHONE = re.compile(r"(?<![\w/.-])(?=[+(0]|\d{3}[-.]\d{3}[-.])\+?\(?\d(?:[ ().-]{0,2}\d){8,13}(?![\w/-])")
_HEADING_LINES = 8


def unlabelled(pieces: list[Piece]) -> Iterator[Fact]:
    """As fields. An address in a sentence, or further down, may well be someone else's."""
    for piece in pieces[:_HEADING_LINES]:
        line = piece.line
        if piece.zone != Zone.SHARED and not line.field and line.section != "bystander" and line.is_headline:
            for label, pattern in (("Email", EMAIL), ("Phone", _PHONE)):
                if match := pattern.search(piece.text):
                    yield Fact(Kind.FIELD, match[0], piece.start, piece.end, detail=label)
