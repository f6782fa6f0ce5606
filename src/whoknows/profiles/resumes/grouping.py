"""Groups a section's tagged parts into entries: the division that leaves the fewest parts missing or doubled."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from whoknows.facts import SURE, Date
from whoknows.language.periods import Extent, Period
from whoknows.language.sentences import LONGEST_QUOTE, Span
from whoknows.profiles.resumes.entries import TRIMMED, Part, Tagged
from whoknows.profiles.resumes.lines import ResumeLine

_MOST_PARTS = 9
# Costs, on a scale where a missing title is 1.
_DOUBLED = {
    Part.TITLE: 3.5,
    Part.EMPLOYER: 1.6,
    Part.SCHOOL: 1.6,
    Part.DEGREE: 3.0,
    Part.CREDENTIAL: 9.0,
    Part.ISSUER: 1.0,
}
_DOUBLED_DETAIL = 0.5
_THIRD_DATE = 3.5
_NAMELESS = 1.0
_BREAK_IN_A_LINE = 1.8
_ACROSS_TEXT, _ACROSS_A_NOTE, _ACROSS_A_GAP = 1.5, 0.4, 0.5
_OPENS_DIFFERENTLY = 0.35


@dataclass(frozen=True, slots=True)
class ResumeEntry:
    """One job, course or credential. `lines` run from its first part to the next entry's."""

    parts: Sequence[Tagged]
    lines: Sequence[ResumeLine]

    def all(self, part: Part) -> list[Tagged]:
        """Every part of this kind."""
        return [each for each in self.parts if each.part == part]

    def best(self, part: Part) -> Tagged | None:
        """The surest part of this kind."""
        return max(self.all(part), key=lambda each: round(each.confidence, 1), default=None)

    def text(self, part: Part) -> str:
        """The surest part of this kind as it is written, or nothing."""
        best = self.best(part)
        return best.text if best else ""

    def confidence(self, *parts: Part) -> float:
        """How sure the tagger is of these parts."""
        return round(fmean([best.confidence for part in parts if (best := self.best(part))] or [0]), 2)

    def completed(self, part: Part, alternatives: Sequence[Tagged], section: Sequence[ResumeLine]) -> "ResumeEntry":
        """With the likeliest alternative for a part that it lacks. That part is cut from the others."""
        first, last = self.parts[0].row, self.parts[-1].row
        near = (each for each in alternatives if each.part == part and first - 1 <= each.row <= last + 1)
        for other in sorted(near, key=lambda each: -each.confidence):
            kept = [cut for each in self.parts if (cut := _without(each, other))]
            if all(any(cut.part == each.part for cut in kept) for each in self.parts if each.part != Part.PLACE):
                # Being the only reading that makes the entry whole is evidence too.
                parts = sorted([*kept, replace(other, confidence=max(other.confidence, SURE))], key=lambda p: p.start)
                return ResumeEntry(parts, section[parts[0].row : max(first + len(self.lines), parts[-1].row + 1)])
        return self

    @property
    def heading(self) -> Sequence[ResumeLine]:
        """The lines from the first part to the last."""
        return self.lines[: self.parts[-1].row - self.parts[0].row + 1]

    @property
    def span(self) -> Span:
        """What to quote: the whole heading where that is short enough, or else from the first part on."""
        start, end = self.heading[0].tokens[0].start, self.heading[-1].end
        if end - start > LONGEST_QUOTE or self.heading[-1].is_prose:
            start, end = self.parts[0].start, self.parts[-1].end
        if end - start > LONGEST_QUOTE:
            end = max(part.end for part in self.parts if part.end - start <= LONGEST_QUOTE or part is self.parts[0])
        return start, min(end, start + LONGEST_QUOTE)

    @property
    def period(self) -> Period | None:
        """Its dates, with the two ends of a range put together if they stand apart."""
        found = [each.period for each in self.parts if each.period]
        if whole := next((period for period in found if period.extent == Extent.RANGE), None):
            return whole
        dates: list[Date] = sorted(period.began for period in found if period.began)
        if not dates:
            return found[0] if found else None
        is_ongoing = any(period.extent == Extent.NOW for period in found)
        if len(dates) > 1 or is_ongoing:
            return Period(found[0].start, found[-1].end, Extent.RANGE, dates[0], None if is_ongoing else dates[-1])
        return found[0]


def entries(
    parts: Sequence[Tagged], lines: Sequence[ResumeLine], if_missing: Mapping[Part, float]
) -> list[ResumeEntry]:
    """`if_missing` is what it costs an entry to lack each part that it should have."""
    rows = {part.row for part in parts}
    joins = [_cost_of_joining(one, other, lines, rows) for one, other in pairwise(parts)]
    best: list[tuple[float, int]] = [(0, 0)]
    for stop in range(1, len(parts) + 1):
        best.append(
            min(
                (best[first][0] + _cost(parts, first, stop, if_missing) + sum(joins[first : stop - 1]), first)
                for first in range(max(0, stop - _MOST_PARTS), stop)
            )
        )
    found, stop, next_row = [], len(parts), len(lines)
    while stop:
        first = best[stop][1]
        found.append(ResumeEntry(parts[first:stop], lines[parts[first].row : max(next_row, parts[stop - 1].row + 1)]))
        stop, next_row = first, parts[first].row
    return found[::-1]


def _without(part: Tagged, other: Tagged) -> Tagged | None:
    """What is left of a part once another has taken its words."""
    if not part.overlaps(other):
        return part
    if other.start > part.start:
        text, start, end = part.text[: other.start - part.start], part.start, other.start
    else:
        text, start, end = part.text[other.end - part.start :], other.end, part.end
    text = text.strip(TRIMMED + "(")
    return replace(part, text=text, start=start, end=end) if any(map(str.isalpha, text)) else None


def _cost(parts: Sequence[Tagged], first: int, stop: int, if_missing: Mapping[Part, float]) -> float:
    own = parts[first:stop]
    counts = Counter(each.part for each in own)
    cost = sum(price for part, price in if_missing.items() if not counts[part])
    cost += sum(_DOUBLED.get(part, _DOUBLED_DETAIL) * (count - 1) for part, count in counts.items())
    ends = sum(2 if each.period.extent == Extent.RANGE else 1 for each in own if each.period)
    cost += _THIRD_DATE * max(0, ends - 2)
    if counts.keys() <= {Part.DATES, Part.PLACE}:
        cost += _NAMELESS
    if first and parts[first - 1].row == own[0].row:
        cost += _BREAK_IN_A_LINE
    if own[0].part != parts[0].part:
        cost += _OPENS_DIFFERENTLY
    return cost


def _cost_of_joining(one: Tagged, other: Tagged, lines: Sequence[ResumeLine], rows: set[int]) -> float:
    between = [lines[row] for row in range(one.row + 1, other.row) if row not in rows]
    has_gap = any(line.follows_gap for line in lines[one.row + 1 : other.row + 1])
    cost = _ACROSS_A_GAP if has_gap else 0
    if any(line.is_bullet or line.is_prose for line in between):
        return cost + _ACROSS_TEXT + (0 if other.part == Part.DATES else _ACROSS_TEXT)
    return cost + _ACROSS_A_NOTE * len(between)
