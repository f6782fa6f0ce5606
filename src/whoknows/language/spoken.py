"""Human languages, and how well someone says that they speak them."""

import re
from functools import cache
from typing import NamedTuple

from whoknows.facts import Fluency
from whoknows.language.folding import fold, plain_words
from whoknows.language.wordlists import any_of, words

_BY_PRECEDENCE = (Fluency.NATIVE, Fluency.BASIC, Fluency.INTERMEDIATE, Fluency.FLUENT)
_NAME = re.compile(r"[^\W\d_]+(?: Sign Language)?")
_NEXT_ITEM = re.compile(r"[;.]|,(?![^(]*\))")
_PUNCTUATION = " ,;:|-–—()[]•·/"
_LONGEST_LEVEL = 50


class Spoken(NamedTuple):
    """A language by its English name. `level` is in the text's words, and empty if it gives none."""

    name: str
    level: str
    fluency: Fluency


def languages_in(text: str) -> list[Spoken]:
    """The languages in a list such as "Deutsch (C1), Englisch" or "fluent in Thai and Lao; basic Khmer"."""
    named = [(match, name) for match in _NAME.finditer(text) if (name := _names().get(fold(match[0])))]
    if not named:
        return []
    edges = [0, *(edge for match, _ in named for edge in match.span()), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    levels_lead = bool(fluency_of(gaps[0]))
    found, level = [], ""
    for (_, name), before, after in zip(named, gaps, gaps[1:], strict=False):
        if levels_lead:
            level = _level(_NEXT_ITEM.split(before)[-1].removesuffix(" in ")) or level
        else:
            level = _level(_NEXT_ITEM.split(after.lstrip(", "))[0])
        found.append(Spoken(name, level, fluency_of(level)))
    return found


def fluency_of(level: str) -> Fluency:
    """What words such as "C1" or "mother tongue" amount to."""
    said = " ".join(plain_words(level))
    return next((fluency for fluency in _BY_PRECEDENCE if _wordings(fluency).search(said)), Fluency.UNKNOWN)


def _level(text: str) -> str:
    level = text.strip(_PUNCTUATION)
    level += ")" if level.count("(") > level.count(")") else ""
    return level if len(level) <= _LONGEST_LEVEL and fluency_of(level) else ""


@cache
def _wordings(fluency: Fluency) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(words('spoken', fluency.name.lower()))}\b")


@cache
def _names() -> dict[str, str]:
    names = {fold(name): name if name.isupper() else name.title() for name in words("places", "languages")}
    for entry in words("spoken", "translated"):
        english, _, others = entry.partition(" = ")
        names |= dict.fromkeys(others.split(), english)
    return names
