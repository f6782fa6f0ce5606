"""Turns the corpus and the generated phrasings into the network's inputs, with the right label for each head."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from training.questions.labelling import Labelled, labelled
from training.questions.pairs import Pair
from training.questions.phrasings import Phrasings
from training.questions.values import Values
from training.questions.variants import Variants
from whoknows.questions import characteristics, groups
from whoknows.questions.compiler import OF_EVERYONE, OF_PEOPLE
from whoknows.questions.edits import Edit
from whoknows.questions.network import Window, windows
from whoknows.questions.request import Attribute, Intent
from whoknows.questions.spans import OPERATORS, OUTSIDE, ROLES, Kind, Link, Mood, Role

HEADS: dict[str, Sequence[str]] = {
    "tag": (OUTSIDE, *(f"{edge}-{kind}" for kind in Kind for edge in "BI")),
    "role": tuple(Role),
    "operator": OPERATORS[Kind.NUMBER],
    "link": tuple(Link),
    "mood": tuple(Mood),
    "characteristic": (characteristics.TOPIC, characteristics.SELECTS),
    "intent": (*OF_EVERYONE, *OF_PEOPLE, Intent.OFF_TOPIC),
    "attribute": tuple(Attribute),
    "field": (*dict.fromkeys(groups.FIELDS.values()), groups.COLUMN),
    "edit": tuple(Edit),
}
_INTENTS = {"unclear": Intent.OFF_TOPIC, "person:summary": Intent.PROFILE, "person": Intent.FACT}
_NUMBERS = {head: {str(label): number for number, label in enumerate(labels)} for head, labels in HEADS.items()}
# In each round: the share of the phrasings' pairs that is generated, and of a written question's values that is new.
_GENERATED, _NEW_VALUES = 0.3, 0.7


class Example(NamedTuple):
    """Each target is a piece's place, a head's number and the number of its right label."""

    window: Window
    targets: list[tuple[int, int, int]]


def examples(pairs: Sequence[Pair], rounds: range) -> list[Example]:
    """Each round has a variant of every written question, and some generated ones."""
    with ProcessPoolExecutor() as pool:
        written = [each for each in pool.map(labelled, pairs, chunksize=100) if each]
        return [each for some in pool.map(partial(_round, written), rounds) for each in some]


def _round(written: list[Labelled], seed: int) -> list[Example]:
    random = Random(seed)
    values = Values(random, ((each.utterance, each.spans) for each in written if each.spans and each.is_exact))
    variants = Variants(random, values, written)
    generated = filter(None, map(labelled, Phrasings(random, values).pairs(_GENERATED)))
    questions = [variants.of(each, new_values=_NEW_VALUES) for each in written] if seed else written
    questions = [*questions, *(variants.of(each, new_values=0) for each in generated)]
    return [example for question in questions if question and (example := _example(question))]


def _example(question: Labelled) -> Example | None:
    window, *more = windows(question.utterance)
    targets = [
        (0 if at is None else window.starts[at], list(HEADS).index(head), _NUMBERS[head][label])
        for head, at, label in (() if more else _labels(question))
    ]
    return Example(window, targets) if targets else None


def _labels(question: Labelled) -> Iterator[tuple[str, int | None, str]]:
    """Each head, the word that it labels or None for the whole question, and the right label."""
    is_declined = question.pair.intent == "declined"
    for use in characteristics.uses(question.utterance):
        yield "characteristic", use.stop - 1, characteristics.SELECTS if is_declined else characteristics.TOPIC
    if not is_declined:
        yield from ((head, None, label) for head, label in _of_the_whole(question))
    if question.spans is not None:
        tags = [OUTSIDE] * len(question.utterance)
        for span in question.spans:
            tags[span.first : span.stop] = [f"B-{span.kind}"] + [f"I-{span.kind}"] * (span.stop - span.first - 1)
        yield from (("tag", at, tag) for at, tag in enumerate(tags))
    if question.is_exact:
        yield from _of_spans(question)


def _of_spans(question: Labelled) -> Iterator[tuple[str, int, str]]:
    mood = Mood.REQUIRED
    for index, span in enumerate(span for span in question.spans or () if span.kind is not Kind.UNCHECKED):
        mood = mood if span.link in (Link.WITH, Link.OR, Link.BOTH) else span.mood
        yield "mood", span.first, mood
        if index:
            yield "link", span.first, span.link
        if span.kind in ROLES:
            yield "role", span.first, span.role
        if span.kind in OPERATORS:
            yield "operator", span.first, span.operator


def _of_the_whole(question: Labelled) -> Iterator[tuple[str, str]]:
    pair, utterance = question.pair, question.utterance
    name, _, detail = pair.intent.partition(":")
    intent = _INTENTS.get(pair.intent) or _INTENTS.get(name) or Intent(name)
    yield "intent", intent
    if intent is Intent.FACT:
        yield "attribute", detail
    elif detail and intent is not Intent.PROFILE:
        yield "field", detail if detail in groups.FIELDS.values() else groups.COLUMN
    # With no noun, "how many know Go?" goes on from a list if there is one.
    is_counting = utterance.keys[:2] == ["how", "many"]
    has_noun = utterance.is_cue(2, "people") or any(span.first == 2 for span in question.spans or ())
    if pair.edit or (intent in OF_EVERYONE and (has_noun or not is_counting)):
        yield "edit", pair.edit or Edit.FRESH
