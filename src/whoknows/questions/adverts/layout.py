"""Cuts an advert into sentences, each with the section that it stands in."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from whoknows.language.sentences import sentences
from whoknows.questions.adverts.cues import cue, has, tidy, without


class Section(Enum):
    """What a heading announces. OPEN is the introduction, and any text under no heading that is known."""

    OPEN = auto()
    REQUIRED = auto()
    WISHED = auto()
    DUTIES = auto()
    IGNORED = auto()
    ROLE = auto()


class Line(NamedTuple):
    """One sentence. It `is_item` if it stands in a list, or beside a label."""

    text: str
    section: Section
    is_item: bool


_SECTIONS = {
    "wished_heading": Section.WISHED,
    "ignored_heading": Section.IGNORED,
    "required_heading": Section.REQUIRED,
    "duties_heading": Section.DUTIES,
    "introduction_heading": Section.OPEN,
    "kind_heading": Section.REQUIRED,
}
_BULLET = re.compile(
    r"\s*(?:[-*+–—>o](?=\s)|[^\w\s(#*\"'$£€₹.\[]|\(?(?:[A-Z]?\d{1,2}(?:\.\d+)*|[a-z]|[ivx]+)[.)](?=\s)|\d\.\d+\s(?=[A-Z]))\s*"
)
_INLINE_BULLET = re.compile(r"\s(?=[•·▪●✓✔]\s?\w|\(?\d{1,2}\)\s)")
_INLINE_DASH = re.compile(r"\s(?=[-*] \D)")
_INLINE_NUMBER = re.compile(r"\s(?=\d{1,2}\. [A-Z])")
_INLINE_HEADING = re.compile(r"(?<=[.!;])\s+(?=[A-Z][\w'/ -]{2,30}:\s)")
_MARKUP = re.compile(r"\*\*|__|`|^#+\s*|</?\w+>|^[=_-]{3,}$")
_LABEL = re.compile(r"([^:.]{2,60}):(?:\s+|$)(.*)")
_CELL = re.compile(r"\s*[|\t]\s*")
_GRADE = re.compile(r"(?i)\s*(?:[(\[](E|D)[)\]]|[|\t]\s*(E|D|essential|desirable|required|preferred)\b.*)\s*$")
_LONGEST_HEADING, _LONGEST_ITEM = 7, 12


def outline(text: str) -> list[Line]:
    """Headings, bullets and numbering are not among the lines."""
    rows, section = list(_rows(text)), Section.OPEN
    found: list[Line] = []
    for at, (row, is_item) in enumerate(rows):
        opens_list = at + 1 < len(rows) and rows[at + 1][1]
        heading = None if is_item and not row.endswith(":") else _heading(row, section, opens_list)
        if heading:
            section = heading
            continue
        own = section
        if (label := _LABEL.fullmatch(row)) and label[2] and (named := _label(label[1], section, is_item)):
            own, row, is_item = named, label[2], True
        elif label and label[2] and section in (Section.REQUIRED, Section.WISHED) and has(label[1], "kind_heading"):
            row = label[2]
        if grade := _GRADE.search(row):
            is_wish = (grade[1] or grade[2])[0].lower() in "dp"
            own, row, is_item = Section.WISHED if is_wish else Section.REQUIRED, row[: grade.start()], True
        row = _CELL.sub(", ", row.strip("| ")).strip()
        is_short = bool(found) and len(row.split()) <= _LONGEST_ITEM and len(rows) > 2 and not row.endswith((".", "!"))
        found += [Line(row[start:end], own, is_item or is_short) for start, end in sentences(row, 0, len(row))]
        if row.endswith(":") and found:
            section = _announced(row) or section
    return found


def _rows(text: str) -> Iterator[tuple[str, bool]]:
    """The lines, unwrapped, and cut where a list was pasted into one. Each says whether it had a bullet."""
    unwrapped: list[str] = []
    for line in text.replace("’", "'").replace("\xa0", " ").splitlines():
        line = _MARKUP.sub("", line.strip()).strip()
        if unwrapped and _continues(unwrapped[-1], line):
            unwrapped[-1] += f" {line}"
        else:
            unwrapped.append(line)
    for line in unwrapped:
        for mark in (_INLINE_DASH, _INLINE_NUMBER):
            line = mark.sub("\n", line) if len(mark.findall(line)) > 1 else line
        for row in _INLINE_HEADING.sub("\n", _INLINE_BULLET.sub("\n", line)).splitlines():
            bullet = _BULLET.match(row)
            if any(map(str.isalnum, row)):
                yield row[bullet.end() if bullet else 0 :], bullet is not None


def _continues(before: str, line: str) -> bool:
    if not line or len(before) < 45 or before.endswith((".", ":", "!", "?", ";")) or _BULLET.match(line):
        return False
    return line[0].islower() or before.endswith(",") or has(before.rpartition(" ")[2], "link", "subject")


def _heading(row: str, section: Section, opens_list: bool) -> Section | None:
    """The section that a row opens, if it is a heading."""
    name = tidy(row).rstrip("?")
    size, ends_so = len(name.split()), row.endswith((":", "?", "..."))
    if ":" in name or (size > _LONGEST_HEADING and not ends_so) or (row.endswith(".") and not ends_so):
        return None
    announced = _announced(name)
    if ends_so and size <= _LONGEST_HEADING:
        return announced or (section if section is Section.WISHED else Section.OPEN)
    if ends_so:
        return announced if ". " not in name and not has(name, "seeking") else None
    if re.match(r"(?i)(?:about|why|life at) (?!you|the (?:role|job|position))", name) and not announced:
        return Section.IGNORED
    # "Experience with payroll" has a heading's word too, but is more than that.
    rest = without(name, *_SECTIONS, "link", "subject")
    rest = re.sub(
        r"(?i)\b(?:what|who|how|key|main|core|your|our|job|basic|technical|personal|additional)\b|[&/]", "", rest
    )
    if announced and (not rest.strip() or (opens_list and section is not Section.OPEN) or name.isupper()):
        return announced
    return announced if opens_list and not has(name, "kind_heading") else None


def _announced(name: str) -> Section | None:
    if re.fullmatch(r"(?i)bonus|plus|extras?", tidy(name)):
        return Section.WISHED
    if has(name, "duties_heading") and re.search(r"(?i)essential (?:job )?(?:duties|functions)", name):
        return Section.DUTIES
    return next((section for cues, section in _SECTIONS.items() if has(name, cues)), None)


def _label(name: str, section: Section, is_item: bool) -> Section | None:
    """The section of the value beside a label. It lasts for that line alone."""
    if re.fullmatch(cue("role_heading"), name, re.I):
        return Section.ROLE
    if len(name.split()) > _LONGEST_HEADING - 2 or (is_item and section in (Section.IGNORED, Section.DUTIES)):
        return None
    announced = _announced(name)
    is_kind_alone = announced is Section.REQUIRED and not has(name, "required_heading")
    return section if is_kind_alone and section is Section.WISHED else announced
