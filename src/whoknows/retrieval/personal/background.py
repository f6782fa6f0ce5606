"""What someone studied, holds, speaks and knows, where they live, and how to reach them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

from whoknows.facts import Date, EducationFact, Fact, YearsFact
from whoknows.language.numbers import NUMBER
from whoknows.query import Certified, Study
from whoknows.retrieval.matchers.credentials import with_credential
from whoknows.retrieval.matchers.education import is_degree, with_study
from whoknows.retrieval.personal.employment import duration
from whoknows.retrieval.personal.findings import Course, Finding, Obstacle, Outcome, Proviso, Unknown, Value
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Located

F = TypeVar("F", bound=Fact)
_STATED_YEARS = re.compile(rf"(?:(?:over|more than|nearly|almost|about) )?{NUMBER} ?\+? ?(?:years?|yrs?)", re.I)


def education(inquiry: Inquiry) -> Outcome | None:
    """Their courses of study, the most recent first."""
    return _courses(inquiry, "both")


def school(inquiry: Inquiry) -> Outcome | None:
    """Where they studied, for the degree in the question if it names one."""
    return _courses(inquiry, "school")


def degree(inquiry: Inquiry) -> Outcome | None:
    """Their degrees, with their subjects."""
    return _courses(inquiry, "degree")


def highest_degree(inquiry: Inquiry) -> Outcome | None:
    """The highest that is finished, and after it any higher one that is not."""
    courses = [each for each in inquiry.career.education if each.fact.degree or each.fact.level]
    sure = sorted((each for each in courses if each.is_sure), key=lambda each: -each.fact.level)
    best = next((each for each in sure if each.fact.finished), None)
    if len(sure) > 1 and not sure[0].fact.level:
        return Unknown(Obstacle.UNSURE, sure, [Course(each.fact, "degree") for each in sure])
    under_way = [each for each in sure if not best or each.fact.level > best.fact.level]
    chosen = [*filter(None, [best]), *under_way[:1]]
    return _stated(inquiry, chosen or courses, lambda fact: Course(fact, "degree"))


def credentials(inquiry: Inquiry) -> Outcome | None:
    """Their certifications, licences and clearances: those that they hold first."""
    found = sorted(inquiry.career.credentials, key=lambda each: each.fact.state != "held")
    if inquiry.request.subject:
        evidence, person = with_credential(inquiry.sources, Certified(inquiry.request.subject)), inquiry.career.person
        named = [*evidence.hits.get(person, ()), *evidence.near.get(person, ())]
        found = [each for each in found if each in named]
    return _stated(inquiry, found, lambda fact: fact)


def languages(inquiry: Inquiry) -> Outcome | None:
    """The best spoken first."""
    if inquiry.says("besides"):
        others = [each for each in inquiry.career.languages if not inquiry.mentions(each.fact.name)]
        return _stated(replace(inquiry, request=replace(inquiry.request, qualifiers=())), others, lambda fact: fact)
    return _stated(inquiry, inquiry.career.languages, lambda fact: fact)


def location(inquiry: Inquiry) -> Outcome | None:
    """Where they live, or else where they last did."""
    homes = inquiry.career.homes
    if inquiry.says("before"):
        return _stated(inquiry, [each for each in homes if not each.fact.current], lambda fact: fact.place)
    found = _stated(inquiry, inquiry.qualified(homes, lambda each: each)[:1], lambda fact: fact.place)
    is_past = isinstance(found, Finding) and not any(each.fact.current for each in homes if each.is_sure)
    return found._replace(provisos=(Proviso.PAST,)) if isinstance(found, Finding) and is_past else found


def contact(inquiry: Inquiry) -> Outcome | None:
    """Their email addresses, phone numbers and links, or those of one channel."""
    channel = inquiry.request.subject
    found = [each for each in inquiry.career.contacts if channel in ("", each.fact.channel)]
    return _stated(inquiry, found, lambda fact: fact.address)


def interests(inquiry: Inquiry) -> Outcome | None:
    """Their hobbies and likings."""
    return _stated(inquiry, inquiry.career.interests, lambda fact: fact.name)


def skills(inquiry: Inquiry) -> Outcome | None:
    """The strongest first."""
    found = inquiry.qualified(inquiry.career.skills, lambda skill: skill.source)
    return Finding([skill.name for skill in found], [skill.source for skill in found]) if found else None


def experience(inquiry: Inquiry) -> Outcome | None:
    """The years of one skill or of the whole career: in their own words if they give them."""
    if inquiry.request.subject:
        return _years_of(inquiry, inquiry.request.subject)
    if inquiry.wanted:
        stated = inquiry.qualified(inquiry.career.stated(YearsFact), lambda each: each)
        return _as_stated(inquiry, stated[0]) if stated else None
    jobs, found = inquiry.career.positions, inquiry.career.experience
    if not found and (stay := inquiry.career.longest_stay):
        return _as_stated(inquiry, stay)._replace(provisos=(Proviso.AT_ONE_EMPLOYER,))
    if not found:
        dated = [job.sources[0] for job in jobs if job.began or job.ended]
        return Unknown(Obstacle.UNDATED, dated) if dated else None
    if found.is_stated:
        return _as_stated(inquiry, found.sources[0])
    return Finding([duration([job for job in jobs if job.period])], found.sources, (Proviso.COMPUTED,))


def _years_of(inquiry: Inquiry, skill: str) -> Outcome:
    use = inquiry.career.use(skill)
    dated = [job for job in use.jobs if job.period]
    if use.stated and use.stated.fact.years * 12 + 11 >= (use.months or 0):
        return _as_stated(inquiry, use.stated)
    if dated:
        named = [row for job in dated for row in use.mentions if job.covers(row.document, row.start, row.end)]
        spans: list[Located] = [*named[:1], *(job.sources[0] for job in dated)]
        return Finding([duration(dated)], spans, (Proviso.COMPUTED_FOR_A_SKILL,))
    return Unknown(Obstacle.UNDATED if use.mentions else Obstacle.NOT_STATED, use.mentions)


def _as_stated(inquiry: Inquiry, stated: Stated[Fact]) -> Finding:
    """In their words, since "over 18 years" says more than 18 does."""
    years = f"{stated.fact.years:g}" if isinstance(stated.fact, YearsFact) else ""
    written = _STATED_YEARS.findall(inquiry.text(stated))
    same = [each for each in written if years in each or len(written) == 1]
    return Finding([same[0] if same else f"{years} year{'' if years == '1' else 's'}"], [stated])


def _courses(inquiry: Inquiry, part: Literal["school", "degree", "both"]) -> Outcome | None:
    courses = inquiry.career.education
    if asked := inquiry.request.subject:
        courses = [each for each in courses if each in _named_courses(inquiry, asked)]
    if part == "degree" and inquiry.says("employer"):
        part = "school"
    named = [each for each in courses if _names(each.fact, part)]
    if asked and not courses:
        return Unknown(Obstacle.NOT_STATED, inquiry.career.education) if inquiry.career.education else None
    if named and inquiry.question.lower().startswith(("when", "what year", "which year", "in what year")):
        return _graduation(named)
    if part == "degree" and any(is_degree(each.fact) for each in named):
        named.sort(key=lambda each: not is_degree(each.fact))
    return _stated(inquiry, named, lambda fact: Course(fact, part))


def _graduation(courses: Sequence[Stated[EducationFact]]) -> Outcome:
    """When the last of these that is finished ended."""
    dated = [each for each in courses if each.is_sure and each.fact.finished and each.fact.ended]
    if not dated:
        return Unknown(Obstacle.UNDATED, courses, [Course(each.fact) for each in courses])
    last = max(dated, key=lambda each: each.fact.ended or Date(0))
    return Finding([last.fact.ended or ""], [last])


def _named_courses(inquiry: Inquiry, asked: str) -> list[Stated[Fact]]:
    """Those for the degree, or at the school, with this name: finished or not."""
    wanted = (Study(degrees=(asked,)), Study(degrees=(asked,), unfinished=True), Study(schools=(asked,)))
    hits = (with_study(inquiry.sources, each).hits.get(inquiry.career.person, ()) for each in wanted)
    return [span for spans in hits for span in spans if isinstance(span, Stated)]


def _names(course: EducationFact, part: str) -> bool:
    return bool({"school": course.school, "degree": course.degree or course.subject}.get(part, True))


def _stated(inquiry: Inquiry, facts: Sequence[Stated[F]], value_of: Callable[[F], Value]) -> Outcome | None:
    """A fact that was not read for sure is only offered as possible."""
    facts = inquiry.qualified(facts, lambda each: each)
    if sure := [each for each in facts if each.is_sure]:
        return Finding([value_of(each.fact) for each in sure], sure)
    return Unknown(Obstacle.UNSURE, facts, [value_of(each.fact) for each in facts]) if facts else None
