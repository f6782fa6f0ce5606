"""A question's words, each marked with the cue phrases and the known names of which it is a part."""

from collections.abc import Iterator
from functools import cache

from whoknows.language import places
from whoknows.language.names import name_words
from whoknows.language.organisations import organisations
from whoknows.language.title_parts import is_job_noun
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import table
from whoknows.questions.inflection import singular
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.tokenizer import CLAUSE_ENDS, SENTENCE_ENDS, phrase_key, split

GRAMMAR, NAME, JOB_NOUN = "grammar", "name", "job_noun"
_LONGEST_PHRASE = 5
_LONGEST_NAME = 4

Mark = tuple[str, int, int]


class Utterance:
    """`cues` has each word's classes in phrasing.toml. `names` has the runs that a gazetteer or the index knows."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text, self.words, self._lexicon = text, split(text), lexicon
        self.keys = [word.key for word in self.words]
        self.cue_phrases = list(self._phrases(_cue_phrases()))
        self.cues: list[list[str]] = [[] for _ in self.words]
        for cue, first, stop in self.cue_phrases:
            for at in range(first, stop):
                self.cues[at].append(cue)
        self.names = self._names()

    def __len__(self) -> int:
        return len(self.words)

    def slice(self, first: int, stop: int) -> str:
        """The words from `first` up to `stop`, as they were typed."""
        return " ".join(self.text[self.words[first].start : self.words[stop - 1].end].split()) if first < stop else ""

    def key(self, at: int) -> str:
        """A word's key, or nothing beyond either end."""
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def is_cue(self, at: int, *cues: str) -> bool:
        """Whether a word is part of a phrase of one of these classes."""
        return 0 <= at < len(self.cues) and any(cue in self.cues[at] for cue in cues)

    def has_cue(self, *cues: str) -> bool:
        """Whether any word is."""
        return any(cue in cues for cue, _, _ in self.cue_phrases)

    def is_content(self, at: int) -> bool:
        """Whether a word is neither a mark nor mere grammar."""
        return self.key(at) not in ("", "'s") and not self.words[at].is_mark and GRAMMAR not in self.cues[at]

    def is_capitalised(self, at: int) -> bool:
        """Whether a word has a capital that its place in the sentence does not explain."""
        text = self.words[at].text
        opens = at == 0 or self.keys[at - 1] in SENTENCE_ENDS
        return text != "I" and any(map(str.isupper, text[1:] if opens else text))

    def known_as(self, first: int, stop: int) -> set[str]:
        """The gazetteers that have exactly these words."""
        return {name for name, *run in self.names if run == [first, stop]}

    def clause(self, at: int) -> range:
        """The words between the marks on either side."""
        return self._between(at, CLAUSE_ENDS)

    def sentence(self, at: int) -> range:
        """The words between the full stops on either side."""
        return self._between(at, SENTENCE_ENDS)

    def _between(self, at: int, marks: frozenset[str]) -> range:
        first = next((each + 1 for each in range(at - 1, -1, -1) if self.keys[each] in marks), 0)
        return range(first, next((each for each in range(at, len(self)) if self.keys[each] in marks), len(self)))

    def _runs(self, longest: int) -> Iterator[tuple[int, int]]:
        for first in range(len(self)):
            for stop in range(first + 1, min(first + longest, len(self)) + 1):
                yield first, stop

    def _phrases(self, phrases: dict[str, list[str]]) -> Iterator[Mark]:
        for first, stop in self._runs(_LONGEST_PHRASE):
            for name in phrases.get(" ".join(self.keys[first:stop]), ()):
                yield name, first, stop

    def _names(self) -> list[Mark]:
        found = list(self._phrases(_gazetteers()))
        # The larger gazetteers are slow to load, and a question about a well-known tool can do without them.
        tools = {(first, stop) for name, first, stop in found if name == "tool"}
        for first, stop in self._runs(_LONGEST_NAME):
            if (first, stop) not in tools and self._could_be_a_name(first, stop):
                found += [(name, first, stop) for name in self._looked_up(first, stop)]
        for at, key in enumerate(self.keys):
            if self.is_content(at) and (at, at + 1) not in tools and is_job_noun(singular(key)):
                found.append((JOB_NOUN, at, at + 1))
            if (self.is_content(at) or self.is_capitalised(at)) and self._is_in_a_name(at):
                found.append((NAME, at, at + 1))
        return list(dict.fromkeys(found))

    def _is_in_a_name(self, at: int) -> bool:
        parts = name_words(self.words[at].text)
        return bool(parts) and all(map(self._lexicon.named, parts))

    def _could_be_a_name(self, first: int, stop: int) -> bool:
        if any(key in CLAUSE_ENDS for key in self.keys[first:stop]):
            return False
        has_edges = all(self.is_content(at) or self.words[at].text.isupper() for at in (first, stop - 1))
        is_all_cues = all(self.cues[at] and not self.is_capitalised(at) for at in range(first, stop))
        return has_edges and not is_all_cues and self.keys[first] != "i" and not self.keys[first].isdigit()

    def _looked_up(self, first: int, stop: int) -> Iterator[str]:
        text = self.slice(first, stop)
        if place := places.place_kind(text):
            yield place if place in ("town", "code") else "place"
        if organisations().is_known(text) or organisations().is_group(text):
            yield "organisation"


@cache
def _cue_phrases() -> dict[str, list[str]]:
    return _by_phrase(table("phrasing") | {"idiom": tuple(idioms())})


@cache
def _gazetteers() -> dict[str, list[str]]:
    shared = {"tool": tuple(known_skills()), "language": table("places")["languages"]}
    return _by_phrase(table("gazetteers") | shared)


@cache
def idioms() -> dict[str, str]:
    """The query that each idiom stands for, by its phrase's key."""
    return {phrase_key(phrase): query for query, phrases in table("idioms").items() for phrase in phrases}


def _by_phrase(lists: dict[str, tuple[str, ...]]) -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = {}
    for name, entries in lists.items():
        for key in dict.fromkeys(map(phrase_key, entries)):
            phrases.setdefault(key, []).append(name)
    return phrases
