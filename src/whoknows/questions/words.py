"""A question as words, and the cue phrases among them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from whoknows.language.folding import fold
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import table
from whoknows.language.wordlists import words as listed

POSSESSIVE = "'s"
PUNCTUATION = frozenset(",;:?!.()")
CLAUSE_ENDS = frozenset(",;:?!.")
_SPELT_OUT = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\b(?:can't|cannot)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|could|would)n'?t\b", r"\1 not"),
        (
            r"\b(who|what|where|that|there|he|she|it|how)'s (?=(?:got|been|worked|used|done|ever|never|left)\b)",
            r"\1 has ",
        ),
        (r"\b(who|what|where|that|there|he|she|it|how)'s\b|\b(what|where)s\b", r"\1\2 is"),
        (r"\b(many|who) r\b(?= (?:based|in|at|there|from|with|working))", r"\1 are"),
        (r"\b(work(?:s|ing)?|employed|based|liv(?:es?|ing)) (now|currently|presently) (?=(?:at|in|for) )", r"\2 \1 "),
        (r"\bon (?:the )?((?:[\w.&-]+ ){0,3}[\w.&-]+)'s? (?:payroll|books|staff)\b", r"employed by \1"),
        (
            r"\b(?:came|come|joined|arrived)(?: (?:to|their|current|job|role|us|here|over))* from "
            r"(?=(?:the )?\S+ ?\S*$)",
            "came from ",
        ),
        (r"\b(?:on|in) (?:any|some)(?:body|one)'s (?:cv|r[eé]sum[eé]|bio|profile)\b", ", anyone"),
        (r"\b(?:held|had) the (?:job )?(?:title|role|post|position)(?: of)?\b", "ever worked as"),
        (r"\bmajored in\b", "has a degree in"),
        (r"(?<=\w )-(?=[a-z])", "not "),
        (r"\b(i)'m\b", r"\1 am"),
        (r"(\w)'re\b", r"\1 are"),
        (r"(\w)'ve\b", r"\1 have"),
        (r"(\w)'(?:d|ll)\b", r"\1 would"),
        (r"\b(ex|non)-(?!binary|white)", r"\1 "),
        (r"(?<=\w)-(based|speaking|speakers?|certified|trained|related)\b", r" \1"),
        (r"\s[-–—]+\s|\n", " , "),
    )
]
_ABBREVIATION = re.compile(r"(?!(?:do|us|it|me|up|on|in|to|so|is|be|at|[Gg]o)\.$)(?:\w{1,2}\.)+|Prof\.|Mrs\.")
_PIECE = re.compile(r'"(?P<quoted>[^"]{1,100})"|[,;:?!()]|[^\s,;:?!()"]+')


@dataclass(frozen=True, slots=True)
class Word:
    """`is_proper` marks a word that is capitalised or quoted inside a sentence. It is never a cue."""

    text: str
    low: str
    is_proper: bool = False


def split(question: str) -> list[Word]:
    """The words and punctuation marks of a question."""
    text = question.translate(str.maketrans("’‘“”", "''\"\""))
    for pattern, replacement in _SPELT_OUT:
        text = pattern.sub(replacement, text)
    # Capitals say nothing in a question that is all capitals, or all in title case.
    has_case = any(word.islower() for word in text.split()) or (len(text.split()) < 3 and not text.isupper())
    words: list[Word] = []
    for match in _PIECE.finditer(text):
        if match["quoted"]:
            words.append(Word(match["quoted"], fold(match["quoted"]), True))
            continue
        for piece in _pieces(match[0]):
            opens = not words or words[-1].low in (".", "?", "!", ":")
            is_capitalised = (
                not piece.islower() and any(map(str.isalpha, piece)) and piece not in ("I", "AND", "OR", "NOT")
            )
            words.append(
                Word(piece, fold(piece), has_case and is_capitalised and not opens and piece not in ("CV", "CVs"))
            )
    return words


def joined(words: Iterable[Word]) -> str:
    """The words as text again."""
    return re.sub(
        r" (?=[,;:?!)]|\.(?!\w)|'s\b)|(?<=\() ", "", " ".join(word.text for word in words if word.text)
    ).strip(" ,;:.?!")


def phrase_at(words: Sequence[Word], at: int, file: str, *lists: str) -> tuple[str, int]:
    """The list that has the longest phrase starting at this word, and its length. The length is 0 if there is none."""
    for phrase, name in _phrases(file, lists).get(words[at].low, ()) if at < len(words) else ():
        found = words[at : at + len(phrase)]
        if tuple(word.low for word in found) == phrase and not any(word.is_proper for word in found):
            return name, len(phrase)
    return "", 0


def find(words: Sequence[Word], file: str, *lists: str) -> tuple[int, int] | None:
    """Where the first phrase of these lists starts and ends."""
    for at in range(len(words)):
        if size := phrase_at(words, at, file, *lists)[1]:
            return at, at + size
    return None


def ends_at(words: Sequence[Word], end: int, file: str, *lists: str) -> int | None:
    """Where a phrase of these lists that ends just before a word begins."""
    return next((at for at in range(max(0, end - 4), end) if at + phrase_at(words, at, file, *lists)[1] == end), None)


def has_any(words: Iterable[Word], *lists: str) -> bool:
    """Whether one of the words is in these lists of data/forms.toml."""
    return not listed("forms", *lists).isdisjoint(word.low for word in words)


def parts(words: list[Word]) -> list[list[Word]]:
    """The clauses, each with the punctuation that ends it."""
    ends = [at + 1 for at, word in enumerate(words) if word.low in CLAUSE_ENDS or at + 1 == len(words)]
    return [words[start:end] for start, end in pairwise([0, *ends])]


def without(words: Sequence[Word], file: str, *lists: str) -> list[Word]:
    """The words, less every phrase of these lists."""
    kept, at = [], 0
    while at < len(words):
        size = phrase_at(words, at, file, *lists)[1]
        kept += [words[at]] * (not size)
        at += size or 1
    return kept


def content(words: Sequence[Word]) -> list[Word]:
    """The words that are neither cues nor punctuation."""
    return [word for word in without(words, "questions") if word.low not in PUNCTUATION and word.low != POSSESSIVE]


def _pieces(chunk: str) -> list[str]:
    ends_sentence = chunk.endswith(".") and len(chunk) > 1 and not _ABBREVIATION.fullmatch(chunk)
    bare = (chunk.rstrip(".") if ends_sentence else chunk).strip("'*`")
    owns = bare.lower().endswith(POSSESSIVE) and bare.lower() not in ("master's", "bachelor's")
    bare = bare[:-2] if owns else bare
    # "Rust/Go" is a choice and "cuda+redis" a pair, but "CI/CD" and "C++" are one term.
    for mark, meaning in (("/", "or"), ("+", "and")):
        if mark in bare and all(fold(part) in known_skills() for part in bare.split(mark)):
            return f" {meaning} ".join(bare.split(mark)).split()
    return (
        [bare] * bool(bare)
        + [POSSESSIVE] * (owns or (chunk.endswith("s'") and chunk[0] != "'"))
        + ["."] * ends_sentence
    )


@cache
def _phrases(file: str, lists: tuple[str, ...]) -> dict[str, list[tuple[tuple[str, ...], str]]]:
    meanings = {tuple(entry.split()): name for name in lists or table(file) for entry in table(file)[name]}
    by_first_word: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for phrase in sorted(meanings, key=len, reverse=True):
        by_first_word.setdefault(phrase[0], []).append((phrase, meanings[phrase]))
    return by_first_word
