"""Decides whether a hyphen at the end of a line belongs to the word."""

import re
from functools import cache

from spellchecker import SpellChecker

# Stands for a hyphen and the line end after it.
LINE_END_HYPHEN = "\ufffe"
_SPLIT_WORD = re.compile(rf"\b([^\W\d]++) ?{LINE_END_HYPHEN}([^\W\d]++)")


def mend_hyphens(text: str) -> str:
    """Makes "modeling" of "mod-" and "eling", but "cloud-native" of "cloud-" and "native"."""
    return _SPLIT_WORD.sub(_mended, text).replace(LINE_END_HYPHEN, "-") if LINE_END_HYPHEN in text else text


def _mended(split: re.Match[str]) -> str:
    head, tail = split.groups()
    words = _english_words()
    if (head + tail).lower() in words:
        return head + tail
    is_compound = tail[0].isupper() or head.isupper() or (head.lower() in words and tail.lower() in words)
    return f"{head}-{tail}" if is_compound else head + tail


@cache
def _english_words() -> SpellChecker:
    return SpellChecker()
