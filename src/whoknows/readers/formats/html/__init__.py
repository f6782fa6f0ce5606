"""Web pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats.html.people import declared_people
from whoknows.readers.markup.css import apply_styles
from whoknows.readers.markup.html_text import parse_html, visible_lines
from whoknows.readers.markup.xml import Element, text_of
from whoknows.readers.records.nested import NestedRecord
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.metadata import saved_on

_OFFICE_XML = re.compile(r"<\?mso-application|<Workbook\b")
_COPYRIGHT = re.compile(r"©[\d\s,–-]{0,16}([^\W\d][\w'’ -]{3,60})")
_DATE_NAME = re.compile(r"(?:dc(?:terms)?\.|article:|og:)?(?:date|changed|(?:last-)?modified|updated)(?:_time)?", re.I)
_PERSON_LEVEL = 3
_PART_LINES = 40


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    source = decode(stream)
    if _OFFICE_XML.search(source, 0, 2000):
        raise UnreadableError("it is in the XML format of Office 2003; save it as .docx or .xlsx")
    root = parse_html(source, options)
    hidden = Line("", hides_text=apply_styles(root))
    people: dict[str, NestedRecord] = {}
    for profile in declared_people(root, options):
        people.setdefault(profile.record.name, profile)
    # A personal site may give its owner's full name nowhere but in the footer, which is not indexed.
    owners = (owner for footer in root.iter("footer") for owner in _COPYRIGHT.findall(text_of(footer)[:500]))
    title = " | ".join(filter(None, [text_of(root.find("head/title")), *islice(owners, 1)]))
    lines = _with_details(visible_lines(root, options), list(people.values()))
    dates = (meta.get("content", "") for meta in root.iter("meta") if _is_date(meta))
    yield replace(compose([*lines, hidden], names=people, title=title), saved=saved_on(*sorted(dates, reverse=True)))


def _is_date(meta: Element) -> bool:
    return _DATE_NAME.fullmatch(meta.get("name") or meta.get("property") or "") is not None


def _with_details(lines: list[Line], people: Sequence[NestedRecord]) -> list[Line]:
    """Adds what the metadata says and the page does not, under the line that names each person."""
    line_at = {line.text.casefold(): at for at, line in reversed(list(enumerate(lines)))}
    before: list[Line] = []
    after: list[Line] = []
    under: dict[int, list[Line]] = {}
    for person in people:
        at = line_at.get(person.record.name.casefold())
        part = lines if len(people) == 1 else [] if at is None else lines[at : at + _PART_LINES]
        seen = "\n".join(line.text for line in part).casefold()
        fields = list(_not_shown(person.record.fields, seen))
        if len(people) == 1:
            after += person.sections
        else:
            fields += person.sections
        if at is not None:
            under[at] = fields
        elif len(people) == 1:
            before = [Line(f"Name: {person.record.name}"), *fields]
        elif fields or not lines:
            after += [Line(person.record.name, _PERSON_LEVEL), *fields]
    return [*before, *(added for at, line in enumerate(lines) for added in (line, *under.get(at, ()))), *after]


def _not_shown(fields: Sequence[Line], seen: str) -> Iterator[Line]:
    for line in fields:
        values = (line.text.partition(": ")[2] or line.text).casefold().split("; ")
        if not all(value in seen for value in values):
            is_whole = line.field is not None and line.field.end == len(line.text)
            yield line if is_whole else Line(line.text)
