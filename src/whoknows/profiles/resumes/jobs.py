"""Positions from a section of experience."""

import re
from collections.abc import Sequence
from dataclasses import replace

from whoknows.facts import JobFact, doubted
from whoknows.language.periods import Extent, is_future
from whoknows.language.places import area_codes, city_codes
from whoknows.profiles.resumes.entries import Part, Tagged, tag_with_alternatives
from whoknows.profiles.resumes.grouping import ResumeEntry, entries
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine
from whoknows.profiles.resumes.promotions import employer_leads, with_employers, without_units

_IF_MISSING = {Part.TITLE: 1.0, Part.EMPLOYER: 0.8, Part.DATES: 0.8}
_SAYS_CURRENT = re.compile(r"(?i)\b(?:currently|presently|current (?:role|position|employer|company))\b")
_GIVES_A_BIRTH = re.compile(r"(?i)\W*(?:birthday|birth ?date|date of birth|d\.?o\.?b|born)\b")
# What a template leaves in a field that was never filled in.
_BLANK_EMPLOYER = re.compile(r"(?i)\b(?:company|employer) name$|^(?:city|state)$")
_BLANK_PLACE = re.compile(r"(?i)(?:city|state|[ ,])+")
_JOINS = {Part.TITLE: re.compile(r"[ .,/&()–—-]*"), Part.EMPLOYER: re.compile(r" ?/? ?")}
_ENOUGH_DATED = 3
_LIKELY, _PLAINLY = 0.2, 0.9


def jobs_in(lines: Sequence[ResumeLine]) -> list[JobFact]:
    """The section's positions, in its order. The text under one runs on to the next that is sure."""
    lines = [line for line in lines if not _GIVES_A_BIRTH.match(line.text)]
    found_entries = without_units(_entries(lines)) if lines else []
    jobs = list(with_employers(found_entries, [_job(entry) for entry in found_entries]))
    dated = sum(job.began is not None for job in jobs)
    sure = [job for job in jobs if job.began or job.current or (job.title and job.employer and dated < _ENOUGH_DATED)]
    starts = sorted(job.start for job in sure)
    found = []
    for job in jobs:
        if job in sure:
            stop = next((start for start in starts if start >= job.body_end), lines[-1].end + 1)
            found.append(replace(job, body_end=max(line.end for line in lines if line.end < stop or line is lines[0])))
        elif job.title and (job.employer or not dated):
            found.append(doubted(job))
    found = [replace(job, employer="") if _BLANK_EMPLOYER.search(job.employer) else job for job in found]
    return [job for job in found if job.title or job.employer]


def _entries(lines: Sequence[ResumeLine]) -> list[ResumeEntry]:
    """A dated entry that lacks its title or employer takes the tagger's next best reading."""
    parts, alternatives = tag_with_alternatives(Topic.EXPERIENCE, lines, (Part.TITLE, Part.EMPLOYER))
    sites = [part for part in parts if part.part == Part.PLACE and _is_a_line_of_its_own(part, lines)]
    alternatives = [each for each in alternatives if not any(map(each.overlaps, sites))]
    grouped = entries(_joined(parts, lines), lines, _IF_MISSING)
    found: list[ResumeEntry] = []
    has_posts = False
    for at, entry in enumerate(grouped):
        others = [each for each in grouped[max(0, at - 1) : at + 2] if each is not entry and _is_settled(each)]
        taken = {part.row for each in others for part in each.parts} - {part.row for part in entry.parts}
        if entry.all(Part.EMPLOYER):
            has_posts = employer_leads(entry) and len({part.row for part in entry.parts}) > 1
        following = grouped[at + 1 : at + 2]
        heads_posts = not entry.all(Part.TITLE) and any(_is_a_post(each) for each in following)
        for part in (Part.EMPLOYER, Part.TITLE) if entry.period and not heads_posts else ():
            least = _LIKELY if has_posts and part == Part.EMPLOYER else 0
            free = [each for each in alternatives if each.row not in taken and each.confidence > least]
            entry = entry if entry.all(part) else entry.completed(part, free, lines)
        found.append(entry)
    whole = [part for entry in found if entry.period for part in entry.parts]
    return [each for each in found if _names_something(each) and (each.period or not _overlaps(each, whole))]


def _is_a_line_of_its_own(place: Tagged, lines: Sequence[ResumeLine]) -> bool:
    """All of "Leeds, England" is a place, whereas "Leeds" alone may be an employer."""
    return "," in place.text and place.text == lines[place.row].text and place.confidence >= _PLAINLY


def _joined(parts: Sequence[Tagged], lines: Sequence[ResumeLine]) -> list[Tagged]:
    """One title may be written "Developer, Web Director", and one employer "Acme / Apex"."""
    found: list[Tagged] = []
    for part in parts:
        last, line = found[-1] if found else None, lines[part.row]
        join = _JOINS.get(part.part) if last and (last.part, last.row) == (part.part, part.row) else None
        if last and join and join.fullmatch(line.text, last.end - line.start, part.start - line.start):
            text = line.text[last.start - line.start : part.end - line.start]
            text += ")" * (text.count("(") - text.count(")"))
            found[-1] = replace(last, text=text, end=part.end, confidence=max(last.confidence, part.confidence))
        elif last and last.part == Part.EMPLOYER and _runs_into(last, part, line):
            word, _, town = part.text.partition(", ")
            found[-1] = replace(last, text=f"{last.text} {word}", end=part.start + len(word))
            found.append(replace(part, text=town, start=part.end - len(town)))
        else:
            found.append(part)
    return found


def _runs_into(employer: Tagged, place: Tagged, line: ResumeLine) -> bool:
    """Whether a place opens with the employer's last word. "Austin, TX" is one place, but not "Sale, Bristol"."""
    _, _, town = place.text.partition(", ")
    is_next = place.part == Part.PLACE and place.row == employer.row and place.start == employer.end + 1
    return is_next and line.text[employer.end - line.start] == " " and bool(city_codes(town)) and not area_codes(town)


def _is_settled(entry: ResumeEntry) -> bool:
    return entry.period is not None or bool(entry.all(Part.TITLE) and entry.all(Part.EMPLOYER))


def _is_a_post(entry: ResumeEntry) -> bool:
    return entry.period is not None and bool(entry.all(Part.TITLE)) and not entry.all(Part.EMPLOYER)


def _overlaps(entry: ResumeEntry, parts: Sequence[Tagged]) -> bool:
    return any(own.overlaps(part) for own in entry.parts for part in parts)


def _names_something(entry: ResumeEntry) -> bool:
    return bool(entry.all(Part.TITLE) or entry.all(Part.EMPLOYER))


def _job(entry: ResumeEntry) -> JobFact:
    period, (start, end) = entry.period, entry.span
    began = period.began if period else None
    ended = (period.began if period.extent == Extent.SINGLE else period.ended) if period else None
    is_current = (ended is None or is_future(ended)) if period else bool(_SAYS_CURRENT.search(entry.heading[0].text))
    place = entry.text(Part.PLACE)
    return JobFact(
        start=start,
        end=end,
        confidence=entry.confidence(Part.TITLE, Part.EMPLOYER),
        title=entry.text(Part.TITLE),
        employer=entry.text(Part.EMPLOYER),
        place="" if _BLANK_PLACE.fullmatch(place) else place,
        began=began,
        ended=None if is_current else ended,
        current=is_current,
        other_names=tuple(each.text for each in entry.all(Part.OTHER_NAME)),
        body_end=entry.lines[-1].end,
    )
