"""Splits a question into words and marks, each of which knows where it stands in the text."""

import re
from typing import NamedTuple

from whoknows.language.folding import fold

SENTENCE_ENDS = frozenset(".?!\n")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",;:()–—")

_LETTER = r"[^\W_]"
_SUFFIXES = "based|speak|certified|trained|qualified|cleared|licen[sc]ed|registered|educated|level|years?|strong|person"
_WORD = re.compile(
    rf"""
      \d{{4}}-\d\d-\d\d
    | \d{{1,3}}(?:,\d{{3}})+ | \d+(?:\.\d+)?(?=(?:y|yrs?|years?|yoe|mi|miles|km|mos?|months)?(?!{_LETTER}))
    | w/o\b | w/ | and/or | [<>]= | (?:[a-z]\.){{2,}} | ph\.d\.? | (?:dr|mr|mrs|ms|prof|sr|jr|st|vs|min|max)\.(?=\ )
    | c\+\+\d* | [cf]\# | \.net\b
    | (?:ex|non|part)(?=-) | (?:pre|post)(?=-\d)
    | {_LETTER}+?(?=n['’]t\b) | n['’]t\b | (?<=\w)['’](?:s|re|ve|d|ll|m)\b
    | {_LETTER}+(?:(?:[.&_*]|-(?!{_SUFFIXES})|['’](?!(?:s|re|ve|d|ll|m)\b)){_LETTER}+)*(?:(?<=\w\w)\*)?
    | \n | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPELT_OUT = {"n't": "not", "'re": "are", "'ve": "have", "'d": "would", "'ll": "will", "'m": "am", "w/": "with"}
_SPELT_OUT |= {"w/o": "without", "and/or": "or", "“": '"', "”": '"', "wo": "will", "≥": ">=", "≤": "<="}
# In lower case alone, since a PPL is a pilot's licence.
_SHORTHAND = {"w": "with", "b4": "before", "ppl": "people", "peeps": "people", "cands": "candidates", "whos": "who"}
_SHORTHAND |= {"spkr": "speaker", "spkrs": "speakers", "bkgd": "background", "abt": "about", "ph": "phone"}


class Word(NamedTuple):
    """`key` is the text in lower case, without accents, and spelt out if it is a contraction or shorthand."""

    text: str
    key: str
    start: int
    end: int

    @property
    def is_mark(self) -> bool:
        """Whether it is punctuation or a sign."""
        return not any(map(str.isalnum, self.key))


def split(text: str) -> list[Word]:
    """The words and marks of a text."""
    return [Word(match[0], _key(match[0]), *match.span()) for match in _WORD.finditer(text)]


def phrase_key(text: str) -> str:
    """The keys of a text's words, with a space between each two."""
    is_plain = text.isascii() and text.replace(" ", "").isalpha()
    return text.lower() if is_plain else " ".join(word.key for word in split(text))


def _key(text: str) -> str:
    folded = fold(text)
    return _SHORTHAND.get(text) or _SPELT_OUT.get(folded, folded)
