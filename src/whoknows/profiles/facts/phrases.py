"""The small grammar that the extractors share: proper names, and the cue nearest to them."""

import re
from collections.abc import Iterator
from functools import cache

from whoknows.language.folding import plain_words
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.records import State

# A word of a name has a capital ("eBay"), or looks coined in another way ("3dlab", "tarn.io").
_IS_COINED = r"(?=[\w.&+-]*(?:[A-ZÀ-ÞĀ-Ž]|\d[a-z]{2}|[a-z]\.[a-z]{2}))"
_WORD = rf"(?:(?:St|Co|Inc|Ltd|Univ)\.|{_IS_COINED}(?!I\b)\w(?:[\w&+]|[.'’-](?=\w))*)"
_LINK = r"(?: (?:of the|of|for|de la|de|del|di|do|da|der|du|van|&))? "
# "And" continues a name only in "University of Art and Design" and "Department of Health and Social Care".
_IS_A_SUBJECT = rf"(?!the |{_WORD} (?:Univ|Coll|Inst)|Univ)(?=[A-Z][a-z]+(?:s|y|n|t|e|al|ing)\b)"
_SUBJECTS = rf"(?:(?: of| for) {_WORD} and {_IS_A_SUBJECT}{_WORD})"
PROPER_NAME = rf"{_WORD}(?:{_SUBJECTS}|{_LINK}{_WORD}){{0,7}}"
_FIRST = re.compile(rf"(?:the |both )?({PROPER_NAME})")
_NEXT = re.compile(rf"(?: \([^()]{{1,40}}\))?(, and |, | and |/)(?:(?:later|then|the) )?({PROPER_NAME})")
SCHOOL_WORDS = words("names", "schools")
ORGANISATION_WORDS = words("names", "organisations") | SCHOOL_WORDS


def names_at(text: str, position: int) -> Iterator[tuple[str, int]]:
    """The proper names listed from `position` on, as in "Acme, Quay College and Initech", each with its end."""
    first = _FIRST.match(text, position)
    if first is None:
        return
    yield first[1], first.end()
    others, end = [], first.end()
    while following := _NEXT.match(text, end):
        others.append(following)
        end = following.end()
    # Without an "and", what follows a comma is a town or a new clause.
    while others and others[-1][1] == ", ":
        others.pop()
    yield from ((other[2], other.end()) for other in others)


def proper_names(text: str) -> list[str]:
    """Every proper name in a text."""
    return _FIRST.findall(text)


def is_school(name: str) -> bool:
    """Whether a name is that of a place of study."""
    return not SCHOOL_WORDS.isdisjoint(plain_words(name))


def last_cue(before: str, *lists: str) -> str | None:
    """Which of these lists in data/cues.toml has the word nearest to the end of `before`."""
    found = list(_cues(lists).finditer(before.lower().replace("’", "'")))
    return found[-1].lastgroup if found else None


def tense(before: str) -> State:
    """Whether the words before a fact put it in the past or the present."""
    cue = last_cue(re.sub(r"(?i)\b(?:before|prior to|after|since) joining $", "", before), "past", "present")
    return State.UNDATED if cue is None else State.PAST if cue == "past" else State.CURRENT


@cache
def _cues(lists: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(f"(?P<{name}>{any_of(words('cues', name))})" for name in lists)
    return re.compile(rf"(?<![\w'])(?:{choices})(?![\w'])")
