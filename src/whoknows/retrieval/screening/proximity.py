"""Whether words that stand apart, or in another form, still say what was asked for."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TypeVar

from whoknows.language.aliases import Phrase
from whoknows.language.folding import fold
from whoknows.language.terms import STOP_WORDS, Token, stem, stems, tokens
from whoknows.language.titles import is_job_noun
from whoknows.language.vocabulary import is_tool
from whoknows.language.wordlists import words
from whoknows.retrieval.search.keywords import occurrences

T = TypeVar("T")
_MOST_BETWEEN, _MOST_ACROSS_A_LIST, _MOST_TRIED = 3, 9, 60
_BREAK = re.compile(r"[;|•·*\n]|\. ")
_EMPTY_NOUNS = stems(words("evidence", "empty_nouns"))
_COLLEAGUES, _LEADING = stems(words("evidence", "colleagues")), stems(words("evidence", "leading"))
_OTHER_WORDS = ("ity", "ities", "ly", "ive", "ness", "er", "ers")
_AFTER_ONE_VERB = 2
_JOINERS, _DETERMINERS = ("and", "or"), ("a", "an", "the", "any", "all")


def belong_together(sentence: str, wanted: Sequence[Collection[str]]) -> bool:
    """Each of `wanted` is one word's terms. "Managed budgets, staff and schedules" does show managing schedules."""
    found = tokens(sentence)
    places = [[at for at, token in enumerate(found) if token.term in terms] for terms in wanted]
    choices = (sorted(each) for each in islice(product(*places), _MOST_TRIED) if len(set(each)) == len(wanted))
    return any(_are_one_phrase(sentence, found, each) for each in choices)


def with_the_word(word: str, sentences: Iterable[T], text_of: Callable[[T], str]) -> Iterator[T]:
    """The very word comes first. "Purchased stock" shows purchasing too, but "illustration" no Illustrator."""
    folded, inflected = fold(word), []
    for each in sentences:
        text = text_of(each)
        found = tokens(text)
        places = [at for at, token in enumerate(found) if token.term == stem(folded)]
        if not places or any(found[at].word.removesuffix("s") == folded.removesuffix("s") for at in places):
            yield each
        elif not is_tool(word) and any(_is_a_form(text, found, at) for at in places):
            inflected.append(each)
    yield from inflected


def is_of_something_else(sentence: str, skill: str, phrases: Sequence[Phrase]) -> bool:
    """Whether the words only name people ("called print vendors") or another thing ("sales force", "Java script")."""
    found = tokens(sentence)
    runs = occurrences([token.term for token in found], phrases)
    return bool(runs) and all(
        _names_others(sentence, found, run) or _is_split(sentence, found, run, skill) for run in runs
    )


def _names_others(sentence: str, found: Sequence[Token], run: range) -> bool:
    if run.stop == len(found) or sentence[found[run.stop - 1].end : found[run.stop].start] != " ":
        return False
    before, noun = found[: run.start], found[run.stop]
    is_a_deed = any(token.word.endswith(("ed", "ing")) for token in before) and len(before) > 1
    is_people = (noun.term in _COLLEAGUES or is_job_noun(noun.word)) and noun.word.endswith("s")
    return is_a_deed and is_people and _LEADING.isdisjoint(token.term for token in before)


def _is_split(sentence: str, found: Sequence[Token], run: range, skill: str) -> bool:
    written = sentence[found[run.start].start : found[run.stop - 1].end]
    if " " in skill or not is_tool(skill):
        return False
    is_half = run.stop < len(found) and is_tool(sentence[found[run.start].start : found[run.stop].end].replace(" ", ""))
    return is_half or (" " in written and written.islower())


def _is_a_form(sentence: str, found: Sequence[Token], at: int) -> bool:
    """The sentence's own verb, or a noun for the work. One stem also joins "agile" to "agility"."""
    word = found[at].word
    is_its_verb = at <= 1 or (at == _AFTER_ONE_VERB and found[at - 1].word == "and")
    is_the_work = word.endswith(("ing", "ion", "ions", "ment")) or (is_job_noun(word) and at <= _AFTER_ONE_VERB)
    is_a_form = is_the_work or (is_its_verb and not word.endswith(_OTHER_WORDS))
    return is_a_form and not _only_modifies(sentence, found, at)


def _are_one_phrase(sentence: str, found: Sequence[Token], places: Sequence[int]) -> bool:
    first, last = found[places[0]], found[places[-1]]
    stretch = sentence[first.start : last.end]
    between = [found[at] for at in range(places[0], places[-1]) if at not in places]
    others = [token for token in between if token.word not in STOP_WORDS]
    if _BREAK.search(stretch) or sentence[: first.start].endswith("-") or _only_modifies(sentence, found, places[-1]):
        return False
    if "," not in stretch:
        # After "any", "design and print issues" has no verb.
        is_a_noun = places[0] > 0 and found[places[0] - 1].word in _DETERMINERS
        return len(others) <= _MOST_BETWEEN and not (is_a_noun and any(token.word in _JOINERS for token in between))
    if sentence[first.end :].startswith(","):
        # "Electrical, hydraulic and pneumatic systems".
        return len(others) <= _MOST_BETWEEN and any(token.word in _JOINERS for token in between)
    rest = found[places[1]]
    is_an_item = sentence[: rest.start].endswith((", ", " and ")) and places[-1] - places[1] == len(places) - 2
    is_its_verb = places[0] == 0 and not any(token.word.endswith(("ed", "ing")) for token in others)
    return is_an_item and is_its_verb and len(others) <= _MOST_ACROSS_A_LIST and " and " in sentence


def _only_modifies(sentence: str, found: Sequence[Token], at: int) -> bool:
    """Whoever "developed business plans" has not shown business development."""
    if at + 1 == len(found) or sentence[found[at].end : found[at + 1].start] != " ":
        return False
    following = found[at + 1]
    is_another_noun = following.word not in STOP_WORDS and not following.word.endswith(("ing", "ed", "ly"))
    is_plural = found[at].word.endswith("s") and not found[at].word.endswith("ss")
    return (
        is_another_noun and following.term not in _EMPTY_NOUNS and not is_plural and sentence[following.start].islower()
    )
