"""Keeps the people of a catalog in step with its subjects."""

import hashlib
import json
import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath

from whoknows.facts import SURE, OtherNameFact
from whoknows.language.folding import fold
from whoknows.language.names import name_key, name_words
from whoknows.profiles.identity import Appearance, Identity, identities
from whoknows.store.fact_encoding import type_name

_APPEARANCES = """
    SELECT s.id, p.public, s.found, s.name, d.public, d.source, d.digest, d.is_record, s.emails, s.user_group
    FROM subjects s JOIN documents d ON d.id = s.document LEFT JOIN people p ON p.id = s.person"""


class PeopleTable:
    """A person keeps their id for as long as any document is about them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._touched: set[str] = set()

    def touch(self, blocks: Iterable[str]) -> None:
        """Notes name keys whose subjects have changed."""
        self._touched.update(blocks)

    def count(self) -> int:
        """How many people there are."""
        return int(self._db.execute("SELECT count(*) FROM people").fetchone()[0])

    def appearances(self, person: str) -> list[Appearance]:
        """Each subject that makes up the person with this public id."""
        return self._appearances("p.public = ?", person)

    def all_appearances(self) -> Iterator[Appearance]:
        """Every subject, in no order."""
        return (Appearance(*row) for row in self._db.execute(_APPEARANCES))

    def found_as(self, names: Iterable[str]) -> list[Appearance]:
        """The subjects who were found under any of these names."""
        return self._appearances("s.found IN (SELECT value FROM json_each(?))", json.dumps(list(names)))

    def in_document(self, document: str) -> list[Appearance]:
        """The subjects of the document with this public id."""
        return self._appearances("d.public = ?", document)

    def namesakes(self, block: str, but: str) -> list[Appearance]:
        """The subjects of other people who have this name key, or were found under it and renamed."""
        near = self._appearances("(s.block = ? OR s.found != s.name)", block)
        return [each for each in near if each.person != but and block in map(name_key, (each.name, each.found))]

    def is_alone_in_file(self, appearance: Appearance) -> bool:
        """Whether no other subject of the same file was found under the same name."""
        query = (
            "SELECT count(*) FROM documents d JOIN subjects s ON s.document = d.id WHERE d.source = ? AND s.found = ?"
        )
        return bool(self._db.execute(query, (appearance.source, appearance.found)).fetchone()[0] == 1)

    def remove(self, person: str) -> None:
        """Gives up the id of a person who is merged into another."""
        self._db.execute("DELETE FROM people WHERE public = ?", (person,))

    def anchor(self, person: str, appearances: list[Appearance]) -> None:
        """Lets the id of a person who is split stay with these appearances."""
        anchors = [mark for each in appearances for mark in (each.document, each.source, each.digest)]
        self._db.execute("UPDATE people SET anchors = ? WHERE public = ?", (json.dumps(anchors), person))

    def move(self, person: str, block: str) -> None:
        """Lets a person keep their id under a new name."""
        self._db.execute("UPDATE people SET block = ? WHERE public = ?", (block, person))
        self.touch([block])

    def known_only_from(self, source: str) -> str | None:
        """The id of the one person whom a file is about, if no other file is about them."""
        here = self._appearances("d.source = ?", source)
        person = here[0].person if len(here) == 1 else None
        return person if person and len(self.appearances(person)) == 1 else None

    def follow(self, person: str, source: str) -> None:
        """Lets a person keep their id if their file is now read under a name that nobody else has."""
        query = "SELECT s.block FROM documents d JOIN subjects s ON s.document = d.id WHERE d.source = ?"
        blocks = self._db.execute(query, (source,)).fetchall()
        if len(blocks) == 1 and not self._db.execute("SELECT 1 FROM people WHERE block = ?", blocks[0]).fetchone():
            self.move(person, blocks[0][0])

    def regroup(self) -> None:
        """Groups the subjects of each touched name into people."""
        self._follow_edited_files()
        for block in sorted(self._touched):
            found = identities(self._appearances("s.block = ?", block))
            rows = self._db.execute("SELECT id, anchors FROM people WHERE block = ? ORDER BY id", (block,))
            former = {key: json.loads(anchors) for key, anchors in rows}
            keys = list(_claims(former, found))
            if keys.count(None) == len(former) == 1:
                keys[keys.index(None)] = former.popitem()[0]
            self._db.executemany("DELETE FROM people WHERE id = ?", [(key,) for key in former])
            for key, identity in zip(keys, found, strict=True):
                self._store(key or self._new(block, identity, has_namesakes=len(found) > 1), identity)
        self._touched.clear()

    def _follow_edited_files(self) -> None:
        """An unnamed person's block is the digest of their text, so an edit would otherwise cost them their id."""
        unnamed = {block: self._appearances("s.block = ?", block) for block in self._touched if block.startswith("#")}
        query = "SELECT id, anchors FROM people WHERE block = ?"
        left = {
            anchor: key
            for block, appearances in unnamed.items()
            if not appearances
            for key, anchors in self._db.execute(query, (block,))
            for anchor in json.loads(anchors)
        }
        for block, appearances in unnamed.items():
            if appearances and appearances[0].source in left and not self._db.execute(query, (block,)).fetchone():
                self._db.execute("UPDATE people SET block = ? WHERE id = ?", (block, left[appearances[0].source]))

    def _appearances(self, condition: str, value: str) -> list[Appearance]:
        return [
            Appearance(*row)
            for row in self._db.execute(f"{_APPEARANCES} WHERE {condition} ORDER BY d.source, d.public", (value,))
        ]

    def _new(self, block: str, identity: Identity, has_namesakes: bool) -> int:
        seed = f"{block}\n{identity.anchors[0]}" if has_namesakes else block
        ids = (hashlib.blake2b(f"{seed}\n{attempt}".encode(), digest_size=8).hexdigest() for attempt in count())
        public = next(
            each for each in ids if not self._db.execute("SELECT 1 FROM people WHERE public = ?", (each,)).fetchone()
        )
        return self._db.execute("INSERT INTO people VALUES (NULL, ?, ?, '', 0, '', '')", (public, block)).lastrowid or 0

    def _store(self, key: int, identity: Identity) -> None:
        name = identity.name or PurePosixPath(min(member.source for member in identity.members)).name
        self._db.execute(
            "UPDATE people SET name = ?, named = ?, sort_key = ?, anchors = ? WHERE id = ?",
            (name, bool(identity.name), fold(name), json.dumps(identity.anchors), key),
        )
        self._db.executemany(
            "UPDATE subjects SET person = ? WHERE id = ?", [(key, m.subject) for m in identity.members]
        )
        self._db.execute("DELETE FROM name_words WHERE person = ?", (key,))
        names = [*(member.name for member in identity.members), *self._other_names(key)]
        words = {word for name in names for word in name_words(name)}
        self._db.executemany("INSERT INTO name_words VALUES (?, ?)", [(word, key) for word in words])

    def _other_names(self, person: int) -> list[str]:
        query = """
            SELECT json_extract(f.fields, '$.name') FROM subjects s CROSS JOIN facts f ON f.subject = s.id
            WHERE s.person = ? AND f.type = ? AND f.confidence >= ?"""
        return [name for (name,) in self._db.execute(query, (person, type_name(OtherNameFact), SURE))]


def _claims(former: dict[int, list[str]], found: list[Identity]) -> Iterator[int | None]:
    """For each identity, takes the row of the former person who shares its most lasting anchor."""
    holders: dict[str, deque[int]] = defaultdict(deque)
    for key, anchors in former.items():
        for anchor in anchors:
            holders[anchor].append(key)

    def claim(identity: Identity) -> int | None:
        for anchor in identity.anchors:
            while holders[anchor]:
                if former.pop(key := holders[anchor].popleft(), None) is not None:
                    return key
        return None

    return map(claim, found)
