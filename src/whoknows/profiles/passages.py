"""Packs a subject's sentences into passages for search by meaning."""

import re
from collections.abc import Callable, Iterator

from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Passage, Zone

PASSAGE_TOKENS = 48
_LONGEST_GAP = len("\n\n- ")
_NEUTRAL = {"he": "they", "she": "they", "his": "their", "her": "their", "him": "them"}
_GENDERED = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Hh]im)\b")


def passages(pieces: list[Piece], count_tokens: Callable[[str], int]) -> Iterator[Passage]:
    """Runs of whole sentences from one section. A sentence longer than a passage stands alone."""
    run: list[Piece] = []
    wordings: list[str] = []
    size = 0
    for piece in pieces:
        if piece.zone not in (Zone.OWN, Zone.SHARED) or piece.line.field == "languages" or piece.line.answer is False:
            continue
        wording = _wording(piece)
        length = count_tokens(wording)
        if run and (size + length > PASSAGE_TOKENS or not _continues(run, piece)):
            yield Passage(run[0].start, run[-1].end, " ".join(wordings))
            run, wordings, size = [], [], 0
        if wording:
            run.append(piece)
            wordings.append(wording)
            size += length
    if run:
        yield Passage(run[0].start, run[-1].end, " ".join(wordings))


def _continues(run: list[Piece], piece: Piece) -> bool:
    """A passage is quoted whole, so it must be short and hold nobody else's text."""
    is_adjacent = piece.start - run[-1].end <= _LONGEST_GAP and piece.end - run[0].start <= LONGEST_QUOTE
    return is_adjacent and run[-1].zone == piece.zone and run[-1].line.section == piece.line.section


def _wording(piece: Piece) -> str:
    """Neither a name nor a pronoun may sway a ranking, and nor may a skill that the sentence denies."""
    text = piece.anonymous
    if piece.line.field == "bio" and piece.start == piece.line.start:
        text = text.partition(":")[2]
    for start, end in reversed(denied_spans(text)):
        text = text[:start] + text[end:]
    return " ".join(_GENDERED.sub(lambda match: _NEUTRAL[match[0].lower()], text).split())
