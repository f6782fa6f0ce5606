"""Tells ordinary words from the names of things."""

from functools import cache

from whoknows.language.folding import fold
from whoknows.language.terms import stem, stems
from whoknows.language.wordlists import words

_COMMON = 10_000


@cache
def known_skills() -> dict[str, str]:
    """The usual spelling of each well-known tool, by its folded name."""
    return {fold(name): name for name in words("skills", "names")}


def is_tool(name: str) -> bool:
    """Whether a name, however capitalised, is a well-known tool's."""
    return fold(name) in known_skills()


def is_vague_skill(name: str) -> bool:
    """Whether a listed skill is a word such as "Process", which says nothing alone."""
    return stem(fold(name)) in _vague_stems()


def is_english(word: str) -> bool:
    """Whether a folded word, or each part of a hyphenated one, is in the dictionary in either spelling."""
    american = word.replace("is", "iz").replace("our", "or").replace("ae", "e")
    return any(all(part in _frequencies() or part == "co" for part in each.split("-")) for each in (word, american))


def is_in_dictionary(word: str) -> bool:
    """Whether the dictionary has a lower-case word, just as it is spelt."""
    return word in _frequencies()


def is_common(word: str) -> bool:
    """Whether a folded word is so frequent that it is rarely a name."""
    return _frequencies().get(word, 0) >= _COMMON


def looks_like_name(written: str) -> bool:
    """Whether a word, as typed inside a sentence, names a thing: "Helm", "eBPF", "k8s", "rust"."""
    return (
        not written.islower() or any(mark.isdigit() or mark in ".+#" for mark in written) or (written in known_skills())
    )


@cache
def _vague_stems() -> frozenset[str]:
    return stems(words("skills", "vague"))


@cache
def _frequencies() -> dict[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary
