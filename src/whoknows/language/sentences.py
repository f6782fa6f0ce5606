"""Splits a line into sentences that are short enough to quote."""

import re
from collections.abc import Iterator

from whoknows.language.wordlists import words

Span = tuple[int, int]
LONGEST_QUOTE = 400

_ABBREVIATIONS = words("terms", "abbreviations")
_BREAK = re.compile(r"[.!?][\"”’)]?( )(?=[^a-z\s])|[。！？]()")
_AFTER_A_SMALL_WORD = re.compile(r"(?:,|\b(?!by )[a-z]+) $")
_BULLET = re.compile(r"(?:[-*•·▪◦‣–—●■➢✓] ?)?\s*")


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of `text[start:end]`, which is one line, without its bullet."""
    bullet = _BULLET.match(text, start, end)
    start = bullet.end() if bullet else start
    for stop in _BREAK.finditer(text, start, end):
        word = text[max(start, stop.start() - 8) : stop.start()].rpartition(" ")[2].lstrip("(").lower()
        is_initial = len(word.rpartition(".")[2]) == 1 and word[-1].isalpha() and not _ends_a_list(text, stop.start())
        if text[stop.start()] != "." or not (word in _ABBREVIATIONS or is_initial):
            yield from _quotable(text, start, stop.start(stop.lastindex or 0))
            start = stop.end()
    yield from _quotable(text, start, end)


def lines(text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """The spans of the lines that are not blank."""
    for line in re.compile(r"\S[^\n]*").finditer(text, start, len(text) if end is None else end):
        yield line.start(), line.start() + len(line[0].rstrip())


def _ends_a_list(text: str, dot: int) -> bool:
    """In "Python and R. She", the letter is not an initial."""
    return text[dot - 1] in "CR" and _AFTER_A_SMALL_WORD.search(text, max(0, dot - 16), dot - 1) is not None


def _quotable(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = end
        if end - start > LONGEST_QUOTE:
            reach = start + LONGEST_QUOTE
            cuts = (text.rfind(mark, start + LONGEST_QUOTE // 2, reach) for mark in ("; ", ", ", " "))
            stop = next((cut + 1 for cut in cuts if cut >= 0), reach)
        piece = text[start:stop]
        if any(map(str.isalnum, piece)):
            first = start + len(piece) - len(piece.lstrip())
            yield first, first + len(piece.strip())
        start = stop
