"""The catalog's facts: found by their words or their owners, and returned as typed values."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from whoknows.facts import SURE, Date, Fact, HomeFact
from whoknows.language.aliases import Phrase
from whoknows.store import fact_terms
from whoknows.store.fact_encoding import decoded, encoded, type_name

F = TypeVar("F", bound=Fact)
F_co = TypeVar("F_co", bound=Fact, covariant=True)
_COLUMNS = "s.person, s.document, f.start, f.stop, f.confidence, f.fields, s.dated, s.not_before IS NOT NULL"
GIVEN = "(SELECT value FROM json_each(?))"
_MATCHING = """
    fact_index i CROSS JOIN facts f ON f.id = i.rowid CROSS JOIN subjects s ON s.id = f.subject
    WHERE fact_index MATCH ? LIMIT ?"""


class Stated(NamedTuple, Generic[F_co]):
    """A fact with its owner and its document. `dated` is the document's date, which may be no more than the file's."""

    person: int
    document: int
    start: int
    end: int
    fact: F_co
    dated: Date
    is_file_date: bool

    @property
    def is_sure(self) -> bool:
        """Whether the fact can make a match."""
        return self.fact.confidence >= SURE


class FactTable:
    """Reads through a snapshot's connection. `memo` lasts as long as the catalog's revision."""

    def __init__(self, db: sqlite3.Connection, memo: dict[object, Any]) -> None:
        self._db, self._memo = db, memo

    def of(self, people: Collection[int], fact_type: type[F]) -> list[Stated[F]]:
        """These people's facts of one type, file by file, in the order in which they were found."""
        source = f"""
            subjects s CROSS JOIN documents d ON d.id = s.document CROSS JOIN facts f ON f.subject = s.id
            WHERE s.person IN {GIVEN} AND f.type = ? ORDER BY d.source, d.public, f.id"""
        return self._read(fact_type, source, json.dumps(list(people)), type_name(fact_type))

    def everyones(self, fact_type: type[F]) -> list[Stated[F]]:
        """All facts of one type."""
        if fact_type not in self._memo:
            source = "facts f CROSS JOIN subjects s ON s.id = f.subject WHERE f.type = ? ORDER BY f.id"
            self._memo[fact_type] = self._read(fact_type, source, type_name(fact_type))
        return list(self._memo[fact_type])

    def with_words(self, fact_type: type[F], field: str, phrases: Sequence[Phrase], limit: int = -1) -> list[Stated[F]]:
        """The facts with one of these phrases of folded words in a text field."""
        return self._read(fact_type, _MATCHING, _in_field(fact_type, field, phrases), limit)

    def owners_with_words(
        self, fact_type: type[Fact], field: str, phrases: Sequence[Phrase], limit: int = -1
    ) -> set[int]:
        """The owners of `with_words`, which are much quicker to find."""
        return self._owners(_in_field(fact_type, field, phrases), limit)

    def owners_with_keys(self, field: str, groups: Iterable[Sequence[str]]) -> set[int]:
        """The people with a "title", an "employer" or a "school" that has all the keys of one of these groups."""
        return self._owners(_with_keys(field, groups), -1)

    def homes_with_keys(self, groups: Iterable[Sequence[str]]) -> list[Stated[HomeFact]]:
        """The homes whose place has all the keys of one of these groups."""
        return self._read(HomeFact, _MATCHING, _with_keys("place", groups), -1)

    def dates(self, people: Collection[int]) -> dict[int, Date]:
        """The date of each person's newest document."""
        query = f"SELECT person, max(dated) FROM subjects WHERE person IN {GIVEN} GROUP BY person"
        return {person: _date(dated) for person, dated in self._db.execute(query, (json.dumps(list(people)),))}

    def commonest(self, fact_type: type[F], people: Collection[int] | None, limit: int) -> list[tuple[str, F]]:
        """The tally keys that most people share, each with the fact that spells it most briefly."""
        among = "" if people is None else f"AND s.person IN {GIVEN}"
        values = [type_name(fact_type)] if people is None else [type_name(fact_type), json.dumps(list(people))]
        ranked = f"""
            SELECT f.tally FROM facts f JOIN subjects s ON s.id = f.subject WHERE f.type = ? AND f.tally != '' {among}
            GROUP BY f.tally ORDER BY count(DISTINCT s.person) DESC, f.tally LIMIT ?"""
        briefest = """
            SELECT start, stop, confidence, fields FROM facts WHERE type = ? AND tally = ?
            ORDER BY length(fields), fields LIMIT 1"""
        return [
            (key, decoded(fact_type, *self._db.execute(briefest, (values[0], key)).fetchone()))
            for (key,) in self._db.execute(ranked, (*values, limit)).fetchall()
        ]

    def _owners(self, match: str, limit: int) -> set[int]:
        return {row[0] for row in self._db.execute(f"SELECT s.person FROM {_MATCHING}", (match, limit))}

    def _read(self, fact_type: type[F], source: str, *values: object) -> list[Stated[F]]:
        rows = self._db.execute(f"SELECT {_COLUMNS} FROM {source}", values)
        return [
            Stated(person, document, start, end, decoded(fact_type, start, end, sureness, own), _date(dated), bool(by))
            for person, document, start, end, sureness, own, dated, by in rows
        ]


def add_facts(db: sqlite3.Connection, subject: int | None, facts: Iterable[Fact]) -> None:
    """Stores a subject's facts."""
    for fact in facts:
        terms = fact_terms.searched_terms(fact)
        values = (fact.start, fact.end, fact.confidence, type_name(type(fact)), encoded(fact))
        key = db.execute(
            "INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            (subject, *values, terms, fact_terms.tally_key(fact)),
        ).lastrowid
        db.execute("INSERT INTO fact_index (rowid, terms) VALUES (?, ?)", (key, terms))


def any_of(phrases: Iterable[str]) -> str:
    """An FTS5 query. Each phrase is quoted, so that no word of a question is ever syntax."""
    return "(" + (" OR ".join('"' + phrase.replace('"', '""') + '"' for phrase in phrases) or '""') + ")"


def _with_keys(field: str, groups: Iterable[Sequence[str]]) -> str:
    wanted = (" AND ".join(any_of([fact_terms.key_term(field, key)]) for key in keys) for keys in groups if keys)
    return " OR ".join(f"({each})" for each in wanted) or any_of([])


def _in_field(fact_type: type[Fact], field: str, phrases: Sequence[Phrase]) -> str:
    return any_of(fact_terms.field_terms(fact_type, field, phrase) for phrase in phrases)


@cache
def _date(stored: int) -> Date:
    return Date(*divmod(stored, 100))
