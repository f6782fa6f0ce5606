"""Employers and schools: one key for all the names of each, and groups such as the Big Four."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from whoknows.language.folding import fold
from whoknows.language.wordlists import name_lines, words

_BUILT_IN = Path(__file__).parent / "data" / "organisations.txt"
_LEGAL_FORMS, _SMALL_WORDS = words("organisation_words", "legal_forms"), words("organisation_words", "small_words")
_EVERYDAY, _DIVISIONS = words("organisation_words", "everyday"), words("organisation_words", "divisions")
_PART = re.compile(r"[,;|()\[\]–—]|\s[-/]\s|\s(?:formerly|now|via|part of|acquired by)\s")
_INSIDE_A_WORD = re.compile(r"['’]|(?<=\b\w)\.(?=\w\b)")
_SPELT_OUT = {"univ": "university", "uni": "university", "saint": "st", "intl": "international", "inst": "institute"}
_MOST_WORDS, _FEWEST_INITIALS = 12, 3


class _Run(NamedTuple):
    """Neighbouring words of a name, run together. `rest` is what follows them in the same part of the name."""

    key: str
    first: int
    stop: int
    opens_part: bool
    rest: tuple[str, ...]


class Organisations:
    """The built-in table, and the user's own."""

    def __init__(self, extra: Path | None = None) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)
        self._members: dict[str, list[str]] = defaultdict(list)
        self._usual: dict[str, list[str]] = defaultdict(list)
        self._keys: dict[str, frozenset[str]] = {}
        for path in filter(None, (_BUILT_IN, extra)):
            for names, members in name_lines(path, "WHOKNOWS_ORGANISATIONS"):
                usual = next(iter(self._usual.get(_joined(names[0]), ())), names[0])
                self._names[usual] += names
                self._members[usual] += members
                for key in map(_joined, names):
                    if usual not in self._usual[key]:
                        self._usual[key].append(usual)

    def meets(self, held: str, asked: str) -> bool:
        """Whether a name as written is the asked organisation, a part of it, or a member of the asked group."""
        wanted, runs = self._wanted(asked), _runs(held)
        is_known = self.is_known(asked)
        for run in runs:
            if run.key in wanted and self._stands_alone(run, runs, is_known):
                return True
        return not is_known and _joined(asked) in _initials(held)

    def key(self, name: str) -> str:
        """Equal for the names of one organisation."""
        usual = self.usual(name)
        return _joined(usual) if self.is_known(usual) else min(_orders(usual), default="")

    def usual(self, name: str) -> str:
        """The name by which the table knows it, or the name itself."""
        listed = self._listed(name)
        return listed[0] if len(listed) == 1 else name

    def lookup(self, asked: str) -> tuple[tuple[str, ...], ...]:
        """Each name that meets the asked one has all the `organisation_terms` of one of these groups."""
        return tuple((key,) for key in sorted(self._wanted(asked)))

    def widened(self, asked: str) -> tuple[str, ...]:
        """The members and other names that count as the asked one."""
        listed = self._listed(asked)
        members = [member for usual in listed for member in self._members[usual]]
        others = [name for usual in listed for name in (self._names[usual][:1] if members else self._names[usual])]
        return tuple(dict.fromkeys(name for name in others + members if _joined(name) != _joined(asked)))

    def is_known(self, name: str) -> bool:
        """Whether the table has this name."""
        return bool(self._listed(name))

    def is_group(self, name: str) -> bool:
        """Whether other organisations count as this one: the members of a group, or a firm's subsidiaries."""
        return any(self._members[usual] for usual in self._listed(name))

    def is_class(self, name: str) -> bool:
        """Whether it is a group such as the Big Four. A firm of one word, such as Amazon, may also name a product."""
        return self.is_group(name) and (" " in self.usual(name) or self.usual(name).isupper())

    def _listed(self, name: str) -> list[str]:
        return next((self._usual[key] for key in _orders(name) if key in self._usual), [])

    def _wanted(self, asked: str) -> frozenset[str]:
        """The keys of everything that counts as the asked name."""
        if not self.is_known(asked):
            return frozenset(_orders(asked))
        return frozenset(key for usual in self._listed(asked) for key in self._keys_of(usual))

    def _keys_of(self, usual: str) -> frozenset[str]:
        if usual not in self._keys:
            entries, names = [usual], []
            for entry in entries:  # The list grows as it is read, since a member may have parts of its own.
                names += self._names[entry] + self._members[entry]
                entries += {each for member in self._members[entry] for each in self._listed(member)} - {*entries}
            # "Miami University" is another school than the University of Miami, if the table lists both.
            turned = {key for name in names for key in _orders(name) if key not in self._usual}
            self._keys[usual] = frozenset(turned | set(map(_joined, names)))
        return self._keys[usual]

    def _stands_alone(self, run: _Run, runs: tuple[_Run, ...], is_known: bool) -> bool:
        """Whether these words name the organisation here, and are not just a piece of another's name."""
        if run.key in _EVERYDAY and not _DIVISIONS.issuperset(run.rest):
            return False
        if not run.opens_part and (run.key.endswith("university") or run.key in _EVERYDAY):
            return False
        longer = (each for each in runs if each != run and each.first <= run.first and run.stop <= each.stop)
        return not is_known or not any(self._is_another(each.key, run.key) for each in longer)

    def _is_another(self, longer: str, key: str) -> bool:
        """Hewlett Packard Enterprise is not HP, but Amazon Web Services is listed as a part of Amazon."""
        own = self._usual.get(key, ())
        others = [usual for usual in self._usual.get(longer, ()) if usual not in own]
        return bool(others) and not any(longer in self._keys_of(usual) for usual in own)


@cache
def organisations(extra: Path | None = None) -> Organisations:
    """The table, read once."""
    return Organisations(extra)


def organisation_key(name: str) -> str:
    """Equal for the names of one organisation, by the built-in table."""
    return organisations().key(name)


def organisation_terms(held: str) -> tuple[str, ...]:
    """The terms under which to index a name."""
    return tuple(dict.fromkeys([*(run.key for run in _runs(held)), *_initials(held)]))


@lru_cache(maxsize=1 << 14)
def _parts(name: str) -> tuple[tuple[str, ...], ...]:
    """The telling words of each part of a name such as "Acme Ltd (formerly Apex)"."""
    parts: list[tuple[str, ...]] = []
    for part in _PART.split(fold(name)):
        written = re.findall(r"[^\W_]+", _INSIDE_A_WORD.sub("", part))
        telling = [_SPELT_OUT.get(word, word) for word in written if word not in _SMALL_WORDS]
        while telling[-1:] and telling[-1] in _LEGAL_FORMS and (parts or len(telling) > 1):
            telling.pop()
        if telling:
            parts.append(tuple(telling))
    return tuple(parts)


def _words(name: str) -> list[str]:
    return [word for part in _parts(name) for word in part][:_MOST_WORDS]


def _joined(name: str) -> str:
    return "".join(_words(name))


def _orders(name: str) -> Iterator[str]:
    """The name's key, and that of "Leeds University" for the University of Leeds, or the other way about."""
    written = _words(name)
    if written:
        yield "".join(written)
    if written[:1] == ["university"]:
        yield "".join([*written[1:], "university"])
    elif written[-1:] == ["university"]:
        yield "".join(["university", *written[:-1]])


@lru_cache(maxsize=1 << 14)
def _runs(name: str) -> tuple[_Run, ...]:
    written = _words(name)
    opens = [at == 0 for part in _parts(name) for at in range(len(part))]
    rests = [part[at + 1 :] for part in _parts(name) for at in range(len(part))]
    return tuple(
        _Run("".join(written[first:stop]), first, stop, opens[first], rests[stop - 1])
        for first in range(len(written))
        for stop in range(first + 1, len(written) + 1)
    )


def _initials(name: str) -> list[str]:
    return ["".join(word[0] for word in part) for part in _parts(name) if len(part) >= _FEWEST_INITIALS]
