"""What a column or key means, and whether a value could be a person's name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from whoknows.language.labels import field_of, label_key
from whoknows.language.wordlists import table
from whoknows.readers.text.cleaning import clean

NAME_FIELDS = frozenset({"name", "first_name", "last_name"})
# These fields gather labels of different meanings: "Age" must not be rewritten as "Gender".
_MIXED_FIELDS = frozenset({"bystander", "venue", "personal"})
# In a document "CV: Ana Ruiz" gives a name, but a column of that name holds the text or a link.
_NOT_NAME_COLUMNS = frozenset({"resume", "cv", "curriculumvitae"})
_QUALIFIER = re.compile(r"\([^()]*\)$|\d{1,2}(?: - Value)?$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])[A-Z](?=[a-z])")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*[.,]{0,2}")


@dataclass(frozen=True, slots=True)
class RecordColumn:
    """`field` is a field of data/fields.toml, or None. `label` is what to write, and `source` what the file wrote."""

    field: str | None
    label: str
    source: str


def column_for(heading: str, mapping: Mapping[str, str]) -> RecordColumn:
    """The meaning of a column heading or key, with the user's own mapping applied first."""
    for unusual, meaning in mapping.items():
        if label_key(unusual) == label_key(heading):
            return _column(label_of(meaning) if meaning in table("fields") else meaning)
    return _column(heading)


def label_of(field: str) -> str:
    """The one label that is written for a field."""
    return table("fields")[field][0]


def looks_like_name(text: str) -> bool:
    """Two to five words, of which the first and last do not begin in lower case."""
    words = text.split(maxsplit=5)
    return (
        2 <= len(words) <= 5
        and len(text) <= 60
        and all(map(_NAME_WORD.fullmatch, words))
        and not (words[0].islower() or words[-1].islower())
    )


@lru_cache(maxsize=1024)
def _column(heading: str) -> RecordColumn:
    source = _readable(heading)
    key = label_key(source)
    field = field_of(source) or field_of(_QUALIFIER.sub("", source))
    if field is None or key in _NOT_NAME_COLUMNS:
        return RecordColumn(None, source, source)
    if field in _MIXED_FIELDS:
        return RecordColumn(field, _listed_spellings().get(key, source), source)
    return RecordColumn(field, label_of(field), source)


def _readable(heading: str) -> str:
    label = clean(heading.replace("_", " ")).strip(":*# ")
    if label[:1].islower():
        label = _CAMEL_HUMP.sub(lambda hump: f" {hump[0].lower()}", label)
    return label[:1].upper() + label[1:]


@cache
def _listed_spellings() -> dict[str, str]:
    return {label_key(label): label for field in _MIXED_FIELDS for label in table("fields")[field]}
