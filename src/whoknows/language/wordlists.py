"""Loads the word lists that ship in the `data/` folder of a package."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from whoknows.errors import InvalidError


@cache
def table(file: str) -> dict[str, tuple[str, ...]]:
    """A data file's lists by name. Each is written as one string of entries, split by commas or line ends."""
    [path] = Path(__file__).parent.parent.glob(f"*/data/{file}.toml")
    raw = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: tuple(filter(None, map(str.strip, re.split(r"[,\n]", entries)))) for name, entries in raw.items()}


@cache
def words(file: str, *names: str) -> frozenset[str]:
    """The entries of one or more lists in a data file."""
    return frozenset(entry for name in names for entry in table(file)[name])


def any_of(entries: Iterable[str]) -> str:
    """A regular expression for any one of the entries, preferring the longest."""
    return "(?:" + "|".join(map(re.escape, sorted(entries, key=lambda entry: (-len(entry), entry)))) + ")"


def name_lines(path: Path, setting: str) -> list[tuple[list[str], list[str]]]:
    """The equal and the narrower names on each line of a file such as "a = b > c, d", which `setting` may name."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InvalidError(f"Could not read the names in {path} ({error}). Check {setting}.") from error
    halves = (line.partition(">") for line in lines if not line.lstrip().startswith("#"))
    entries = ((_names(equal, "="), _names(narrower, ",")) for equal, _, narrower in halves)
    return [entry for entry in entries if entry[0]]


def _names(text: str, separator: str) -> list[str]:
    return [name.strip() for name in text.split(separator) if name.strip()]
