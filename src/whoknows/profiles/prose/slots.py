"""Fills typed facts from the tagger's parts and records."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from whoknows import facts
from whoknows.facts import Date, DegreeLevel, Fact
from whoknows.language import places
from whoknows.language.degree_levels import level_of
from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.periods import is_future, periods
from whoknows.language.spoken import fluency_of, languages_in
from whoknows.profiles.prose.excerpts import Excerpt
from whoknows.profiles.prose.features import Setting
from whoknows.profiles.prose.tagger import PartGroup, SentencePart, TaggedSentence
from whoknows.profiles.prose.timeline import OpenJob
from whoknows.profiles.skills import is_tool

_AMOUNT = re.compile(rf"(?i)\b(?:\d{{3,4}}|{NUMBER}|an?(?= de))\b")
_ITEM = re.compile(r"(?:and )?(?:the )?(\w.*?)(?:, | and (?!.*(?:,| and ))|$)")
_LONG_LIST = 6
_LONGEST_CAREER = 65
_CREDENTIAL_STATES: dict[str, Literal["pending", "expired"]] = {"pending": "pending", "expired": "expired"}


class _Evidence(TypedDict):
    start: int
    end: int
    confidence: float


def facts_of(tagged: TaggedSentence, excerpt: Excerpt) -> Iterator[Fact]:
    """Under a job that has been read as an entry, only teams and years count."""
    yield from _teams(tagged.parts, excerpt)
    yield from _years(tagged.parts, excerpt)
    if excerpt.is_entry:
        return
    for record in tagged.records:
        yield from _jobs(record, excerpt)
        yield from _studies(record, excerpt)
        yield from _credentials(record, excerpt)
    yield from _homes(tagged.parts, excerpt)
    yield from _languages(tagged.parts, excerpt)
    yield from _interests(tagged.parts, excerpt)
    for part in _labelled(tagged.parts, "name"):
        yield facts.OtherNameFact(**_evidence(excerpt, part), name=part.text)


def _jobs(record: PartGroup, excerpt: Excerpt) -> Iterator[facts.JobFact | OpenJob]:
    """A doubtful title does not put a sure employer in doubt, nor the other way round."""
    titles, employers = record.labelled("title"), record.labelled("employer")
    pairs = [(title, employer) for title in _or_none(titles) for employer in _or_none(employers) if title or employer]
    began, ended = _date(record, "began"), _date(record, "ended")
    if len(titles) > 1 and len(employers) > 1:
        # Such a list does not say which post was where, or when.
        pairs, began, ended = [*((title, None) for title in titles), *((None, firm) for firm in employers)], None, None
    other_names = tuple(part.text for part in record.labelled("alias")) if len(employers) == 1 else ()
    job_type = OpenJob if record.state == "open" and not ended else facts.JobFact
    for title, employer in pairs:
        is_uneven = title and employer and (title.confidence >= facts.SURE) != (employer.confidence >= facts.SURE)
        for post, firm in [(title, None), (None, employer)] if is_uneven else [(title, employer)]:
            yield job_type(
                **_evidence(excerpt, *filter(None, (post, firm))),
                title=post.text if post else "",
                employer=firm.text if firm else "",
                began=began,
                ended=ended,
                current=record.state == "now" and not ended,
                other_names=other_names if firm else (),
            )


def _studies(record: PartGroup, excerpt: Excerpt) -> Iterator[facts.EducationFact]:
    degrees, schools, subjects = (record.labelled(label) for label in ("degree", "school", "subject"))
    if not (degrees or schools or subjects):
        return
    ended = _date(record, "ended")
    for degree in _or_none(degrees):
        for school in _or_none(schools):
            yield facts.EducationFact(
                **_evidence(excerpt, *(list(filter(None, (degree, school))) or subjects)),
                school=school.text if school else "",
                degree=degree.text if degree else "",
                level=level_of(degree.text) if degree else DegreeLevel.UNKNOWN,
                subject=" and ".join(part.text for part in subjects),
                began=_date(record, "began"),
                ended=ended,
                finished=record.state != "pending" and not (ended and is_future(ended)),
            )


def _credentials(record: PartGroup, excerpt: Excerpt) -> Iterator[facts.CredentialFact]:
    issuer = next((part.text for part in record.labelled("issuer")), "")
    for part in record.labelled("credential"):
        state = _CREDENTIAL_STATES.get(record.state)
        yield facts.CredentialFact(**_evidence(excerpt, part), name=part.text, issuer=issuer, state=state or "held")


def _homes(parts: Sequence[SentencePart], excerpt: Excerpt) -> Iterator[facts.HomeFact]:
    """The atlas confirms what the model half believes. Only a sentence can vouch for a village that it lacks."""
    for part in _labelled(parts, "home"):
        if places.locate(part.text):
            yield facts.HomeFact(**_evidence(excerpt, part._replace(confidence=part.confidence**0.5)), place=part.text)
        elif excerpt.setting != Setting.HEADLINE:
            yield facts.HomeFact(**_evidence(excerpt, part), place=part.text)


def _languages(parts: Sequence[SentencePart], excerpt: Excerpt) -> Iterator[facts.LanguageFact]:
    """A level holds for the languages after it, or for those before it if a language comes first."""
    said = [part for part in parts if part.label in ("language", "level")]
    for at, part in enumerate(said):
        before = next((each for each in reversed(said[:at]) if each.label == "level"), None)
        after = next((each for each in said[at:] if each.label == "level"), None)
        level = after if said[-1].label == "level" else before
        wording = level.text if level else ""
        for spoken in languages_in(part.text) if part.label == "language" else ():
            yield facts.LanguageFact(
                **_evidence(excerpt, part), name=spoken.name, level=wording, fluency=fluency_of(wording)
            )


def _years(parts: Sequence[SentencePart], excerpt: Excerpt) -> Iterator[facts.YearsFact]:
    """Years in a line of work are a career. Years of one tool are not."""
    spans = _labelled(parts, "years")
    for part in (*spans, *_labelled(parts, "tenure")):
        years = _amount(part.text) * (10 if "decade" in part.text.lower() else 1)
        if not 0 < years <= _LONGEST_CAREER:
            continue
        evidence = _evidence(excerpt, part)
        if part.label == "tenure":
            yield facts.YearsFact(**evidence, years=years, at_one_employer=True)
            continue
        skills = [each for each in _labelled(parts, "skill") if _years_for(each, spans) is part]
        for skill in skills:
            yield facts.YearsFact(**_evidence(excerpt, part, skill), years=years, skill=skill.text)
        if not skills or not all(is_tool(skill.text) for skill in skills):
            yield facts.YearsFact(**evidence, years=years)


def _years_for(skill: SentencePart, spans: Sequence[SentencePart]) -> SentencePart:
    return next((span for span in reversed(spans) if span.start < skill.start), spans[0])


def _teams(parts: Sequence[SentencePart], excerpt: Excerpt) -> Iterator[facts.TeamFact]:
    for part in _labelled(parts, "team"):
        if (size := int(_amount(part.text))) > 1:
            yield facts.TeamFact(**_evidence(excerpt, part), size=size)


def _interests(parts: Sequence[SentencePart], excerpt: Excerpt) -> Iterator[facts.InterestFact]:
    """In a long list, the commas know better than the model where each item ends."""
    liked = _labelled(parts, "interest")
    if len(liked) >= _LONG_LIST:
        confidence = max(part.confidence for part in liked)
        items = _ITEM.finditer(excerpt.text.rstrip("."), liked[0].start)
        liked = [
            SentencePart("interest", *item.span(1), item[1], confidence) for item in items if item[1].count(" ") < 5
        ]
    for part in liked:
        yield facts.InterestFact(**_evidence(excerpt, part), name=part.text)


def _or_none(parts: Sequence[SentencePart]) -> Sequence[SentencePart | None]:
    return parts or (None,)


def _labelled(parts: Sequence[SentencePart], label: str) -> list[SentencePart]:
    return [part for part in parts if part.label == label]


def _evidence(excerpt: Excerpt, *parts: SentencePart) -> _Evidence:
    start, end = excerpt.quote(min(part.start for part in parts), max(part.end for part in parts))
    return {"start": start, "end": end, "confidence": round(sum(part.confidence for part in parts) / len(parts), 2)}


def _date(record: PartGroup, label: str) -> Date | None:
    return next((period.began for part in record.labelled(label) for period in periods(part.text)), None)


def _amount(text: str) -> float:
    written = _AMOUNT.search(text)
    return number_of(written[0]) if written else 0
