"""Finds the labelled spans from which the grammar would compose a question's query. They are what the models learn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from training.questions.scoring import comparable
from whoknows import query as q
from whoknows.facts import DegreeLevel, Fluency
from whoknows.language.degree_levels import level_of
from whoknows.language.wordlists import table
from whoknows.questions.amounts import amount, column_value, numeral
from whoknows.questions.grammar import compose
from whoknows.questions.inflection import singular_title
from whoknows.questions.leaves import NEARBY, degree_level, field_named
from whoknows.questions.spans import Kind, Link, Mood, Role, Span
from whoknows.questions.tokenizer import phrase_key
from whoknows.questions.utterance import Utterance, idioms

_KINDS = {q.Term: Kind.TERM, q.Likes: Kind.INTEREST, q.About: Kind.ABOUT}
_SPARE_WORDS = 5
_MOST_LINKS_TO_SEARCH = 7
_key = cache(phrase_key)
Path = tuple[tuple[q.Node, int], ...]


class Aligned(NamedTuple):
    """If not `is_exact`, the spans and their kinds are right, but they compose to some other tree."""

    spans: list[Span]
    is_exact: bool


@dataclass
class _Part:
    """What one span must say. `path` leads from the root to its condition."""

    kind: Kind
    value: str | float
    role: Role = Role.PLAIN
    operator: q.Operator = "="
    path: Path = ()
    words: range = field(default=range(0))


def aligned(utterance: Utterance, tree: q.Node) -> Aligned | None:
    """None if the query has a value that the question lacks."""
    parts = _located(utterance, list(_parts(utterance, tree, ())))
    if parts is None:
        return None
    is_outside = any(isinstance(leaf, q.HasAny) for leaf in q.leaves(tree)) and all(
        p.kind is not Kind.STATED for p in parts
    )
    spans = []
    for at, part in enumerate(parts):
        first, stop = part.words.start, part.words.stop
        mood = _mood(part, is_outside)
        spans.append(
            Span(part.kind, first, stop, utterance.slice(first, stop), part.role, part.operator, _link(parts, at), mood)
        )
    wanted = comparable(tree)
    exact = next((each for each in _relinked(spans) if comparable(compose(utterance, each)[0]) == wanted), None)
    return Aligned(exact or spans, exact is not None or not spans)


def _parts(utterance: Utterance, node: q.Node, path: Path) -> Iterator[_Part]:
    if isinstance(node, q.AtLeast):
        yield _Part(Kind.NUMBER, node.count, Role.QUORUM, ">=", (*path, (node, -1)))
    if isinstance(node, q.Leaf) and not _is_implied(utterance, node):
        says_idiom = any(idioms().get(" ".join(utterance.keys[a:b])) == str(node) for _, a, b in utterance.cue_phrases)
        has_number = isinstance(node, q.Figure) and node.measure == "tenure" and utterance.has_cue("average")
        found = [_Part(Kind.IDIOM, str(node))] if says_idiom and not has_number else _of_leaf(node)
        yield from (replace(part, path=(*path, (node, 0))) for part in found)
    for at, child in enumerate(node.children):
        yield from _parts(utterance, child, (*path, (node, at)))


def _is_implied(utterance: Utterance, leaf: q.Leaf) -> bool:
    """In "lives outside Texas", no word of its own says that some place must be stated."""
    return leaf in (q.HasAny("location"), q.HasAny("current_employer")) and utterance.has_cue("outside")


def _of_leaf(leaf: q.Leaf) -> list[_Part]:
    match leaf:
        case q.Knows():
            dates = {Role.SKILL_YEARS: leaf.years, Role.USED: leaf.used, Role.AGO: leaf.ago}
            is_now = [bound.value for bound in leaf.ago] == [0]
            return [
                _Part(Kind.SKILL, leaf.skill, Role.CURRENT if is_now else Role.PLAIN),
                *_numbers({} if is_now else dates),
            ]
        case q.Job():
            tense = Role.PLAIN if leaf.when is q.When.EVER else Role(leaf.when)
            titles = [_Part(Kind.TITLE, title, tense, ">=" if leaf.or_above else "=") for title in leaf.titles]
            dates = {Role.JOB_YEARS: leaf.years, Role.START: leaf.start, Role.END: leaf.end, Role.DURING: leaf.during}
            return [*titles, *(_Part(Kind.EMPLOYER, name, tense) for name in leaf.employers), *_numbers(dates)]
        case q.Study():
            return _of_study(leaf)
        case q.Lives(place, within) if within and within != NEARBY:
            return [_Part(Kind.LOCATION, place), _Part(Kind.NUMBER, within.amount, Role.DISTANCE, "<=")]
        case q.Column(name, operator, value):
            held = _Part(Kind.VALUE, value) if operator == ":" else _Part(Kind.NUMBER, value, Role.AMOUNT, operator)
            return [_Part(Kind.COLUMN, name), held]
        case q.Near(left, right, distance):
            return [
                *(_Part(Kind.TERM, term) for term in left + right),
                _Part(Kind.NUMBER, distance, Role.WORDS_APART, "<="),
            ]
        case q.Figure(measure, bound):
            return _numbers({Role(measure): (bound,)})
    return [_of_single(leaf)]


def _of_single(leaf: q.Leaf) -> _Part:
    match leaf:
        case q.Lives(place, within):
            return _Part(Kind.LOCATION, place, Role.NEAR if within else Role.PLAIN)
        case q.Certified(credential, state):
            return _Part(Kind.CERTIFIED, credential, Role.PLAIN if state == "held" else Role(state))
        case q.Speaks(language, level):
            return _Part(Kind.SPEAKS, language, Role[Fluency(int(level[0].value)).name] if level else Role.PLAIN)
        case q.HasAny(name):
            return _Part(Kind.STATED, name)
        case q.Term(text) if text.endswith("*"):
            return _Part(Kind.TERM, text[:-1], Role.PREFIX)
        case q.Named(person):
            return _Part(Kind.PERSON, person)
    if type(leaf) not in _KINDS:
        raise NotImplementedError(f"No kind of span stands for {leaf}. See docs/questions.md#teaching-it-a-phrasing.")
    return _Part(_KINDS[type(leaf)], leaf.names[0])


def _of_study(leaf: q.Study) -> list[_Part]:
    role = Role.PENDING if leaf.unfinished else Role.PLAIN
    parts = [_Part(Kind.DEGREE, bound.value, role, bound.operator) for bound in leaf.level]
    for name in leaf.degrees:
        is_degree = level_of(name) or degree_level(name) or leaf.subjects or _is_listed_degree(name)
        parts.append(_Part(Kind.DEGREE if is_degree else Kind.SUBJECT, degree_level(name) or name, role))
    parts += [_Part(Kind.SUBJECT, name, role) for name in leaf.subjects]
    return [*parts, *(_Part(Kind.SCHOOL, name, role) for name in leaf.schools), *_numbers({Role.GRADUATED: leaf.year})]


def _is_listed_degree(name: str) -> bool:
    return name.lower() in map(str.lower, table("gazetteers")["degree"])


def _numbers(bounds: dict[Role, q.Bounds]) -> list[_Part]:
    return [_Part(Kind.NUMBER, bound.value, role, bound.operator) for role in bounds for bound in bounds[role]]


def _located(utterance: Utterance, parts: list[_Part]) -> list[_Part] | None:
    """The parts in the order of their words, but for any that shares another's, as a list shares its years."""
    taken: set[int] = set()
    found = []
    for part in sorted(parts, key=lambda part: -len(part.value) if isinstance(part.value, str) else 0):
        longest = str(part.value).count(" ") + _SPARE_WORDS if part.kind is not Kind.NUMBER else 1
        runs = [range(a, b) for a in range(len(utterance)) for b in range(min(a + longest, len(utterance)), a, -1)]
        fitting = [run for run in runs if _says(utterance, run, part)] or _shortened(utterance, runs, part)
        free = [run for run in fitting if taken.isdisjoint(run)]
        if free:
            # Small talk comes first, and may have the word too. But of two like parts, the first is said first.
            twins = sum((each.kind, each.value) == (part.kind, part.value) for each in parts)
            part.words = (
                free[0]
                if twins > 1
                else max(free, key=lambda run: (len(run), _is_measure(utterance, run, part), run.start))
            )
            taken.update(part.words)
            found.append(part)
        elif not fitting and part.kind is not Kind.STATED:
            return None
    return sorted(found, key=lambda part: part.words.start)


def _is_measure(utterance: Utterance, run: range, part: _Part) -> bool:
    return part.kind is Kind.NUMBER and numeral(utterance.keys[run.start]) is not None


def _says(utterance: Utterance, run: range, part: _Part) -> bool:
    if part.kind is Kind.NUMBER:
        if part.role is Role.AMOUNT:
            return column_value(utterance, run.start) == part.value
        return amount(utterance, run.start, part.role) == part.value
    key = " ".join(utterance.keys[run.start : run.stop])
    if isinstance(part.value, float | int):
        level = DegreeLevel.DOCTORATE if key in ("phd", "phds") else degree_level(key)
        is_named = part.operator != "=" and _is_listed_degree(key)
        return len(run) < 4 and part.value == (level or (level_of(key.upper()) if is_named else None))
    if part.kind is Kind.IDIOM:
        return idioms().get(key) == part.value
    wanted = _key(part.value)
    if part.kind is Kind.STATED:
        return key == wanted or (len(run) < 4 and field_named(key) == part.value)
    if part.kind is Kind.COLUMN and key in ("available", "avail"):
        return wanted.startswith(key)
    if key[:2] != wanted[:2]:
        return False
    is_plural = part.kind in (Kind.TITLE, Kind.DEGREE, Kind.CERTIFIED)
    return key == wanted or (is_plural and _key(singular_title(utterance.slice(run.start, run.stop))) == wanted)


def _shortened(utterance: Utterance, runs: Sequence[range], part: _Part) -> list[range]:
    """In "iOS or Android developers", the first title lacks its noun."""
    if part.kind is not Kind.TITLE or " " not in str(part.value):
        return []
    head = replace(part, value=str(part.value).rpartition(" ")[0])
    return [run for run in runs if utterance.key(run.stop) in ("or", "/", ",", "and") and _says(utterance, run, head)]


def _mood(part: _Part, is_outside: bool) -> Mood:
    kinds = [type(node) for node, _ in part.path]
    if q.Prefer in kinds:
        return Mood.UNWISHED if q.Not in kinds else Mood.WISHED
    if q.Not in kinds:
        return Mood.OUTSIDE if is_outside and part.kind in (Kind.LOCATION, Kind.EMPLOYER) else Mood.EXCLUDED
    return Mood.REQUIRED


def _link(parts: list[_Part], at: int) -> Link:
    if not at:
        return Link.AND
    part, before = parts[at], parts[at - 1]
    if any(each.path == part.path for each in parts[:at]):
        is_listed = before.path == part.path and before.kind is part.kind and part.kind not in (Kind.NUMBER, Kind.TERM)
        return Link.OR if is_listed else Link.WITH
    depth = next(depth for depth, steps in enumerate(zip(before.path, part.path, strict=False)) if steps[0] != steps[1])
    meeting = part.path[depth][0]
    if isinstance(meeting, q.Or) and isinstance(meeting.parts[0], q.Not):
        return Link.UNLESS
    if isinstance(meeting, q.Or | q.AtLeast):
        is_of_wholes = isinstance(meeting, q.Or) and any(not isinstance(each, q.Leaf) for each in meeting.children)
        return Link.ELSE if is_of_wholes and not depth else Link.OR
    return Link.BOTH if any(isinstance(node, q.Not) for node, _ in part.path[:depth]) else Link.AND


def _relinked(spans: list[Span]) -> Iterator[list[Span]]:
    """The spans as they are, and then with one or two other links."""
    yield spans
    for size in (1, 2) if len(spans) <= _MOST_LINKS_TO_SEARCH else (1,):
        for places in combinations(range(1, len(spans)), size):
            for links in product(Link, repeat=size):
                changes = dict(zip(places, links, strict=True))
                yield [replace(span, link=changes.get(at, span.link)) for at, span in enumerate(spans)]
