"""Decides whether a hyphen at the end of a line belongs to the word."""

import re

from whoknows.language.vocabulary import is_in_dictionary

_HEAD = re.compile(r"([^\W\d]+)-$")
_TAIL = re.compile(r"[^\W\d]+")
_LONGEST_WORD = 40


def rejoined(line: str, rest: str) -> str:
    """Makes "modeling" of "mod-" and "eling", "cloud-native" of "cloud-" and "native", and else puts a space."""
    head, tail = _HEAD.search(line[-_LONGEST_WORD:]), _TAIL.match(rest)
    if head is None:
        return f"{line} {rest}"
    return line + rest if tail is None or _is_compound(head[1], tail[0]) else line[:-1] + rest


def _is_compound(head: str, tail: str) -> bool:
    if is_in_dictionary((head + tail).lower()):
        return False
    return tail[0].isupper() or head.isupper() or (is_in_dictionary(head.lower()) and is_in_dictionary(tail.lower()))
