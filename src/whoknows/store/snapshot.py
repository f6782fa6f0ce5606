"""Reads a catalog. One snapshot sees one commit, whatever a writer does meanwhile.

People are identified here by the catalog's own integer keys, which mean nothing outside a snapshot.
"""

import json
import sqlite3
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from whoknows.errors import UnknownError
from whoknows.facts import Fact, SkillFact
from whoknows.language.aliases import Phrase
from whoknows.store.database import State
from whoknows.store.fact_table import GIVEN, FactTable, Stated, any_of
from whoknows.store.passage_table import PassagesInMemory, PassageTable, Spot
from whoknows.store.vector_table import MOST_KEPT_IN_MEMORY, VectorTable
from whoknows.types import Document, Person, Quote, Skipped

T = TypeVar("T")
_SUBJECTS = "subjects s CROSS JOIN documents d ON d.id = s.document"
_BY_FILE = "d.source, d.public"  # Not by key, which depends on the order in which files were edited.
_STATEMENT = "s.person, s.document, t.start, t.stop, t.zone, t.terms"


class StatementRow(NamedTuple):
    """A sentence with its zone and its search terms."""

    person: int
    document: int
    start: int
    end: int
    zone: int
    terms: str


Located = Spot | StatementRow | Stated[Fact]


class Snapshot:
    """`memo` is shared by all snapshots of one revision."""

    def __init__(self, db: sqlite3.Connection, state: State, memo: dict[object, Any]) -> None:
        self._db, self.state, self._memo = db, state, memo
        self._documents: dict[int, tuple[str, str, list[int], str]] = {}
        self.facts = FactTable(db, memo)
        self.vectors = VectorTable(db)

    def remembered(self, key: object, compute: Callable[[], T]) -> T:
        """Computes something once for this revision of the catalog."""
        if key not in self._memo:
            self._memo[key] = compute()
        result: T = self._memo[key]
        return result

    def count(self, table: str) -> int:
        """The number of files, documents, people, statements or passages."""
        return self.remembered(table, lambda: int(self._column(f"SELECT count(*) FROM {table}")[0]))

    def skipped(self) -> list[Skipped]:
        """The files that could not be read."""
        query = "SELECT source, problem FROM files WHERE problem IS NOT NULL ORDER BY source"
        return list(self.remembered("skipped", lambda: [Skipped(*row) for row in self._db.execute(query)]))

    def notes(self) -> list[str]:
        """What the readers left unread, file by file."""
        return list(self.remembered("notes", lambda: file_notes(self._db)))

    def everyone(self) -> dict[int, int]:
        """Every person, in order of name, with their place in that order."""
        query = "SELECT id FROM people ORDER BY sort_key, public"
        return self.remembered("everyone", lambda: {key: place for place, key in enumerate(self._column(query))})

    def people(self, keys: Collection[int]) -> dict[int, Person]:
        """These people, with their files."""
        query = f"""
            SELECT DISTINCT p.id, p.public, p.name, p.named, d.source FROM people p
            JOIN subjects s ON s.person = p.id JOIN documents d ON d.id = s.document WHERE p.id IN {GIVEN}"""
        found: dict[int, Person] = {}
        for key, public, name, named, source in sorted(self._db.execute(query, (_listed(keys),))):
            found.setdefault(key, Person(public, name, bool(named), [])).sources.append(source)
        return found

    def keys_of(self, ids: Sequence[str]) -> list[int]:
        """The keys for public ids, in order, less those who are no longer indexed."""
        found = dict(self._db.execute(f"SELECT public, id FROM people WHERE public IN {GIVEN}", (_listed(ids),)))
        return [found[public] for public in ids if public in found]

    def ids_of(self, keys: Sequence[int]) -> list[str]:
        """The public ids for keys, in order."""
        found = dict(self._db.execute(f"SELECT id, public FROM people WHERE id IN {GIVEN}", (_listed(keys),)))
        return [found[key] for key in keys]

    def names_starting(self, prefix: str) -> set[int]:
        """The people with a word in their name that starts with these folded letters."""
        query = "SELECT person FROM name_words WHERE word BETWEEN ? AND ?"
        return set(self._column(query, prefix, prefix + "\U0010ffff"))

    def ids_named(self, word: str) -> set[str]:
        """The public ids of the people with this folded word in their name."""
        return set(
            self._column("SELECT public FROM name_words w JOIN people p ON p.id = w.person WHERE word = ?", word)
        )

    def unnamed(self) -> dict[int, str]:
        """The people without a name, with the file names that stand for them."""
        return dict(self._db.execute("SELECT id, name FROM people WHERE block BETWEEN '#' AND '$'"))

    def name_words(self) -> list[str]:
        """Every word of anyone's name."""
        return self.remembered("name words", lambda: self._column("SELECT DISTINCT word FROM name_words"))

    def documents(self, person: int | None = None) -> list[Document]:
        """All documents, or those about one person."""
        about = "" if person is None else "WHERE id IN (SELECT document FROM subjects WHERE person = :person)"
        rows = self._db.execute(f"SELECT public, source FROM documents {about} ORDER BY source, id", {"person": person})
        return [Document(*row) for row in rows]

    def document(self, public: str) -> tuple[Document, str]:
        """A document with its text."""
        row = self._db.execute(
            "SELECT source, text FROM documents WHERE public IN " + GIVEN, (_listed([public]),)
        ).fetchone()
        if row is None:
            raise UnknownError("The index has no document with that id. It may have changed: ask again for fresh ids.")
        return Document(public, row[0]), row[1]

    def quote(self, at: Located) -> Quote:
        """The text of a span."""
        public, source, pages, text = self._document_at(at)
        if correction := self._correction(at):
            return Quote(public, source, None, 0, 0, "", correction)
        return Quote(public, source, bisect_right(pages, at.start) or None, at.start, at.end, text[at.start : at.end])

    def text_at(self, at: Located) -> str:
        """The same, without its citation."""
        return self._document_at(at)[3][at.start : at.end]

    def statements_with(
        self, groups: Sequence[Sequence[Phrase]], *, denied: bool = False, limit: int = -1
    ) -> list[StatementRow]:
        """The statements that hold one phrase from each group, among the terms that they claim or else deny."""
        if not groups or not all(groups):
            return []
        wanted = " AND ".join(any_of(" ".join(phrase) for phrase in group) for group in groups)
        query = f"""
            SELECT {_STATEMENT} FROM statement_index i CROSS JOIN statements t ON t.id = i.rowid
            CROSS JOIN subjects s ON s.id = t.subject WHERE statement_index MATCH ? LIMIT ?"""
        rows = self._db.execute(query, (f"{'denied' if denied else 'terms'} : ({wanted})", limit))
        return list(map(StatementRow._make, rows))

    def statements_of(self, people: Collection[int]) -> list[StatementRow]:
        """All statements of these people, in reading order."""
        query = f"""
            SELECT {_STATEMENT} FROM {_SUBJECTS} CROSS JOIN statements t ON t.subject = s.id
            WHERE s.person IN {GIVEN} ORDER BY {_BY_FILE}, t.id"""
        return list(map(StatementRow._make, self._db.execute(query, (_listed(people),))))

    def statement_counts(self) -> dict[int, int]:
        """How many statements each person has."""
        query = """
            SELECT s.person, sum((SELECT count(*) FROM statements t WHERE t.subject = s.id)) FROM subjects s
            GROUP BY s.person"""
        return self.remembered("statement counts", lambda: dict(self._db.execute(query)))

    def people_with(self, term: str, limit: int) -> set[int]:
        """The owners of up to `limit` statements that hold a term."""
        query = """
            SELECT s.person FROM statement_index i CROSS JOIN statements t ON t.id = i.rowid
            CROSS JOIN subjects s ON s.id = t.subject WHERE statement_index MATCH ? LIMIT ?"""
        return set(self._column(query, f"terms : {any_of([term])}", limit))

    def terms_of(self, people: Collection[int]) -> list[tuple[int, str]]:
        """All terms that these people claim, with a space on both sides of each."""
        query = f"""
            SELECT s.person, ' ' || group_concat(t.terms, ' ') || ' ' FROM subjects s
            CROSS JOIN statements t ON t.subject = s.id WHERE s.person IN {GIVEN} GROUP BY s.person"""
        return self._db.execute(query, (_listed(people),)).fetchall()

    def frequency(self, term: str) -> int:
        """How many statements hold a term."""
        known: dict[str, int] = self.remembered("frequencies", dict)
        if term not in known:
            found = self._column("SELECT doc FROM statement_terms WHERE term = ?", term)
            if not found:
                return 0  # Not remembered: there is no end to the words that nobody uses.
            known[term] = found[0]
        return known[term]

    def terms_starting(self, prefix: str) -> list[str]:
        """The indexed terms that start with these letters."""
        return self._column(
            "SELECT term FROM statement_terms WHERE term >= ? AND term < ?", prefix, prefix + "\U0010ffff"
        )

    def passages(self) -> PassageTable | PassagesInMemory:
        """The embedded passages. While they are being embedded, a copy would be outdated within a second."""
        if not self.state.is_embedded or self.count("passages") > MOST_KEPT_IN_MEMORY:
            return PassageTable(self._db)
        return self.remembered("passages in memory", lambda: PassagesInMemory(self._db, self.everyone()))

    def _correction(self, at: Located) -> str:
        """The user's words, if a span stands for a fact of theirs. A skill that they added is a statement too."""
        if isinstance(at, Stated):
            return str(at.fact.correction)
        if at.start < at.end:
            return ""
        return next((each.fact.correction for each in self.facts.of([at.person], SkillFact) if each[:4] == at[:4]), "")

    def _document_at(self, at: Located) -> tuple[str, str, list[int], str]:
        if at.document not in self._documents:
            query = "SELECT public, source, pages, text FROM documents WHERE id = ?"
            public, source, pages, text = self._db.execute(query, (at.document,)).fetchone()
            self._documents[at.document] = public, source, json.loads(pages) if len(pages) > 2 else [], text
        return self._documents[at.document]

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, values)]


def file_notes(db: sqlite3.Connection) -> list[str]:
    """Each of the readers' notes once, after the name of its file."""
    query = "SELECT DISTINCT d.source, n.note FROM notes n CROSS JOIN documents d ON d.id = n.document ORDER BY 1, 2"
    return [f"{source}: {note}" for source, note in db.execute(query)]


def _listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))
