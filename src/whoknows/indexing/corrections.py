"""The user's corrections and erasures. They live beside the documents, so they outlast the index."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import TypeVar

from whoknows.language.names import name_key, name_words
from whoknows.profiles.amendments import Amendment
from whoknows.profiles.identity import Appearance
from whoknows.profiles.records import Subject

FILE_NAME = "whoknows-corrections.yaml"
_OPENING_LINES = 2


@dataclass(frozen=True)
class Rule:
    """Applies to a subject in `file`, or in a document with the digest `text`, which follows a renamed file."""

    found: str
    name: str
    file: str = ""
    text: str = ""
    group: str = ""


@dataclass(frozen=True)
class FactRule:
    """An `Amendment` to the facts of a subject, who is found as for a `Rule`."""

    found: str
    label: str
    wrong: str = ""
    right: str = ""
    file: str = ""
    text: str = ""


R = TypeVar("R", Rule, FactRule)


@dataclass(frozen=True)
class Corrections:
    """Each of `forgotten` is one erasure: entries, separated by spaces.

    An entry is the hash of a name, alone or followed by a hash of what tells that person from a namesake.
    """

    rules: tuple[Rule, ...] = ()
    forgotten: frozenset[str] = frozenset()
    salt: str = ""
    facts: tuple[FactRule, ...] = ()

    @property
    def digest(self) -> str:
        """Changes whenever the corrections do."""
        return hashlib.sha256(repr((self.rules, sorted(self.forgotten), self.salt, self.facts)).encode()).hexdigest()[
            :16
        ]

    @property
    def erasure_checks(self) -> list[str]:
        """What an index records, so that it notices if an erasure is lost or its salt is changed."""
        return sorted(hashlib.sha256(f"{self.salt} {entry}".encode()).hexdigest()[:12] for entry in self._entries)

    def fact_rules_for(self, found: str, source: str, digest: str) -> list[FactRule]:
        """The corrections to a subject's facts, in the order in which they were made."""
        return [rule for rule in self.facts if _applies(rule, found, source, digest)]

    def amendments_for(self, found: str, source: str, digest: str) -> list[Amendment]:
        """What those corrections say."""
        rules = self.fact_rules_for(found, source, digest)
        return [Amendment.checked(rule.label, rule.wrong, rule.right) for rule in rules]

    def rule_for(self, found: str, source: str, digest: str) -> Rule | None:
        """The latest rule that applies to a subject."""
        rules = reversed(self._by_found.get(found, ()))
        return next((rule for rule in rules if _applies(rule, found, source, digest)), None)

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

    def is_forgotten_document(self, subject: Subject, text: str, source: str, digest: str) -> bool:
        """For a document's only subject, whose name an upgrade may have learnt to find, or may now miss."""
        if not self.forgotten:
            return False
        if subject.name:
            return not self._entries.isdisjoint(self._entry("", mark) for mark in (source, digest))
        return any(self.is_named_after_erased(line[:200]) for line in text.split("\n", _OPENING_LINES)[:_OPENING_LINES])

    def depends_on(self, each: Appearance) -> bool:
        """Whether a rule applies to a subject, or an erasure tells a namesake from them."""
        where = (each.found, each.source, each.digest)
        return bool(self.rule_for(*where) or self.fact_rules_for(*where) or self._erasures_with_marks(each.found))

    def following(self, source: str, before: tuple[str, str], after: tuple[str, str]) -> "Corrections":
        """These corrections, for a subject whose found name and digest have changed."""

        def followed(rule: R) -> R:
            if not _applies(rule, before[0], source, before[1]):
                return rule
            return replace(rule, found=after[0], text=after[1] if rule.text else "")

        if before == after:
            return self
        rules = tuple(followed(rule) for rule in self.rules)
        return replace(self, rules=rules, facts=tuple(followed(rule) for rule in self.facts))

    def also_forgetting(self, name: str, digest: str) -> "Corrections":
        """These corrections, with the erasure of someone of this name covering another text."""
        for erasure in self._erasures_with_marks(name)[:1]:
            wider = " ".join(sorted({*erasure.split(), self._entry(name, digest)}))
            return replace(self, forgotten=self.forgotten - {erasure} | {wider})
        return self

    def is_named_after_erased(self, source: str) -> bool:
        """Whether a file's path, or a line, holds the full name of someone who is erased."""
        if not self.forgotten:
            return False
        words = name_words(re.sub(r"[\W\d_]+", " ", source))
        runs = (words[at : at + size] for size in (2, 3, 4) for at in range(len(words) - size + 1))
        return any(self._entry(" ".join(run), "") in self._entries for run in runs)

    def replacing_facts(self, old: Iterable[FactRule], new: Iterable[FactRule] = ()) -> "Corrections":
        """These corrections with some corrections of facts exchanged for others."""
        dropped = set(old)
        return replace(self, facts=(*(rule for rule in self.facts if rule not in dropped), *new))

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
        starts: tuple[str, ...] = (self._entry("", undo_mark(name)),)
        if name_key(name):
            starts += (self._entry(name, ""),)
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

    def _erasures_with_marks(self, name: str) -> list[str]:
        start = f"{self._entry(name, '')}-"
        return sorted(erasure for erasure in self.forgotten if start in erasure)

    def _entry(self, name: str, mark: str) -> str:
        parts = (name_key(name), mark) if mark else (name_key(name),)
        return "-".join(hashlib.sha256(f"{self.salt}\n{part}".encode()).hexdigest()[:24] for part in parts)


def _applies(rule: Rule | FactRule, found: str, source: str, digest: str) -> bool:
    return rule.found == found and (rule.text == digest or rule.file == source)


def undo_mark(file: str) -> str:
    """Matches no document. It lets the erasure of an unnamed person be undone by the file name that stood for them."""
    return f"/{PurePosixPath(file).name}"
