"""A document's lines, each with the section that it stands in and the field that it fills."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from whoknows.language.labels import field_of, label_key, section_of
from whoknows.language.names import has_name_shape
from whoknows.language.sentences import lines
from whoknows.readers import Content

_LABELLED = re.compile(r"(?:[-•*] )?([^\W\d][^:\n]{0,38}?) ?[:：](?!//) ?")
_RUN_IN_HEADING = re.compile(r"(?i)(abstract|bio|biography|about the (?:speaker|author))(?:\.| [–—-]) ")
_NUMBERING = re.compile(r" \(\d+\)$|^(?:\d\d?[.)]?|[IVX]{1,4}[.)]|[A-H][.)]) ")
_BULLET = re.compile(r"[-*•·▪◦‣●■➢✓–] ?")
_CREDIT_OR_SKILL = ("design", "photo", "editor")
_BOLD_LEVEL, _PLAIN_TEXT_LEVEL = 6, 9
_LONGEST_HEADLINE = 140


@dataclass(frozen=True)
class OutlineLine:
    """`level` is 0 unless the format marks a heading. `value_at` is where the text after a label begins.

    `answer` is set where the value is a yes or a no, as in a skills matrix.
    """

    start: int
    end: int
    text: str
    level: int
    section: str | None
    opens_section: bool
    label: str = ""
    field: str | None = None
    value_at: int = 0
    answer: bool | None = None
    opens_page: bool = False

    @property
    def value(self) -> str:
        """The text after the label, or the whole line."""
        return self.text[self.value_at :]

    @property
    def is_bullet(self) -> bool:
        """Whether it is an item of a list."""
        return _BULLET.match(self.text) is not None

    @cached_property
    def is_headline(self) -> bool:
        """Whether it is a few words that name something, rather than a sentence."""
        words = self.text.split()
        is_sentence = self.text.endswith(".") and len(words) > 3 and (len(words[-1]) > 5 or words[-1].islower())
        return len(self.text) <= _LONGEST_HEADLINE and not is_sentence and sum(map(str.islower, words)) <= 5


def outline(content: Content) -> list[OutlineLine]:
    """The lines that are not blank, in order."""
    levels = {heading.start: heading.level for heading in content.headings}
    answers = {field.start: field.answer for field in content.fields}
    found: list[OutlineLine] = []
    section, section_level, pending = None, 0, None
    for start, end in lines(content.text):
        text, level = content.text[start:end], levels.get(start, 0)
        if not any(map(str.isalnum, text[:200])):
            continue  # A rule, such as "=====".
        labelled = _LABELLED.match(text) or _RUN_IN_HEADING.match(text)
        if labelled and labelled[1].count(" ") > 4:
            labelled = None
        opens = None if labelled and labelled.end() < len(text) else section_of(_NUMBERING.sub("", text))
        inline = section_of(labelled[1]) if labelled else None
        if (
            opens
            or inline in ("abstract", "references")
            or (labelled and inline == "bio" and field_of(labelled[1]) != "speaker")
        ):
            section, section_level = opens or inline, level or _PLAIN_TEXT_LEVEL
        elif _closes(section, section_level, level) or (content.is_record and labelled):
            section = None
        if labelled:
            field = _field(labelled[1], text[labelled.end() :], section)
            line = OutlineLine(start, end, text, level, section, bool(opens), labelled[1], field, labelled.end())
            found.append(replace(line, answer=answers.get(start)))
            pending = field if labelled.end() == len(text) and not opens else None
        else:
            # A form may put the value on the line below its label.
            found.append(OutlineLine(start, end, text, level, section, bool(opens), field=None if opens else pending))
            pending = None
    page_starts = set(content.page_starts)
    return [replace(line, opens_page=True) if line.start in page_starts else line for line in found]


def _field(label: str, value: str, section: str | None) -> str | None:
    """A credit names somebody. "Design: Figma, user research" is a list of skills."""
    if value and label_key(label) in _CREDIT_OR_SKILL:
        first = re.split("[,;/(]", value)[0].strip()
        if section == "skills" or " " not in first or not has_name_shape(first):
            return None
    return field_of(label)


def _closes(section: str | None, section_level: int, level: int) -> bool:
    """An unknown heading ends a section of its own rank, and a page's title ends any, such as a menu's "Jobs"."""
    # A résumé may set its jobs as boldly as its headings.
    is_an_entry = section in ("experience", "education") and level == section_level == _BOLD_LEVEL
    return level == 1 or (0 < level <= section_level < _PLAIN_TEXT_LEVEL and not is_an_entry)
