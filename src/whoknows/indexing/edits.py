"""The user's corrections and erasures: each is saved to the corrections file, then applied to the index."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from whoknows.errors import Error, InvalidError, UnknownError
from whoknows.indexing import corrections_file
from whoknows.indexing.corrections import Corrections, FactRule, Rule, undo_mark
from whoknows.indexing.pipeline import CORRECTIONS
from whoknows.indexing.updating import describe_again
from whoknows.indexing.workspace import Workspace
from whoknows.language.names import LONGEST_NAME, name_key
from whoknows.profiles.amendments import Amendment
from whoknows.profiles.identity import Appearance
from whoknows.profiles.records import Subject
from whoknows.store import database
from whoknows.store.folder import remove_database
from whoknows.store.writer import Writer
from whoknows.types import ForgetReport, Person, UnforgetReport

_NOT_RESTORED = (
    "Only what is still in their files comes back. The erasure deleted for good any corrections to their name, "
    "their facts and which files are theirs, and they may return with another id."
)


@contextmanager
def editing(workspace: Workspace) -> Iterator["Edits"]:
    """Holds the writer's lock for one edit."""
    with workspace.existing() as writer:
        if writer.state.folder is None:
            raise database.no_index(workspace.index.catalog)
        yield Edits(workspace, writer, Path(writer.state.folder))


class Edits:
    """Methods that change a person return the id of the person who results."""

    def __init__(self, workspace: Workspace, writer: Writer, folder: Path) -> None:
        self._workspace, self._writer, self._folder = workspace, writer, folder
        self._analyst = workspace.analyst(folder)
        workspace.require_erasures(writer.state, folder, self._analyst)

    def name(self, document: str, name: str) -> str:
        """Says whom a document is about."""
        ids = self._writer.documents_of(document) or {document}
        appearances = [each for public in list(ids)[:2] for each in self._writer.people.in_document(public)]
        if not appearances:
            raise UnknownError(f"The index has no file or document “{document}”. Give its path inside {self._folder}.")
        if len(appearances) != 1:
            raise InvalidError(f"{document} is about several people. Rename one of them instead.")
        return self._assign([(appearances[0], _checked(name), "")])

    def rename(self, person: Person, name: str) -> str:
        """Gives a person another name, in all of their documents."""
        name, appearances = _checked(name), self._appearances(person)
        group = _group_of(appearances) if len(appearances) > 1 else appearances[0].group
        self._writer.people.move(person.id, name_key(name))
        return self._assign([(each, name, group) for each in appearances])

    def merge(self, kept: Person, other: Person) -> str:
        """Makes two people one, under the name of the first if it has one."""
        if kept.id == other.id:
            raise InvalidError(f"Both are the same person already: {kept.name}.")
        appearances = self._appearances(kept) + self._appearances(other)
        name = next((person.name for person in (kept, other) if person.named), "")
        group = _group_of(appearances)
        self._writer.people.remove(other.id)
        return self._assign([(each, name, group) for each in appearances])

    def split(self, person: Person, documents: Sequence[str], name: str | None) -> str:
        """Makes some of a person's documents, given by id or source, those of another person."""
        appearances = self._appearances(person)
        moved = [each for each in appearances if each.document in documents or each.source in documents]
        if not moved or len(moved) == len(appearances):
            raise InvalidError(f"Name some, but not all, of the files of {person.name}: {', '.join(person.sources)}.")
        staying = [each for each in appearances if each not in moved]
        group, other_group = _group_of(staying), secrets.token_hex(4)
        self._writer.people.anchor(person.id, staying)
        leaving = [(each, _checked(name) if name else each.found, other_group) for each in moved]
        return self._assign(leaving + [(each, each.name, group) for each in staying])

    def correct(self, person: Person, amendment: Amendment) -> None:
        """Replaces or removes a fact in all of a person's documents, or adds one."""
        appearances, current = self._appearances(person), self._analyst.corrections
        wrong = [each for each in appearances if any(map(amendment.touches, self._writer.facts_of(each.subject)))]
        # Experience that was added up from jobs is no fact of its own, and a stated figure takes its place.
        if amendment.wrong and not wrong and not (amendment.label == "Experience" and amendment.right):
            raise UnknownError(f"The card of {person.name} has no “{amendment.wrong}” under “{amendment.label}”.")
        # A new fact goes with the newest document, which nothing overrides.
        chosen = wrong or [max(appearances, key=lambda each: self._writer.date_of(each.subject))]
        rules = [FactRule(each.found, *amendment, self._file_of(each), each.digest) for each in chosen]
        self._apply(current.replacing_facts([], rules), chosen)

    def uncorrect(self, person: Person) -> None:
        """Drops every correction to a person's facts."""
        appearances = self._appearances(person)
        if not (rules := self._fact_rules(appearances)):
            raise UnknownError(f"None of the facts of {person.name} has been corrected.")
        self._apply(self._analyst.corrections.replacing_facts(rules), appearances)

    def forget(self, person: Person) -> ForgetReport:
        """Erases a person. Their namesakes stay."""
        appearances = self._appearances(person)
        entries = [
            (name, mark)
            for each in appearances
            for name in {each.found, each.name}
            for mark in self._marks(each, name, person)
        ]
        absent = self._rules_for_absent_files(appearances, person)
        entries += [(rule.found, rule.text) for rule in absent if rule.text]
        if not person.named:
            entries.append(("", undo_mark(person.name)))
        current = self._analyst.corrections
        changed = current.replacing([*self._rules(appearances), *absent]).forgetting(entries)
        changed = changed.replacing_facts([*self._fact_rules(appearances), *self._absent_fact_rules(appearances)])
        writer = self._writer
        unread = [row.source for row in writer.files().values() if row.problem and not writer.documents_of(row.source)]
        theirs = list(filter(changed.is_named_after_erased, unread))
        for source in theirs:
            writer.remove_file(source)
        writer.record(is_erasing=True)
        self._apply(changed, appearances)
        mentions = writer.sources_holding(person.name) if person.named else []
        return ForgetReport(person.name, sorted([*person.sources, *theirs]), mentions)

    def unforget(self, name: str) -> UnforgetReport:
        """Lets the next sync index an erased person again."""
        current = self._analyst.corrections
        allowed = current.unforgetting(name)
        if allowed == current:
            raise UnknownError(f"Nobody was erased as “{name}”. Give the full name, or the file if there was no name.")
        # The index goes first, or a crash between the two would look like a lost erasure.
        self._workspace.record_erasures(self._writer, self._folder, allowed)
        self._writer.commit()
        corrections_file.save(allowed, self._workspace.corrections_file(self._folder))
        return UnforgetReport(name, [_NOT_RESTORED])

    def _marks(self, appearance: Appearance, name: str, person: Person) -> list[str]:
        """What must match besides the name: nothing, unless someone else has it, or there is none."""
        namesakes = self._writer.people.namesakes(name_key(name), but=person.id)
        if name and not namesakes:
            return [""]
        taken = {mark for other in namesakes for mark in (other.source, *other.emails)}
        marks = [*appearance.emails, appearance.source] if name or not appearance.is_record else appearance.emails
        return [appearance.digest, *(mark for mark in marks if mark not in taken)]

    def _rules_for_absent_files(self, appearances: list[Appearance], person: Person) -> list[Rule]:
        """A correction outlives its file, and holds the person's name."""
        block, groups = name_key(person.name), {each.group for each in appearances} - {""}
        is_unique = person.named and not self._writer.people.namesakes(block, but=person.id)
        rules = self._analyst.corrections.rules
        return [rule for rule in rules if rule.group in groups or (is_unique and name_key(rule.name) == block)]

    def _appearances(self, person: Person) -> list[Appearance]:
        if appearances := self._writer.people.appearances(person.id):
            return appearances
        raise UnknownError(f"{person.name} is no longer in the index.")

    def _rules(self, appearances: list[Appearance]) -> list[Rule | None]:
        return [self._analyst.corrections.rule_for(each.found, each.source, each.digest) for each in appearances]

    def _fact_rules(self, appearances: list[Appearance]) -> list[FactRule]:
        rules_for = self._analyst.corrections.fact_rules_for
        return [rule for each in appearances for rule in rules_for(each.found, each.source, each.digest)]

    def _absent_fact_rules(self, appearances: list[Appearance]) -> list[FactRule]:
        """Those under any of these names that apply to nobody now, as when their file is gone."""
        names = {name_key(name) for each in appearances for name in (each.found, each.name)} - {""}
        named = [rule for rule in self._analyst.corrections.facts if name_key(rule.found) in names]
        in_use = self._fact_rules(self._writer.people.found_as({rule.found for rule in named}))
        return [rule for rule in named if rule not in in_use]

    def _file_of(self, appearance: Appearance) -> str:
        """Empty for a row that shares its name with another in the same table: its text alone can tell it."""
        return appearance.source if self._writer.people.is_alone_in_file(appearance) else ""

    def _assign(self, changes: list[tuple[Appearance, str, str]]) -> str:
        appearances = [each for each, _, _ in changes]
        for each, name, _ in changes:
            marks = (each.source, each.digest, *each.emails)
            if self._analyst.corrections.is_forgotten(Subject(each.found, (), name=name), marks):
                raise InvalidError(f"Someone called {name} was erased. Undo that with `whoknows unforget` first.")
        rules = [Rule(each.found, name, self._file_of(each), each.digest, group) for each, name, group in changes]
        self._apply(self._analyst.corrections.replacing(self._rules(appearances), rules), appearances)
        first = appearances[0]
        return next(
            each.person for each in self._writer.people.in_document(first.document) if each.found == first.found
        )

    def _apply(self, changed: Corrections, appearances: list[Appearance]) -> None:
        workspace, writer = self._workspace, self._writer
        describe_again(writer, replace(self._analyst, corrections=changed), {each.document for each in appearances})
        # If the file had been edited by hand as well, the next sync must still notice.
        if writer.state.pipeline.get(CORRECTIONS) == self._analyst.corrections.digest:
            writer.record(pipeline=writer.state.pipeline | {CORRECTIONS: changed.digest})
        corrections_file.save(changed, workspace.corrections_file(self._folder))
        workspace.record_erasures(writer, self._folder, changed)
        remove_database(workspace.index.next_catalog)
        writer.commit()
        if writer.state.is_erasing:
            workspace.generations.finish_erasing(writer)
            if failures := workspace.generations.erase_from_servers(writer):
                raise Error(" ".join(failures))
        workspace.settle(writer, lambda _: None)


def _group_of(appearances: list[Appearance]) -> str:
    return next((each.group for each in appearances if each.group), secrets.token_hex(4))


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME or not name.isprintable():
        raise InvalidError(f"A name needs letters, and at most {LONGEST_NAME} printable characters.")
    return name
