"""One subject's text as sentences, each with its zone, and with their own name taken out."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from whoknows.language import vocabulary
from whoknows.language.contacts import EMAIL
from whoknows.language.folding import fold
from whoknows.language.name_finder import NameFinder
from whoknows.language.sentences import sentences
from whoknows.language.terms import Token, tokens
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.records import Statement, Subject, Zone

_ASIDE_FIELDS = {"name", "first_name", "middle_name", "last_name", "other_name"}
_ASIDE_FIELDS |= {"author", "bystander", "venue", "email", "phone"}
_DETAIL_FIELDS = {"company", "past_company", "location", "city", "region", "country"}
_LINK = re.compile(rf"\bhttps?://\S+|\bwww\.\S+|(?<![\w.-])[\w.-]{{1,60}}\.(?:com|org|net)/\S+|{EMAIL.pattern}")
_BOILERPLATE = re.compile(rf"\b{any_of(words('cues', 'boilerplate'))}\b")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Hh]e|[Ss]he)\b|^\W*[A-Z][a-z]+ed (?!by)|^Built ")
_END_OF_CLAUSE = r"[;:(]| - |$"
_END_OF_CLAUSE += r"|,? (?:but|though|although|however|so|and (?:i|he|she|am|is|have|has))\b|, (?:i|he|she|only|just)\b"
_DENIAL = re.compile(rf"\b{any_of(words('cues', 'denial'))}\b(.*?)(?={_END_OF_CLAUSE})")
_NO_SUCH_EXPERIENCE = re.compile(r"\bno ((?:[\w+#./-]+ ){1,4})(?:experience|background|knowledge|training|skills)\b")
# An item of a list, as in "English, no French". A longer one is a clause, such as "no matter the cost".
_NO_SUCH_ITEM = re.compile(r"[,;:] (?:but )?no (?!sql\b|code\b)([\w+#.-]+(?: [\w+#.-]+)?)(?=[,;]|$)")
_HINTS_AT_DENIAL = re.compile(r"\bn(?:o|ot|ever)\b|n't|learn|yet to|unfamiliar|to tr[ay]")
_CAPITALISED = re.compile(r" [A-Z][a-z]")
_GAP = "_"


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence, or a short line. `anonymous`, and so `tokens`, leave out links and the subject's name."""

    start: int
    end: int
    text: str
    anonymous: str
    tokens: list[Token]
    zone: Zone
    line: OutlineLine


def pieces(text: str, lines: list[OutlineLine], subject: Subject, everyone: NameFinder) -> list[Piece]:
    """The subject's sentences in order. `everyone` finds the names of all of the document's subjects."""
    own_name = NameFinder([subject.found])
    found = []
    for line, is_own, is_at_edge in _lines_of(text, lines, subject):
        if line.field == "personal" or line.section == "references" or (is_at_edge and _is_boilerplate(line)):
            continue
        zone = _zone(line, is_own)
        for start, end in sentences(text, line.start, line.end):
            sentence = text[start:end]
            anonymous = _anonymous(sentence, own_name if is_own else everyone)
            is_empty = not any(map(str.isalnum, anonymous))
            found.append(
                Piece(start, end, sentence, anonymous, tokens(anonymous), Zone.ASIDE if is_empty else zone, line)
            )
    return found


def statement(piece: Piece) -> Statement:
    """The piece's search terms."""
    if piece.zone == Zone.ASIDE:
        return Statement(piece.start, piece.end, piece.zone, "", "")
    text = piece.anonymous
    # "Projects:" in every row of a table says nothing about anyone.
    previous_end = text.find(":") + 1 if piece.line.field and piece.start == piece.line.start else 0
    denials = [(0, len(text))] if piece.line.answer is False else denied_spans(text)
    terms: list[str] = []
    denied: list[str] = []
    for token in piece.tokens:
        if token.start < previous_end:
            continue
        # A phrase never runs from one item of a list into the next.
        if token.start > previous_end + 1 and text[previous_end] in ",;":
            terms.append(_GAP)
        previous_end = token.end
        is_denied = denials and any(start <= token.start < end for start, end in denials)
        (denied if is_denied else terms).append(token.term)
    return Statement(piece.start, piece.end, piece.zone, " ".join(terms), " ".join(denied))


def denied_spans(text: str) -> list[tuple[int, int]]:
    """The spans of what follows "never used", "would like to learn" and the like."""
    lower = text.lower().replace("’", "'")
    if not _HINTS_AT_DENIAL.search(lower):
        return []
    return [
        match.span(1) for pattern in (_DENIAL, _NO_SUCH_EXPERIENCE, _NO_SUCH_ITEM) for match in pattern.finditer(lower)
    ]


def _lines_of(text: str, lines: list[OutlineLine], subject: Subject) -> Iterator[tuple[OutlineLine, bool, bool]]:
    spans = sorted([(*span, True) for span in subject.own] + [(*span, False) for span in subject.shared])
    for start, end, is_own in spans:
        at = bisect_right(lines, start, key=lambda line: line.end)
        while at < len(lines) and lines[at].start < end:
            line = lines[at]
            if start > line.start or end < line.end:
                first, last = max(start, line.start), min(end, line.end)
                field = "speaker" if line.field == "speaker" else None
                line = replace(line, start=first, end=last, text=text[first:last], label="", field=field, value_at=0)
            yield line, is_own, at >= len(lines) - 3 and len(lines) > 4
            at += 1


def _is_boilerplate(line: OutlineLine) -> bool:
    is_promotion = _BOILERPLATE.search(line.text.lower()) and not _FIRST_PERSON.search(line.text)
    return bool(is_promotion) and not line.is_bullet and not line.field


def _zone(line: OutlineLine, is_own: bool) -> Zone:
    if line.opens_section or line.field in _ASIDE_FIELDS or line.section == "bystander":
        return Zone.ASIDE
    if line.field in _DETAIL_FIELDS:
        return Zone.DETAIL if is_own else Zone.ASIDE  # A notice's "Location" is the talk's.
    return Zone.OWN if is_own else Zone.SHARED


def _anonymous(sentence: str, name: NameFinder) -> str:
    text = _LINK.sub("", sentence) if "/" in sentence or "@" in sentence or "www." in sentence else sentence
    for start, end in reversed(name.spans(text)):
        # Ruby may know Ruby, and Max may work at the Max Planck Institute.
        is_skill = fold(text[start:end]) in vocabulary.known_skills() and start > 0
        begins_another_name = " " not in text[start:end] and _CAPITALISED.match(text, end)
        text = text if is_skill or begins_another_name else text[:start] + text[end:]
    return text
