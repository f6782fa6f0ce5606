"""The user's corrections to a person's facts. What they add is marked as theirs, and is never quoted."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from whoknows import card_labels, facts
from whoknows.errors import InvalidError
from whoknows.facts import Fact
from whoknows.language.degree_levels import level_of
from whoknows.language.folding import plain_words
from whoknows.language.terms import tokens
from whoknows.profiles.records import ParsedSubject, Statement, Zone

_LONGEST_VALUE, _LONGEST_CAREER, _MOST_DIGITS = 200, 80, 6
_YEARS = re.compile(r"(\d+(?:\.\d+)?)\+?(?: years?.*)?")
_GAP = "_"
_OTHER_PART = {"title": "employer", "employer": "title", "degree": "school", "school": "degree"}


class _Part(NamedTuple):
    """The part of a fact that a label shows. `fixed` holds the other values that the label implies."""

    fact_type: Callable[..., Fact]
    field: str
    fixed: dict[str, bool] = {}  # noqa: RUF012


_PARTS = {
    card_labels.ROLE: _Part(facts.JobFact, "title", {"current": True}),
    card_labels.EARLIER_ROLE: _Part(facts.JobFact, "title", {"current": False}),
    card_labels.WORKS_AT: _Part(facts.JobFact, "employer", {"current": True}),
    card_labels.WORKED_AT: _Part(facts.JobFact, "employer", {"current": False}),
    card_labels.BASED_IN: _Part(facts.HomeFact, "place", {"current": True}),
    card_labels.LIVED_IN: _Part(facts.HomeFact, "place", {"current": False}),
    card_labels.EXPERIENCE: _Part(facts.YearsFact, "years"),
    card_labels.DEGREE: _Part(facts.EducationFact, "degree", {"finished": True}),
    card_labels.STUDYING_FOR: _Part(facts.EducationFact, "degree", {"finished": False}),
    card_labels.STUDIED_AT: _Part(facts.EducationFact, "school"),
    card_labels.CREDENTIALS: _Part(facts.CredentialFact, "name"),
    card_labels.SPEAKS: _Part(facts.LanguageFact, "name"),
    card_labels.LED_A_TEAM_OF: _Part(facts.TeamFact, "size"),
    card_labels.SKILLS: _Part(facts.SkillFact, "name"),
    card_labels.INTERESTS: _Part(facts.InterestFact, "name"),
}


class Amendment(NamedTuple):
    """Under a label of the card, `wrong` is replaced by `right`. Either may be empty, to add or to remove."""

    label: str
    wrong: str
    right: str

    @classmethod
    def checked(cls, label: str, wrong: str, right: str) -> "Amendment":
        """The amendment in its usual spelling, or an error that says what is wrong with it."""
        usual = next((each for each in _PARTS if each.lower() == label.strip().lower()), None)
        if usual is None:
            raise InvalidError(f"“{label}” is not a label that can be corrected. These are: {', '.join(_PARTS)}.")
        wrong, right = " ".join(wrong.split()), " ".join(right.split())
        if not wrong and not right:
            raise InvalidError("A correction needs the right value, the wrong one, or both.")
        if len(right) > _LONGEST_VALUE or not right.isprintable():
            raise InvalidError(f"A value has at most {_LONGEST_VALUE} printable characters.")
        if right:
            _values(_PARTS[usual].field, right)
        return cls(usual, wrong, right)

    @property
    def wording(self) -> str:
        """What is shown in place of a quote."""
        return f"{self.label}: {self.right}"

    def touches(self, fact: Fact) -> bool:
        """Whether this is a fact that it calls wrong."""
        part = _PARTS[self.label]
        if type(fact) is not part.fact_type:
            return False
        if not self.wrong:
            # To add a degree that is already there, as finished or not, is to correct its state.
            return isinstance(fact, facts.EducationFact) and part.field == "degree" and _is_called(fact, self.right)
        if isinstance(fact, facts.YearsFact):
            return not fact.skill
        shown, wrong = plain_words(str(getattr(fact, part.field))), plain_words(self.wrong)
        if isinstance(fact, facts.EducationFact) and part.field == "degree":
            with_subject = plain_words(f"{fact.degree} in {fact.subject}" if fact.degree else fact.subject)
            return wrong in (shown, with_subject)
        if isinstance(fact, facts.CredentialFact):
            return wrong in (shown, [*shown, fact.state])
        return shown == wrong


def amended(parsed: ParsedSubject, amendments: Sequence[Amendment]) -> ParsedSubject:
    """The subject with each amendment applied in turn."""
    found, statements = list(parsed.facts), list(parsed.statements)
    for number, amendment in enumerate(amendments):
        changed = [_changed(fact, amendment) if amendment.touches(fact) else fact for fact in found]
        found = [fact for fact in changed if fact]
        is_new = amendment.right and not any(fact.correction == amendment.wording for fact in found)
        # The span is empty, and differs for each amendment so that a statement can be traced to its own.
        if is_new:
            found.insert(0, _PARTS[amendment.label].fact_type(start=number, end=number, **_right(amendment)))
        if amendment.label == "Skills":
            statements = [_without(each, amendment.wrong) for each in statements]
        if amendment.label == "Skills" and amendment.right:
            statements.append(Statement(number, number, Zone.OWN, _terms(amendment.right), ""))
    return replace(parsed, facts=tuple(found), statements=tuple(statements))


def _is_called(course: facts.EducationFact, text: str) -> bool:
    degree, _, subject = text.partition(" in ")
    is_same_degree = "".join(plain_words(degree)) == "".join(plain_words(course.degree))
    return is_same_degree and plain_words(subject) == plain_words(course.subject)


def _changed(fact: Fact, amendment: Amendment) -> Fact | None:
    """A job or a course keeps its other parts. Any other fact is replaced whole."""
    field = _PARTS[amendment.label].field
    if field not in _OTHER_PART:
        return None
    if amendment.right:
        return replace(fact, **_right(amendment))
    return replace(fact, **_values(field, "")) if getattr(fact, _OTHER_PART[field]) else None


def _right(amendment: Amendment) -> dict[str, Any]:
    part = _PARTS[amendment.label]
    marks = {"confidence": 1.0, "correction": amendment.wording}
    return _values(part.field, amendment.right) | part.fixed | marks


def _values(field: str, text: str) -> dict[str, Any]:
    if field == "degree":
        degree, _, subject = text.partition(" in ")
        return {"degree": degree, "subject": subject, "level": level_of(degree)}
    if field == "years":
        if not (match := _YEARS.fullmatch(text)) or float(match[1]) > _LONGEST_CAREER:
            raise InvalidError(f"Experience is a number of years up to {_LONGEST_CAREER}, and not “{text}”.")
        return {"years": float(match[1])}
    if field == "size":
        if not text.isdecimal() or len(text) > _MOST_DIGITS:
            raise InvalidError(f"The size of a team is a whole number below a million, and not “{text}”.")
        return {"size": int(text)}
    return {field: text}


def _without(statement: Statement, skill: str) -> Statement:
    if not skill:
        return statement
    terms = re.sub(rf"(?<!\S){re.escape(_terms(skill))}(?!\S)", _GAP, statement.terms)
    return replace(statement, terms=terms)


def _terms(text: str) -> str:
    return " ".join(token.term for token in tokens(text))
