"""Packs a subject's sentences into passages for search by meaning."""

import re
from collections.abc import Callable, Iterator, Sequence

from whoknows.facts import ContactFact, Fact, HomeFact
from whoknows.language.periods import Extent, periods
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Passage, Zone
from whoknows.profiles.resumes import Resume

PASSAGE_TOKENS = 48
_LONGEST_GAP = len("\n\n- ")
_NEUTRAL = {"he": "they", "she": "they", "his": "their", "her": "their", "him": "them"}
_GENDERED = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Hh]im)\b")
_SEPARATOR = re.compile(r"[|•·]")
_EMPTY_BRACKETS = re.compile(r"\(\s*\)")


def passages(pieces: list[Piece], resume: Resume, count_tokens: Callable[[str], int]) -> Iterator[Passage]:
    """Runs of whole sentences from one section. A sentence longer than a passage stands alone."""
    contacts = [fact for fact in resume.facts if isinstance(fact, ContactFact | HomeFact)]
    run: list[Piece] = []
    wordings: list[str] = []
    size = 0
    for piece in pieces:
        if piece.zone not in (Zone.OWN, Zone.SHARED) or piece.line.field == "languages" or piece.line.answer is False:
            continue
        wording = _wording(piece, contacts, is_in_entry=resume.has_settled(piece.start))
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


def _wording(piece: Piece, contacts: Sequence[Fact], is_in_entry: bool) -> str:
    """Neither a name nor a pronoun may sway a ranking, and nor may a skill that the sentence denies."""
    text = piece.anonymous
    if piece.line.field == "bio" and piece.start == piece.line.start:
        text = text.partition(":")[2]
    for start, end in reversed(denied_spans(text)):
        text = text[:start] + text[end:]
    text = _without_contacts(_without_dates(text) if is_in_entry else text, piece, contacts)
    if not any(map(str.isalpha, text)):
        return ""
    return " ".join(_GENDERED.sub(lambda match: _NEUTRAL[match[0].lower()], text).split())


def _without_dates(text: str) -> str:
    """No question by meaning needs an entry's dates. A lone year may be part of a name, as in "Server 2019"."""
    for period in reversed(periods(text)):
        if period.extent == Extent.RANGE or (period.began and period.began.month):
            text = _EMPTY_BRACKETS.sub("", text[: period.start] + text[period.end :]).strip(" |,–-")
    return text


def _without_contacts(text: str, piece: Piece, contacts: Sequence[Fact]) -> str:
    """A line of contact details may hold a title too, and keeps that."""
    here = [fact for fact in contacts if fact.start < piece.end and piece.start < fact.end]
    if not here or not piece.line.is_headline:
        return text
    homes = [fact.place for fact in here if isinstance(fact, HomeFact)]
    parts = (part for part in _SEPARATOR.split(text) if not any(map(str.isdigit, part)))
    return " ".join(part for part in parts if not any(home in part for home in homes))
