"""Format 1's facts, which were one string each, as typed facts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from whoknows import facts
from whoknows.facts import Date, DegreeLevel, EducationFact, Fact, JobFact

_LEVELS = {
    "bachelor": DegreeLevel.BACHELOR,
    "master": DegreeLevel.MASTER,
    "mba": DegreeLevel.MASTER,
    "phd": DegreeLevel.DOCTORATE,
    "medical": DegreeLevel.DOCTORATE,
    "law": DegreeLevel.DOCTORATE,
}
_NAMED = {"language": facts.LanguageFact, "skill": facts.SkillFact, "interest": facts.InterestFact}


class Untyped(Protocol):
    """`detail` is a degree's level, a field's label or a job's years. `number` is a count of years."""

    @property
    def kind(self) -> str: ...
    @property
    def value(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def state(self) -> str: ...
    @property
    def detail(self) -> str: ...
    @property
    def number(self) -> float | None: ...


def typed(old: Sequence[Untyped]) -> list[Fact]:
    """One subject's facts. A title joins the employer, and a degree the school, that the same span states."""
    return [*_jobs(old), *_education(old), *(fact for each in old for fact in _others(each))]


def _jobs(old: Sequence[Untyped]) -> Iterator[JobFact]:
    titles = [each for each in old if each.kind == "title"]
    for employer in (each for each in old if each.kind == "employer"):
        first, _, last = employer.detail.partition("-")
        job = JobFact(
            start=employer.start,
            end=employer.end,
            employer=employer.value,
            began=Date(int(first)) if first else None,
            ended=Date(int(last)) if last else None,
            current=employer.state == "current",
        )
        title = next((each for each in titles if _overlap(each, employer) and each.state == employer.state), None)
        if title:
            titles.remove(title)
        yield replace(job, title=title.value) if title else job
    for title in titles:
        yield JobFact(start=title.start, end=title.end, title=title.value, current=title.state == "current")


def _education(old: Sequence[Untyped]) -> Iterator[EducationFact]:
    schools = [each for each in old if each.kind == "school"]
    for degree in (each for each in old if each.kind == "degree"):
        school = next((each for each in schools if _overlap(each, degree)), None)
        if school:
            schools.remove(school)
        name, *subject = re.split(" in |, ", degree.value, maxsplit=1)
        yield EducationFact(
            start=degree.start,
            end=degree.end,
            school=school.value if school else "",
            degree=name,
            level=_LEVELS.get(degree.detail, DegreeLevel.UNKNOWN),
            subject="".join(subject),
            finished=degree.state != "unfinished",
        )
    for school in schools:
        yield EducationFact(start=school.start, end=school.end, school=school.value)


def _others(old: Untyped) -> Iterator[Fact]:
    start, end, label = old.start, old.end, old.detail.lower()
    if old.kind in _NAMED:
        yield _NAMED[old.kind](start=start, end=end, name=old.value)
    elif old.kind == "place":
        yield facts.HomeFact(start=start, end=end, place=old.value, current=old.state == "current")
    elif old.kind == "years" and old.state != "computed" and old.number:
        yield facts.YearsFact(start=start, end=end, years=old.number)
    elif old.kind == "field":
        yield facts.FieldFact(start=start, end=end, label=old.detail, value=old.value)
        if label in ("email", "e-mail"):
            yield facts.ContactFact(start=start, end=end, channel="email", address=old.value)
        elif label in ("phone", "telephone", "mobile"):
            yield facts.ContactFact(start=start, end=end, channel="phone", address=old.value)


def _overlap(one: Untyped, other: Untyped) -> bool:
    return one.start < other.end and other.start < one.end
