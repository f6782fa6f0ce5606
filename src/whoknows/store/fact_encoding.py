"""Typed facts as rows, and back. It follows the fields of facts.py, so a new type needs no change to the schema."""

import json
from collections.abc import Callable
from dataclasses import fields
from enum import IntEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from whoknows import facts
from whoknows.facts import Date, Fact

F = TypeVar("F", bound=Fact)
_COLUMNS = {"start", "end", "confidence"}


def type_name(fact_type: type[Fact]) -> str:
    """What a type is stored as: "job" for `JobFact`."""
    return fact_type.__name__.removesuffix("Fact").lower()


def type_named(name: str) -> type[Fact]:
    """The inverse of `type_name`."""
    types = (each for each in vars(facts).values() if isinstance(each, type) and issubclass(each, Fact))
    return next(each for each in types if type_name(each) == name)


def own_values(fact: Fact) -> dict[str, Any]:
    """The fields that have no column of their own, less those left at their defaults."""
    values = ((name, getattr(fact, name), default) for name, default in _defaults(type(fact).__name__).items())
    return {name: value for name, value, default in values if value != default}


def encoded(fact: Fact) -> str:
    """The JSON of `own_values`."""
    return json.dumps(own_values(fact), ensure_ascii=False, separators=(",", ":"))


def decoded(fact_type: type[F], start: int, end: int, confidence: float, stored: str) -> F:
    """The inverse of `encoded`."""
    values = json.loads(stored)
    for name, restore in _restorers(fact_type.__name__).items():
        if name in values:
            values[name] = restore(values[name])
    return fact_type(start=start, end=end, confidence=confidence, **values)


@cache
def _defaults(class_name: str) -> dict[str, object]:
    return {each.name: each.default for each in fields(getattr(facts, class_name)) if each.name not in _COLUMNS}


@cache
def _restorers(class_name: str) -> dict[str, Callable[[Any], object]]:
    """For each field whose type JSON loses, the way back."""
    found: dict[str, Callable[[Any], object]] = {}
    for name, hint in get_type_hints(getattr(facts, class_name)).items():
        if Date in (hint, *get_args(hint)):
            found[name] = Date._make
        elif get_origin(hint) is tuple:
            found[name] = tuple
        elif isinstance(hint, type) and issubclass(hint, IntEnum):
            found[name] = hint
    return found
