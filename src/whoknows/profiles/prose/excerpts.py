"""Chooses the stretches of a subject's text that the tagger reads, each with its setting."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from whoknows.language.sentences import LONGEST_QUOTE, Span
from whoknows.profiles.pieces import Piece
from whoknows.profiles.prose.features import Setting
from whoknows.profiles.records import Zone

_HEADLINE_LINES = 6
_OPENING_SENTENCES = 3
_MOST_PIECES_OF_A_SENTENCE = 4
_INTRODUCTORY = (None, "summary", "bio", "team")
# Of a sentence under a job, only these can be news.
_TEAM_OR_YEARS = re.compile(
    r"(?i)\b(?:team|staff|crew|department|group|unit)s? of |\b(?:supervis|manag|le[ad]|overs|direct|head)\w* "
    r"(?:[a-z]+ ){0,4}(?:\d|t[whe]\w{1,5}\b|f[oi]\w{2,5}\b|six|seven|eight|nine|eleven)"
    r"|direct reports|years\W* (?:of )?exp"
)
_LISTS = ("skills", "languages", "interests", "certifications")
_FREE_TEXT_FIELDS = (None, "bio", "degree", "years")
_FINITE_VERB = re.compile(r"\b(?:is|am|was|I|has|have)\b")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence or a few headlines, from offset `start`. `quotable` are the spans that it is quoted in."""

    text: str
    start: int
    setting: Setting
    quotable: tuple[Span, ...]
    is_entry: bool = False

    def quote(self, first: int, last: int) -> Span:
        """The span to quote for a stretch of `text`."""
        spans = [(start, end) for start, end in self.quotable if start < self.start + last and end > self.start + first]
        start, end = (spans or self.quotable)[0][0], (spans or self.quotable)[-1][1]
        return (start, end) if end - start <= LONGEST_QUOTE else spans[0]


def excerpts(text: str, pieces: Sequence[Piece], is_entry: Callable[[int], bool]) -> Iterator[Excerpt]:
    """In the order of the text, after the headlines."""
    own = [piece for piece in pieces if piece.zone == Zone.OWN or _is_only_the_name(piece)]
    headlines = list(_headlines([piece for piece in own if not is_entry(piece.start)]))
    for block in headlines:
        yield _excerpt(text, block, Setting.HEADLINE)
    taken = {piece.start for block in headlines for piece in block}
    rest = [piece for piece in own if piece.zone == Zone.OWN and piece.start not in taken]
    for _, section in groupby(rest, key=lambda piece: (piece.line.section, piece.line.field == "bio")):
        for position, sentence in enumerate(_sentences(list(section))):
            line = sentence[0].line
            if is_entry(line.start) or (line.section in _LISTS and line.is_headline):
                if _TEAM_OR_YEARS.search(sentence[0].text):
                    yield _excerpt(text, sentence, Setting.BODY, is_entry=True)
            elif line.field in _FREE_TEXT_FIELDS:
                yield _excerpt(text, sentence, _setting(sentence[0], position))


def _setting(piece: Piece, position: int) -> Setting:
    line = piece.line
    if line.field == "degree":
        return Setting.EDUCATION
    is_introduction = line.section in _INTRODUCTORY and not line.is_bullet and (line.field == "bio" or not line.label)
    return Setting.OPENING if is_introduction and position < _OPENING_SENTENCES else Setting.BODY


def _excerpt(text: str, pieces: Sequence[Piece], setting: Setting, is_entry: bool = False) -> Excerpt:
    line = pieces[0].line
    has_a_plain_label = line.field in ("bio", "degree", "speaker", "author", "name") or line.section == "bio"
    start = max(pieces[0].start, line.start + line.value_at) if has_a_plain_label else pieces[0].start
    quotable = tuple((piece.start, piece.end) for piece in pieces)
    return Excerpt(text[start : pieces[-1].end], start, setting, quotable, is_entry)


def _sentences(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """A sentence that is too long to quote comes in several pieces, and is read whole."""
    sentence: list[Piece] = []
    for piece in pieces:
        is_cut = (
            sentence and sentence[-1].line is piece.line and not sentence[-1].text.rstrip('"”’)').endswith(tuple(".!?"))
        )
        if sentence and not (is_cut and len(sentence) < _MOST_PIECES_OF_A_SENTENCE):
            yield sentence
            sentence = []
        sentence.append(piece)
    if sentence:
        yield sentence


def _headlines(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The short lines at the top and under the name, which a sidebar may come before."""
    name_at = next((at for at, piece in enumerate(pieces) if _is_only_the_name(piece)), 0)
    under_name = takewhile(lambda piece: piece.line.section == pieces[name_at].line.section, pieces[name_at:])
    near = {piece.start for piece in pieces[:_HEADLINE_LINES] if piece.line.section in _INTRODUCTORY}
    near |= {piece.start for piece, _ in zip(under_name, range(_HEADLINE_LINES), strict=False)}
    block: list[Piece] = []
    for piece in pieces:
        if piece.start in near and _is_a_headline(piece):
            if block and piece.start - block[-1].end > len("\n\n- "):
                yield block
                block = []
            block.append(piece)
    if block:
        yield block


def _is_a_headline(piece: Piece) -> bool:
    line = piece.line
    is_unlabelled = not (line.label or line.field) or line.field in ("speaker", "author", "name")
    is_a_sentence = _FINITE_VERB.search(line.text) or (line.text.endswith(".") and line.text.count(" ") > 2)
    return is_unlabelled and line.is_headline and not is_a_sentence and not line.is_bullet


def _is_only_the_name(piece: Piece) -> bool:
    line = piece.line
    is_link = any(mark in piece.text for mark in ("@", "/", "www."))
    is_whole_line = piece.text == line.text and not line.label and not is_link
    return line.field == "name" or (is_whole_line and not any(map(str.isalnum, piece.anonymous)))
