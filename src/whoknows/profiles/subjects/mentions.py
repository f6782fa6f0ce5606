"""Proposes the phrases of a document that could be somebody's name. It is generous: the model chooses."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from whoknows.language import names
from whoknows.language.folding import fold
from whoknows.language.labels import field_of, section_of
from whoknows.language.wordlists import any_of
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.name_looks import PERSONAL, is_given_name, is_ordinary, look_of

CAREER_SECTIONS = frozenset({"experience", "education", "skills"})

_LISTING_SECTIONS = CAREER_SECTIONS | {"certifications", "languages", "interests", "other"}
_NAMING_FIELDS = ("name", "speaker", "author")
_MAY_WRAP = PERSONAL | {"everyday names", "name and word", "rare words"}
_TOP_LINES, _PROSE_LINES, _LINE_REACH, _MOST_WORDS = 12, 60, 600, 6
_NAME_LINES, _BOLD_LEVEL = 3, 6

_CAPITALISED = (
    r"(?:[^\W\d_a-z]\.(?:-?[^\W\d_a-z]\.)*|(?:(?:d|l|al|el)['’-])?[^\W\d_a-z](?:\w|-(?=\w)|['’](?!s\b)(?=\w)){0,30})"
)
_HONORIFIC = rf"(?i:{any_of(names.TITLES)})\."
_RUN = re.compile(
    rf"(?<![\w@./-])(?:{_HONORIFIC} ){{0,3}}{_CAPITALISED}"
    rf"(?: (?:{any_of(names.PARTICLES)} ){{0,2}}(?:{_HONORIFIC}|{_CAPITALISED})){{0,9}}"
)
_NICKNAMED = re.compile(rf"(?<![\w-])(?:{_CAPITALISED} ){{1,2}}[(\"“][\w-]{{2,15}}[)\"”](?: {_CAPITALISED}){{1,2}}")
_SEPARATOR = re.compile(
    r"^[-*+ ]+|\w+://\S*|[|·•;–—:：()\[\]<>\"“”©▌»«=]|_+$| [-/+&] |--+|,"
    r"|(?i:\b(?:and|by|with|featuring|feat\.|presents?) )| presents?$"
)
_NAME_LIKE = re.compile(r"[^\W\d_][^\s@/!?]*(?: [^\W\d_][^\s@/!?\d]*)*")
_VERB = re.compile(
    r"(?: \([^()]{1,60}\))?(?:,[^,.]{1,80},)? (?:is|was|has|had|will|currently|also|[a-z]{3,12}(?:ed|s))\b"
)
_INTRODUCTION = re.compile(r"(?:I['’]m|I am|name is|name['’]s|Meet|About) $")


class NameMention(NamedTuple):
    """`start` and `end` count in the line numbered `row`. `form` tells how the name is set."""

    name: str
    row: int
    start: int
    end: int
    form: str


def mentions(lines: Sequence[OutlineLine], clues: Collection[str]) -> Iterator[NameMention]:
    """In the order of the text. `clues` are the words of the file's name and of the email addresses."""
    yield from _in_separate_fields(lines)
    for row, line in enumerate(lines):
        if line.opens_section or (line.section in _LISTING_SECTIONS and not _may_be_a_header(lines, row, clues)):
            continue
        if line.section == "summary" and line.is_bullet and line.field != "name":
            continue
        if line.section == "references" and not (line.level or line.opens_page):
            continue
        found = {(each.start, each.end): each for each in _runs(line, row, clues)}
        if line.is_headline or line.field in _NAMING_FIELDS or " | " in line.text:
            found |= {(each.start, each.end): each for each in _segments(line, row)}
        yield from (found[span] for span in sorted(found) if found[span].name)
        yield from _wrapped(lines, row)
        if row < _NAME_LINES and line.text.isalpha():
            yield from _run_together(line, row, clues)


def is_a_sentences_subject(line: OutlineLine, end: int) -> bool:
    """Whether a verb follows the name that ends at this offset."""
    return _VERB.match(line.text, end) is not None


def _may_be_a_header(lines: Sequence[OutlineLine], row: int, clues: Collection[str]) -> bool:
    """A sidebar of skills may come before the name, and a footer after the last job."""
    line = lines[row]
    if not line.is_headline or line.is_bullet:
        return False
    is_marked = row < _TOP_LINES or 0 < line.level < _BOLD_LEVEL or line.field == "name"
    words = fold(line.text).split()
    is_named = any(word in clues for word in words) or (len(words) <= 4 and look_of(line.text).overall == "person")
    return is_marked or is_named or any("@" in each.text for each in lines[row : row + 3])


def _segments(line: OutlineLine, row: int) -> Iterator[NameMention]:
    text = line.text[:_LINE_REACH]
    edges = [
        line.value_at,
        *(edge for mark in _SEPARATOR.finditer(text, line.value_at) for edge in mark.span()),
        len(text),
    ]
    spans = [_stripped(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    # In "Name: Ann Lee Marital status: single" the next label runs on from the name.
    runs_on = line.field == "name" and ":" in line.value
    spans = [span for span in spans[runs_on:] if _is_name_like(text[slice(*span)])]
    for start, end in spans:
        yield NameMention(names.tidy(text[start:end]), row, start, end, "segment")
    for (start, comma), (after, end) in pairwise(spans[:2]):
        family, name = names.tidy(text[start:comma]), names.tidy(text[start:end])
        is_short = len(family.split()) <= 2 and end - start < names.LONGEST_NAME
        if text[comma:after] == ", " and is_short and name != family:
            yield NameMention(name, row, start, end, "inverted")
    for match in _NICKNAMED.finditer(text):
        yield NameMention(names.tidy(match[0]), row, *match.span(), "segment")
    if line.label and not line.field and _is_name_like(line.label):
        at = line.text.index(line.label)
        yield NameMention(names.tidy(line.label), row, at, at + len(line.label), "segment")


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    start += len(part) - len(part.lstrip(" -*"))
    part = part.strip(" -*")
    is_a_full_stop = part.endswith(".") and len(part.rpartition(" ")[2]) > 3
    return start, start + len(part) - is_a_full_stop


def _is_name_like(text: str) -> bool:
    return len(text) > 1 and len(names.tidy(text).split()) <= _MOST_WORDS and _NAME_LIKE.fullmatch(text) is not None


def _runs(line: OutlineLine, row: int, clues: Collection[str]) -> Iterator[NameMention]:
    """Capitalised words in a longer text, less the headings and job titles that they run into."""
    for run in _RUN.finditer(line.text, 0, _LINE_REACH):
        if row >= _PROSE_LINES and not line.is_headline and run.start() > line.value_at + len("- "):
            return
        for start, end in _trimmed(line.text, *run.span(), clues):
            name = names.tidy(line.text[start:end])
            if " " in name and (line.is_headline or look_of(name).overall not in ("words", "rare words", "product")):
                yield NameMention(name, row, start, end, _form(line, run, start, end))
            elif " " not in name and not is_ordinary(name) and _is_spoken_of(line, start, end):
                yield NameMention(name, row, start, end, "run")


def _is_spoken_of(line: OutlineLine, start: int, end: int) -> bool:
    return is_a_sentences_subject(line, end) or _INTRODUCTION.search(line.text, max(0, start - 10), start) is not None


def _form(line: OutlineLine, run: re.Match[str], start: int, end: int) -> str:
    if (start, end) == run.span():
        return "run"
    if start and (section_of(line.text[:start]) or field_of(line.text[:start])):
        return "after a heading"
    return "part of a run" if start else "start of a run"


def _trimmed(text: str, start: int, end: int, clues: Collection[str]) -> Iterator[tuple[int, int]]:
    words = list(re.compile(r"\S+").finditer(text, start, end))
    for is_barred, group in groupby(words, key=lambda word: names.rules_out_a_name(fold(word[0]))):
        kept = list(group)
        if is_barred:
            continue
        yield kept[0].start(), kept[-1].end()
        while len(kept) > 2 and is_ordinary(kept[-1][0]):
            kept.pop()
        while len(kept) > 2 and is_ordinary(kept[0][0]) and fold(kept[0][0]).rstrip(".") not in names.TITLES:
            kept.pop(0)
        yield kept[0].start(), kept[-1].end()
        for first, second in pairwise(kept if len(kept) > 3 else ()):
            if fold(first[0]) in clues and fold(second[0]) in clues:
                yield first.start(), second.end()


def _wrapped(lines: Sequence[OutlineLine], row: int) -> Iterator[NameMention]:
    """Large type wraps a name onto two lines."""
    line = lines[row]
    for below in lines[row + 1 : row + 2]:
        is_one_style = line.level == below.level and (line.level or row < _NAME_LINES) and not below.opens_section
        whole = f"{line.text} {below.text}"
        is_short = not (" " in line.text and " " in below.text)
        if is_one_style and is_short and _is_name_like(whole) and look_of(names.tidy(whole)).overall in _MAY_WRAP:
            yield NameMention(names.tidy(whole), row, 0, len(line.text), "wrapped" if line.level else "two lines")


def _run_together(line: OutlineLine, row: int, clues: Collection[str]) -> Iterator[NameMention]:
    """A design may part a name's two words by weight or colour alone, which leaves no space in the text."""
    for at in range(3, min(len(line.text), names.LONGEST_NAME) - 2):
        given, family = line.text[:at], line.text[at:]
        is_marked = given.istitle() and family[0].isupper() and is_given_name(given) and not is_ordinary(family)
        if is_marked or (fold(given) in clues and fold(family) in clues):
            yield NameMention(f"{given} {family}".title(), row, 0, len(line.text), "run together")


def _in_separate_fields(lines: Sequence[OutlineLine]) -> Iterator[NameMention]:
    rows = {
        line.field: row for row, line in reversed(list(enumerate(lines))) if line.value and line.section != "references"
    }
    # Beside "Surname", "Other names" are the given ones.
    given = rows.get("first_name", rows.get("other_name"))
    if given is not None and "last_name" in rows:
        first, last = lines[given], lines[rows["last_name"]]
        yield NameMention(names.tidy(f"{first.value} {last.value}"), given, first.value_at, len(first.text), "fields")
