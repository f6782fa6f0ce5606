"""The fields by which people can be counted or grouped, and each person's values of them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from whoknows.facts import DegreeLevel, SkillFact
from whoknows.language import places
from whoknows.language.aliases import squeezed
from whoknows.language.labels import field_of
from whoknows.language.titles import title_key
from whoknows.language.vocabulary import is_vague_skill
from whoknows.query import Bound, Certified, Column, Job, Knows, Leaf, Likes, Lives, Speaks, Study, When
from whoknows.retrieval.careers.career import Career
from whoknows.retrieval.matchers.columns import cells_of
from whoknows.retrieval.matchers.evidence import Sources
from whoknows.store.snapshot import Located

_LONGEST_ITEM = 4  # Words. A cell of longer pieces is prose, and no list.


class Held(NamedTuple):
    """One person's value. `key` is equal for its spellings, and `condition` finds everyone who has it."""

    key: str
    value: str
    condition: Leaf
    span: Located


Facet = Callable[[Sources, Career], Iterable[Held]]


def facet(sources: Sources, field: str) -> Facet | None:
    """A built-in field, or else a column. None if there is neither."""
    if field in FACETS:
        return FACETS[field]
    labels = {cell.fact.label for cell in cells_of(sources.snapshot, field) if field_of(cell.fact.label) != "personal"}
    return (lambda _, career: _cells(career, labels)) if labels else None


def _skills(sources: Sources, career: Career) -> Iterator[Held]:
    for stated in career.stated(SkillFact):
        if stated.is_sure and not is_vague_skill(stated.fact.name):
            name = sources.aliases.usual(stated.fact.name)
            yield Held(squeezed(name), name, Knows(name), stated)


def _employers(when: When) -> Facet:
    def employers(sources: Sources, career: Career) -> Iterator[Held]:
        for job in career.positions:
            if job.employer and (job.current or when is When.EVER):
                name, key = sources.organisations.usual(job.employer), sources.organisations.key(job.employer)
                yield Held(key, name, Job(employers=(name,), when=when), job.employer_source)

    return employers


def _titles(when: When) -> Facet:
    def titles(_: Sources, career: Career) -> Iterator[Held]:
        for job in career.positions:
            if job.title and (job.current or when is When.EVER):
                yield Held(title_key(job.title), job.title, Job(titles=(job.title,), when=when), job.title_source)

    return titles


def _countries(_: Sources, career: Career) -> Iterator[Held]:
    for home in career.homes:
        if home.is_sure and home.fact.current and (place := places.locate(home.fact.place)):
            name = places.country_name(place.country)
            yield Held(place.country, name, Lives(name), home)


def _towns(_: Sources, career: Career) -> Iterator[Held]:
    for home in career.homes:
        if home.is_sure and home.fact.current:
            place = places.locate(home.fact.place)
            if place is None or place.point:
                key = place.codes[0] if place else squeezed(home.fact.place)
                yield Held(key, home.fact.place, Lives(home.fact.place), home)


def _schools(sources: Sources, career: Career) -> Iterator[Held]:
    for course in career.education:
        if course.is_sure and course.fact.school:
            name = sources.organisations.usual(course.fact.school)
            yield Held(sources.organisations.key(name), name, Study(schools=(name,)), course)


def _degrees(_: Sources, career: Career) -> Iterator[Held]:
    for course in career.education:
        if course.is_sure and course.fact.finished and (level := DegreeLevel(course.fact.level)):
            yield Held(level.name, level.name.capitalize(), Study(level=(Bound("=", level.value),)), course)


def _languages(_: Sources, career: Career) -> Iterator[Held]:
    sure = (each for each in career.languages if each.is_sure)
    return (Held(squeezed(each.fact.name), each.fact.name, Speaks(each.fact.name), each) for each in sure)


def _credentials(sources: Sources, career: Career) -> Iterator[Held]:
    for each in career.credentials:
        if each.is_sure and each.fact.state == "held":
            name = sources.aliases.usual(each.fact.name)
            yield Held(squeezed(name), name, Certified(name), each)


def _interests(_: Sources, career: Career) -> Iterator[Held]:
    sure = (each for each in career.interests if each.is_sure)
    return (Held(squeezed(each.fact.name), each.fact.name, Likes(each.fact.name), each) for each in sure)


def _cells(career: Career, labels: set[str]) -> Iterator[Held]:
    for cell in career.fields:
        if cell.fact.label in labels:
            items = [item.strip() for item in cell.fact.value.split(";") if item.strip()]
            if len(items) > 1 and all(len(item.split()) <= _LONGEST_ITEM for item in items):
                yield from (Held(squeezed(item), item, Column(cell.fact.label, ":", item), cell) for item in items)
            else:
                value = cell.fact.value
                yield Held(squeezed(value) or value, value, Column(cell.fact.label, "=", value), cell)


FACETS: dict[str, Facet] = {
    "skill": _skills,
    "employer": _employers(When.CURRENT),
    "any employer": _employers(When.EVER),
    "title": _titles(When.CURRENT),
    "any title": _titles(When.EVER),
    "location": _countries,
    "country": _countries,
    "city": _towns,
    "school": _schools,
    "degree": _degrees,
    "speaks": _languages,
    "certified": _credentials,
    "interest": _interests,
}
