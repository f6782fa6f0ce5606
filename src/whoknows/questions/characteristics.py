"""Notices a question or a query that selects people by a protected characteristic, or asks for one."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from whoknows.language.title_parts import is_job_noun
from whoknows.language.wordlists import table
from whoknows.query import About, Column, HasAny, Job, Knows, Leaf, Likes, Near, Node, Term, leaves
from whoknows.questions.amounts import numeral
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.tagger import Tagging
from whoknows.questions.tokenizer import phrase_key
from whoknows.questions.utterance import Utterance

SELECTS, TOPIC = "selects", "topic"
_QUERY_LISTS = ("of_people", "of_people_or_topics", "columns")
_AGES = range(16, 81)
_LONGEST = 3


class Protected(NamedTuple):
    """A characteristic, and the words that the asker must remove."""

    characteristic: str
    words: str


class Use(NamedTuple):
    """Words that could name a characteristic, from `first` up to `stop`."""

    characteristic: str
    first: int
    stop: int


def in_question(tagging: Tagging) -> Protected | None:
    """The first characteristic that is said of the people sought, rather than being a topic."""
    for use in uses(tagging.utterance):
        if tagging.choose("characteristic", (SELECTS, TOPIC), use.stop - 1) == SELECTS:
            return Protected(use.characteristic, tagging.utterance.slice(use.first, use.stop))
    return None


def in_tree(tree: Node) -> Protected | None:
    """The first condition that selects by a characteristic, whether it requires, excludes or only ranks."""
    return next(filter(None, map(_in_leaf, leaves(tree))), None)


def uses(utterance: Utterance) -> Iterator[Use]:
    """The listed words, and each number that could be an age."""
    keys, done = utterance.keys, 0
    for first in range(len(keys)):
        runs = ((" ".join(keys[first:stop]), stop) for stop in range(min(first + _LONGEST, len(keys)), first, -1))
        found = next((Use(_listed()[run], first, stop) for run, stop in runs if run in _listed()), None)
        if found is None and numeral(keys[first]) in _AGES and utterance.is_cue(first - 1, "less", "more"):
            found = Use("age", first - 1 - (keys[first - 1] == "than" and first > 1), first + 1)
        if found and first >= done:
            done = found.stop
            yield found


def _in_leaf(leaf: Leaf) -> Protected | None:
    match leaf:
        case Column(name=name) | HasAny(field=name):
            padded = f" {phrase_key(name.replace('_', ' '))} "
            return next((_protected(key, name) for key in sorted(_keys("columns")) if f" {key} " in padded), None)
        case Term(text):
            return _whole(text, "of_people", "of_people_or_topics") or _before_a_title(text)
        case Near(left, right):
            return next(filter(None, (_whole(text, "of_people") for text in (*left, *right))), None)
        case Knows(skill=text) | Likes(text):
            return _whole(text, "of_people")
        case Job(titles):
            return next(filter(None, (_whole(title, "of_people") or _before_a_title(title) for title in titles)), None)
        case About(need):
            return in_question(Tagging(Utterance(f"someone {need}", Lexicon())))
    return None


def _whole(text: str, *lists: str) -> Protected | None:
    key = phrase_key(text.rstrip("*"))
    return _protected(key, text) if any(key in _keys(name) for name in lists) else None


def _before_a_title(text: str) -> Protected | None:
    first, _, rest = text.partition(" ")
    return _whole(first, "of_people") if rest and is_job_noun(rest.lower().rpartition(" ")[2]) else None


def _protected(key: str, words: str) -> Protected:
    return Protected(_listed()[key], words)


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(map(phrase_key, table("characteristics")[name]))


@cache
def _listed() -> dict[str, str]:
    return {key: name for name in table("characteristics") if name not in _QUERY_LISTS for key in sorted(_keys(name))}
