"""The word lists of adverts.toml, as patterns."""

import re
from functools import cache

from whoknows.language.wordlists import any_of, words


@cache
def cue(*lists: str) -> str:
    """A regular expression for any whole entry of these lists."""
    return rf"(?<![\w'&-]){any_of(words('adverts', *lists))}(?![\w'&+-])"


def has(text: str, *lists: str) -> bool:
    """Whether the text holds an entry."""
    return re.search(cue(*lists), text, re.I) is not None


def without(text: str, *lists: str) -> str:
    """The text with every entry taken out."""
    return tidy(re.sub(cue(*lists), " ", text, flags=re.I))


def opening(text: str, *lists: str) -> tuple[str, str]:
    """The run of entries with which the text opens, and the rest."""
    run = re.match(rf"(?:{cue(*lists)}[ ,:]*)*", text, re.I)
    size = run.end() if run else 0
    return text[:size], text[size:]


def tidy(text: str) -> str:
    """Without doubled spaces, empty brackets, or marks at either end."""
    text = re.sub(r"\([ ,]*\)", "", " ".join(text.split()))
    return re.sub(r" (?=[,)])", "", " ".join(text.split())).lstrip(" ,;:-–—").rstrip(" ,;:.!-–—")
