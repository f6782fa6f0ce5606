"""What stands around one mention of a name: in its line, above it and below it."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from whoknows.language import names, places
from whoknows.language.contacts import PHONE
from whoknows.language.folding import fold, plain_words
from whoknows.language.labels import field_of, section_of
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.genres import SALUTATION, SIGN_OFF, TIME
from whoknows.profiles.subjects.mentions import NameMention, is_a_sentences_subject
from whoknows.profiles.subjects.name_looks import PERSONAL, look_of

_TOKEN = re.compile(r"\w+(?:['’]\w+)?|\S")
_MARKS = {"–": "-", "—": "-", "·": "|", "•": "|", "“": '"', "”": '"', "&": "and", "+": "and", "[": "(", "]": ")"}
_STREET = re.compile(r"\d{1,5} .{3,40} (?:St|Street|Rd|Road|Ave|Avenue|Dr|Drive|Lane|Blvd|Way|Court)\b")
_NEXT_PHRASE = re.compile(r"\W*([^|,;()–—]{0,60})")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_REACH = 40


class Surroundings(NamedTuple):
    """`before` and `after` are the nearest words or marks, the nearest first. The others are kinds of thing."""

    before: tuple[str, str]
    after: tuple[str, str]
    next_phrase: str
    own_line: str
    above: str
    below: str
    prominence: str
    label: str
    heading: str
    column: str

    @property
    def pattern(self) -> tuple[str, ...]:
        """Equal for the people of a list, a table or a row of cards."""
        edge = self.before[0] if self.before[0] in "^-|" else ""
        label = "none" if self.label.startswith("under") else self.label
        return self.own_line, self.prominence, self.column or label, edge


class Layout:
    """A document's lines, each of which is sorted once."""

    def __init__(self, lines: Sequence[OutlineLine]) -> None:
        self.lines = lines
        self._levels = sorted({line.level for line in lines if line.level})
        self._kinds: dict[int, str] = {}

    def around(self, mention: NameMention) -> Surroundings:
        """The surroundings of a mention."""
        row, line = mention.row, self.lines[mention.row]
        before = [
            *map(_spelling, reversed(_TOKEN.findall(line.text[max(0, mention.start - _REACH) : mention.start]))),
            "^",
            "^",
        ]
        after = [*map(_spelling, _TOKEN.findall(line.text[mention.end : mention.end + _REACH])), "$", "$"]
        rest = _NEXT_PHRASE.match(line.text, mention.end)
        is_subject = is_a_sentences_subject(line, mention.end) and not line.is_headline
        cells = line.text.count(" | ") + 1
        return Surroundings(
            before=(before[0], before[1]),
            after=(after[0], after[1]),
            next_phrase="verb" if is_subject else _kind_of_phrase(rest[1].strip() if rest else ""),
            own_line="item" if line.is_bullet else "short" if line.is_headline else "prose",
            above=self._kind(row - 1),
            below=self._kind(row + 1 + (mention.form in ("wrapped", "two lines"))),
            prominence=("top", "second", "lower")[min(self._levels.index(line.level), 2)] if line.level else "plain",
            label=self._label(mention),
            heading=self._headings[row],
            column=f"{line.text.count(' | ', 0, mention.start)} of {cells}" if cells > 1 else "",
        )

    def _kind(self, row: int) -> str:
        if row not in self._kinds:
            self._kinds[row] = _kind_of_line(self.lines[row]) if 0 <= row < len(self.lines) else "edge"
        return self._kinds[row]

    def _label(self, mention: NameMention) -> str:
        """The field that its label, the cell to its left or the head of its column names."""
        line = self.lines[mention.row]
        if line.field and mention.start >= line.value_at:
            return "sender" if line.label == "From" else line.field
        column = line.text.count(" | ", 0, mention.start)
        cells, heads = line.text.split(" | "), self._column_heads[mention.row]
        labels = [*cells[column - 1 : column], *(heads[column : column + 1] if len(heads) == len(cells) > 1 else ())]
        if field := next(filter(None, map(field_of, labels)), None):
            return field
        if mention.start and (field := field_of(line.text[: mention.start])) in ("speaker", "bystander"):
            return field
        if line.label and mention.start >= line.value_at:
            return "bare title" if line.label.lower() in ("title", "topic", "talk", "subject") else "unknown"
        if mention.row and (above := self.lines[mention.row - 1]).is_headline and not above.label:
            return f"under {field}" if (field := field_of(above.text)) else "none"
        return "none"

    @cached_property
    def _column_heads(self) -> list[list[str]]:
        heads: list[list[str]] = []
        for above, line in zip([None, *self.lines], self.lines, strict=False):
            is_in_a_table = above is not None and " | " in above.text
            heads.append(heads[-1] if is_in_a_table else line.text.split(" | "))
        return heads

    @cached_property
    def _headings(self) -> list[str]:
        """For each line, its section, or else what the last heading that is no name speaks of."""
        found, heading = [], "none"
        for line in self.lines:
            found.append(line.section or heading)
            words = plain_words(line.text[:80])
            if words and len(words) < 5 and (line.level or line.text.endswith(":") or words[-1].endswith("s")):
                field = field_of(line.text) or field_of(words[-1])
                is_of_roles = words[-1].endswith("s") and names.is_role(words[-1][:-1])
                heading = field or ("roles" if is_of_roles else section_of(words[-1])) or heading
        return found


def _spelling(token: str) -> str:
    return "9" if token[0].isdigit() else _MARKS.get(token, fold(token).replace("’", "'"))


def _kind_of_line(line: OutlineLine) -> str:
    if line.opens_section:
        return f"opens {line.section}"
    if SIGN_OFF.fullmatch(line.text):
        return "sign-off"
    if SALUTATION.fullmatch(line.text):
        return "salutation"
    if line.field in ("email", "phone", "location"):
        return "contact"
    if line.field:
        return line.field if line.field in ("venue", "title", "company", "speaker") else "field"
    if not line.is_headline:
        return "prose of a person" if re.match(r"(?:He|She|I|His|Her|My)\b", line.text) else "prose"
    kind = _kind_of_phrase(line.text.lstrip("- "))
    return "heading" if line.level and kind == "words" else kind


def _kind_of_phrase(text: str) -> str:
    if not text:
        return "none"
    if "@" in text or "linkedin" in text.lower() or PHONE.search(text) or _STREET.match(text):
        return "contact"
    if TIME.search(text):
        return "time"
    if _YEAR.search(text):
        return "date"
    first = re.split(r" ?[,|(–—]| - | and ", text)[0]
    if first and len(first) < names.LONGEST_NAME and look_of(names.tidy(first)).overall in PERSONAL:
        return "place" if places.is_place(first) else "name"
    words = plain_words(text)
    if any(map(names.is_role, words)):
        return "role"
    if any(map(names.marks_an_organisation, words)):
        return "organisation"
    return "place" if places.is_place(first) else "words"
