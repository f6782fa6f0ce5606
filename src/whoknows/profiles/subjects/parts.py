"""Splits a file that holds several people's résumés."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from whoknows.language import names
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.choice import choose
from whoknows.profiles.subjects.genres import Genre
from whoknows.profiles.subjects.mentions import CAREER_SECTIONS

_MOST_HEADER_LINES = 25
_LINES_TO_JUDGE_BY = 12


def separate_resumes(lines: Sequence[OutlineLine]) -> list[tuple[str, Sequence[OutlineLine]]]:
    """Each person's name and lines. A résumé begins at somebody new's name, where the sections start over."""
    starts: list[tuple[str, int]] = []
    seen: set[str | None] = set()
    for row, line in enumerate(lines):
        if not line.opens_section or line.section not in CAREER_SECTIONS:
            continue
        if line.section in seen and (header := _header_before(lines, row, seen)):
            starts = starts or [(_owner(lines[: header[1]]), 0)]
            if names.name_key(header[0]) != names.name_key(starts[-1][0]):
                starts.append(header)
                seen = set()
        seen.add(line.section)
    return [(name, lines[start:stop]) for (name, start), (_, stop) in pairwise([*starts, ("", len(lines))])]


def _owner(lines: Sequence[OutlineLine]) -> str:
    return next((each.name for each in choose(lines, "", Genre.RESUME)), "")


def _header_before(lines: Sequence[OutlineLine], row: int, seen: set[str | None]) -> tuple[str, int] | None:
    """The name and first row of a header between this heading and the last one of a career, if the model finds one."""
    rows = range(row - 1, max(0, row - _MOST_HEADER_LINES), -1)
    for start in takewhile(lambda at: not (lines[at].opens_section and lines[at].section in seen), rows):
        if _could_begin(lines, start):
            part = _as_a_document(lines[start : row + _LINES_TO_JUDGE_BY])
            for candidate in choose(part, "", Genre.RESUME)[:1]:
                if candidate.mentions[0].row == 0 and candidate.is_personal:
                    is_under_a_title = lines[start - 1].opens_section and lines[start - 1].section == "summary"
                    return candidate.name, start - is_under_a_title
    return None


def _could_begin(lines: Sequence[OutlineLine], row: int) -> bool:
    """A referee or a manager has an address too, but stands under a heading or label of that kind, in plain type."""
    line = lines[row]
    if not line.is_headline or line.is_bullet or line.opens_section or line.field not in (None, "name"):
        return False
    stands_out = line.opens_page or bool(line.level and line.level <= (lines[0].level or line.level))
    if line.section == "references":
        return stands_out or "request" in lines[row - 1].text
    return stands_out or line.field == "name" or any("@" in each.text for each in lines[row : row + 5])


def _as_a_document(lines: Sequence[OutlineLine]) -> list[OutlineLine]:
    """A header is in no section, whatever the résumé before it ended in."""
    header = [replace(line, section=None) for line in takewhile(lambda line: not line.opens_section, lines)]
    return [*header, *lines[len(header) :]]
