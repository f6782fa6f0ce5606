"""Cuts an advert into sentences, each with the section that it stands in."""

import re
from enum import Enum, auto
from typing import NamedTuple

from whoknows.language.sentences import sentences
from whoknows.questions.adverts.cues import cue, has, tidy, without
from whoknows.questions.adverts.rows import Row, rows


class Section(Enum):
    """What a heading announces. OPEN is the introduction, and any text under no heading that is known."""

    OPEN = auto()
    REQUIRED = auto()
    WISHED = auto()
    DUTIES = auto()
    IGNORED = auto()
    ROLE = auto()


class Line(NamedTuple):
    """One sentence. It `is_item` if it has a bullet or a `label`, and `is_alone` if it has its row to itself.

    It `is_attached` to its section until a gap, or the end of a list, comes between it and the heading.
    """

    text: str
    section: Section
    label: str = ""
    is_heading: bool = False
    is_item: bool = False
    is_alone: bool = True
    is_attached: bool = True
    follows_gap: bool = False


_SECTIONS = {
    "wished_heading": Section.WISHED,
    "ignored_heading": Section.IGNORED,
    "required_heading": Section.REQUIRED,
    "duties_heading": Section.DUTIES,
    "introduction_heading": Section.OPEN,
    "kind_heading": Section.REQUIRED,
}
_LABEL = re.compile(r"([^:.|\t]{2,60}?)(?::\s+|\s*[|\t]\s*| [-–—] )(.+)")
_CELL = re.compile(r"\s*[|\t]\s*")
_GRADES = "essential|desirable|required|preferred"
_GRADE = re.compile(rf"(?i)\s*(?:[(\[](E|D)[)\]]|[|\t]\s*(E|D|{_GRADES})\s*(?:[|\t].*)?)\s*$")
_LONGEST_HEADING, _LONGEST_LABEL = 7, 5


def outline(text: str) -> list[Line]:
    """Bullets and numbering are not in the lines."""
    every, section, is_attached = list(rows(text)), Section.OPEN, False
    found: list[Line] = []
    for at, row in enumerate(every):
        opens_list = at + 1 < len(every) and every[at + 1].has_bullet
        follows_list = at > 0 and every[at - 1].has_bullet
        if heading := _lead_in(row, section, opens_list and follows_list) or _heading(row, section, opens_list):
            section, is_attached = heading, True
            found.append(Line(row.text, section, is_heading=True, follows_gap=row.follows_gap))
            continue
        if found and not found[-1].is_heading and not row.has_bullet:
            is_attached = is_attached and not row.follows_gap and not every[at - 1].has_bullet
        line = Line(row.text.strip("| "), section, is_item=row.has_bullet, is_attached=is_attached)
        line = _with_own_section(line) if at or ":" in row.text else line
        said = _CELL.sub(", ", line.text)
        spans = list(sentences(said, 0, len(said)))
        found += [
            line._replace(text=said[start:end], is_alone=len(spans) == 1, follows_gap=row.follows_gap and not start)
            for start, end in spans
        ]
        if spans and row.text.endswith(":") and (opened := announced(found[-1].text)):
            section, is_attached = opened, True
        elif opens_list and not row.has_bullet and line.label and line.section is not Section.ROLE:
            section, is_attached = line.section, line.section is not Section.IGNORED
    return found


def announced(name: str) -> Section | None:
    """The section that these words would open, as a heading."""
    if re.fullmatch(r"(?i)bonus|plus|extras?", tidy(name)):
        return Section.WISHED
    if re.search(r"(?i)essential (?:job )?(?:duties|functions)", name):
        return Section.DUTIES
    if re.search(r"(?i)(?:essential|required)\W+(?:or |and )?(?:desirable|preferred)|\bunless you\b", name):
        return Section.REQUIRED
    return next((section for cues, section in _SECTIONS.items() if has(name, cues)), None)


def _with_own_section(line: Line) -> Line:
    """A label before a value, or a grade after it, lasts for that row alone."""
    if (label := _LABEL.fullmatch(line.text)) and (named := _labelled(label[1], line)):
        line = line._replace(text=label[2], label=label[1], section=named, is_item=True, is_attached=True)
    if grade := _GRADE.search(line.text):
        section = Section.WISHED if (grade[1] or grade[2])[0].lower() in "dp" else Section.REQUIRED
        line = line._replace(text=line.text[: grade.start()], section=section, is_item=True, is_attached=True)
    return line


def _heading(row: Row, section: Section, opens_list: bool) -> Section | None:
    """The section that a row opens, if it is plainly a heading."""
    name = tidy(row.text).rstrip("?")
    ends_so, opened = row.text.endswith((":", "?", "...", "…")), announced(name)
    if ":" in name or ". " in name or (row.text.endswith(".") and not ends_so):
        return None
    is_bare = opened is not None and not _beyond_a_heading(name)
    if row.has_bullet and not row.text.endswith(":"):
        is_no_item = name.isupper() or not has(name, "kind_heading")
        return opened if is_bare and is_no_item and len(name.split()) < _LONGEST_LABEL else None
    if len(name.split()) > _LONGEST_HEADING:
        leads_on = row.text.endswith(":") or (opens_list and has(name.rpartition(" ")[2], "link", "subject"))
        return opened if leads_on and not has(name, "seeking") else None
    if re.match(r"(?i)(?:about|why|life at) ", name) and not opened:
        return Section.IGNORED
    if section is Section.WISHED and opened is Section.REQUIRED and not has(name, "required_heading"):
        return section if is_bare or ends_so else None
    # "Experience with payroll" has a heading's word too, but is more than that.
    is_a_wish = re.search(rf"(?i)\w {cue('wish')}$", name) and not (is_bare or ends_so or opens_list)
    return opened if (is_bare or ends_so or name.isupper() or opens_list) and not is_a_wish else None


def _lead_in(row: Row, section: Section, parts_two_lists: bool) -> Section | None:
    """Unknown words that open a second list after the required one. In doubt, that list only ranks."""
    is_one = parts_two_lists and section is Section.REQUIRED and not row.has_bullet and row.text.endswith(":")
    is_unknown = not announced(without(row.text, "doing")) and re.search(r"(?i) (?:with|by|if|for):$", row.text)
    return Section.WISHED if is_one and is_unknown else None


def _beyond_a_heading(name: str) -> str:
    return re.sub(r"[\W_]", "", without(without(name, *_SECTIONS), "heading_filler", "link", "subject"))


def _labelled(name: str, line: Line) -> Section | None:
    if re.fullmatch(cue("role_heading"), name, re.I):
        return Section.ROLE
    is_in_another_list = line.is_item and line.section in (Section.IGNORED, Section.DUTIES)
    is_a_phrase = not line.text.startswith(f"{name}:") and _beyond_a_heading(name)
    if len(name.split()) > _LONGEST_LABEL or is_in_another_list or is_a_phrase:
        return None
    opened = announced(name)
    if line.is_item and line.section is not Section.OPEN and _beyond_a_heading(name):
        return None
    is_kind_alone = opened is Section.REQUIRED and not has(name, "required_heading")
    return line.section if is_kind_alone and line.section is Section.WISHED else opened
