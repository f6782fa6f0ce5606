"""The user's corrections and erasures. They live beside the documents, so they outlast the index."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from whoknows.errors import Error, InvalidError
from whoknows.language.names import name_key, name_words
from whoknows.profiles.records import Subject

FILE_NAME = "whoknows-corrections.yaml"
_FORMAT = 1
_PREAMBLE = """\
# Corrections to who these documents are about. whoknows reads this file at every update; you may edit it.
# people: in `file`, the person found as `found` is called `name`. Entries with one `group` are one person.
# forgotten: salted hashes of erased people. `whoknows unforget NAME` lets one back in.
"""


@dataclass(frozen=True)
class Rule:
    """Applies to a subject in `file`, or in a document with the digest `text`, which follows a renamed file."""

    found: str
    name: str
    file: str = ""
    text: str = ""
    group: str = ""


@dataclass(frozen=True)
class Corrections:
    """Each of `forgotten` is one erasure: entries, separated by spaces.

    An entry is the hash of a name, alone or followed by a hash of what tells that person from a namesake.
    """

    rules: tuple[Rule, ...] = ()
    forgotten: frozenset[str] = frozenset()
    salt: str = ""

    @property
    def digest(self) -> str:
        """Changes whenever the corrections do."""
        return hashlib.sha256(repr((self.rules, sorted(self.forgotten))).encode()).hexdigest()[:16]

    def rule_for(self, found: str, source: str, digest: str) -> Rule | None:
        """The latest rule that applies to a subject."""
        rules = reversed(self._by_found.get(found, ()))
        return next((rule for rule in rules if rule.text == digest or rule.file == source), None)

    def corrected(self, subject: Subject, source: str, digest: str) -> Subject:
        """The subject with the name and group that the user gave them."""
        rule = self.rule_for(subject.found, source, digest)
        return replace(subject, name=rule.name if rule else subject.found, group=rule.group if rule else "")

    def is_forgotten(self, subject: Subject, marks: Iterable[str]) -> bool:
        """`marks` are the subject's email addresses, file and document digest."""
        if not self.forgotten:
            return False
        entries = {self._entry(name, mark) for mark in ("", *marks) for name in {subject.found, subject.name}}
        return not self._entries.isdisjoint(entries)

    def is_named_after_erased(self, source: str) -> bool:
        """Whether a file's path holds the full name of someone who is erased."""
        if not self.forgotten:
            return False
        words = name_words(re.sub(r"[\W\d_]+", " ", source))
        runs = (words[at : at + size] for size in (2, 3, 4) for at in range(len(words) - size + 1))
        return any(self._entry(" ".join(run), "") in self._entries for run in runs)

    def replacing(self, old: Iterable[Rule | None], new: Iterable[Rule] = ()) -> "Corrections":
        """These corrections with some rules exchanged for others."""
        dropped = set(old)
        return replace(self, rules=(*(rule for rule in self.rules if rule not in dropped), *dict.fromkeys(new)))

    def forgetting(self, entries: Iterable[tuple[str, str]]) -> "Corrections":
        """These corrections with one more erasure, of names with marks. An empty mark covers everyone of that name."""
        salted = replace(self, salt=self.salt or secrets.token_hex(16))
        erasure = " ".join(sorted({salted._entry(name, mark) for name, mark in entries}))
        return replace(salted, forgotten=self.forgotten | {erasure})

    def unforgetting(self, name: str) -> "Corrections":
        """These corrections without the erasures of a name, or of an unnamed file."""
        starts = (self._entry("", undo_mark(name)), *[self._entry(name, "")] * bool(name_key(name)))
        kept = (each for each in self.forgotten if not any(entry.startswith(starts) for entry in each.split()))
        return replace(self, forgotten=frozenset(kept))

    @cached_property
    def _entries(self) -> set[str]:
        return {entry for erasure in self.forgotten for entry in erasure.split()}

    @cached_property
    def _by_found(self) -> dict[str, list[Rule]]:
        found: dict[str, list[Rule]] = {}
        for rule in self.rules:
            found.setdefault(rule.found, []).append(rule)
        return found

    def _entry(self, name: str, mark: str) -> str:
        parts = (name_key(name), mark) if mark else (name_key(name),)
        return "-".join(hashlib.sha256(f"{self.salt}\n{part}".encode()).hexdigest()[:24] for part in parts)


def undo_mark(file: str) -> str:
    """Matches no document. It lets the erasure of an unnamed person be undone by the file name that stood for them."""
    return f"/{PurePosixPath(file).name}"


def load(path: Path) -> Corrections:
    """The corrections in a file, or none if there is no file. A damaged one is an error: it may hold erasures."""
    if not path.exists():
        return Corrections()
    import yaml

    try:
        data = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}  # BaseLoader makes only strings, lists and maps.
        if int(data.get("format", _FORMAT)) > _FORMAT:
            raise InvalidError(f"{path} was written by a newer whoknows. Upgrade whoknows.")
        rules = tuple(
            Rule(**{"found": ""} | {k: v.strip() for k, v in each.items()}) for each in data.get("people") or ()
        )
        return Corrections(rules, frozenset(map(str.strip, data.get("forgotten") or ())), data.get("salt", ""))
    except (OSError, yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        cause = " ".join(str(error).split())
        raise InvalidError(f"Cannot read the corrections in {path} ({cause}). Mend the file and try again.") from error


def save(corrections: Corrections, path: Path) -> None:
    """Replaces the file whole or not at all."""
    import yaml

    data = {
        "format": _FORMAT,
        "people": [{key: value for key, value in asdict(rule).items() if value} for rule in corrections.rules],
        "salt": corrections.salt,
        "forgotten": sorted(corrections.forgotten),
    }
    text = yaml.safe_dump({key: value for key, value in data.items() if value}, allow_unicode=True, sort_keys=False)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(_PREAMBLE + text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        advice = "If the folder is read-only, set WHOKNOWS_CORRECTIONS to a file elsewhere. Nothing was changed."
        raise Error(f"Cannot write the corrections to {path}: {error.strerror}. {advice}") from error
