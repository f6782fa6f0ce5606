"""The one way that text becomes search terms, for indexing, querying and highlighting."""

import re
import threading
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import Stemmer

from whoknows.language.folding import fold
from whoknows.language.wordlists import table, words

STOP_WORDS = words("terms", "stop")
_HOMOGRAPHS = words("terms", "homographs")
_GRADERS = words("terms", "graders")
_FIXED_STEMS = dict(entry.split("=") for entry in table("terms")["stems"])
_AS_NAME = "_"
_LONGEST_PLAIN_WORD = 7  # "Enable" and "derive" only seem to have such endings.
_SHORTEST_ROOT = 3

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_WORD = re.compile(
    rf"[{_UNSPACED}]"
    rf"|{_LETTER}{{1,2}}(?:\+\+|#(?!\w))"  # C++, C#
    rf"|{_LETTER}{{3,}}+(?=\d++(?!\w))"  # The name in "cuda9" or "python3", but not in "k8s" or "S3".
    rf"|(?:[^\W_{_UNSPACED}]|[\u0900-\u0dff])++"
)
_BRITISH = [
    (re.compile(r"(?<=\w{3})([iy])s(?=(?:e[drs]?|ers|ing|ations?)$)"), r"\1z"),
    (re.compile(r"(?<=\w{3})our(?=(?:s|al|ed|ing)?$)"), "or"),
    (re.compile(r"ae(?=[dmsc]\w\w)|^oe(?=[sd])"), "e"),
]
_IZE = re.compile(r"(\w{3,}iz)(?:e[drs]?|ers|ing|ations?)")
# Endings that make a word of another sense: accessibility is not access, nor hospitality a hospital.
_QUALITY = re.compile(r"(\w{2,}[ai]b)(?:ility|ilities|le|les|ly)|(\w{3,}it)(?:y|ies)|(\w{4,}iv)(?:e|es|ely)")
# A field, those who work in it and its adjective, where the stemmer keeps them apart.
_KINDRED_ENDINGS = [entry.split() for entry in table("terms")["kindred"]]
_ACRONYM_PLURAL = re.compile(r"[^aeiou]{2}[aeiou]s|[^aeiouy]{3,}s")
_LIST_OPENER = re.compile(r"(?:^|[,;:/(|•·]|^-|\band|\bor)\s?$")
_LIST_CLOSER = re.compile(r"\s?(?:$|[,;/()|•·]|\.$|and\b|or\b)")
_VERB_FOLLOWER = re.compile(r"[- ](?:to|ahead|beyond|live|for|through|back|on|in|at|the|a|an|suite|level)\b", re.I)
_local = threading.local()


class Token(NamedTuple):
    """A word of a text. `word` is folded; `term` is also stemmed."""

    term: str
    word: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """The words of a text, with their offsets."""
    found = []
    for match in _WORD.finditer(text):
        word, term = _forms(match[0])
        if word in _HOMOGRAPHS and _is_written_as_name(text, *match.span()):
            term = word + _AS_NAME
        found.append(Token(term, word, *match.span()))
    return found


def content_terms(text: str) -> list[str]:
    """The distinct terms of a text that carry subject matter."""
    return list(dict.fromkeys(token.term for token in tokens(text) if token.word not in STOP_WORDS))


def stem(word: str) -> str:
    """The term for one word in its ordinary sense."""
    return _forms(word)[1]


def stems(entries: Iterable[str]) -> frozenset[str]:
    """The terms for a list of single words."""
    return frozenset(map(stem, entries))


def name_term(word: str) -> str | None:
    """The term for a folded word as a technology's name, if it has an ordinary sense too."""
    return word + _AS_NAME if word in _HOMOGRAPHS else None


def kindred_terms(word: str) -> tuple[str, ...]:
    """The other terms of a folded word's family: "ethnographers" gives those of "ethnography" and "ethnographic"."""
    found = []
    for endings in _KINDRED_ENDINGS:
        for ending in endings:
            root = word.removesuffix(ending) if word.endswith(ending) else word.removesuffix(ending + "s")
            if _SHORTEST_ROOT <= len(root) < len(word):
                found += [stem(root + other) for other in endings]
    return tuple(term for term in dict.fromkeys(found) if term != stem(word))


def wildcard_prefix(pattern: str) -> str:
    """Letters with which the term of each word that fits starts. A term can be shorter than the letters given."""
    start = re.split(r"[*?]", fold(pattern), maxsplit=1)[0]
    if start == fold(pattern):
        return stem(start)
    terms = [stem(start + ending) for ending in table("terms")["endings"]]
    terms += [term for word, term in _FIXED_STEMS.items() if word.startswith(start)]
    return commonprefix([start, stem(start), *terms])  # noqa: RUF071 - letters, not paths


def wildcard_matches(pattern: str, word: str) -> bool:
    """Whether a folded word fits a pattern in which "*" is any letters and "?" is one."""
    return fnmatchcase(word, fold(pattern).replace("[", "[[]"))


@lru_cache(maxsize=1 << 16)
def _forms(written: str) -> tuple[str, str]:
    word = "".join(fold(written).split()) or written
    if word in _FIXED_STEMS:
        return word, _FIXED_STEMS[word]
    if len(word) <= 3 or len(word) > 40 or not word.isalpha():
        return word, word  # Short words are mostly acronyms: iOS is not the plural of IO.
    if _ACRONYM_PLURAL.fullmatch(word):
        return word, word[:-1]
    american = word
    for pattern, replacement in _BRITISH:
        american = pattern.sub(replacement, american)
    if suffixed := _IZE.fullmatch(american):
        return word, suffixed[1]  # The stemmer would make "local" of "localization".
    if (quality := _QUALITY.fullmatch(american)) and len(word) > _LONGEST_PLAIN_WORD:
        return word, "".join(quality.groups(""))
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", 0)  # One for each thread: it keeps state.
    return word, _local.stemmer.stemWord(american)


def _is_written_as_name(text: str, start: int, end: int) -> bool:
    written, before, after = text[start:end], text[max(0, start - 16) : start], text[end : end + 12]
    if written.lower() == "net":
        return (
            before.lower().endswith((" .", "/.", "(.", ",.", "asp.", "vb."))
            or before == "."
            or (before.endswith(".") and written == "NET")
        )
    previous = (before.lower().replace("-", " ").split() or [""])[-1]
    if previous in ("ms", "microsoft"):
        return True
    if previous in _GRADERS and not (previous == "to" and written[0].isupper()):
        return False
    if len(written) == 1 and _is_part_of_abbreviation(before, after):
        return False
    if _LIST_OPENER.search(before) and _LIST_CLOSER.match(after):
        return True
    if written.islower():
        return after.lower().startswith(("-lang", " lang", " programming", " developer"))
    if after.startswith(" game"):
        return False
    opens_sentence = not before.strip("-•* ") or before.rstrip().endswith((".", "!", "?", "("))
    return not (_VERB_FOLLOWER.match(after) and (opens_sentence or after.startswith("-")))


def _is_part_of_abbreviation(before: str, after: str) -> bool:
    """R&D, A/R, D.C., °C, "(c)" and the initial in "Ann R. Lee"."""
    if before.endswith(("&", "°", ".", "'", "’", "-", "A/")) or after.startswith(("&", " & D", "'", "’")):
        return True
    if before.endswith("(") and after.startswith(")"):
        return True
    is_initial = re.search(r"[A-Z][a-z]+ $", before) and re.match(r"\. [A-Z]| [A-Z][a-z]*$", after)
    return bool(is_initial or re.match(r"\.[\w,]", after))
