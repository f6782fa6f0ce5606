"""Undoes what pasting does to an advert: wrapped lines, lists run into one line, and markup."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from whoknows.language.vocabulary import is_english
from whoknows.questions.adverts.cues import has

_SYMBOL = "•·▪●◦‣■□\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\uf000-\uf0ff\U0001f300-\U0001faff"
_NUMBERING = r"\(?(?:[A-Z]?\d{1,2}(?:\.\d+)*|[a-zA-Z]|[ivx]+|[IVX]+)[.)](?=\s)|\[\d+\]|\d\.\d+\s(?=[A-Z])|[ED]\d{1,2}\s"
_BULLET = re.compile(rf"\s*(?:[{_SYMBOL}\ufe0f]+|[-*+–—>o~=»#](?=\s)|[-=]>|[-*](?=[A-Z])|\[[ x]?\]|{_NUMBERING})\s*")
_INLINE_SYMBOL = re.compile(rf"(?<=[^{_SYMBOL}\ufe0f])(?=[{_SYMBOL}])")
_INLINE_DASH = re.compile(r"(?<!\d)\s(?=[-*] )")
_INLINE_HEADING = re.compile(r"(?<=[.!;?])\s+(?=[A-Z][\w'/ -]{2,30}:\s)|(?<=[a-z]{3}) (?=[A-Z][a-z' -]{4,20}: [-•*])")
_SERIES = (
    tuple(map(str, range(1, 30))),
    ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"),
    ascii_lowercase,
)
_MARKUP = re.compile(r"\*\*|__|`|^#+\s+|</?[a-z]\w*/?>|^[=_-]{3,}$|(?: #[a-zA-Z]{3,})+$|^_|_$|^[QA]: ")
_BLOCK_TAG = re.compile(r"</?(?:p|br|ul|ol|h\d|div) ?/?>")
_SMALL_START = re.compile(r"(?:(?<=[a-z]{3}[.!?] )|(?<=!! ))[a-z]")
_SHORTEST_WRAPPED = 45


class Row(NamedTuple):
    """A line as its writer meant it, without its bullet or number."""

    text: str
    has_bullet: bool
    follows_gap: bool


def rows(text: str) -> Iterator[Row]:
    """Those that have a word in them."""
    follows_gap = False
    for line in _unwrapped(text):
        line = _INLINE_DASH.sub("\n", line) if len(_INLINE_DASH.findall(line)) > 1 else line
        line = _INLINE_SYMBOL.sub("\n", _cut_at_numbering(_INLINE_HEADING.sub("\n", line)))
        for row in line.splitlines():
            bullet = _BULLET.match(row)
            if any(map(str.isalnum, rest := row[bullet.end() if bullet else 0 :].strip())):
                yield Row(rest, bullet is not None, follows_gap)
                follows_gap = False
        follows_gap = follows_gap or not line


def _unwrapped(text: str) -> list[str]:
    text = _BLOCK_TAG.sub("\n", text.replace("’", "'").replace("\xa0", " ").replace("<li>", "\n- "))
    text = _unshouted(text) if text.isupper() else text
    text = _SMALL_START.sub(lambda start: start[0].upper(), text) if text.lstrip()[:2].islower() else text
    lines: list[str] = []
    for written in text.replace("&amp;", "&").splitlines():
        line = re.sub(r"(?<=\w) [-–—]$", ":", _MARKUP.sub("", written.strip()).strip())
        if lines and _continues(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _unshouted(text: str) -> str:
    """Capitals tell a heading or an acronym from the rest only if the rest has none."""
    lowered = re.sub(r"[A-Z]+", lambda word: word[0].lower() if is_english(word[0].lower()) else word[0], text)
    return re.sub(r"(?m)(?:^|[.!?] )\W*[a-z]", lambda start: start[0].upper(), lowered)


def _continues(before: str, line: str) -> bool:
    if not line or len(before) < _SHORTEST_WRAPPED or before.endswith(tuple(".:!?;")) or _BULLET.match(line):
        return False
    if re.match(r"[A-Z][\w ]{2,30}: ", line):
        return False
    return line[0].islower() or before.endswith(",") or has(before.rpartition(" ")[2], "link", "subject")


def _cut_at_numbering(line: str) -> str:
    """Only a series from its start is numbering: the 2 of "two (2) years" is none."""
    for series in _SERIES:
        starts: list[int] = []
        for number in series:
            mark = re.compile(rf"(?<!\S)\(?{number}[.)]\s(?!years?\b)").search(line, starts[-1] + 1 if starts else 0)
            if not mark:
                break
            starts.append(mark.start())
        if len(starts) > 1:
            return "\n".join(line[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True))
    return line
