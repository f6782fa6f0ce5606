"""Composes labelled spans into a tree. It knows no English: the tagger has read all of that."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.query import EVERYONE, AtLeast, HasAny, Job, Lives, Node, Not, Or, Prefer, all_of, any_of, leaves
from whoknows.questions.amounts import amount
from whoknows.questions.leaves import FAMILIES, condition, family
from whoknows.questions.spans import Kind, Link, Mood, Role, Span
from whoknows.questions.utterance import Utterance

Group = list[Span]
_NEED_A_HOST = (Role.SKILL_YEARS, Role.USED, Role.AGO, Role.DISTANCE, Role.AMOUNT, Role.DURING, Role.END)


def compose(utterance: Utterance, spans: Sequence[Span]) -> tuple[Node, list[Span]]:
    """The tree, and the spans of which no condition could be made."""
    unused: list[Span] = []
    alternatives = []
    for alternative in _split(_groups(spans), Link.ELSE):
        units = [_unit(utterance, groups, unused) for groups in _split(alternative, Link.AND)]
        if parts := [unit for unit in units if unit is not None]:
            alternatives.append(all_of(parts))
    return any_of(alternatives) if alternatives else EVERYONE, unused


def _unit(utterance: Utterance, groups: list[Group], unused: list[Span]) -> Node | None:
    """Conditions that are required, excluded or wished for as one."""
    rule, *exceptions = _split(groups, Link.UNLESS)
    if exceptions:
        required = ([[replace(span, mood=Mood.REQUIRED) for span in group] for group in each] for each in exceptions)
        return any_of(filter(None, (_unit(utterance, each, unused) for each in (rule, *required))))
    parts = []
    for choices in _split([group for group in groups if group[0].role is not Role.QUORUM], Link.BOTH):
        nodes = [condition(utterance, group) for group in choices]
        unused += [span for group, node in zip(choices, nodes, strict=True) if node is None for span in group]
        if made := [node for node in nodes if node is not None]:
            parts.append(any_of(made))
    unit = all_of(parts)
    for quorum in (group[0] for group in groups if group[0].role is Role.QUORUM):
        count = int(amount(utterance, quorum.first, Role.QUORUM) or 0)
        if 0 < count <= len(unit.children):
            unit = AtLeast(unit.children, count) if count > 1 else any_of(unit.children)
        else:
            unused.append(quorum)
    if isinstance(unit, Or) and utterance.has_cue("exclusive"):
        unit = all_of([unit, Not(all_of(unit.parts))])
    return _in_mood(unit, groups[0][0].mood) if parts else None


def _groups(spans: Sequence[Span]) -> list[Group]:
    """The spans of each single condition: a title with its employer and years, or a list of skills with theirs."""
    groups: list[Group] = []
    for span in spans:
        host = next((group for group in reversed(groups) if family(group[-1]) == family(span)), None)
        is_counted = any(group[0].role is Role.QUORUM for group in groups)
        if host and _joins(span, host, is_adjacent=host is groups[-1] and not is_counted):
            host.append(span)
        elif _follows_a_quorum(groups):
            groups.append([replace(span, link=Link.OR)])
        elif span.role is Role.QUORUM and span is not spans[-1]:
            groups.append([replace(span, link=Link.AND)])
        else:
            groups.append([replace(span, link=Link.AND) if span.link is Link.WITH else span])
    for group in [each for each in groups if all(span.role in _NEED_A_HOST for span in each)]:
        hosts = [each for each in groups if family(each[0]) == family(group[0]) and _names_something(each)]
        if hosts:
            min(hosts, key=lambda each: abs(each[0].first - group[0].first)).extend(group)
            groups.remove(group)
    return groups


def _joins(span: Span, host: Group, is_adjacent: bool) -> bool:
    if family(span) not in FAMILIES.values():
        return False
    if span.link is Link.WITH:
        return True
    # "At Acme or Initech" goes on with one job, and "a cook at Acme or a chef at Initech" starts another.
    return span.link is Link.OR and is_adjacent and (span.kind, span.role) == (host[-1].kind, host[-1].role)


def _follows_a_quorum(groups: list[Group]) -> bool:
    return bool(groups) and groups[-1][0].role is Role.QUORUM


def _names_something(group: Group) -> bool:
    return any(span.kind is not Kind.NUMBER for span in group)


def _in_mood(node: Node, mood: Mood) -> Node:
    match mood:
        case Mood.EXCLUDED:
            return Not(node)
        case Mood.WISHED:
            return Prefer(node)
        case Mood.UNWISHED:
            return Prefer(Not(node))
        case Mood.OUTSIDE:
            return all_of([*_something_else(node), Not(node)])
    return node


def _something_else(node: Node) -> list[Node]:
    match next(leaves(node)):
        case Lives():
            return [HasAny("location")]
        case Job(employers=(_, *_), when=when):
            return [HasAny("current_employer" if when == "current" else "employer")]
    return []


def _split(groups: list[Group], link: Link) -> list[list[Group]]:
    runs: list[list[Group]] = []
    for group in groups:
        if not runs or group[0].link is link:
            runs.append([])
        runs[-1].append(group)
    return runs
