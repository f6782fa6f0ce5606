"""Writes one person's nested data as text: JSON, YAML, JSON Resume, JSON-LD or front matter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from whoknows.language.labels import label_key, section_of
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.columns import RecordColumn, column_for
from whoknows.readers.records.entries import as_text, entry_lines
from whoknows.readers.records.record import Record, make_record
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.ticks import answer_in

Tree = Mapping[str, object]

_SECTION_LEVEL = 2
# Keys that only group a person's own fields.
_GROUPS = frozenset(
    {"basics", "contact", "contactinfo", "contactdetails", "personal", "personalinfo", "personaldetails", "profile"}
    | {"info", "details", "fields", "attributes", "properties", "person", "user", "cv", "resume", "sections"}
)
_GROUP_FIELDS = ("name", "location")
_SINGLE_VALUES = ("company", "past_company", "speaker", "school", "email", "phone", "title")
_RATED_LISTS = ("skills", "languages", "certifications", "interests")
_CONFIGURATION = frozenset(
    {"schema", "meta", "image", "images", "avatar", "photo", "picture", "thumbnail", "icon", "layout", "slug", "draft"}
    | {"permalink", "weight", "template", "theme", "design", "usergroups", "aliases", "postalcode", "context"}
)
_RENAMED = {"label": "Position", "jobtitle": "Position", "streetaddress": "Street"}
_IMAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class NestedRecord:
    """A person's flat fields, and the headed sections made from their lists of jobs, degrees and the like."""

    record: Record
    sections: list[Line]

    def as_content(self, *, is_record: bool) -> Content:
        lines = [*self.record.lines, *self.sections]
        return compose(lines, names=self.record.names, is_record=is_record)


def nested_record(tree: Tree, options: ReadOptions, *, is_front_matter: bool = False) -> NestedRecord:
    """In front matter, a title is that of the page, and switches are the site's configuration."""
    cells: list[tuple[RecordColumn, str]] = []
    sections: list[Line] = []
    for column, value in flattened(tree, options):
        if is_front_matter and isinstance(value, bool):
            continue
        if entries := _entries(column, value):
            section = section_of(column.source)
            lines = [Line(line) for entry in entries for line in entry_lines(entry, section)]
            heading = section.capitalize() if section in ("experience", "education") else column.source
            sections += [Line(heading, _SECTION_LEVEL), *lines] if lines else []
        elif isinstance(value, dict) and column.field in _RATED_LISTS:
            cells.append((column, _rated_items(value)))
        else:
            cells.append((column, as_text(value)))
    return NestedRecord(make_record(cells, title_is_position=not is_front_matter), sections)


def flattened(tree: Tree, options: ReadOptions) -> Iterator[tuple[RecordColumn, object]]:
    """The person's own fields, with groups such as "basics" and "address" opened up."""
    for key, value in tree.items():
        column = column_for(str(key), options.columns)
        if column.field is None:
            bare = label_key(column.label)
            if bare in _CONFIGURATION or str(key).startswith("@") or _is_image(value):
                continue
            column = column_for(_RENAMED[bare], {}) if bare in _RENAMED else column
        if isinstance(value, dict) and column.field == "location":
            yield from flattened(_as_place(value), options)
        elif isinstance(value, dict) and (column.field in _GROUP_FIELDS or label_key(column.source) in _GROUPS):
            yield from flattened(value, options)
        else:
            yield column, value


def _rated_items(ratings: Tree) -> str:
    """A mapping from each skill to a yes, a no or a level, as a list of those that the person has."""
    texts = {skill: as_text(rating) for skill, rating in ratings.items()}
    answers = {skill: answer_in(text) for skill, text in texts.items() if text}
    if all(answer is None for answer in answers.values()):
        return as_text(ratings)
    held = (skill for skill, answer in answers.items() if answer is not False)
    return "; ".join(skill if answers[skill] else f"{skill} ({texts[skill]})" for skill in held)


def _as_place(place: Tree) -> Tree:
    """Within a location, "name" is the place's and "address" is only the street."""
    renamed = {"name": "Location", "address": "Street"}
    return {renamed.get(key, key): value for key, value in place.items()}


def _is_image(value: object) -> bool:
    return isinstance(value, str) and " " not in value and _IMAGE.search(value[-6:]) is not None


def _entries(column: RecordColumn, value: object) -> list[object]:
    """The entries of a section, or none if the value fits on one line."""
    section = section_of(column.source)
    if isinstance(value, dict) and section in ("experience", "education"):
        # Hugo nests degrees one level further, under "courses".
        inner = next(iter(value.values()), None)
        value = inner if len(value) == 1 and isinstance(inner, list) else [value]
    if not isinstance(value, list):
        return []
    if section == "experience":
        return value
    is_structured = any(isinstance(entry, dict) for entry in value)
    return value if is_structured and section and column.field not in _SINGLE_VALUES else []
