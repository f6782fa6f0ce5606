"""The lines that every reader produces, and how they become a `Content`."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from whoknows.language.labels import section_of
from whoknows.readers.content import Block, Content, Field, Heading
from whoknows.readers.text.cleaning import clean, with_plain_bullet
from whoknows.readers.text.ticks import ticked_only
from whoknows.readers.text.visibility import HIDDEN_TEXT

LOWEST_LEVEL = 6
PAGE_NUMBER = re.compile(
    r"[-– ]{0,2}(?:page|(?:page |seite |p\. ?)?\d{1,3}(?: ?(?:/|of|von) ?\d{1,3})?)[-– ]{0,2}", re.I
)
_LARGER = 1.08
_LONGEST_HEADING = 120
_LONGEST_BOLD_HEADING = 60
# A table of names under another known heading lists referees, projects or the like.
_SECTIONS_OF_SUBJECTS = (None, "team", "bio", "summary", "abstract")


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words of a line that are set in one style and stand together. `size` is 0 when the format gives none."""

    text: str
    size: float = 0
    bold: bool = False
    italic: bool = False
    left: float | None = None


@dataclass(slots=True)
class Line:
    """A cleaned paragraph, bullet, row or field. With no text, it is a gap between paragraphs.

    `level` is that of a marked heading, and `size` the type size; both are 0 when the format gives none.
    `is_name` marks the name of a staff list's row, and `hides_text` a line from which unseen words were left out.
    `field` is the one that begins on the line, with offsets from the line's start.
    """

    text: str
    level: int = 0
    size: float = 0
    bold: bool = False
    is_name: bool = False
    page: int = 0
    phrases: tuple[Phrase, ...] = ()
    hides_text: bool = False
    field: Field | None = None


def compose(
    lines: Iterable[Line], *, names: Iterable[str] = (), title: str = "", pages: int = 0, is_record: bool = False
) -> Content:
    """Joins lines into one text, and finds the offsets of its headings, pages and blocks."""
    lines = list(lines)
    kept = _without_extra_gaps(_ticked(lines))
    fields: list[Field] = []
    headings: list[Heading] = []
    page_starts: list[int] = []
    blocks: list[Block] = []
    offset, body, has_layout = 0, _body_size(kept), any(line.phrases for line in kept)
    for line, level in zip(kept, _levels(kept), strict=True):
        page_starts += [offset] * (min(line.page + 1, pages) - len(page_starts))
        if level:
            headings.append(Heading(offset, offset + len(line.text), level))
        if field := line.field:
            fields.append(Field(offset, offset + field.value_start, offset + field.end, field.name, field.answer))
        if has_layout:
            blocks += _blocks(line, offset, body)
        offset += len(line.text) + 1
    text = "\n".join(line.text for line in kept)
    page_starts += [len(text)] * (pages - len(page_starts))
    declared = tuple(dict.fromkeys([*names, *_listed_names(kept)]))
    return Content(
        text,
        tuple(headings),
        tuple(page_starts),
        declared,
        clean(title),
        is_record,
        tuple(blocks),
        notes=(HIDDEN_TEXT,) if any(line.hides_text for line in lines) else (),
        fields=tuple(fields),
    )


def lines_in(content: Content) -> Iterator[Line]:
    """A document's lines again, to go inside another."""
    levels = {heading.start: heading.level for heading in content.headings}
    for line in re.finditer(r"^.*$", content.text, re.MULTILINE):
        yield Line(line[0], levels.get(line.start(), 0))


def once_each(lines: Iterable[Line], known: Iterable[Line] = ()) -> list[Line]:
    """Page headers or footers without their repeats, their page numbers and the lines that are `known` already."""
    seen = {"", *(line.text for line in known)}
    kept = []
    for line in lines:
        if line.text not in seen and not PAGE_NUMBER.fullmatch(line.text):
            seen.add(line.text)
            kept.append(line)
        elif line.hides_text:
            kept.append(Line("", hides_text=True))
    return kept


def _blocks(line: Line, offset: int, body: float) -> Iterator[Block]:
    """Finds each phrase in its line, which has gained separators and lost blanks. Bare punctuation is no block."""
    at = 0
    for phrase in line.phrases or (Phrase(line.text, line.size, line.bold),):
        text = clean(with_plain_bullet(phrase.text)).removeprefix("- ").strip(":| ")
        start = line.text.find(text, at)
        if start >= 0 and any(map(str.isalnum, text)):
            at = start + len(text)
            size = round(phrase.size / body, 2) if phrase.size and math.isfinite(body) else 1.0
            left = None if phrase.left is None else round(min(max(phrase.left, 0), 1), 3)
            yield Block(offset + start, offset + at, size, phrase.bold, phrase.italic, left)


def _ticked(lines: Iterable[Line]) -> Iterator[Line]:
    """A field's boxes have been read already, and its offsets must hold."""
    in_field = 0
    for line in lines:
        in_field = line.field.end if line.field else in_field
        text = line.text if in_field > 0 else ticked_only(line.text)
        in_field -= len(line.text) + 1
        if text == line.text:
            yield line
        elif text:
            yield replace(line, text=text)


def _without_extra_gaps(lines: Iterable[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if line.text or (kept and kept[-1].text):
            kept.append(line)
    return kept if not kept or kept[-1].text else kept[:-1]


def _levels(lines: Sequence[Line]) -> list[int]:
    """Large type ranks by size. Marked headings keep their level, but come below any larger unmarked line."""
    body = _body_size(lines)
    large = [line.size > body * _LARGER and _may_be_heading(line, _LONGEST_HEADING) for line in lines]
    sizes = sorted({line.size for line, is_large in zip(lines, large, strict=True) if is_large}, reverse=True)
    rank = {size: place for place, size in enumerate(sizes, start=1)}
    largest_marked = max((line.size for line in lines if line.level and line.text), default=0)
    above_marked = sum(size > largest_marked for size in sizes)
    levels = []
    for line, is_large in zip(lines, large, strict=True):
        if line.level and line.text:
            levels.append(min(line.level + above_marked, LOWEST_LEVEL))
        elif is_large:
            levels.append(min(rank[line.size], LOWEST_LEVEL))
        else:
            levels.append(LOWEST_LEVEL if line.bold and _may_be_heading(line, _LONGEST_BOLD_HEADING) else 0)
    return levels


def _body_size(lines: Sequence[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        if line.size and not line.level:
            letters[line.size] += len(line.text)
    return letters.most_common(1)[0][0] if letters else float("inf")


def _may_be_heading(line: Line, longest: int) -> bool:
    text = line.text
    is_monogram = len(text) <= 2 and text.isascii()
    return len(text) <= longest and not is_monogram and not text.startswith("- ") and any(map(str.isalpha, text))


def _listed_names(lines: Sequence[Line]) -> list[str]:
    if not any(line.is_name for line in lines):
        return []
    names, section = [], None
    for line in lines:
        if not line.is_name:
            section = section_of(line.text) or (None if line.level else section)
        elif section in _SECTIONS_OF_SUBJECTS:
            names.append(line.text)
    return names
