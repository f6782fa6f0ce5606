"""Answers to a question about a fact of each of some named people."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.answers import values
from whoknows.answers.drafts import about_stale, draft, in_quotation_marks, named_people, names_of
from whoknows.answers.labels import listed
from whoknows.answers.turn import Reply, Turn
from whoknows.questions.conversation import MOST_IN_FOCUS
from whoknows.questions.request import SOMEONE, Attribute, Request
from whoknows.retrieval.citing import MOST_RELATED, Cited, matches
from whoknows.retrieval.personal.findings import Finding, Obstacle, Post, Proviso, Unknown
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.retrieval.personal.lookup import look_up
from whoknows.retrieval.personal.statements import MOST_WORDS
from whoknows.types import Status

_MOST_VALUES = 20
_ATTRIBUTES = {
    Attribute.EMPLOYER: "employer",
    Attribute.TITLE: "job title",
    Attribute.HISTORY: "career history",
    Attribute.PREVIOUS_JOB: "previous job",
    Attribute.FIRST_JOB: "first job",
    Attribute.TENURE: "time in the job",
    Attribute.JOINED: "start date",
    Attribute.LEFT: "leaving date",
    Attribute.GAPS: "gaps between jobs",
    Attribute.EXPERIENCE: "years of experience",
    Attribute.EDUCATION: "education",
    Attribute.SCHOOL: "place of study",
    Attribute.DEGREE: "degrees",
    Attribute.HIGHEST_DEGREE: "highest degree",
    Attribute.CREDENTIALS: "certifications and licences",
    Attribute.LANGUAGES: "languages",
    Attribute.LOCATION: "location",
    Attribute.CONTACT: "contact details",
    Attribute.SKILLS: "skills",
    Attribute.INTERESTS: "interests",
    Attribute.TALK: "talk",
    Attribute.WORK: "work",
}
_BESIDE_THE_VALUE = {
    Proviso.PAST: "in the past",
    Proviso.STILL_THERE: "so far",
    Proviso.AT_ONE_EMPLOYER: "at one employer",
    Proviso.COMPUTED: "computed from dated jobs",
    Proviso.COMPUTED_FOR_A_SKILL: "computed from the jobs that name it",
}
_NOTES = {
    Proviso.UNDATED_JOBS: "Jobs without dates are left out of this.",
    Proviso.PICKED_BY_MODEL: "Picked out of the text by a model; check the quote.",
}
_OBSTACLES = {
    Obstacle.NOT_STATED: "not stated",
    Obstacle.NO_SUCH_JOB: "no such job is stated",
    Obstacle.UNDATED: "the dates that it takes are missing, or could not be read",
    Obstacle.UNSURE: "the document is unclear on this",
    Obstacle.UNREAD_SECTION: "the document has a section on this, which whoknows could not take apart",
    Obstacle.NOT_PICKED_OUT: "the document touches on it, but whoknows could not pick out an answer",
    Obstacle.NOT_UNDERSTOOD: "whoknows could not apply {} to what is stated",
    Obstacle.NO_MODEL: "the model that reads the text could not be loaded; `whoknows download` fetches it",
}


def fact_reply(turn: Turn) -> Reply:
    """Those for whom there is an answer match. The rest are related, each with the reason."""
    request, sources, snapshot = turn.request, turn.evaluator.sources, turn.snapshot
    people, notes = named_people(turn, MOST_IN_FOCUS)
    names = dict(zip(people, names_of(turn, people), strict=True))
    outcomes = {key: look_up(Inquiry(sources, request, career)) for key, career in sources.careers.of(people).items()}
    found = {person: outcome for person, outcome in outcomes.items() if isinstance(outcome, Finding)}
    unknown = {person: outcome for person, outcome in outcomes.items() if isinstance(outcome, Unknown)}
    status: Status = "not_found" if all(each.is_not_stated for each in unknown.values()) else "unclear"
    sentences = [f"{names[person]}: {_in_full(finding)}." for person, finding in found.items()]
    sentences += _about_unknown(request, {names[person]: each for person, each in unknown.items()})
    notes += [_NOTES[proviso] for finding in found.values() for proviso in finding.provisos if proviso in _NOTES]
    notes += about_stale(turn, list(found))
    cited = [Cited(person, 1, finding.spans) for person, finding in found.items()]
    silent = [Cited(person, 0, each.spans, _reason(request, each)) for person, each in unknown.items()]
    reading = _reading(request, list(names.values()))
    answer = replace(
        draft(turn, "answered" if found else status, reading, " ".join(sentences), notes),
        value="; ".join(map(_briefly, found.values())) or None,
        total=len(found),
        matches=matches(snapshot, cited[: turn.limit], _MOST_VALUES),
        related=matches(snapshot, silent[:MOST_RELATED]),
        terms=[request.subject] if request.subject else [],
        suggestions=[f"Tell me about {name}" for name in list(names.values())[:1]],
    )
    return Reply(answer, snapshot.ids_of(people), request)


def _reading(request: Request, names: Sequence[str]) -> str:
    if request.attribute is Attribute.OTHER:
        return f"From the documents of {listed(names)}: {request.asked.replace(SOMEONE, listed(names)).rstrip('?')}?"
    return f"The {_what(request)} of {listed(names)}"


def _what(request: Request) -> str:
    years = [] if request.period is None else [_years(*request.period)]
    narrowing = ", ".join(filter(None, [" ".join(request.qualifiers), request.subject, *years]))
    return _ATTRIBUTES[request.attribute] + (f" ({narrowing})" if narrowing else "")


def _years(first: int, last: int) -> str:
    if first == last:
        return f"in {first}"
    return f"up to {last}" if first < 1000 else f"from {first}" if last > 2999 else f"{first} to {last}"


def _briefly(finding: Finding) -> str:
    """As many values as make a short answer. The summary has the rest."""
    said = list(dict.fromkeys(map(values.briefly, finding.values)))
    kept = said[:1]
    for each in said[1:]:
        if len(" ".join([*kept, each]).split()) > MOST_WORDS:
            break
        kept.append(each)
    return "; ".join(kept) + (" …" if len(kept) < len(said) else "") + _asides(finding)


def _in_full(finding: Finding) -> str:
    said = list(dict.fromkeys(map(values.in_full, finding.values)))
    more = [f"and {len(said) - _MOST_VALUES} more"] if len(said) > _MOST_VALUES else []
    jobs = f", going by {listed([values.in_full(Post(job)) for job in finding.jobs])}" if finding.jobs else ""
    return "; ".join([*said[:_MOST_VALUES], *more]).rstrip(".") + _asides(finding) + jobs


def _asides(finding: Finding) -> str:
    return "".join(f" ({_BESIDE_THE_VALUE[proviso]})" for proviso in finding.provisos if proviso in _BESIDE_THE_VALUE)


def _about_unknown(request: Request, unknown: dict[str, Unknown]) -> list[str]:
    what = "that" if request.attribute is Attribute.OTHER else f"the {_what(request)}"
    silent = [name for name, each in unknown.items() if each.is_not_stated]
    sentences = [f"Not stated: the documents of {listed(silent)} do not give {what}."] if silent else []
    for name, each in unknown.items():
        if not each.is_not_stated:
            sentences.append(f"Cannot work out {what} for {name}: {_reason(request, each)}.")
        if each.values:
            lead = "Possibly" if each.obstacle is Obstacle.UNSURE else "What is stated"
            sentences.append(f"{lead}: {_in_full(Finding(each.values, each.spans))}.")
    return sentences


def _reason(request: Request, unknown: Unknown) -> str:
    return _OBSTACLES[unknown.obstacle].format(in_quotation_marks(request.qualifiers))
