"""Parses YAML within the limits, keeping values as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import ReadOptions

try:
    from yaml import CSafeLoader as SafeLoader
except ImportError:
    from yaml import SafeLoader  # type: ignore[assignment]

# What one value costs in memory, beyond its text.
_NODE_BYTES = 100
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class InvalidYamlError(UnreadableError):
    """A mistake of syntax, as opposed to a limit."""


class _Loader(SafeLoader):
    """Without YAML 1.1's guesses, which make Norway's "NO" false and "14:00" the number 840."""


_Loader.yaml_implicit_resolvers = {}
for _tag, _pattern in {"null": "~|null|Null|NULL|", "bool": "true|True|false|False", "merge": "<<"}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


@dataclass(slots=True)
class _Collection:
    anchor: str | None
    size_before: int


def load_yaml(text: str, options: ReadOptions) -> Iterator[object]:
    """Each document of a YAML text."""
    text = _UNPRINTABLE.sub("", text).replace("\xa0", " ")
    try:
        _check_limits(text, options)
        yield from yaml.load_all(text, _Loader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            raise limits.too_deep(options) from error
        place = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InvalidYamlError(f"it is not valid YAML{place} ({error.problem}); correct it there") from error


def _check_limits(text: str, options: ReadOptions) -> None:
    """Measures the text with its aliases expanded, before building anything: the C loader recurses unchecked."""
    size = 0
    anchored: dict[str | None, int] = {}
    nesting: list[_Collection] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            nesting.append(_Collection(event.anchor, size))
            size += _NODE_BYTES
            limits.check_depth(len(nesting), options)
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = nesting.pop()
            anchored[closed.anchor] = size - closed.size_before
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = _NODE_BYTES + len(event.value)
            size += anchored[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            if any(collection.anchor == event.anchor for collection in nesting):
                raise UnreadableError("a YAML alias in it contains itself; remove that alias")
            size += anchored.get(event.anchor, 0)
        limits.check_unpacked_size(size, options)
