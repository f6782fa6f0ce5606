"""A person's card. It holds only what is sure."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from whoknows import card_labels as labels
from whoknows.answers import card_values
from whoknows.facts import Date, Fact
from whoknows.language.folding import fold
from whoknows.language.organisations import organisation_key
from whoknows.retrieval.careers.career import Career
from whoknows.retrieval.careers.held_jobs import HeldJob
from whoknows.retrieval.careers.skill_use import SkillUse
from whoknows.retrieval.citing import opening_spans, quotes
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Located, Snapshot
from whoknows.types import CitedFact, Contact, Credential, Education, Language, Position, Profile, Skill

F = TypeVar("F", bound=Fact)
_MOST_QUOTES, _MOST_OPENINGS = 3, 8


def profile(snapshot: Snapshot, career: Career) -> Profile:
    """Everything that is known of a person."""
    person, quote = career.person, snapshot.quote
    facts = [CitedFact(label, value, quote(at)) for label, value, at in labelled(career)]
    if openings := [quote(span) for span in opening_spans(snapshot, [person]).get(person, [])[:_MOST_OPENINGS]]:
        about = next((each for each in openings if _is_a_sentence(each.text)), openings[0])
        facts.insert(0, CitedFact(labels.ABOUT, about.text, about))
    return Profile(
        snapshot.people([person])[person],
        facts,
        snapshot.documents(person),
        as_of=str(career.as_of),
        positions=[_position(snapshot, job) for job in career.positions],
        education=[
            Education(
                fact.school or None,
                fact.degree or None,
                fact.subject or None,
                _written(fact.began),
                _written(fact.ended),
                fact.finished,
                quote(at),
            )
            for fact, at in _sure(career.education)
        ],
        credentials=[
            Credential(fact.name, fact.issuer or None, fact.state, quote(at)) for fact, at in _sure(career.credentials)
        ],
        skills=[_skill(snapshot, skill) for skill in career.skills],
        languages=[Language(fact.name, card_values.level(fact), quote(at)) for fact, at in _sure(career.languages)],
        contacts=[Contact(fact.channel, fact.address, quote(at)) for fact, at in _sure(career.contacts)],
        team_size=next((fact.size for fact, _ in _sure(career.teams)), None),
    )


def labelled(career: Career) -> list[tuple[str, str, Located]]:
    """Each label with a value and the span that states it, in the card's order. No value is given twice."""
    first: dict[tuple[str, str], tuple[str, str, Located]] = {}
    for label, value, at in (*_of_jobs(career.positions), *_of_background(career)):
        key = organisation_key(value) if label in (labels.WORKS_AT, labels.WORKED_AT) else fold(value)
        if value and (labels.PRESENT_OF.get(label), key) not in first:
            first.setdefault((label, key), (label, value, at))
    return sorted(first.values(), key=lambda each: labels.ORDER.index(each[0]))


def _is_a_sentence(text: str) -> bool:
    """As against a line of contact details or an entry's heading."""
    return " | " not in text and sum(word.isalpha() and word.islower() for word in text.split()) > 2


def _of_jobs(jobs: list[HeldJob]) -> Iterator[tuple[str, str, Located]]:
    for job in jobs:
        yield labels.ROLE if job.current else labels.EARLIER_ROLE, job.title, job.title_source
        yield labels.WORKS_AT if job.current else labels.WORKED_AT, job.employer, job.employer_source


def _of_background(career: Career) -> Iterator[tuple[str, str, Located]]:
    for home, at in _sure(career.homes):
        yield labels.BASED_IN if home.current else labels.LIVED_IN, home.place, at
    if experience := career.experience:
        yield labels.EXPERIENCE, card_values.experience(experience.months, experience.is_stated), experience.sources[0]
    for course, at in _sure(career.education):
        yield labels.DEGREE if course.finished else labels.STUDYING_FOR, card_values.degree(course), at
        yield labels.STUDIED_AT, course.school, at
    yield from ((labels.CREDENTIALS, card_values.credential(fact), at) for fact, at in _sure(career.credentials))
    yield from ((labels.SPEAKS, fact.name, at) for fact, at in _sure(career.languages))
    yield from ((labels.LED_A_TEAM_OF, str(fact.size), at) for fact, at in _sure(career.teams)[:1])
    yield from ((labels.SKILLS, skill.name, skill.source) for skill in career.skills)
    yield from ((labels.INTERESTS, fact.name, at) for fact, at in _sure(career.interests))


def _position(snapshot: Snapshot, job: HeldJob) -> Position:
    named = (job.title or None, job.employer or None, job.place or None)
    return Position(*named, _written(job.began), _written(job.ended), job.current, snapshot.quote(job.sources[0]))


def _skill(snapshot: Snapshot, skill: SkillUse) -> Skill:
    use = skill.use
    in_jobs = [row for job in use.jobs for row in use.mentions if job.covers(row.document, row.start, row.end)]
    spans: list[Located] = [*filter(None, [use.stated]), *in_jobs, *use.mentions]
    return Skill(
        skill.name, use.months, _written(use.last_used), quotes(snapshot, spans or [skill.source], _MOST_QUOTES)
    )


def _sure(found: Iterable[Stated[F]]) -> list[tuple[F, Located]]:
    return [(each.fact, each) for each in found if each.is_sure]


def _written(date: Date | None) -> str | None:
    return str(date) if date else None
