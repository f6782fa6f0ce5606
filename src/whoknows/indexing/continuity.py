"""Keeps corrections and erasures in force when an upgrade reads the same file differently.

They know a document by the digest of its text, and a subject by the name that was found. Before a changed reader
replaces the stored documents, each one that matters is paired with its new reading, and the corrections follow it.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from rapidfuzz import fuzz

from whoknows import readers
from whoknows.errors import UnreadableError
from whoknows.indexing.analysis import Analyst, identified
from whoknows.indexing.corrections import Corrections
from whoknows.indexing.listing import Listed, digest_of
from whoknows.language.names import name_key
from whoknows.profiles.subjects import find_subjects
from whoknows.store.writer import Writer

_COMPARED = 2000  # Characters.


class _Seen(NamedTuple):
    """A subject in one reading of a file."""

    found: str
    digest: str
    text: str


def carried_over(writer: Writer, analyst: Analyst, listing: list[Listed]) -> Corrections:
    """The corrections, as they must be to mean the same under the present readers."""
    corrections, known = analyst.corrections, writer.files()
    affected = {each.source for each in writer.people.all_appearances() if corrections.depends_on(each)}
    for file in listing:
        if file.source not in affected or file.problem:
            continue
        try:
            if digest_of(file) == known[file.source].digest:
                old, new = list(_stored(writer, file.source)), list(_read(analyst, file))
                corrections = _following(corrections, file.source, old, new)
        except (OSError, UnreadableError):
            continue  # The update reports it, and keeps the stored documents.
    return corrections


def _stored(writer: Writer, source: str) -> Iterator[_Seen]:
    for public in sorted(writer.documents_of(source)):
        document = writer.document(public)
        yield from (_Seen(each.found, document.digest, document.content.text) for each in document.subjects)


def _read(analyst: Analyst, file: Listed) -> Iterator[_Seen]:
    with file.path.open("rb") as stream:
        for document in identified(file.source, readers.read(file.path.name, stream, analyst.options)):
            subjects = find_subjects(document.content, PurePosixPath(file.source).stem)
            yield from (_Seen(each.found, document.digest, document.content.text) for each in subjects)


def _following(corrections: Corrections, source: str, old: list[_Seen], new: list[_Seen]) -> Corrections:
    pairs = [(old[0], new[0])] if len(old) == len(new) == 1 else list(_paired(old, new))
    for before, after in pairs:
        corrections = corrections.following(source, (before.found, before.digest), (after.found, after.digest))
    # An erased row was not stored, so it is the one of its name that has no earlier reading.
    for each in set(new) - {after for _, after in pairs}:
        corrections = corrections.also_forgetting(each.found, each.digest)
    return corrections


def _paired(old: list[_Seen], new: list[_Seen]) -> Iterator[tuple[_Seen, _Seen]]:
    """Subjects of one name, the most alike first."""
    named: dict[str, tuple[set[_Seen], set[_Seen]]] = defaultdict(lambda: (set(), set()))
    for side, subjects in enumerate((old, new)):
        for each in subjects:
            named[name_key(each.found)][side].add(each)
    for before, after in named.values():
        yield from ((each, each) for each in before & after)
        before, after = before - after, after - before
        for one, other in sorted(((one, other) for one in before for other in after), key=_unlikeness):
            if one in before and other in after:
                before.remove(one)
                after.remove(other)
                yield one, other


def _unlikeness(pair: tuple[_Seen, _Seen]) -> tuple[float, str, str]:
    one, other = pair
    return -fuzz.token_sort_ratio(one.text[:_COMPARED], other.text[:_COMPARED]), one.digest, other.digest
