"""Looks for a fact about one person: among their typed facts, then their fields, then their text."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from whoknows.errors import ModelError
from whoknows.language.labels import section_of
from whoknows.questions.request import Attribute
from whoknows.retrieval.personal import background, employment, statements
from whoknows.retrieval.personal.findings import Finding, Obstacle, Outcome, Post, Unknown
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.retrieval.personal.short_answers import short_answer


class _Way(NamedTuple):
    """How to look for an attribute. `section` is where a résumé has it. If `in_prose`, a model may find it too."""

    find: Callable[[Inquiry], Outcome | None]
    section: str = ""
    in_prose: bool = False


_WAYS = {
    Attribute.OTHER: _Way(lambda _: None, in_prose=True),
    Attribute.EMPLOYER: _Way(employment.employer, "experience", in_prose=True),
    Attribute.TITLE: _Way(employment.title, "experience", in_prose=True),
    Attribute.HISTORY: _Way(employment.history, "experience"),
    Attribute.PREVIOUS_JOB: _Way(employment.previous_job, "experience", in_prose=True),
    Attribute.FIRST_JOB: _Way(employment.first_job, "experience", in_prose=True),
    Attribute.TENURE: _Way(employment.tenure, "experience"),
    Attribute.JOINED: _Way(employment.joined, "experience"),
    Attribute.LEFT: _Way(employment.left, "experience"),
    Attribute.GAPS: _Way(employment.gaps, "experience"),
    Attribute.EXPERIENCE: _Way(background.experience, "experience"),
    Attribute.EDUCATION: _Way(background.education, "education", in_prose=True),
    Attribute.SCHOOL: _Way(background.school, "education", in_prose=True),
    Attribute.DEGREE: _Way(background.degree, "education"),
    Attribute.HIGHEST_DEGREE: _Way(background.highest_degree, "education"),
    Attribute.CREDENTIALS: _Way(background.credentials, "certifications"),
    Attribute.LANGUAGES: _Way(background.languages, "languages"),
    Attribute.LOCATION: _Way(background.location, in_prose=True),
    Attribute.CONTACT: _Way(background.contact),
    Attribute.SKILLS: _Way(background.skills, "skills", in_prose=True),
    Attribute.INTERESTS: _Way(background.interests, "interests", in_prose=True),
    Attribute.TALK: _Way(statements.talk, in_prose=True),
    Attribute.WORK: _Way(statements.work, in_prose=True),
}


def look_up(inquiry: Inquiry) -> Outcome:
    """The answer, or why there is none."""
    way = _WAYS[inquiry.request.attribute]
    typed = way.find(inquiry)
    if isinstance(typed, Finding) or (typed and typed.is_not_stated):
        return typed
    if field := statements.field(inquiry):
        return field
    if typed and typed.obstacle is not Obstacle.NOT_PICKED_OUT:
        return typed
    try:
        in_prose = short_answer(inquiry) if way.in_prose or inquiry.wanted else None
    except ModelError:
        return Unknown(Obstacle.NO_MODEL)
    if isinstance(in_prose, Finding):
        return in_prose
    return typed or in_prose or _unqualified(inquiry, way) or _unread(inquiry, way) or Unknown(Obstacle.NOT_STATED)


def _unqualified(inquiry: Inquiry, way: _Way) -> Unknown | None:
    """Their employers are known, but not which of them is the "second" or the "best"."""
    if not inquiry.wanted:
        return None
    plain = way.find(replace(inquiry, request=replace(inquiry.request, qualifiers=())))
    return Unknown(Obstacle.NOT_UNDERSTOOD, plain.spans, plain.values) if isinstance(plain, Finding) else None


def _unread(inquiry: Inquiry, way: _Way) -> Unknown | None:
    """A section under the right heading that gave no sure fact is no ground for "not stated"."""
    career = inquiry.career
    if way.section == "experience" and (doubtful := [job for job in career.jobs if not job.is_sure]):
        return Unknown(Obstacle.UNSURE, [job.sources[0] for job in doubtful], [Post(job) for job in doubtful])
    if not way.section or (way.section == "experience" and career.positions):
        return None
    for at, row in enumerate(inquiry.statements[:-1]):
        if section_of(inquiry.text(row)) == way.section:
            return Unknown(Obstacle.UNREAD_SECTION, inquiry.statements[at + 1 : at + 4])
    return None
