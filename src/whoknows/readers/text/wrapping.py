"""Joins lines that were broken only because they reached the margin."""

import re
from collections.abc import Sequence

from whoknows.language.labels import field_of, section_of

_NARROWEST, _WIDEST = 36, 132
_FEWEST_COMMAS = 4
_ITEM = re.compile(r"[-–—*+>] |[•●○◦▪■‣·#|=_]|---|\(?\d{1,2}[.)] |\(?[a-z]\) ")
_LABEL = re.compile(r"([^\W\d][\w/&()' -]{0,30}):(?: |$)")
_BYLINE = re.compile(r"(?:by|with) (?:[^\sa-z]\S* ?){1,5}(?:$|\(|and )")
_DATES = re.compile(r"\b(?:19|20)\d\d(?:-\d\d){0,2} ?(?:[-–—]|to) ?(?:\S{1,9} )?(?:\d\d|present|now|current)", re.I)
_LEADING_DATE = re.compile(r"(?:[A-Z][a-z]{2,8}\.? |\d\d?/)?(?:19|20)\d\d(?:[-: ]|$)")
_ADDRESS = re.compile(r"\S*(?:@|://)|www\.|(?:he|she|they)/")
_OPEN_ENDING = re.compile(
    r"(?:,|\b(?:a|an|the|and|or|of|in|on|at|to|for|from|with|by|as|via|is|was|are|including|Dr\.|Prof\.)| &)$"
)
_SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)]?$")
_BROKEN_WORD = re.compile(r"[^\W\d]-$")


def continues(previous: str, line: str, *, is_full: bool, is_wrapped: bool = True) -> bool:
    """Whether `line` clearly carries on from `previous`.

    `is_full` says that the line's first word would not have fitted on the previous one, and `is_wrapped` that the
    text is known to be broken at a margin, so that a full line is evidence by itself.
    """
    if not line or " " not in previous or starts_afresh(line):
        return False
    ending = previous[-20:]
    if _OPEN_ENDING.search(ending) and (is_full or len(previous) >= _NARROWEST):
        return line[0].islower() or not (ending.endswith(",") and _is_dated(line))
    if not is_full or _SENTENCE_END.search(ending) or _ADDRESS.match(line) or _BYLINE.match(line):
        return False
    if line[0].islower():
        # "eBay" and "iOS Developer" begin in lower case too.
        return is_prose(previous) or (not _is_dated(previous) and line.partition(" ")[0].islower())
    if _is_dated(previous) or _is_dated(line) or _has_label(previous) or " | " in previous or " | " in line:
        return False
    if is_wrapped and previous.count(", ") >= _FEWEST_COMMAS and ", " in line:
        return True
    return is_wrapped and is_prose(previous) and (is_prose(line) or line.endswith(".") or _is_last_word(line))


def joint(previous: str) -> str:
    """What goes between two parts of a wrapped line: nothing after a hyphen, as in "cloud-" and "native"."""
    return "" if _BROKEN_WORD.search(previous[-2:]) else " "


def continuations(lines: Sequence[str]) -> list[bool]:
    """For text wrapped at a number of characters, whether each line carries on from the one before."""
    lengths = [len(line) for line in lines if " " in line]
    width = max((length for length in lengths if length <= _WIDEST), default=0)
    near_margin = sum(0.85 * width <= length <= width for length in lengths)
    has_margin = width >= _NARROWEST and near_margin > 2 * sum(length > _WIDEST for length in lengths)
    return [
        continues(
            previous,
            line,
            is_full=has_margin and len(previous) + 1 + len(line.partition(" ")[0]) > 0.85 * width,
            is_wrapped=near_margin >= 3,
        )
        for previous, line in zip(["", *lines], lines, strict=False)
    ]


def unwrap(lines: Sequence[str]) -> list[str]:
    """The paragraphs of text that may be wrapped at a number of characters."""
    paragraphs: list[list[str]] = []
    for line, carries_on in zip(lines, continuations(lines), strict=True):
        if carries_on:
            paragraphs[-1] += [joint(paragraphs[-1][-1]), line]
        else:
            paragraphs.append([line])
    return ["".join(parts) for parts in paragraphs]


def starts_afresh(line: str) -> bool:
    """Whether a line is a list item, a field or a known heading."""
    return bool(_ITEM.match(line)) or _has_label(line) or (not line[0].islower() and section_of(line) is not None)


def _has_label(line: str) -> bool:
    label = _LABEL.match(line)
    return label is not None and (field_of(label[1]) is not None or (line[0].isupper() and label[1].count(" ") < 3))


def _is_dated(line: str) -> bool:
    return bool(_LEADING_DATE.match(line) or _DATES.search(line))


def is_prose(line: str) -> bool:
    words = line.split(maxsplit=40)
    return len(words) >= 5 and sum(word[0].islower() for word in words) >= 0.4 * len(words)


def _is_last_word(line: str) -> bool:
    """A figure such as "60%" may end a bullet, where a capitalised word would more likely be a heading."""
    return " " not in line and line[0] in "$€£(0123456789"
