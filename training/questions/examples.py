"""Turns pairs of question and query into what each model learns from."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from training.crf import Example
from training.questions.alignment import aligned
from training.questions.pairs import Pair
from training.questions.phrasings import Phrasings
from training.questions.values import Values
from whoknows.errors import InvalidError
from whoknows.language.crf import OUTSIDE
from whoknows.language.names import name_words
from whoknows.query import Named, leaves, parse_query
from whoknows.questions import characteristics, groups
from whoknows.questions.compiler import with_pointers
from whoknows.questions.conversation import Conversation
from whoknows.questions.edits import Edit
from whoknows.questions.features import word_features
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.referents import pointers
from whoknows.questions.request import Intent
from whoknows.questions.span_features import Outline, question_features
from whoknows.questions.spans import Kind, Span
from whoknows.questions.tagger import DECISIONS, Tagger, decisions
from whoknows.questions.utterance import Utterance

_INTENTS = {"unclear": Intent.OFF_TOPIC, "person:summary": Intent.PROFILE, "person": Intent.FACT}
_AFTER_A_LIST = Conversation(listed=("a", "b", "c"))
# How often the index knows a name that is asked for, and how often some other word is in someone's name.
_KNOWN_NAMES, _CHANCE_NAMES = 0.7, 0.04


class Labelled(NamedTuple):
    """A question with its spans. Those that are off topic or declined have none. See `Aligned` for `is_exact`."""

    pair: Pair
    utterance: Utterance
    spans: list[Span] | None
    is_exact: bool = False


class _Names(Lexicon):
    def __init__(self, words: set[str]) -> None:
        self._words = words

    def named(self, word: str) -> set[str]:
        return {word} & self._words


def labelled(pairs: Sequence[Pair], seed: int = 0) -> list[Labelled]:
    """The corpus's questions, and then the generated ones. The corpus's follow-ups do not say which words they add."""
    random = Random(seed)
    written = [each for pair in pairs if not pair.earlier and (each := _labelled(pair, random))]
    values = Values(random, ((each.utterance, each.spans) for each in written if each.spans and each.is_exact))
    return written + [each for pair in Phrasings(random, values).pairs() if (each := _labelled(pair, random))]


def span_examples(questions: Sequence[Labelled]) -> Iterator[Example]:
    """For the model that marks the spans."""
    for question in questions:
        if question.spans is not None:
            tags = [OUTSIDE] * len(question.utterance)
            for span in question.spans:
                tags[span.first : span.stop] = [f"B-{span.kind}"] + [f"I-{span.kind}"] * (span.stop - span.first - 1)
            yield word_features(question.utterance), tags


def choices(question: Labelled, tagger: Tagger) -> Iterator[tuple[str, list[str], str]]:
    """The classifier, the features and the right label of each choice. The tagger must already mark spans."""
    pair, utterance = question.pair, question.utterance
    uses = list(characteristics.uses(utterance))
    if pair.intent != "declined" or len(uses) == 1:
        label = characteristics.SELECTS if pair.intent == "declined" else characteristics.TOPIC
        yield from (("characteristic", characteristics.use_features(utterance, use), label) for use in uses)
    if pair.intent == "declined":
        return
    if question.spans and question.is_exact:
        spans, outline = list(question.spans), Outline(utterance, question.spans)
        for decision, index, _ in decisions(spans):
            yield decision, DECISIONS[decision](outline, spans, index), getattr(spans[index], decision)
    spans = tagger.tag(utterance).spans
    if all(span.kind is not Kind.PERSON for span in spans):
        spans = with_pointers(utterance, spans, pointers(utterance, _AFTER_A_LIST))
    features = question_features(utterance, spans)
    yield from ((model, features, label) for model, label in _of_the_whole(pair, utterance))


def _of_the_whole(pair: Pair, utterance: Utterance) -> Iterator[tuple[str, str]]:
    name, _, detail = pair.intent.partition(":")
    intent = _INTENTS.get(pair.intent) or _INTENTS.get(name) or Intent(name)
    yield "intent", intent
    if intent is Intent.FACT:
        yield "attribute", detail
    elif detail:
        yield "field", detail if detail in groups.FIELDS.values() else groups.COLUMN
    # With no noun, "how many know Go?" goes on from a list if there is one.
    leans = (
        utterance.keys[:2] == ["how", "many"]
        and not utterance.is_cue(2, "people")
        and not utterance.key(2).endswith("s")
    )
    if pair.edit or (name in ("list", "count", "tally", "cover") and not leans):
        yield "edit", pair.edit or Edit.FRESH


def _labelled(pair: Pair, random: Random) -> Labelled | None:
    if pair.intent in ("unclear", "declined"):
        return Labelled(pair, Utterance(pair.question, Lexicon()), None)
    try:
        tree = parse_query(pair.query or "*")
    except InvalidError:
        return None
    people = [leaf.person for leaf in leaves(tree) if isinstance(leaf, Named) and random.random() < _KNOWN_NAMES]
    by_chance = [word for word in pair.question.split() if random.random() < _CHANCE_NAMES]
    utterance = Utterance(pair.question, _Names(set(name_words(" ".join(people + by_chance)))))
    found = aligned(utterance, tree)
    return Labelled(pair, utterance, *found) if found else None
