"""Makes one condition of a group of spans, such as a title with its employer and its years."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from whoknows.facts import DegreeLevel, Fluency
from whoknows.language.degree_levels import level_of
from whoknows.language.title_parts import is_job_noun
from whoknows.language.wordlists import table
from whoknows.query import (
    About,
    Bound,
    Bounds,
    Certified,
    Column,
    Distance,
    Figure,
    HasAny,
    Job,
    Knows,
    Likes,
    Lives,
    Named,
    Near,
    Node,
    Speaks,
    Study,
    Term,
    When,
    all_of,
    any_of,
    parse_query,
)
from whoknows.query.relations.background import CredentialState
from whoknows.query.relations.work import Measure
from whoknows.questions.amounts import amount, column_value, distance
from whoknows.questions.inflection import singular_title
from whoknows.questions.spans import Kind, Link, Role, Span
from whoknows.questions.tokenizer import phrase_key
from whoknows.questions.utterance import Utterance, idioms

NEARBY = Distance(50, "km")
_NOW = (Bound("<=", 0),)
# The spans that can be parts of one condition share a family.
FAMILIES: dict[Kind | Role, str] = {
    **dict.fromkeys((Kind.SKILL, Role.SKILL_YEARS, Role.USED, Role.AGO), "skill"),
    **dict.fromkeys((Kind.TITLE, Kind.EMPLOYER, Role.JOB_YEARS, Role.START, Role.END, Role.DURING), "job"),
    **dict.fromkeys((Kind.SCHOOL, Kind.DEGREE, Kind.SUBJECT, Role.GRADUATED), "study"),
    **dict.fromkeys((Kind.LOCATION, Role.DISTANCE), "home"),
    **dict.fromkeys((Kind.COLUMN, Kind.VALUE, Role.AMOUNT), "column"),
    **dict.fromkeys((Kind.TERM, Role.WORDS_APART), "term"),
    **dict.fromkeys((Role.EXPERIENCE, Role.TENURE, Role.TEAM), "figure"),
}


def family(span: Span) -> str:
    """The span's family, or its own label if it always stands alone."""
    label = span.role if span.kind is Kind.NUMBER else span.kind
    return FAMILIES.get(label, label)


def condition(utterance: Utterance, group: Sequence[Span]) -> Node | None:
    """None if the group lacks a part, as a distance does that has no place."""
    parts = _Parts(utterance, group)
    if any(amount(utterance, each.first, each.role) is None for each in group if _is_measured(each)):
        return None
    return _BUILDERS.get(family(group[0]), _single)(parts)


def degree_level(name: str) -> DegreeLevel:
    """The level that a word such as "master's" stands for. A named degree such as "MBA" has none here."""
    return next(
        (level for level in DegreeLevel if phrase_key(name) in _keys(f"{level.name.lower()}_level")), DegreeLevel(0)
    )


def field_named(text: str) -> str:
    """The field of the query syntax that a word such as "certifications" stands for, or nothing."""
    fields = (name.removeprefix("field_") for name in table("phrasing") if name.startswith("field_"))
    return next((field for field in fields if phrase_key(text) in _keys(f"field_{field}")), "")


class _Parts:
    def __init__(self, utterance: Utterance, group: Sequence[Span]) -> None:
        self.utterance, self.group = utterance, group
        self.roles = {span.role for span in group}

    def of(self, kind: Kind) -> list[Span]:
        return [span for span in self.group if span.kind is kind]

    def texts(self, kind: Kind) -> tuple[str, ...]:
        return tuple(dict.fromkeys(span.text for span in self.of(kind)))

    def bounds(self, role: Role) -> Bounds:
        spans = [span for span in self.group if span.role is role]
        bounds = tuple(Bound(span.operator, amount(self.utterance, span.first, role) or 0) for span in spans)
        if len(spans) == 2 and _is_a_range(self.utterance, *spans):
            low, high = sorted(bound.value for bound in bounds)
            return Bound(">=", low), Bound("<=", high)
        return bounds

    def joined(self, kind: Kind, make: Callable[[Span], Node]) -> Node:
        """One condition for each span of a kind, of which one or all must hold."""
        spans = self.of(kind)
        return (any_of if any(span.link is Link.OR for span in spans[1:]) else all_of)(map(make, spans))


def _is_a_range(utterance: Utterance, low: Span, high: Span) -> bool:
    between = " ".join(utterance.keys[low.stop : high.first])
    return between in ("-", "–", "to") or (between == "and" and utterance.key(low.first - 1) == "between")


def _skill(parts: _Parts) -> Node | None:
    years, used, ago = map(parts.bounds, (Role.SKILL_YEARS, Role.USED, Role.AGO))
    if parts.of(Kind.SKILL):
        return parts.joined(Kind.SKILL, lambda s: Knows(s.text, years, used, _NOW if s.role is Role.CURRENT else ago))
    return all_of(Figure("experience", bound) for bound in years) if years else None


def _job(parts: _Parts) -> Node | None:
    titles, employers = _titles(parts.texts(Kind.TITLE)), parts.texts(Kind.EMPLOYER)
    years, start, end, during = map(parts.bounds, (Role.JOB_YEARS, Role.START, Role.END, Role.DURING))
    tense = next(iter(parts.of(Kind.EMPLOYER) or parts.of(Kind.TITLE)), None)
    when = When.EVER if tense and tense.role is Role.PLAIN else When(tense.role) if tense else When.CURRENT
    if not tense and (end or during):
        when = When.EVER
    or_above = any(span.operator == ">=" for span in parts.of(Kind.TITLE))
    # "In 2009 or 2022" is either year, and "between 2009 and 2022" is one range.
    moments = [(bound,) for bound in during] if during and all(bound.operator == "=" for bound in during) else [during]
    return any_of(Job(titles, employers, when, or_above, years, start, end, moment) for moment in moments)


def _titles(typed: tuple[str, ...]) -> tuple[str, ...]:
    """In "iOS or Android developers" both are developers."""
    titles = [singular_title(title) for title in typed]
    *modifiers, noun = titles[-1].split() if titles else [""]
    return tuple(
        f"{title} {noun}"
        if modifiers and not any(map(is_job_noun, title.lower().split())) and title != titles[-1]
        else title
        for title in titles
    )


def _study(parts: _Parts) -> Node | None:
    schools, subjects = parts.texts(Kind.SCHOOL), parts.texts(Kind.SUBJECT)
    year, unfinished = parts.bounds(Role.GRADUATED), Role.PENDING in parts.roles

    def course(degree: Span) -> Node:
        name = singular_title(degree.text)
        is_ranked = degree.operator != "=" and not degree_level(name)
        if level := level_of(name) if is_ranked else degree_level(degree.text):
            return Study(schools, (), subjects, (Bound(degree.operator, level),), year, unfinished)
        return Study(schools, (name,), subjects, (), year, unfinished)

    if parts.of(Kind.DEGREE):
        return parts.joined(Kind.DEGREE, course)
    return Study(schools, (), subjects, (), year, unfinished)


def _home(parts: _Parts) -> Node | None:
    radii = [distance(parts.utterance, span.first) for span in parts.of(Kind.NUMBER)]
    within = radii[0] if radii else NEARBY if Role.NEAR in parts.roles else None
    return any_of(Lives(place, within) for place in parts.texts(Kind.LOCATION)) if parts.of(Kind.LOCATION) else None


def _column(parts: _Parts) -> Node | None:
    if not parts.of(Kind.COLUMN):
        return any_of(map(Term, parts.texts(Kind.VALUE))) if parts.of(Kind.VALUE) else None
    name = parts.texts(Kind.COLUMN)[0]
    numbers = parts.of(Kind.NUMBER)
    comparisons: list[Node] = [Column(name, n.operator, column_value(parts.utterance, n.first)) for n in numbers]
    if values := parts.texts(Kind.VALUE):
        comparisons.append(any_of(Column(name, ":", value) for value in values))
    return all_of(comparisons) if comparisons else HasAny(name)


def _term(parts: _Parts) -> Node | None:
    terms, apart = parts.texts(Kind.TERM), parts.bounds(Role.WORDS_APART)
    if apart and len(terms) > 1:
        return Near(terms[:1], terms[1:], int(apart[0].value))
    return parts.joined(Kind.TERM, lambda s: Term(f"{s.text}*" if s.role is Role.PREFIX else s.text)) if terms else None


def _figure(parts: _Parts) -> Node | None:
    roles = dict.fromkeys(span.role for span in parts.group)
    return all_of(Figure(cast(Measure, role.value), bound) for role in roles for bound in parts.bounds(role))


def _single(parts: _Parts) -> Node | None:
    span = parts.group[0]
    match span.kind:
        case Kind.CERTIFIED:
            name = span.text[:-1] if span.text[:-1].isupper() and span.text.endswith("s") else span.text
            return Certified(name, "held" if span.role is Role.PLAIN else cast(CredentialState, span.role.value))
        case Kind.SPEAKS:
            return Speaks(span.text, () if span.role is Role.PLAIN else (Bound(">=", Fluency[span.role.name]),))
        case Kind.INTEREST:
            return Likes(span.text)
        case Kind.ABOUT:
            return About(span.text)
        case Kind.PERSON:
            return Named(span.text)
        case Kind.STATED:
            return HasAny(field_named(span.text) or span.text)
    query = idioms().get(phrase_key(span.text))
    return parse_query(query) if query else None


def _is_measured(span: Span) -> bool:
    """A column's amount may be a date, which is passed on as it was typed."""
    return span.kind is Kind.NUMBER and span.role is not Role.AMOUNT


@cache
def _keys(name: str) -> set[str]:
    return set(map(phrase_key, table("phrasing").get(name, ())))


_BUILDERS: dict[str, Callable[[_Parts], Node | None]] = {
    "skill": _skill,
    "job": _job,
    "study": _study,
    "home": _home,
    "column": _column,
    "term": _term,
    "figure": _figure,
}
