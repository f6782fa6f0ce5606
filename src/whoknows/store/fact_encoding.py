"""Typed facts as rows, and back. It follows the fields of facts.py, so a new type needs no change to the schema."""

import json
import re
from collections.abc import Callable
from dataclasses import fields
from enum import IntEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from whoknows.facts import Date, Fact

F = TypeVar("F", bound=Fact)
_COLUMNS = {each.name for each in fields(Fact)}


@cache
def type_name(fact_type: type[Fact]) -> str:
    """What a type is stored as: "job" for `JobFact`."""
    return re.sub("Fact$", "", fact_type.__name__).lower()


def own_values(fact: Fact) -> dict[str, Any]:
    """The fields that the fact's type adds to `Fact`, less those left at their defaults."""
    values = ((name, getattr(fact, name), default) for name, default in _defaults(type(fact)).items())
    return {name: value for name, value, default in values if value != default}


def encoded(fact: Fact) -> str:
    """The JSON of `own_values`."""
    return json.dumps(own_values(fact), ensure_ascii=False, separators=(",", ":"))


def decoded(fact_type: type[F], start: int, end: int, confidence: float, stored: str) -> F:
    """The inverse of `encoded`."""
    values = json.loads(stored)
    for name, restore in _restorers(fact_type).items():
        if name in values:
            values[name] = restore(values[name])
    return fact_type(start=start, end=end, confidence=confidence, **values)


@cache
def _defaults(fact_type: type[Fact]) -> dict[str, object]:
    return {each.name: each.default for each in fields(fact_type) if each.name not in _COLUMNS}


@cache
def _restorers(fact_type: type[Fact]) -> dict[str, Callable[[Any], object]]:
    """For each field whose type JSON loses, the way back."""
    found: dict[str, Callable[[Any], object]] = {}
    for name, hint in get_type_hints(fact_type).items():
        if Date in (hint, *get_args(hint)):
            found[name] = Date._make
        elif get_origin(hint) is tuple:
            found[name] = tuple
        elif isinstance(hint, type) and issubclass(hint, IntEnum):
            found[name] = hint
    return found
