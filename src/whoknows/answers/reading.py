"""Says how a question was understood."""

from itertools import groupby
from math import comb

from whoknows.answers import wording
from whoknows.answers.findings import Basis, Findings, Population
from whoknows.questions.query import Form, Query

ATTRIBUTES = {
    "years": "years of experience",
    "past_employer": "past employers",
    "school": "place of study",
    "degree": "degrees",
    "employer": "employer",
    "title": "job title",
    "place": "location",
    "language": "languages",
    "skill": "skills",
    "interest": "interests",
    "talk": "talk",
    "work": "work",
}
_PLURALS = {
    "skill": "skills",
    "employer": "employers",
    "place": "countries",
    "language": "languages",
    "school": "places of study",
    "title": "job titles",
}
_FIXED = {
    Form.EMPTY: "An empty question",
    Form.TOO_LONG: "A question that is too long to read",
    Form.OFF_TOPIC: "A question that names no indexed person and asks for none",
}


def reading(query: Query, findings: Findings, population: Population) -> str:
    """One line, with what was carried over from the last turn and what could not be placed."""
    text = _FIXED.get(query.form) or _of_people(query, population) or _of_everyone(query, findings, population)
    if query.unplaced:
        text += "; not used as a condition: " + ", ".join(f"“{words}”" for words in query.unplaced)
    return text + " (following on from the last question)" * query.is_follow_up


def listed(names: list[str]) -> str:
    """Names as they are said: "Ann, Bo and Cy"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _of_people(query: Query, population: Population) -> str | None:
    names = [population.names[person] for person in query.people if person in population.names]
    who = listed(names)
    narrowed = f" ({' '.join(query.qualifiers)})" * bool(query.qualifiers)
    return {
        Form.FACT: f"The {ATTRIBUTES[query.attribute]}{narrowed} of {who}"
        if query.attribute
        else f"From the documents of {who}: {_with_names(query.asked, names)}?",
        Form.CHECK: f"Whether {who} {_conditions(query)}",
        Form.PROFILE: f"A profile of {who}",
        Form.COMPARE: f"{who}, side by side",
        Form.COMMON: f"What {who} have in common",
        Form.SIMILAR: f"People similar to {who}, by meaning"
        + f", each of whom {_conditions(query)}" * bool(query.clauses),
        Form.CHOOSE: f"A question about “{query.text}”, who could be several people",
        Form.STRANGER: f"A question about someone called “{query.text}”",
        Form.NO_REFERENT: f"A question about “{query.text}”, with nobody to refer to",
        Form.DECLINED: f"A question that selects or describes people by {query.text}",
    }.get(query.form)


def _with_names(asked: str, names: list[str]) -> str:
    first, *pieces = asked.split("PERSON")
    each = names if len(names) == len(pieces) else [listed(names)] * len(pieces)
    return first + "".join(name + piece for name, piece in zip(each, pieces, strict=True))


def _of_everyone(query: Query, findings: Findings, population: Population) -> str:
    if query.form == Form.BRIEF:
        return f"A description with {len(query.requirements)} requirements; people ranked by meaning"
    opening = {
        Form.COUNT: "The number of people",
        Form.TALLY: f"The most common {_PLURALS.get(query.attribute)} of everyone",
    }
    text = opening.get(query.form, "Everyone") + f" among those {len(query.within or ())}" * (query.within is not None)
    if query.clauses:
        text += f"{', each of whom' if query.form == Form.COUNT else ' who'} {_conditions(query)}"
    if excluded := [population.names[person] for person in query.excluded if person in population.names]:
        text += f", except {listed(excluded)}"
    if findings.basis == Basis.MEANING:
        return f"{text}, by meaning"
    return text + ", the longest careers first" * query.by_experience


def _conditions(query: Query) -> str:
    said = []
    for width, group in groupby(query.clauses, key=len):
        alike = list(group)
        members = tuple(dict.fromkeys(condition for clause in alike for condition in clause))
        # "Two of these four" is compiled to one clause for every three of them.
        if 1 < width < len(members) and len(set(map(frozenset, alike))) == comb(len(members), width):
            said.append(f"meets at least {len(members) - width + 1} of ({', '.join(map(wording.condition, members))})")
        else:
            is_bracketed = width > 1 and len(query.clauses) > 1
            said += [f"({wording.clause(each)})" if is_bracketed else wording.clause(each) for each in alike]
    return " and ".join(said)
