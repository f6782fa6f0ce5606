"""Writes one person's columns as "Label: value" lines."""

from collections.abc import Iterable
from dataclasses import dataclass

from whoknows.language.labels import label_key
from whoknows.readers.content import Content
from whoknows.readers.records.columns import Column
from whoknows.readers.text.cleaning import clean_lines

_NAME_PARTS = ("name", "first_name", "middle_name", "last_name")
_PLACE_PARTS = ("location", "city", "region", "country")
_HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "profdr", "sir", "dame", "rev", "herr", "frau"})
# What databases and spreadsheets write for an empty cell.
_NO_VALUE = frozenset({"-", "–", "—", "n/a", "N/A", "#N/A", "NULL", "null", "NaN", "nan", "\\N"})


@dataclass(frozen=True, slots=True)
class Record:
    """A person's name, which may be empty, and the lines of their other fields."""

    name: str
    fields: list[str]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,) if self.name else ()

    @property
    def lines(self) -> list[str]:
        return [f"Name: {self.name}", *self.fields] if self.name else self.fields

    def as_content(self) -> Content:
        return Content("\n".join(self.lines), names=self.names, is_record=True)


def make_record(cells: Iterable[tuple[Column, str]], *, title_is_position: bool = True) -> Record:
    """Gathers the parts of the name and of the location, and labels every other value that is not empty."""
    name_parts: dict[str, str] = {}
    places: dict[str, str] = {}
    fields: list[str] = []
    location_at = 0
    for column, value in cells:
        lines = clean_lines(value) if value else []
        if not lines or (len(lines) == 1 and lines[0] in _NO_VALUE):
            continue
        if column.field in _NAME_PARTS and column.field not in name_parts and any(map(str.isalpha, lines[0])):
            name_parts[column.field] = " ".join(lines)
        elif column.field in _PLACE_PARTS and column.field not in places:
            location_at = location_at if places else len(fields)
            places[column.field] = ", ".join(lines)
        else:
            fields += _labelled(_label(column, lines[0], title_is_position), lines)
    if places:
        fields.insert(location_at, f"Location: {_location(places)}")
    return Record(_full_name(name_parts), fields)


def _label(column: Column, value: str, title_is_position: bool) -> str:
    if column.field in _NAME_PARTS:
        return "Also known as" if column.source.lower() == "name" else column.source
    if title_is_position and column.field is None and column.label.lower() == "title":
        return "Honorific" if label_key(value) in _HONORIFICS else "Position"
    return column.label


def _labelled(label: str, lines: list[str]) -> list[str]:
    if lines[0].startswith("- "):
        if all(line.startswith("- ") for line in lines):
            return [f"{label}: {'; '.join(line[2:] for line in lines)}"]
        return [f"{label}:", *lines]
    return [f"{label}: {lines[0]}", *lines[1:]]


def _full_name(parts: dict[str, str]) -> str:
    name, first, middle, last = (parts.get(part, "") for part in _NAME_PARTS)
    # Beside "Surname" a column called "Name" holds the given name, and beside "Vorname" the family name.
    if name and last and not first and last.lower() not in name.lower():
        first = name
    elif name and first and not last and first.lower() not in name.lower():
        last = name
    elif name and not (first and last and " " not in name):
        return name
    return " ".join(filter(None, (first, middle, last)))


def _location(places: dict[str, str]) -> str:
    address = places.get("location", "")
    already_named = {part.strip() for part in address.split(",")}
    parts = [places[part] for part in _PLACE_PARTS[1:] if part in places and places[part] not in already_named]
    return ", ".join([address, *parts] if address else parts)
