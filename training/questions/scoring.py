"""Whether a question compiles, with no index, to the intent and the query of its label."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from training.questions.pairs import Pair
from whoknows.facts import DegreeLevel
from whoknows.language.degree_levels import level_of
from whoknows.query import (
    EVERYONE,
    Bound,
    Job,
    Leaf,
    Named,
    Node,
    Study,
    When,
    all_of,
    any_of,
    canonical,
    map_leaves,
    parse_query,
)
from whoknows.questions.compiler import compile_question
from whoknows.questions.conversation import Conversation
from whoknows.questions.doubts import as_one_need
from whoknows.questions.leaves import degree_level
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.network import NETWORK, Network
from whoknows.questions.request import Attribute, Intent, Request

_UNCLEAR = (Intent.OFF_TOPIC, Intent.EMPTY, Intent.NO_REFERENT)
# The corpus has one label for all of these.
_EDUCATION = (Attribute.SCHOOL, Attribute.DEGREE)


class Outcome(NamedTuple):
    """`is_warned` if the answer would say that something was not understood."""

    pair: Pair
    intent: str
    tree: Node
    is_right: bool
    is_warned: bool


def outcome(pair: Pair, network: Network = NETWORK) -> Outcome:
    """What became of one question."""
    conversation = Conversation(queries=(pair.earlier,) if pair.earlier else (), is_counting=False)
    request = compile_question(pair.question, conversation, Lexicon(), network)
    intent = _label(request)
    tree = all_of([*map(Named, request.people), *request.each, request.tree or EVERYONE])
    is_right = intent == pair.intent and comparable(tree) == comparable(as_one_need(parse_query(pair.query or "*")))
    is_warned = bool(request.unsure or request.unused or request.notes) or intent in ("unclear", "declined")
    return Outcome(pair, intent, tree, is_right, is_warned)


def summary(outcomes: Sequence[Outcome]) -> str:
    """The shares that are right, and that are wrong with no warning."""
    right = sum(each.is_right for each in outcomes) / len(outcomes)
    silent = sum(not each.is_right and not each.is_warned for each in outcomes) / len(outcomes)
    return f"{right:.3f} right and {silent:.3f} wrong with no warning, of {len(outcomes)}"


def comparable(tree: Node) -> Node:
    """The canonical form, in which the several ways to write a degree, or a job that ended, are one as well."""
    return canonical(map_leaves(canonical(tree), _spelled_out))


def _spelled_out(leaf: Leaf) -> Node:
    if isinstance(leaf, Job) and leaf.end:
        return replace(leaf, when=When.EVER)
    if not isinstance(leaf, Study):
        return leaf
    for name in ("schools", "degrees", "subjects"):
        if len(values := getattr(leaf, name)) > 1:
            return any_of(_spelled_out(replace(leaf, **{name: (value,)})) for value in values)
    if not leaf.degrees or leaf.level:
        return leaf
    [degree] = leaf.degrees
    if level := DegreeLevel.DOCTORATE if degree == "phd" else degree_level(degree):
        return replace(leaf, degrees=(), level=(Bound("=", level),))
    return leaf if level_of(degree) or leaf.subjects else replace(leaf, degrees=(), subjects=(degree,))


def _label(request: Request) -> str:
    if request.intent is Intent.FACT:
        return f"person:{Attribute.EDUCATION if request.attribute in _EDUCATION else request.attribute}"
    if request.intent in (Intent.TALLY, Intent.COLLEAGUES):
        return f"{request.intent}:{request.field.lower()}"
    return (
        "unclear"
        if request.intent in _UNCLEAR
        else "person:summary"
        if request.intent is Intent.PROFILE
        else request.intent
    )
