"""Reads and writes the corrections file. A slip in it could bring an erased person back, so nothing is guessed."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import asdict, fields
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import yaml

from whoknows.errors import Error, InvalidError
from whoknows.indexing.corrections import Corrections, FactRule, Rule
from whoknows.profiles.amendments import Amendment

_FORMAT = 2  # It added `facts`. A file without them is still written as format 1.
_KEYS = ("format", "people", "facts", "salt", "forgotten")
_SALT = re.compile("[0-9a-f]{32}")
_ENTRY = re.compile("[0-9a-f]{24}(-[0-9a-f]{24})?")
_COMMENT = re.compile(r"(?<!\S)#.*")
_PREAMBLE = [
    "# Corrections to who these documents are about. whoknows reads this file at every update; you may edit it.",
    "# people: in `file`, the person found as `found` is called `name`. Entries with one `group` are one person.",
    "# forgotten: salted hashes of erased people. `whoknows unforget NAME` lets one back in.",
]
_END = "the end"


class _SlipError(Exception):
    def __init__(self, node: yaml.Node, cause: str) -> None:
        super().__init__(f"line {node.start_mark.line + 1}: {cause}")


class _Parsed(NamedTuple):
    """`lines` has each key and entry with the line on which it ends, counted from 0."""

    corrections: Corrections
    lines: list[tuple[int, Hashable]]


def load(path: Path) -> Corrections:
    """The corrections in a file, or none if there is no file."""
    if not path.exists():
        return Corrections()
    try:
        return _parsed(path.read_text(encoding="utf-8-sig")).corrections
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise _refusal(path, f"line {mark.line + 1 if mark else 1}: {error.problem}") from error
    except (OSError, UnicodeError, RecursionError, yaml.YAMLError, _SlipError) as error:
        raise _refusal(path, " ".join(str(error).split())) from error


def save(corrections: Corrections, path: Path) -> None:
    """Replaces the file whole or not at all. Each comment stays above its key or entry."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        before = path.read_text(encoding="utf-8-sig") if path.exists() else ""
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in _lines(corrections, before))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        advice = "If the folder is gone or read-only, set WHOKNOWS_CORRECTIONS to a file elsewhere."
        raise Error(f"Cannot write the corrections to {path}: {error.strerror}. {advice} Nothing changed.") from error


def _refusal(path: Path, cause: str) -> InvalidError:
    return InvalidError(f"Cannot use the corrections in {path} ({cause}). Mend the file and try again.")


def _parsed(text: str) -> _Parsed:
    root = yaml.compose(text, yaml.BaseLoader)  # BaseLoader makes only strings, lists and maps.
    if root is None:
        if not text.strip() or _PREAMBLE[0] in text:
            raise yaml.YAMLError("line 1: it is empty, and may have held erasures; if it had none, delete it")
        return _Parsed(Corrections(), [])
    if isinstance(root, yaml.MappingNode):
        _check_format(root)
    top = _mapping(root, _KEYS)
    people = {node: _rule(node) for node in _sequence(top.get("people"))}
    facts = {node: _fact_rule(node) for node in _sequence(top.get("facts"))}
    forgotten = {node: _erasure(node) for node in _sequence(top.get("forgotten"))}
    salt = _text(top["salt"]) if "salt" in top else ""
    if forgotten and not _SALT.fullmatch(salt):
        cause = "`salt` is missing or is not 32 hexadecimal digits, and without it the erasures match nobody"
        raise _SlipError(top.get("salt", top["forgotten"]), cause)
    lines: list[tuple[int, Hashable]] = [(key.start_mark.line, key.value) for key, _ in root.value]
    lines += [(_last_line(node), entry) for entries in (people, facts, forgotten) for node, entry in entries.items()]
    corrections = Corrections(tuple(people.values()), frozenset(forgotten.values()), salt, tuple(facts.values()))
    return _Parsed(corrections, sorted(lines, key=lambda each: each[0]))


def _check_format(root: yaml.MappingNode) -> None:
    for node in (value for key, value in root.value if key.value == "format"):
        if not _text(node).isdecimal():
            raise _SlipError(node, "`format` must be a number")
        if int(_text(node)) > _FORMAT:
            raise _SlipError(node, "it was written by a newer whoknows, so upgrade whoknows")


def _rule(node: yaml.Node) -> Rule:
    values = _entry(node, [each.name for each in fields(Rule)])
    if not values.get("name") and not values.get("group"):
        raise _SlipError(node, "this entry needs a `name`")
    return Rule(**{"found": "", "name": ""} | values)


def _fact_rule(node: yaml.Node) -> FactRule:
    rule = FactRule(**{"found": "", "label": ""} | _entry(node, [each.name for each in fields(FactRule)]))
    try:
        Amendment.checked(rule.label, rule.wrong, rule.right)
    except InvalidError as error:
        raise _SlipError(node, str(error).rstrip(".")) from error
    return rule


def _entry(node: yaml.Node, keys: Collection[str]) -> dict[str, str]:
    values = {key: _text(value) for key, value in _mapping(node, keys).items()}
    if not values.get("file") and not values.get("text"):
        raise _SlipError(node, "this entry needs a `file`")
    return values


def _erasure(node: yaml.Node) -> str:
    entries = _text(node).split()
    if not entries or not all(map(_ENTRY.fullmatch, entries)):
        raise _SlipError(node, "this is not a hash that `whoknows forget` wrote")
    return " ".join(entries)


def _mapping(node: yaml.Node, keys: Collection[str]) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise _SlipError(node, f"expected lines of `key: value`, with keys from {', '.join(keys)}")
    found: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if (name := _text(key)) in found:
            raise _SlipError(key, f"`{name}` is given twice")
        if name not in keys:
            hint = " or ".join(f"`{each}`" for each in get_close_matches(name, keys, n=1) or keys)
            raise _SlipError(key, f"`{name}` is not a known key; did you mean {hint}?")
        found[name] = value
    return found


def _sequence(node: yaml.Node | None) -> list[yaml.Node]:
    if node is None or node.value == "":
        return []
    if not isinstance(node, yaml.SequenceNode):
        raise _SlipError(node, "expected a list, with `- ` before each entry")
    return list(node.value)


def _text(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise _SlipError(node, "expected a single value")
    return str(node.value).strip()


def _last_line(node: yaml.Node) -> int:
    """A mapping's own end is where the next entry starts."""
    return int((node.value[-1][1] if isinstance(node, yaml.MappingNode) else node).end_mark.line)


def _lines(corrections: Corrections, before: str) -> Iterator[str]:
    parsed = _parsed(before) if before else _Parsed(Corrections(), [])
    comments: dict[Hashable, list[str]] = _comments(before, parsed.lines) if before else {"format": _PREAMBLE}
    yield from comments.pop("format", [])
    yield f"format: {_FORMAT if corrections.facts else 1}"
    for key, entries in (("people", corrections.rules), ("facts", corrections.facts)):
        yield from comments.pop(key, [])
        if entries:
            yield f"{key}:"
        for entry in entries:
            yield from comments.pop(entry, [])
            yield _dumped([{name: value for name, value in asdict(entry).items() if value}])
    yield from comments.pop("salt", [])
    if corrections.salt:
        yield _dumped({"salt": corrections.salt})
    yield from comments.pop("forgotten", [])
    if corrections.forgotten:
        yield "forgotten:"
    for erasure in sorted(corrections.forgotten):
        yield from comments.pop(erasure, [])
        yield _dumped([erasure])
    # A comment on an erased person's entry is about them, and goes with it.
    is_erasing = len(corrections.forgotten) > len(parsed.corrections.forgotten)
    for owner, left_over in comments.items():
        if not (is_erasing and isinstance(owner, Rule | FactRule)):
            yield from left_over


def _comments(text: str, lines: list[tuple[int, Hashable]]) -> dict[Hashable, list[str]]:
    """Each comment, under the key or entry that it is beside or above."""
    outside_values = list(text)
    for token in yaml.scan(text, yaml.BaseLoader):
        if isinstance(token, yaml.ScalarToken):
            for at in range(token.start_mark.index, token.end_mark.index):
                outside_values[at] = "\n" if text[at] == "\n" else "x"
    found: dict[Hashable, list[str]] = defaultdict(list)
    for number, line in enumerate("".join(outside_values).split("\n")):
        if comment := _COMMENT.search(line):
            is_at_top = not lines or number < lines[0][0]
            owner = "format" if is_at_top else next((each for last, each in lines if last >= number), _END)
            found[owner].append(comment[0])
    return found


def _dumped(data: object) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False).rstrip("\n")
