"""Jobs from a résumé's dated entries, and from the headline under a name."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from whoknows.language import dates, names, places
from whoknows.language.degrees import degrees
from whoknows.language.folding import plain_words
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.language.vocabulary import is_english, known_skills
from whoknows.profiles.facts.homes import place_fact
from whoknows.profiles.facts.phrases import ORGANISATION_WORDS
from whoknows.profiles.outline import Line
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State

_BETWEEN_PARTS = re.compile(r" ?[|·•()] ?| [–—/@-] | at (?:the )?|[,:;] (?!(?:Inc|Ltd|LLC|LLP)\b)|—")
_NOT_A_NAME = re.compile(
    r"(?i)remote|hybrid|online|keynote|invited|tb[acd]|(?:full|part).time|contract|freelance|self.employed"
    r"|[\W\d]*|\d+ (?:year|month).*|.*@.*"
)
_HEADLINE_LINES = 6


def dated_jobs(own: list[Piece]) -> Iterator[Fact]:
    """Employers and titles, and the years of experience that their dates add up to."""
    worked: list[tuple[dates.Period, Line]] = []
    for section, group in groupby(_lines(own), key=lambda line: line.section):
        if section not in ("experience", "summary", None):
            continue
        lines = list(group)
        dated = {at: found[0] for at, line in enumerate(lines) if (found := _period_of(line))}
        for at, header in _headers(lines, list(dated), section == "experience"):
            period = dated[at]
            job = _job(header, period, needs_role=section != "experience")
            yield from job
            worked += [(period, lines[at])] * bool(job)
    if worked:
        yield _computed_years(worked)


def headlines(own: list[Piece]) -> Iterator[Fact]:
    """The title, employer and address that stand near the name or under "Contact"."""
    lines = _lines(own)
    anonymous = {piece.line.start: piece.anonymous for piece in own if piece.text == piece.line.text.lstrip("-•* ")}
    top = [line for line in lines[:_HEADLINE_LINES] if line.section in (None, "summary", "bio", "team")]
    has_title = False
    for line in top + [line for line in lines[_HEADLINE_LINES:] if line.section == "summary"]:
        if line.label or not line.is_headline or dates.YEAR.search(line.text):
            has_title = False
            continue
        text = anonymous.get(line.start, line.text)
        yield from _address(text, line)
        parts = _parts(text) if line in top and not re.search(r"\b(?:is|am|was|I)\b", text) else []
        titles = [part for part in parts if _is_title(part)]
        yield from (Fact(Kind.TITLE, title, line.start, line.end) for title in titles[:2])
        others = [part for part in parts if part not in titles and _is_employer(part)]
        certain = [part for part in others if not ORGANISATION_WORDS.isdisjoint(plain_words(part))]
        is_pair = len(parts) == 2 and (titles or (text.lstrip().startswith("(") and not has_title))
        # A lone word after a name is a speaker's firm, but elsewhere it is as often a nickname.
        is_pair = is_pair or (len(parts) == 1 and line.field == "speaker")
        # In "Partner, Employment" the second part is a department.
        others = [
            part for part in others if len(part) < 8 or not all(map(is_english, plain_words(part))) or " at " in text
        ]
        employers = certain if titles or has_title or text[:1] in " ,(" else []
        yield from (Fact(Kind.EMPLOYER, each, line.start, line.end) for each in employers or others * bool(is_pair))
        has_title = bool(titles)


def _lines(own: list[Piece]) -> list[Line]:
    return list({piece.line.start: piece.line for piece in own}.values())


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
            header = [line for line in takewhile(_is_header, before) if _parts(line.text)][:2]
        elif not is_experience and _parts(lines[at].text):
            header = []
        else:
            header = list(takewhile(_is_header, reversed(before[max(0, len(before) - above) :])))[::-1]
        header.append(lines[at])
        for line in takewhile(_is_header, lines[at + 1 : following][: 2 * is_experience]):
            if len([part for each in header for part in _parts(each.text) if not places.is_place(part)]) < 2:
                header.append(line)
        yield at, header


def _is_header(line: Line) -> bool:
    return line.is_headline and not line.is_bullet


def _job(header: list[Line], period: dates.Period, needs_role: bool) -> list[Fact]:
    parts = [(part, line) for line in header for part in _parts(line.text)]
    title = next((each for each in parts if _is_title(each[0])), None)
    others = [each for each in parts if not _is_title(each[0]) and _is_employer(each[0], may_be_skill=True)]
    if (title is None and needs_role) or any(degrees(parts[0][0] if parts else "")):
        return []
    if title is None and len(others) > 1:
        title = next((each for each in others if ORGANISATION_WORDS.isdisjoint(plain_words(each[0]))), others[0])
        others.remove(title)
    if title and re.search(" [|–—] ", title[1].text):
        # In "Acme | Partner, Forensic Services", what hangs on the title is a department.
        before = [each for each in others if parts.index(each) < parts.index(title)]
        others = [each for each in others if not before or f"{title[0]}, {each[0]}" not in each[1].text]
    certain = [each for each in others if not ORGANISATION_WORDS.isdisjoint(plain_words(each[0]))]
    named = [(Kind.TITLE, title), *((Kind.EMPLOYER, each) for each in certain[-2:] or others[:1])]
    state = State.CURRENT if period.last is None or period.last > dates.this_month() else State.PAST
    tenure = {Kind.EMPLOYER: str(dates.Tenure.of(period))}
    return [Fact(kind, each[0], *_span(header, each[1]), state, tenure.get(kind, "")) for kind, each in named if each]


def _span(header: list[Line], line: Line) -> tuple[int, int]:
    """The whole entry if it can be quoted, so that the quote shows the dates too."""
    if header[-1].end - header[0].start <= LONGEST_QUOTE:
        return header[0].start, header[-1].end
    return line.start, min(line.end, line.start + LONGEST_QUOTE)


def _parts(text: str) -> list[str]:
    text = text[:200]
    for period in reversed(dates.periods(text)):
        text = f"{text[: period.start]} | {text[period.end :]}"
    parts = (part.strip(" .,:-–—*") for part in _BETWEEN_PARTS.split(text))
    return [part for part in parts if not _NOT_A_NAME.fullmatch(part) and len(part.split()) <= 9]


def _is_title(part: str) -> bool:
    head = plain_words(re.split(r" (?:of|in|for|on|with|to) ", part)[0])
    return any(map(names.is_role, head[-2:])) and (len(head) < 2 or head[-1] not in ORGANISATION_WORDS)


def _is_employer(part: str, may_be_skill: bool = False) -> bool:
    is_name = not part.islower() or (" " not in part and "." in part)
    is_skill = part.lower() in known_skills() and not may_be_skill
    is_sentence = sum(map(str.islower, part.split())) > 2
    return is_name and not (is_skill or is_sentence or len(part) < 2 or places.is_place(part) or any(degrees(part)))


def _address(text: str, line: Line) -> Iterator[Fact]:
    for segment in re.split(r" ?[|·•()] ?| [–—-] ", text):
        address = re.sub(r"\S*[@/]\S*.*|\S+\.\w{2,3}\b.*", "", segment).strip(" ,.")
        parts = [re.sub(r"\b\w*\d\w*", "", part).strip() for part in address.split(",")]
        while parts and not places.is_place(parts[0].removeprefix("City of ")):
            parts.pop(0)
        if parts and parts[0][0].isupper() and all(len(part.split()) <= 3 for part in parts):
            yield place_fact(", ".join(filter(None, parts)), line.start, line.end, State.CURRENT)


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
