"""Writes one person's columns as "Label: value" lines."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from whoknows.language.labels import field_of, label_key
from whoknows.readers.content import Content, Field
from whoknows.readers.records.columns import RecordColumn
from whoknows.readers.text.cleaning import clean_lines
from whoknows.readers.text.lines import Line, compose
from whoknows.readers.text.ticks import answer_in, as_answered, is_tick

_NAME_PARTS = ("name", "first_name", "middle_name", "last_name")
_PLACE_PARTS = ("location", "city", "region", "country")
_HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "mx", "dr", "prof", "profdr", "sir", "dame", "rev", "herr", "frau"})
# What databases and spreadsheets write for an empty cell.
_NO_VALUE = frozenset({"-", "–", "—", "n/a", "N/A", "#N/A", "NULL", "null", "NaN", "nan", "\\N"})
_NO_VALUE |= {"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"}
_DECIMAL_COMMA = re.compile(r"\d{1,3},\d{1,2}\+?(?: [^\W\d]+)?")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?[Ee][+-]0\d")


@dataclass(frozen=True, slots=True)
class Record:
    """A person's name, which may be empty, and the lines of their other fields."""

    name: str
    fields: list[Line]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,) if self.name else ()

    @property
    def lines(self) -> list[Line]:
        return [*_labelled("Name", [self.name], "name"), *self.fields] if self.name else self.fields

    def as_content(self) -> Content:
        return compose(self.lines, names=self.names, is_record=True)


def make_record(cells: Iterable[tuple[RecordColumn, str]], *, title_is_position: bool = True) -> Record:
    """Gathers the parts of the name and of the location, and labels every other value that is not empty."""
    name_parts: dict[str, str] = {}
    places: dict[str, str] = {}
    fields: list[Line] = []
    cells = list(cells)
    has_ticks = any(is_tick(value) for _, value in cells)
    location_at = 0
    for column, value in cells:
        lines = clean_lines(value) if value else []
        if not lines or (len(lines) == 1 and lines[0] in _NO_VALUE):
            continue
        if column.field in _NAME_PARTS and column.field not in name_parts and any(map(str.isalpha, lines[0])):
            name_parts[column.field] = " ".join(lines).strip("*")
        elif column.field in _PLACE_PARTS and column.field not in places:
            location_at = location_at if places else len(fields)
            places[column.field] = ", ".join(lines)
        else:
            label = _label(column, lines[0], title_is_position)
            if len(lines) == 1 and column.field in (None, "years"):
                lines = [_as_meant(lines[0], has_ticks)]
            fields += _labelled(label, lines, column.field if label == column.label else field_of(label))
    if places:
        fields[location_at:location_at] = _labelled("Location", [_location(places)], "location")
    return Record(_full_name(name_parts), fields)


def _label(column: RecordColumn, value: str, title_is_position: bool) -> str:
    if column.field in _NAME_PARTS:
        return "Also known as" if column.source.lower() == "name" else column.source
    if title_is_position and column.field is None and column.label.lower() == "title":
        return "Honorific" if label_key(value) in _HONORIFICS else "Position"
    return column.label


def _as_meant(value: str, has_ticks: bool) -> str:
    """An "x" marks a yes, except where ticks do."""
    number = unicodedata.normalize("NFKC", value)
    if _EXPONENT.fullmatch(number):
        return f"{float(number.replace(',', '.')):.15g}"
    if _DECIMAL_COMMA.fullmatch(number) or (value[0].isdecimal() and number.replace(".", "").isdecimal()):
        return number.replace(",", ".")
    return "no" if has_ticks and value.lower() == "x" else as_answered(value)


def _labelled(label: str, values: list[str], name: str | None) -> list[Line]:
    if all(value.startswith("- ") for value in values):
        values = ["; ".join(value[2:] for value in values)]
    texts = [f"{label}:", *values] if values[0].startswith("- ") else [f"{label}: {values[0]}", *values[1:]]
    answer = answer_in(values[0]) if name is None and len(values) == 1 else None
    field = Field(0, len(label) + 2, len("\n".join(texts)), name, answer)
    return [Line(texts[0], field=field), *map(Line, texts[1:])]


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
