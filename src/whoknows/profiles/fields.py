"""The facts that a label vouches for: a table's columns, a record's keys and "Label: value" lines."""

import re
from collections.abc import Callable, Iterator, Sequence

from whoknows import facts
from whoknows.facts import Fact
from whoknows.language.contacts import EMAIL, PHONE
from whoknows.language.credentials import stated_state, without_state
from whoknows.language.numbers import NUMBER
from whoknows.language.spoken import languages_in
from whoknows.language.terms import STOP_WORDS
from whoknows.language.titles import looks_like_title
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Zone

_ADDRESS_PARTS = ("city", "region", "country")
_LEGAL_FORM = rf"(?i:{any_of(words('organisation_words', 'legal_forms'))})\.?(?=$|[,;])"
_BETWEEN_FIRMS = re.compile(rf"[;,|•·](?! ?{_LEGAL_FORM}) ?(?:and )?(?![^()]{{0,60}}\))")
_BETWEEN_ITEMS = re.compile(r"[;,|•·] ?(?:and )?(?![^()]{0,60}\))")
_POST_THEN_FIRM = re.compile(rf"([^,;]+)(?:, | at | @ ?)(?!{_LEGAL_FORM})([^;]+)")
_POST_AT_FIRM = re.compile(r"([^,;|]+?)(?: at | @ ?)([^a-z;|][^;|]*)")
_RATING = re.compile(r"(?<=[a-z]{3})(?:10|\d)$| ?\(.*")
_DURATION = re.compile(rf"(?i){NUMBER}\+? (?:day|week|month|year)s?")
_YEARS = re.compile(r"(\d\d?(?:\.\d+)?)\+?(?: y\w+)?")
_PLACEHOLDERS = frozenset({"", "n/a", "na", "none", "nil", "null", "no", "unknown", "tbd", "tbc", "not applicable"})
_LINK = re.compile(r"(?:https?://|www\.)\S+|[\w.-]+\.(?:com|org|net|io)/\S+")
_LONGEST_ITEM = 5
_HEADING_LINES = 8


def labelled_facts(pieces: Sequence[Piece], is_entry: Callable[[int], bool]) -> Iterator[Fact]:
    """A label inside an entry, such as a job's "Location", is the entry's and not the person's."""
    theirs = [piece for piece in pieces if piece.zone != Zone.SHARED and not is_entry(piece.start)]
    yield from _address(theirs)
    for piece in theirs:
        line = piece.line
        is_first = piece.start <= line.start + max(line.value_at, len("- "))
        value = piece.text[max(0, line.start + line.value_at - piece.start) :].strip()
        if line.label and is_first and value and line.field not in ("name", "bio"):
            yield facts.FieldFact(start=piece.start, end=piece.end, label=line.label, value=value)
        if line.label and piece.line.field != "bystander" and _LINK.fullmatch(value):
            yield facts.ContactFact(start=piece.start, end=piece.end, channel="link", address=value)
        if line.answer and is_first:
            yield facts.SkillFact(start=piece.start, end=piece.end, name=line.label)
        is_anothers = line.section == "bystander" or (piece.zone == Zone.ASIDE and line.field not in _ASIDES)
        if is_anothers or _is_a_placeholder(value):
            continue
        if line.field in _LISTS:
            yield from _LISTS[line.field](value, piece)
        elif is_first and (read := _possible_title if line.label.lower() == "title" else _VALUES.get(line.field)):
            yield from read(line.value if len(line.value) < 120 else value, piece)


def unlabelled_contacts(pieces: Sequence[Piece]) -> Iterator[Fact]:
    """Those around the name. An address in a sentence, or further down, may well be someone else's."""
    for piece in pieces[:_HEADING_LINES]:
        line = piece.line
        if piece.zone != Zone.SHARED and not line.field and line.section != "bystander" and line.is_headline:
            yield from _emails(piece.text, piece)
            for number in PHONE.findall(piece.text):
                yield from _phone(number, piece)


def _address(pieces: Sequence[Piece]) -> Iterator[Fact]:
    parts = {piece.line.field: piece for piece in reversed(pieces) if piece.zone == Zone.DETAIL and piece.line.value}
    given = [parts[field] for field in _ADDRESS_PARTS if field in parts]
    if given := [piece for piece in given if not _is_a_placeholder(piece.line.value)]:
        yield from _home(", ".join(piece.line.value for piece in given), given[0])


def _home(value: str, piece: Piece) -> Iterator[Fact]:
    yield facts.HomeFact(start=piece.start, end=piece.end, place=value)


def _title(value: str, piece: Piece) -> Iterator[Fact]:
    post = _POST_AT_FIRM.fullmatch(value)
    title, employer = post.groups() if post and looks_like_title(post[1]) else (value, "")
    yield facts.JobFact(start=piece.start, end=piece.end, title=title, employer=employer, current=True)


def _possible_title(value: str, piece: Piece) -> Iterator[Fact]:
    """A bare "Title" may be a talk's, or "Dr"."""
    if looks_like_title(value):
        yield from _title(value, piece)


def _employers(value: str, piece: Piece) -> Iterator[Fact]:
    for each in filter(None, map(str.strip, value.split(";"))):
        post = _POST_THEN_FIRM.fullmatch(each)
        title, employer = post.groups() if post and looks_like_title(post[1]) else ("", each)
        yield facts.JobFact(start=piece.start, end=piece.end, title=title, employer=employer, current=True)


def _past_employers(value: str, piece: Piece) -> Iterator[Fact]:
    for each in filter(None, _BETWEEN_FIRMS.split(value)):
        post = _POST_AT_FIRM.fullmatch(each)
        title, employer = post.groups() if post else ("", each)
        yield facts.JobFact(start=piece.start, end=piece.end, title=title, employer=employer)


def _schools(value: str, piece: Piece) -> Iterator[Fact]:
    for each in filter(None, map(str.strip, value.split(";"))):
        yield facts.EducationFact(start=piece.start, end=piece.end, school=each)


def _years(value: str, piece: Piece) -> Iterator[Fact]:
    if number := _YEARS.fullmatch(value):
        yield facts.YearsFact(start=piece.start, end=piece.end, years=float(number[1]))


def _emails(value: str, piece: Piece) -> Iterator[Fact]:
    for address in EMAIL.findall(value):
        yield facts.ContactFact(start=piece.start, end=piece.end, channel="email", address=address)


def _phone(value: str, piece: Piece) -> Iterator[Fact]:
    yield facts.ContactFact(start=piece.start, end=piece.end, channel="phone", address=value)


def _other_names(value: str, piece: Piece) -> Iterator[Fact]:
    for name in filter(None, _BETWEEN_ITEMS.split(value)):
        yield facts.OtherNameFact(start=piece.start, end=piece.end, name=name)


def _skills(value: str, piece: Piece) -> Iterator[Fact]:
    for item in _items(value):
        if name := _RATING.sub("", item):
            yield facts.SkillFact(start=piece.start, end=piece.end, name=name)


def _interests(value: str, piece: Piece) -> Iterator[Fact]:
    for item in _items(value):
        yield facts.InterestFact(start=piece.start, end=piece.end, name=item)


def _credentials(value: str, piece: Piece) -> Iterator[Fact]:
    for item in filter(None, _BETWEEN_ITEMS.split(value.rstrip("."))):
        if not _is_a_placeholder(name := without_state(item.strip())) and not denied_spans(f": {name}"):
            yield facts.CredentialFact(start=piece.start, end=piece.end, name=name, state=stated_state(item) or "held")


def _languages(value: str, piece: Piece) -> Iterator[Fact]:
    """Under this label, a list of programming languages is a list of skills."""
    spoken = languages_in(_without_denials(value))
    for name, level, fluency in spoken:
        yield facts.LanguageFact(start=piece.start, end=piece.end, name=name, level=level, fluency=fluency)
    if not spoken:
        yield from _skills(value, piece)


def _without_denials(value: str) -> str:
    """A list less each item that denies something, and less the later items that the denial covers."""
    text = f": {value}"
    for start, end in sorted(denied_spans(text), reverse=True):
        text = text[: max(text.rfind(mark, 0, start) for mark in ",;:") + 1] + text[end:]
    return text[2:].strip(" ,;")


def _is_a_placeholder(value: str) -> bool:
    return value.lower().strip(" .?–—-") in _PLACEHOLDERS


def _items(value: str) -> Iterator[str]:
    *items, last = _BETWEEN_ITEMS.split(_without_denials(value).rstrip("."))
    for item in (*items, *(last.split(" and ", 1) if items else [last])):
        name = item.strip().removeprefix("the ")
        parts = _RATING.sub("", name).split()
        is_named = any(map(str.isalpha, name)) and not _DURATION.fullmatch(name)
        if 0 < len(parts) <= _LONGEST_ITEM and parts[0] not in STOP_WORDS and is_named:
            yield name


_Read = Callable[[str, Piece], Iterator[Fact]]
# These are about the person, though none of their words is searched.
_ASIDES = ("email", "phone", "other_name")
_VALUES: dict[str | None, _Read] = {
    "title": _title,
    "company": _employers,
    "school": _schools,
    "location": _home,
    "years": _years,
    "email": _emails,
    "phone": _phone,
    "other_name": _other_names,
}
_LISTS: dict[str | None, _Read] = {
    "past_company": _past_employers,
    "skills": _skills,
    "projects": _skills,
    "certifications": _credentials,
    "languages": _languages,
    "interests": _interests,
}
