"""Changes a catalog's files, documents and state. The caller holds the writer's lock."""

import hashlib
import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from whoknows.errors import BusyError
from whoknows.facts import Fact
from whoknows.language.names import name_key
from whoknows.models.model_registry import ModelVersion
from whoknows.profiles.records import Described, ParsedSubject, Subject
from whoknows.readers import Content, Heading
from whoknows.readers.content import Block
from whoknows.store import database, location
from whoknows.store.dating import latest_event, own_date, stored_date
from whoknows.store.fact_encoding import decoded, type_named
from whoknows.store.fact_table import add_facts
from whoknows.store.people_table import PeopleTable
from whoknows.store.snapshot import file_notes
from whoknows.store.vector_table import VectorTable


@dataclass(frozen=True)
class FileRow:
    """What the catalog knows of a file. `modified` is the month of its last change, as stored, or 0 if unknown."""

    source: str
    stamp: str
    digest: str
    is_stale: bool = False
    problem: str | None = None
    modified: int = 0


@dataclass(frozen=True)
class StoredDocument:
    """A document as it was read, from which its subjects can be parsed again without the file."""

    public: str
    source: str
    digest: str
    content: Content
    subjects: tuple[Subject, ...]


class Writer:
    """Always inside a transaction: snapshots see nothing of its work until `commit`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = database.connect(path, create=True)
        self.people = PeopleTable(self._db)
        self.vectors = VectorTable(self._db)
        try:
            self._db.execute("PRAGMA secure_delete = ON")
            self._db.execute("BEGIN IMMEDIATE")
            stored = database.State.from_json(database.read_state(self._db))
            self.state = location.relocated(stored, path.parent, self._db)
        except BaseException:
            self._db.close()
            raise
        self._committed = (self._db.total_changes, stored)

    def close(self) -> None:
        """Drops whatever has not been committed."""
        self._db.close()

    def record(self, **changes: Any) -> None:
        """Changes the state, as of the next commit."""
        self.state = replace(self.state, **changes)

    def use_model(self, model: ModelVersion) -> None:
        """Records the embedding model, and drops the vectors of any other."""
        if self.state.model != model:
            self.vectors.remove_all()
            self.record(model=model, generation=None, is_embedded=False)

    def follow(self, folder: Path) -> None:
        """Takes a folder for the index's own, if that one is gone and this one holds its files."""
        is_gone = self.state.folder is not None and not Path(self.state.folder).exists()
        if is_gone and location.holds_known_files(folder, self._db):
            self.state = location.with_folder(self.state, folder)

    def commit(self) -> None:
        """Groups the changed subjects into people, and shows everything to snapshots at once."""
        self.people.regroup()
        if self._committed != (self._db.total_changes, self.state):
            self.record(revision=uuid.uuid4().hex, identity=self.state.identity or uuid.uuid4().hex[:12])
            self._db.execute("INSERT OR REPLACE INTO meta VALUES ('state', ?)", (self.state.to_json(),))
        self._db.execute("COMMIT")
        self._committed = (self._db.total_changes, self.state)
        self._db.execute("BEGIN IMMEDIATE")

    @contextmanager
    def whole_or_not_at_all(self) -> Iterator[None]:
        """Undoes the block's changes if it raises."""
        self._db.execute("SAVEPOINT whole")
        try:
            yield
        except BaseException:
            if self._db.in_transaction:  # A full disk has already undone everything.
                self._db.execute("ROLLBACK TO whole")
                self._db.execute("RELEASE whole")
            raise
        self._db.execute("RELEASE whole")

    def files(self) -> dict[str, FileRow]:
        """Every known file, by source."""
        return {row[0]: FileRow(*row) for row in self._db.execute("SELECT * FROM files")}

    def put_file(self, row: FileRow) -> None:
        """Adds or updates a file, keeping its documents."""
        self._db.execute(
            "INSERT INTO files VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT DO UPDATE SET stamp = ?2, digest = ?3, is_stale = ?4, problem = ?5",
            (row.source, row.stamp, row.digest, row.is_stale, row.problem, row.modified),
        )
        if row.modified and not row.problem:
            self._redate(row.source, row.modified)

    def mark_stale(self) -> None:
        """Has every file read again."""
        self._db.execute("UPDATE files SET is_stale = 1")

    def remove_file(self, source: str) -> None:
        """Removes a file with all of its documents."""
        self.remove_documents(self.documents_of(source))
        self._db.execute("DELETE FROM files WHERE source = ?", (source,))

    def documents_of(self, source: str) -> set[str]:
        """The ids of a file's documents."""
        return {row[0] for row in self._db.execute("SELECT public FROM documents WHERE source = ?", (source,))}

    def has_documents(self) -> bool:
        """Whether anything is indexed."""
        return self._db.execute("SELECT 1 FROM documents LIMIT 1").fetchone() is not None

    def remove_documents(self, ids: Iterable[str]) -> None:
        """Removes documents with all that was learnt from them."""
        for public in ids:
            blocks = "SELECT s.block FROM subjects s JOIN documents d ON d.id = s.document WHERE d.public = ?"
            self.people.touch(row[0] for row in self._db.execute(blocks, (public,)))
            self._db.execute("DELETE FROM documents WHERE public = ?", (public,))
            self.record(is_embedded=False)

    def add_document(self, public: str, source: str, digest: str, described: Described) -> None:
        """Stores a document of a file that has been put."""
        content = described.content
        headings = json.dumps([(each.start, each.end, each.level) for each in content.headings])
        blocks = json.dumps([astuple(block) for block in content.blocks], separators=(",", ":"))
        saved = content.saved.isoformat() if content.saved else None
        pages = json.dumps(content.page_starts)
        document = self._db.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (public, source, digest, content.is_record, pages, headings, content.text, saved, blocks),
        ).lastrowid
        self._db.executemany("INSERT INTO notes VALUES (?, ?)", [(document, note) for note in content.notes])
        [modified] = self._db.execute("SELECT modified FROM files WHERE source = ?", (source,)).fetchone()
        for parsed in described.subjects:
            subject = parsed.subject
            # Unnamed documents are one person only if they are copies of each other.
            block = name_key(subject.name) or f"#{subject.group or digest}"
            spans = json.dumps([subject.own, subject.shared])
            row = (document, block, subject.found, subject.name, subject.group, " ".join(parsed.emails), spans)
            key = self._db.execute(
                "INSERT INTO subjects VALUES (NULL, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*row, *_dates(parsed, content, modified)),
            ).lastrowid
            self._add_parsed(key, parsed)
            self.people.touch([block])
        if self.state.is_embedded:
            self.record(is_embedded=False)

    def document(self, public: str) -> StoredDocument:
        """A stored document with its subjects."""
        row = self._db.execute("SELECT * FROM documents WHERE public = ?", (public,)).fetchone()
        key, _, source, digest, is_record, pages, headings, text, saved, blocks = row
        subjects = []
        query = "SELECT found, spans, name, user_group FROM subjects WHERE document = ? ORDER BY id"
        for found, spans, name, group in self._db.execute(query, (key,)):
            own, shared = (tuple((start, end) for start, end in each) for each in json.loads(spans))
            subjects.append(Subject(found, own, shared, name, group))
        content = Content(
            text,
            tuple(Heading(*each) for each in json.loads(headings)),
            tuple(json.loads(pages)),
            is_record=bool(is_record),
            blocks=tuple(Block(*each) for each in json.loads(blocks)),
            saved=date.fromisoformat(saved) if saved else None,
            notes=tuple(note for (note,) in self._db.execute("SELECT note FROM notes WHERE document = ?", (key,))),
        )
        return StoredDocument(public, source, digest, content, tuple(subjects))

    def facts_of(self, subject: int) -> list[Fact]:
        """One subject's facts, of every type."""
        rows = self._db.execute("SELECT type, start, stop, confidence, fields FROM facts WHERE subject = ?", (subject,))
        return [decoded(type_named(name), *values) for name, *values in rows]

    def date_of(self, subject: int) -> int:
        """The date of a subject's document, as stored."""
        return int(self._db.execute("SELECT dated FROM subjects WHERE id = ?", (subject,)).fetchone()[0])

    def notes(self) -> list[str]:
        """What the readers left unread, file by file."""
        return file_notes(self._db)

    def sources_holding(self, text: str) -> list[str]:
        """The files whose text holds `text`, in any case."""
        rows = self._db.execute("SELECT source, text FROM documents")
        return sorted({source for source, stored in rows if text.casefold() in stored.casefold()})

    def copy_over(self, other: Path) -> None:
        """Replaces all of another catalog with this one, in a single transaction that open snapshots survive."""
        self.commit()
        self._db.execute("COMMIT")
        target = database.connect(other, create=True)
        try:
            self._db.backup(target)
        finally:
            target.close()

    def scrub(self) -> None:
        """Rewrites the catalog, so that nothing deleted lingers in free pages, FTS segments or the log."""
        self._db.execute("INSERT INTO statement_index (statement_index) VALUES ('rebuild')")
        self._db.execute("INSERT INTO fact_index (fact_index) VALUES ('rebuild')")
        self.commit()
        self._db.execute("COMMIT")
        self._db.execute("VACUUM")
        is_blocked = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        self._db.execute("BEGIN IMMEDIATE")
        if is_blocked:
            raise BusyError(
                f"Another program is holding {self.path}. Close it and run `whoknows index` to finish erasing."
            )

    def faults(self) -> list[str]:
        """Where the catalog contradicts itself."""
        found = [row[0] for row in self._db.execute("PRAGMA integrity_check") if row[0] != "ok"]
        for index in ("statement_index", "fact_index"):
            try:
                self._db.execute(f"INSERT INTO {index} ({index}, rank) VALUES ('integrity-check', 1)")
            except sqlite3.DatabaseError:
                found.append("the keyword index does not match the text")
        if self._db.execute(
            "SELECT 1 FROM subjects WHERE person IS NULL OR person NOT IN (SELECT id FROM people)"
        ).fetchone():
            found.append("a document belongs to nobody")
        if self._db.execute("SELECT id FROM people EXCEPT SELECT person FROM subjects").fetchone():
            found.append("a person has no document")
        return found

    def _redate(self, source: str, modified: int) -> None:
        query = "UPDATE files SET modified = ?2 WHERE source = ?1 AND modified != ?2"
        if self._db.execute(query, (source, modified)).rowcount:
            query = """
                UPDATE subjects SET dated = max(not_before, ?2)
                WHERE not_before IS NOT NULL AND document IN (SELECT id FROM documents WHERE source = ?1)"""
            self._db.execute(query, (source, modified))

    def _add_parsed(self, subject: int | None, parsed: ParsedSubject) -> None:
        db = self._db
        # One statement for each row, not a trigger: FTS5 would flush its buffer after every triggered insert.
        for said in parsed.statements:
            row = (subject, said.start, said.end, said.zone, said.terms, said.denied)
            key = db.execute("INSERT INTO statements VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
            db.execute("INSERT INTO statement_index (rowid, terms, denied) VALUES (?, ?, ?)", (key, *row[-2:]))
        add_facts(db, subject, parsed.facts)
        for passage in parsed.passages:
            digest = hashlib.blake2b(passage.wording.encode(), digest_size=16).digest()
            db.execute(
                "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)",
                (subject, passage.start, passage.end, digest, passage.wording),
            )


def _dates(parsed: ParsedSubject, content: Content, modified: int) -> tuple[int, int | None]:
    """A subject's `dated` and `not_before`."""
    latest = latest_event(parsed.facts)
    if own := own_date(parsed.dated, content.saved, latest):
        return stored_date(own), None
    return max(modified, stored_date(latest)), stored_date(latest)
