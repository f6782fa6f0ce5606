"""Degrees and places of study."""

import re
from collections.abc import Iterator

from whoknows.language import dates, places
from whoknows.language.degrees import ANY_LEVEL, degrees, unspecified_degrees
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import PROPER_NAME, is_school, last_cue, names_at, proper_names
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Fact, Kind, State

_ENDS_A_SUBJECT = (
    r"from|at|in|with|as|to|where|before|who|which|on|by|and (?:an?|is|he|she|i|the|currently|\w+ed|has|holds)"
)
_SUBJECT_WORD = rf"(?!(?:{_ENDS_A_SUBJECT})\b)[\w&-]+"
_SUBJECT = re.compile(
    rf"\.?(?: \(Hons\.?\))?(?: degree)?(?: of (?:[A-Z]\w+ ?){{1,3}}(?<! ))?"
    rf"(?:(?: in (?!\d)(?:the )?|, (?=[A-Z])| (?=[A-Z])){_SUBJECT_WORD}(?: {_SUBJECT_WORD}){{0,5}})?"
)
_LEARNER = re.compile(rf"\.?(?: (?:and|or|&) \w+)?[ -]{any_of(words('cues', 'learner'))}\b", re.I)
_NOT_A_DEGREE = re.compile(
    r"(?i)\.?(?: (?:and|or|&) \w+)? (?:fellow|scholarship|program|supervisor|position|level|students|candidates)"
)
_LACKS = re.compile(
    r"(?i)(?:\bno|\bwithout|(?:\bnot|n['’]t|\bnever) (?:have|hold|finish|complet|g[eo]t|earn)\w*) "
    r"(?:(?:an?|my|his|her|the|formal|university|college) )*$"
)
_NOT_YET = re.compile(r"(?i)\b(?:expected|in progress|ongoing|anticipated|candidate|incomplete|not completed)\b")
_FINISHED = re.compile(
    r"(?i)\b(?:holds?|holding|earned|received|completed|obtained|has|have|got|with|awarded|after|in \d{4})\b"
)
_BESIDE_A_DEGREE = re.compile(rf"\.?(?:, | \(| at | )({PROPER_NAME})(?:[,.)]|$| [a-z\d])")
# Schools such as NTNU have no word in their name that says what they are. FRCS and MRCP are memberships.
_SHORT_NAME = re.compile(r"(?:,| [|–—-]) (?![FM]R)([A-Z]{3,6}|(?:[A-Z][a-z]+ )+Tech)(?=[, (|–—-]+\d{4})")
_READ_A_SUBJECT = re.compile(r"(?<!to )\bread ((?:[A-Z]\w+(?: and)? ?){1,4}|law|medicine)(?<! ) at (?:the )?[A-Z]")
_PREPOSITION = re.compile(r"\b(?:at|from|of|attended) ")
_HINTS_AT_STUDY = re.compile(r"(?i)stud|gradua|degree|alum|educat|train|attend|diploma|major|\bread\b")


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The degrees and schools in a sentence, or in a line of an education section."""
    text, span = piece.text, (piece.start, piece.end)
    is_listed = piece.line.section == "education" or piece.line.field == "degree"
    if is_listed and (piece.line.field == "bystander" or re.match(r"(?i)thesis|dissertation", text)):
        return
    named = [*degrees(text, about_education=is_listed), *unspecified_degrees(text)]
    for level, start, end in named:
        is_denied = _LACKS.search(text[:start][-60:]) or any(
            first <= start < last for first, last in denied_spans(text)
        )
        if is_denied or _NOT_A_DEGREE.match(text, end):
            continue
        subject = _SUBJECT.match(text, end)
        value = text[start : subject.end() if subject and not is_school(subject[0]) else end]
        value = value.removesuffix(".") if value.count(".") == 1 else value
        is_held = _is_held(text, start, end) and not (is_listed and _is_under_way(piece.line.text))
        yield Fact(Kind.DEGREE, value, *span, State.CURRENT if is_held else State.UNFINISHED, level)
        if (beside := _BESIDE_A_DEGREE.match(text, end)) and _awards_degrees(beside[1]):
            yield Fact(Kind.SCHOOL, beside[1], *span)
    if read := _READ_A_SUBJECT.search(text):
        yield Fact(Kind.DEGREE, read[1], *span, detail=ANY_LEVEL)
    if is_listed:
        parts = (name for part in re.split(r",| [|–—-] ", text) for name in proper_names(part))
        yield from (Fact(Kind.SCHOOL, _without_degree(name), *span) for name in parts if is_school(name))
        short = _SHORT_NAME.search(text, named[0][2]) if named else None
        if short and not places.area_codes(short[1]) and not any(degrees(short[1], about_education=True)):
            yield Fact(Kind.SCHOOL, short[1], *span)
    if named or _HINTS_AT_STUDY.search(text):
        yield from (Fact(Kind.SCHOOL, name, *span) for name in _schools(text, bool(named)))


def _awards_degrees(name: str) -> bool:
    """A university goes by its city's name in "DPhil, Oxford"."""
    return is_school(name) or (places.is_place(name) and not places.area_codes(name))


def _is_held(text: str, start: int, end: int) -> bool:
    before = _FINISHED.split(text[max(0, start - 45) : start])[-1]
    is_under_way = last_cue(before, "unfinished") and not re.search(r"(?i)\bafter \w+ing\b", text[:start][-45:])
    return not (_LEARNER.match(text, end) or is_under_way or re.search(r"year of (?:\w+ )?$", before))


def _is_under_way(line: str) -> bool:
    is_open = any(period.last is None or period.last > dates.this_month() for period in dates.periods(line))
    return is_open or _NOT_YET.search(line) is not None


def _without_degree(name: str) -> str:
    first = next(degrees(name, about_education=True), None)
    return name[first[2] :].strip(" .") if first and first[1] == 0 else name


def _schools(text: str, names_a_degree: bool) -> Iterator[str]:
    for lead in _PREPOSITION.finditer(text):
        before = text[: lead.end()]
        clause = re.split(r"(?i)\b(?:work\w*|teach\w*|professor|lecturer|engineer at|joined|post-?doc\w*)\b", before)[
            -1
        ]
        is_study = last_cue(clause, "study") or re.search(r"\bread \w+", clause) or any(degrees(clause))
        if not is_study or (lead[0] == "of " and not re.search(r"(?i)(?:graduate|alumn\w+) of $", before)):
            continue
        follows_directly = re.search(r"(?i)(?:graduat\w+|studied|student|degree) \w+ $", before)
        for name, _ in names_at(text, lead.end()):
            if is_school(name) or follows_directly or (names_a_degree and lead[0] == "from ") or name.endswith(" Tech"):
                yield name
