"""A career laid out in time, for a card and for a report."""

import calendar
from dataclasses import dataclass, replace

from whoknows.answers.card_values import in_years
from whoknows.answers.drafts import counted
from whoknows.types import Education, Position, Profile, Quote


@dataclass(frozen=True)
class TimelineEntry:
    """A job or a course. `bar` is where it lies in the whole career: a left edge and a width, as fractions."""

    what: str
    where: str
    dates: str
    quote: Quote | None
    is_study: bool
    months: tuple[int, int] | None
    bar: tuple[float, float] | None = None


def timeline(profile: Profile) -> list[TimelineEntry]:
    """Positions and then education, each newest first, on one scale."""
    entries = [*(_job(each, profile.as_of) for each in profile.positions), *map(_course, profile.education)]
    edges = [edge for each in entries for edge in each.months or ()]
    first, length = min(edges, default=0), max(edges, default=1) - min(edges, default=0)
    return [
        replace(each, bar=((each.months[0] - first) / length, (each.months[1] - each.months[0]) / length))
        if each.months
        else each
        for each in entries
    ]


def written(date: str | None) -> str:
    """ "2021-03" as "Mar 2021"."""
    year, _, month = (date or "").partition("-")
    return f"{calendar.month_abbr[int(month)]} {year}" if month else year


def duration(months: int | None) -> str:
    """To the half year, or in months if it is less than one."""
    if not months:
        return ""
    return counted(months, "month") if months < 12 else in_years(months)


def _job(job: Position, as_of: str | None) -> TimelineEntry:
    names = list(filter(None, [job.title, job.employer, job.place]))
    dates = _dates(written(job.start), "now" if job.current else written(job.end))
    months = _months(job.start, as_of if job.current and job.start else job.end)
    return TimelineEntry(names[0] if names else "A job", " · ".join(names[1:]), dates, job.quote, False, months)


def _course(course: Education) -> TimelineEntry:
    degree = course.degree or ""
    studied = ", ".join(filter(None, [degree, course.subject if (course.subject or "") not in degree else ""]))
    names = list(filter(None, [studied, course.school, "" if course.finished else "not finished"]))
    dates = _dates(written(course.start), written(course.end))
    months = _months(course.start, course.end)
    return TimelineEntry(names[0] if names else "A course", " · ".join(names[1:]), dates, course.quote, True, months)


def _dates(start: str, end: str) -> str:
    return " – ".join(dict.fromkeys(filter(None, [start, end])))


def _months(start: str | None, end: str | None) -> tuple[int, int] | None:
    """The first month and the one after the last. With one date alone, that month or year."""
    first, last = start or end, end or start
    if not first or not last:
        return None
    begins = int(first[:4]) * 12 + int(first[5:] or 1) - 1
    return begins, max(begins + 1, int(last[:4]) * 12 + int(last[5:] or 12))
