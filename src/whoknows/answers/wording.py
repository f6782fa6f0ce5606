"""The phrases that retrieval attaches to what it finds: labels, reasons and notes."""

from whoknows.language.degrees import LEVEL_NAMES
from whoknows.profiles.records import Kind, State
from whoknows.questions.query import (
    DEGREES,
    EMPLOYMENT,
    NO_LAST_YEAR,
    NO_MOST_YEARS,
    TOPICS,
    Clause,
    Condition,
    Relation,
)

NOT_STATED = "not stated"
ABOUT = "About"
NEAR_BY_MEANING = "next closest by meaning"
YES = "yes"
SOMEONE_REMOVED = "that person"
MENTIONS_THE_NAME = "their document mentions this name"

_LABELS = {
    Kind.TITLE: "Role",
    Kind.EMPLOYER: "Works at",
    Kind.PLACE: "Based in",
    Kind.YEARS: "Experience",
    Kind.DEGREE: "Degree",
    Kind.SCHOOL: "Studied at",
    Kind.LANGUAGE: "Speaks",
    Kind.SKILL: "Skills",
    Kind.INTEREST: "Interests",
}
_LABELS_BY_STATE = {
    (Kind.TITLE, State.PAST): "Earlier role",
    (Kind.EMPLOYER, State.PAST): "Worked at",
    (Kind.PLACE, State.PAST): "Lived in",
    (Kind.DEGREE, State.UNFINISHED): "Studying for",
}
LABEL_ORDER = [
    *list(_LABELS.values())[:4],
    "Worked at",
    "Earlier role",
    *list(_LABELS.values())[4:],
    "Studying for",
    "Lived in",
]

# Each relation: said of someone who has it, and of someone who does not.
_CONDITIONS = {
    Relation.KNOWS: ("knows {}", "does not mention {}"),
    Relation.MENTIONS: ("mentions {}", "does not mention {}"),
    Relation.LIKES: ("is interested in {}", "states no interest in {}"),
    Relation.DESCRIBES: ("fits {}", "does not mention {}"),
    Relation.WORKS_AT: ("works at {}", "is not stated to work at {}"),
    Relation.WORKED_AT: ("works or worked at {}", "is not stated to have worked at {}"),
    Relation.LEFT: ("used to work at {}", "is not stated to have left {}"),
    Relation.ROLE: ("has the role {}", "is not stated to have the role {}"),
    Relation.PAST_OR_PRESENT_ROLE: ("has or had the role {}", "is not stated to have had the role {}"),
    Relation.BASED_IN: ("is based in {}", "is not stated to be based in {}"),
    Relation.STUDIED_AT: ("studied at {}", "is not stated to have studied at {}"),
    Relation.DEGREE: ("holds {}", "is not stated to hold {}"),
    Relation.STUDIES_FOR: ("is studying for {}", "is not stated to be studying for {}"),
    Relation.SPEAKS: ("speaks {}", "is not stated to speak {}"),
    Relation.YEARS: ("has {} of experience in all", "is not stated to have {} of experience"),
}


def label(kind: str, state: str) -> str:
    """What a fact is called on a card."""
    return _LABELS_BY_STATE.get((Kind(kind), State(state)), _LABELS[Kind(kind)])


def years(number: float) -> str:
    """Years that were added up from dated jobs."""
    rounded = round(number * 2) / 2
    return f"{rounded:g} year{'s' * (rounded != 1)} (computed from dated jobs)"


def in_one_job(stated: str) -> str:
    """Years that may be only a part of a career."""
    return f"{stated} (at one employer)"


def condition(wanted: Condition) -> str:
    """A condition as something said of a person: "works at “Acme”"."""
    if wanted.relation in DEGREES:
        subject = f" in “{wanted.text}”" * bool(wanted.text)
        return _CONDITIONS[wanted.relation][wanted.negated].format(LEVEL_NAMES.get(wanted.detail, "a degree") + subject)
    if wanted.relation == Relation.YEARS:
        return _CONDITIONS[wanted.relation][wanted.negated].format(_span_of_years(wanted))
    said = _CONDITIONS[wanted.relation][wanted.negated].format(f"“{wanted.text}”")
    if wanted.detail and wanted.relation in EMPLOYMENT:
        return f"{said} ({wanted.detail} {_calendar_years(wanted)})"
    has_verb = wanted.detail and wanted.relation in TOPICS
    return f"{said} (those who say “{wanted.detail}”, if any do)" if has_verb else said


def clause(conditions: Clause) -> str:
    """Alternatives: "knows “Rust” or knows “Go”"."""
    return " or ".join(map(condition, conditions))


def only_mentions(wanted: Condition) -> str:
    """Why someone who has the words is not a match."""
    return f"mentions it, but it is not stated that this person {condition(wanted).partition(' (')[0]}"


def lacks_the_verb(wanted: Condition) -> str:
    """Why someone is not a match, when others say that they did what was asked."""
    return f"mentions it, but does not say “{wanted.detail}”"


def other_tense(state: str) -> str:
    """Why someone with the right fact at the wrong time is not a match."""
    return {State.PAST: "did in the past", State.UNFINISHED: "has not finished it"}.get(State(state), "is still there")


def other_dates(has_dates: bool) -> str:
    """Why someone with the right employer is not a match for the years that were asked."""
    return "the stated dates do not show it" if has_dates else "no dates are stated for that job"


def denies(wanted: Condition) -> str:
    """Why someone who says "never used it" is not a match."""
    return f"denies “{wanted.text}”, or only hopes to learn it"


def has_longer_term(wanted: Condition) -> str:
    """Why an interest in milk chocolate is not a match for chocolate."""
    return f"has “{wanted.text}” only as part of something else"


def fails(conditions: Clause) -> str:
    """Why someone who meets the other conditions is not a match."""
    if conditions[0].negated:
        return f"meets the rest, but is ruled out by “{conditions[0].text or conditions[0].detail}”"
    return f"meets the rest, but it is not stated that this person {clause(conditions)}"


def only_the_first(count: int) -> str:
    """A note when "they" are too many to go through one by one."""
    return f"This covers only the first {count} of them. A question that begins “Which of them” covers everyone."


def without_model(cause: object) -> str:
    """A note when a model could not be used."""
    return f"Only keywords and extracted facts were used. {cause}"


def _span_of_years(wanted: Condition) -> str:
    least, most = round(wanted.least, 1), round(wanted.most, 1)
    if most >= NO_MOST_YEARS:
        return f"{'more than' if wanted.least > least else 'at least'} {least:g} years"
    return f"{least:g} to {most:g} years" if least else f"{'under' if wanted.most < most else 'at most'} {most:g} years"


def _calendar_years(wanted: Condition) -> str:
    first, last = f"{wanted.least:g}", f"{wanted.most:g}"
    if wanted.most == NO_LAST_YEAR:
        return f"in {first} or later"
    if not wanted.least:
        return f"in {last} or earlier"
    return f"in {first}" if first == last else f"between {first} and {last}"
