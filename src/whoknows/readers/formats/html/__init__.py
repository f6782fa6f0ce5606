"""Web pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.formats.html.people import declared_people
from whoknows.readers.markup.html_text import parse_html, visible_lines
from whoknows.readers.markup.xml import text_of
from whoknows.readers.records.nested import Profile
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import Line, compose

_CHARSET = re.compile(rb"""(?:charset|encoding) ?= ?["']?([\w-]+)""", re.IGNORECASE)
_COPYRIGHT = re.compile(r"©[\d\s,–-]{0,16}([^\W\d][\w'’ -]{3,60})")
_PERSON_LEVEL = 3
_PART_LINES = 40


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    charset = _CHARSET.search(stream.read(4096))
    root = parse_html(decode(stream, charset[1].decode() if charset else None), options)
    people: dict[str, Profile] = {}
    for profile in declared_people(root, options):
        people.setdefault(profile.record.name, profile)
    # A personal site may give its owner's full name nowhere but in the footer, which is not indexed.
    owners = (owner for footer in root.iter("footer") for owner in _COPYRIGHT.findall(text_of(footer)[:500]))
    title = " | ".join(filter(None, [text_of(root.find("head/title")), *islice(owners, 1)]))
    lines = _with_details(visible_lines(root, options), list(people.values()))
    yield compose(lines, names=people, title=title)


def _with_details(lines: list[Line], people: Sequence[Profile]) -> list[Line]:
    """Adds what the metadata says and the page does not, under the line that names each person."""
    line_at = {line.text.casefold(): at for at, line in reversed(list(enumerate(lines)))}
    before: list[Line] = []
    after: list[Line] = []
    under: dict[int, list[Line]] = {}
    for person in people:
        at = line_at.get(person.record.name.casefold())
        part = lines if len(people) == 1 else [] if at is None else lines[at : at + _PART_LINES]
        seen = "\n".join(line.text for line in part).casefold()
        fields = [Line(field) for field in person.record.fields if not _is_shown(field, seen)]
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


def _is_shown(field: str, seen: str) -> bool:
    values = (field.partition(": ")[2] or field).casefold().split("; ")
    return all(value in seen for value in values)
