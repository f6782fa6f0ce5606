"""Jobs from a résumé's dated entries."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from whoknows.language import dates, places
from whoknows.language.degrees import degrees
from whoknows.language.folding import plain_words
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.entry_parts import is_employer, is_organisation, is_title, lines_of, parts_of
from whoknows.profiles.outline import Line
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State

_DEPARTMENTS = words("work", "departments")
_HAS_NO_EMPLOYER = re.compile(rf"(?i)\b{any_of(words('work', 'unattached'))}\b")
_LONGEST_GAP = 12


class _Part(NamedTuple):
    text: str
    line: Line


class _Job(NamedTuple):
    header: list[Line]
    period: dates.Period
    title: _Part | None
    employers: list[_Part]


def dated_jobs(own: list[Piece]) -> Iterator[Fact]:
    """Employers and titles, and the years of experience that their dates add up to."""
    worked: list[tuple[dates.Period, Line]] = []
    for section, group in groupby(lines_of(own), key=lambda line: line.section):
        if section not in ("experience", "summary", None):
            continue
        lines = [line for line in group if section != "experience" or not _names_nothing(line)]
        dated = {at: found[0] for at, line in enumerate(lines) if (found := _period_of(line))}
        previous = None
        for at, header in _headers(lines, list(dated), section == "experience"):
            previous = job = _job(header, dated[at], previous, needs_role=section != "experience")
            if job:
                yield from _facts(job)
                worked.append((job.period, lines[at]))
    if worked:
        yield _computed_years(worked)


def _names_nothing(line: Line) -> bool:
    """As "Full-time · 6 yrs", "Leeds, UK" and the head of a table, which would shift the lines around a date."""
    return _is_header(line) and not dates.periods(line.text) and all(map(places.is_place, parts_of(line.text)))


def _period_of(line: Line) -> list[dates.Period]:
    """The dates of a line that heads an entry, rather than those inside a sentence."""
    found = dates.periods(line.text[:200])
    is_entry = found and (line.is_headline or not line.text[: found[0].start].strip("-•* ") or _leads(line, found[0]))
    return found if is_entry else []


def _leads(line: Line, period: dates.Period) -> bool:
    """Whether "Nurse, Quay Hospital (2015–2019)" comes first and a description follows on the same line."""
    before = line.text[: period.start].split()
    return line.section == "experience" and sum(map(str.islower, before)) <= 3


def _headers(lines: list[Line], dated: list[int], is_experience: bool) -> Iterator[tuple[int, list[Line]]]:
    """The lines that name each dated job. The section's first entry shows on which side of the dates they stand."""
    if not dated:
        return
    opening = lines[: dated[0]]
    dates_come_last = is_experience and any(line.is_bullet for line in opening) and not opening[0].is_bullet
    above = min(len(opening), 3 if is_experience else 1)
    for previous, at, following in zip([-1, *dated], dated, [*dated[1:], len(lines)], strict=False):
        before = lines[previous + 1 : at]
        if dates_come_last:
            header = [line for line in takewhile(_is_header, before) if parts_of(line.text)][:2]
        elif not is_experience and parts_of(lines[at].text):
            header = []
        else:
            header = list(takewhile(_is_header, reversed(before[max(0, len(before) - above) :])))[::-1]
        header.append(lines[at])
        for line in takewhile(_is_header, lines[at + 1 : following][: 2 * is_experience]):
            if _completes(header, line):
                header.append(line)
        yield at, header


def _completes(header: list[Line], line: Line) -> bool:
    """A header names a post and an employer. "Acme, Smallville" has two parts, but still lacks the post."""
    named = [part.text for part in _named(header) if not places.is_place(part.text) and not _is_department(part)]
    return len(named) < 2 or (not any(map(is_title, named)) and any(map(is_title, parts_of(line.text)[:1])))


def _is_header(line: Line) -> bool:
    return line.is_headline and not line.is_bullet


def _named(header: list[Line]) -> list[_Part]:
    return [_Part(part, line) for line in header for part in parts_of(line.text)]


def _is_department(part: _Part) -> bool:
    """As in "Charge Nurse, Medical ICU"."""
    line = part.line.text
    hangs_on_a_title = any(is_title(each) and f"{each}, {part.text}" in line for each in parts_of(line))
    return hangs_on_a_title and not _DEPARTMENTS.isdisjoint(plain_words(part.text)[-2:])


def _job(header: list[Line], period: dates.Period, previous: _Job | None, needs_role: bool) -> _Job | None:
    parts = _named(header)
    title = next((each for each in parts if is_title(each.text)), None)
    others = [each for each in parts if not is_title(each.text) and is_employer(each.text, may_be_skill=True)]
    if not (title or others) or (title is None and needs_role) or any(degrees(parts[0].text)):
        return None
    if title is None and len(others) > 1:
        title = next((each for each in others if not is_organisation(each.text)), others[0])
        others.remove(title)
    if title and re.search(" [|–—] ", title.line.text):
        # In "Acme | Partner, Forensic Services", what hangs on the title is a department.
        before = [each for each in others if parts.index(each) < parts.index(title)]
        others = [each for each in others if not before or f"{title.text}, {each.text}" not in each.line.text]
    firms = [each for each in others if not _is_department(each)]
    if previous and not firms and _shares_the_employer(header, period, previous):
        return _Job(header, period, title, previous.employers)
    certain = [each for each in firms if is_organisation(each.text)]
    return _Job(header, period, title, certain[-2:] or firms[:1] or others[:1])


def _shares_the_employer(header: list[Line], period: dates.Period, previous: _Job) -> bool:
    """Whether the employer of the post before is a heading over both, as it is after a promotion."""
    if not (previous.title and previous.employers) or any(_HAS_NO_EMPLOYER.search(line.text) for line in header):
        return False
    now = dates.this_month()
    gap = max(period.first - (previous.period.last or now), previous.period.first - (period.last or now))
    return gap <= _LONGEST_GAP and previous.employers[0].line.start < previous.title.line.start


def _facts(job: _Job) -> Iterator[Fact]:
    last = job.period.last
    state = State.CURRENT if last is None or last > dates.this_month() else State.PAST
    if job.title:
        yield Fact(Kind.TITLE, job.title.text, *_span(job.header, job.title.line), state)
    for name, line in job.employers:
        yield Fact(Kind.EMPLOYER, name, *_span(job.header, line), state, str(dates.Tenure.of(job.period)))


def _span(header: list[Line], line: Line) -> tuple[int, int]:
    """The whole entry if it can be quoted, so that the quote shows the dates too."""
    start = min(header[0].start, line.start)
    if header[-1].end - start <= LONGEST_QUOTE:
        return start, header[-1].end
    return line.start, min(line.end, line.start + LONGEST_QUOTE)


def _computed_years(worked: list[tuple[dates.Period, Line]]) -> Fact:
    months = dates.months_covered((period.first, period.last) for period, _ in worked)
    first, last = worked[0][1], worked[-1][1]
    span = (
        first.start,
        last.end if last.end - first.start <= LONGEST_QUOTE else min(first.end, first.start + LONGEST_QUOTE),
    )
    if any(period.last is None for period, _ in worked):
        return Fact(Kind.YEARS, "", *span, State.COMPUTED, since=dates.this_month() - months)
    return Fact(Kind.YEARS, "", *span, State.COMPUTED, number=months / 12)
