"""Recognises the labels of columns, keys, fields and sections, however they are spelt."""

import re
from functools import cache

from whoknows.language.folding import plain_words
from whoknows.language.wordlists import table

_LONGEST_LABEL = 60
# "Home town" and "Primary skills" are the fields "Town" and "Skills".
_QUALIFIER = re.compile(r"^(?:home|current|present|primary|main|key|office|candidate|employee|your)|ofresidence$")
_QUALIFIED = ("city", "region", "country", "location", "company", "title", "skills", "languages", "email", "phone")


def label_key(label: str) -> str:
    """What "First Name", "first_name", "firstName" and "FIRST-NAME:" have in common."""
    return "".join(plain_words(label.replace("&", " and ")))


def field_of(label: str) -> str | None:
    """The field in data/fields.toml that a label names, such as "company" for "Current Employer"."""
    if len(label) > _LONGEST_LABEL:
        return None
    key, fields = label_key(label), _meanings("fields")
    plain = fields.get(_QUALIFIER.sub("", key))
    return fields.get(key) or (plain if plain in _QUALIFIED else None)


def section_of(heading: str) -> str | None:
    """The section in data/sections.toml that a heading opens, such as "experience" for "Work History"."""
    return _meanings("sections").get(label_key(heading)) if len(heading) <= _LONGEST_LABEL else None


@cache
def _meanings(file: str) -> dict[str, str]:
    return {label_key(label): meaning for meaning, labels in table(file).items() for label in labels}
