"""Notices a question or a query that selects people by a protected characteristic, or asks for one."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from whoknows.language.title_parts import is_job_noun
from whoknows.language.wordlists import table
from whoknows.query import About, Column, HasAny, Job, Knows, Leaf, Likes, Near, Node, Term, leaves
from whoknows.questions.amounts import numeral
from whoknows.questions.features import general_key
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.tagger import TAGGER, Tagger
from whoknows.questions.tokenizer import CLAUSE_ENDS, phrase_key
from whoknows.questions.utterance import GRAMMAR, JOB_NOUN, Utterance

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


def in_question(utterance: Utterance, tagger: Tagger = TAGGER) -> Protected | None:
    """The first characteristic that is said of the people sought, rather than being a topic."""
    for use in uses(utterance):
        if tagger.choose("characteristic", use_features(utterance, use), (SELECTS, TOPIC)) == SELECTS:
            return Protected(use.characteristic, utterance.slice(use.first, use.stop))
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


def use_features(utterance: Utterance, use: Use) -> list[str]:
    """The words, and what stands on either side of them."""
    own = " ".join(map(general_key, utterance.keys[use.first : use.stop]))
    own = "<age>" if own.endswith("<number>") else own
    before = [_kinds(utterance, at) for at in range(use.first - 1, use.first - 4, -1)]
    after = [_kinds(utterance, at) for at in range(use.stop, use.stop + 3)]
    around = [
        f"{side}{at}={kind}"
        for side, words in (("-", before), ("+", after))
        for at, w in enumerate(words)
        for kind in w
    ]
    around += [
        f"-2={before[1][0]} {before[0][0]}",
        f"+2={after[0][-1]} {after[1][-1]}",
        f"±={before[0][0]} {after[0][-1]}",
    ]
    clause = utterance.clause(use.first)
    around += [
        f"earlier={cue}" for at in range(clause.start, use.first) for cue in utterance.cues[at] if cue != GRAMMAR
    ]
    around += [f"inside={name}" for name, first, stop in utterance.names if first <= use.first and use.stop < stop]
    group = "only people" if own in _keys("of_people") else "column" if own in _keys("columns") else "either"
    group = own if own == "<age>" else group
    features = [own, group, use.characteristic, f"capital={utterance.is_capitalised(use.first)}", *around]
    return [*features, *(f"{group} {each}" for each in around), f"{own} {after[0][0]}", f"{before[0][0]} {own}"]


def _kinds(utterance: Utterance, at: int) -> list[str]:
    """A word's key, its cues, and last what sort of word it is."""
    if not utterance.key(at) or utterance.keys[at] in CLAUSE_ENDS:
        return ["edge"]
    is_noun = (JOB_NOUN, at, at + 1) in utterance.names or utterance.is_cue(at, "people", "staff", "adept")
    sort = "people" if is_noun and utterance.is_content(at) else "content" if utterance.is_content(at) else "grammar"
    return [general_key(utterance.keys[at]), *utterance.cues[at], f"<{sort}>"]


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
            return in_question(Utterance(f"someone {need}", Lexicon()))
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
