"""Brings a catalog's files and documents in line with a listing. Each file changes whole or not at all."""

import hashlib
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from whoknows import readers
from whoknows.errors import UnreadableError
from whoknows.indexing.analysis import Analysed, Analyst, Identified, identified
from whoknows.indexing.listing import Listed, digest_of
from whoknows.indexing.workers import Workers
from whoknows.store.writer import FileRow, Writer
from whoknows.types import Progress

_ROWS_IN_A_CALL = 50
_SECONDS_BETWEEN_COMMITS, _WORK_FOR_EACH_COMMIT = 1.0, 10
_KEPT = "; its last good version is still indexed"
# Past both of these, reading takes long enough to pay for starting other processes at once.
_MANY_FILES, _MANY_BYTES = 30, 500_000
_MOST_READINGS = 3
_Due = tuple[Listed, FileRow]


class _ChangedError(Exception):
    """A file changed while it was read."""


class Update:
    """`counts` are of files: added, updated, removed, unchanged, and erased (about nobody but erased people)."""

    def __init__(self, writer: Writer, workers: Workers, analyst: Analyst, tick: Callable[[Progress], None]) -> None:
        self._writer, self._workers, self._analyst, self._tick = writer, workers, analyst, tick
        self._known = writer.files()
        self._committed, self._patience = time.monotonic(), 1.0
        self._done = self._total = 0
        self.counts: Counter[str] = Counter()

    def apply(self, listing: list[Listed]) -> None:
        """Reads what is new or changed and removes what is gone. It commits as it goes."""
        listing = self._with_unreachable(listing)
        changed = [(file, row) for file in listing if (row := self._row_if_changed(file))]
        gone, arriving = self._known.keys() - {file.source for file in listing}, {row.digest for _, row in changed}
        # A file that was moved goes last, so that its people are never absent and keep their ids.
        moved = {source for source in gone if self._known[source].digest in arriving}
        self._remove(gone - moved)
        self._total = len(changed)
        for _ in range(_MOST_READINGS):
            changed = self._read(changed)
        for _, row in changed:
            self._skip(FileRow(row.source, "", ""), "it kept changing while it was read; index again when it is whole")
        self._remove(moved)
        self._writer.commit()

    def _read(self, files: list[_Due]) -> list[_Due]:
        """Returns the files that changed while they were read. Nothing of theirs is stored."""
        sent: deque[FileRow] = deque()
        unsteady: list[Listed] = []
        # Workers may not share this machine's files, so they are sent the bytes.
        whole = [pair for pair in files if not self._is_streamed(pair[0])]
        is_much = len(whole) > _MANY_FILES and sum(file.size for file, _ in whole) > _MANY_BYTES
        for result in self._workers.each(self._analyst.file, self._bytes_of(whole, sent, unsteady), is_much):
            row = sent.popleft()
            if isinstance(result, str):
                self._skip(row, result)
            else:
                self._store(row, result, seen=set())
        for file, row in files:
            if self._is_streamed(file):
                try:
                    self._stream(file, row)
                except _ChangedError:
                    unsteady.append(file)
        return [due for file in unsteady if (due := self._listed_again(file))]

    def _listed_again(self, file: Listed) -> _Due | None:
        try:
            file = file.again()
            return file, FileRow(file.source, file.stamp, self._digest(file), modified=file.modified)
        except OSError as error:
            self._skip(FileRow(file.source, "", ""), _reason(error))
            return None

    def _with_unreachable(self, listing: list[Listed]) -> list[Listed]:
        """The files in a folder that cannot be listed are not known to be gone."""
        blocked = {f"{file.source}/": file for file in listing if file.problem}
        unreachable = []
        for source in self._known.keys() - {file.source for file in listing}:
            if obstacle := next((file for prefix, file in blocked.items() if source.startswith(prefix)), None):
                unreachable.append(replace(obstacle, source=source))
        return listing + unreachable

    def _remove(self, sources: Iterable[str]) -> None:
        for source in sources:
            self.counts["removed"] += bool(self._writer.documents_of(source))
            self._writer.remove_file(source)

    def _row_if_changed(self, file: Listed) -> FileRow | None:
        known = self._known.get(file.source)
        is_current = known is not None and not known.is_stale
        if file.problem:
            self._skip(FileRow(file.source, "", ""), file.problem)
            return None
        if not (known and is_current and file.stamp and known.stamp == file.stamp):
            try:
                digest = self._digest(file)
            except OSError as error:
                self._skip(FileRow(file.source, "", ""), _reason(error))
                return None
            if not (known and is_current and digest and known.digest == digest):
                return FileRow(file.source, file.stamp, digest, modified=file.modified)
            if (known.stamp, known.modified) != (file.stamp, file.modified):
                self._writer.put_file(replace(known, stamp=file.stamp, modified=file.modified))
        self.counts["unchanged"] += known.problem is None
        return None

    def _digest(self, file: Listed) -> str:
        """Empty for a file that its reader will refuse unread."""
        options = self._analyst.options
        limit = options.max_records_bytes if readers.holds_records(file.path.name) else options.max_document_bytes
        return "" if file.size > limit else digest_of(file)

    def _is_streamed(self, file: Listed) -> bool:
        return file.size > self._analyst.options.max_document_bytes or readers.holds_records(file.path.name)

    def _bytes_of(self, files: list[_Due], sent: deque[FileRow], unsteady: list[Listed]) -> Iterator[tuple[str, bytes]]:
        for file, row in files:
            try:
                data = file.path.read_bytes()
                has_changed = file.has_changed or hashlib.sha256(data).hexdigest() != row.digest
            except OSError as error:
                self._skip(FileRow(row.source, "", ""), _reason(error))
                continue
            if has_changed:
                unsteady.append(file)
            else:
                sent.append(row)
                yield row.source, data

    def _stream(self, file: Listed, row: FileRow) -> None:
        known = self._known.get(row.source)
        reusable = self._writer.documents_of(row.source) if known and not known.is_stale else set()
        seen: set[str] = set()

        def unseen(documents: Iterator[Identified]) -> Iterator[Identified]:
            for document in documents:
                if document.public in reusable:
                    seen.add(document.public)
                else:
                    yield document
            if file.has_changed:
                raise _ChangedError

        try:
            with file.path.open("rb") as stream:
                fresh = unseen(identified(row.source, readers.read(file.path.name, stream, self._analyst.options)))
                batches = ((batch,) for batch in iter(lambda: list(islice(fresh, _ROWS_IN_A_CALL)), []))
                results = self._workers.each(self._analyst.documents, batches)
                self._store(row, (each for batch in results for each in batch), seen)
        except UnreadableError as error:
            with suppress(OSError):
                if file.has_changed:
                    raise _ChangedError from error
            self._skip(row, str(error))
        except OSError as error:
            self._skip(FileRow(row.source, "", ""), _reason(error))

    def _store(self, row: FileRow, documents: Iterable[Analysed], seen: set[str]) -> None:
        """Replaces a file's documents, but for those that are in `seen` once `documents` is exhausted."""
        writer = self._writer
        before = writer.documents_of(row.source)
        # Other bytes under the same file name may be about someone else.
        is_unchanged = (known := self._known.get(row.source)) and known.digest == row.digest and not known.problem
        person = writer.people.known_only_from(row.source) if is_unchanged else None
        with writer.whole_or_not_at_all():
            writer.put_file(row)
            for count, document in enumerate(documents, start=1):
                if document.described:
                    writer.remove_documents(before & {document.public})
                    writer.add_document(document.public, row.source, document.digest, document.described)
                    seen.add(document.public)
                if count % _ROWS_IN_A_CALL == 0:
                    self._tick(Progress("reading", self._done, self._total, f"{row.source}, record {count:,}"))
            writer.remove_documents(before - seen)
            if person:
                writer.people.follow(person, row.source)
            if not seen:
                writer.remove_file(row.source)  # Even the file's name may be the erased person's.
        self.counts["erased" if not seen else "updated" if before else "added"] += 1
        self._finished(row.source)

    def _skip(self, row: FileRow, reason: str) -> None:
        kept = self._writer.documents_of(row.source)
        known = self._known.get(row.source)
        is_stale = bool(known and known.is_stale)
        if is_stale:
            describe_again(self._writer, self._analyst, kept)
        # What is kept stays stale, so that none of it is reused when the file can be read again.
        problem, modified = reason + _KEPT if kept else reason, known.modified if known else 0
        skipped = replace(row, problem=problem, is_stale=is_stale and bool(kept), modified=modified)
        if not kept and self._analyst.corrections.is_named_after_erased(row.source):
            self._writer.remove_file(row.source)
            self.counts["erased"] += 1
        elif skipped != known and bool(kept) == bool(self._writer.documents_of(row.source)):
            self._writer.put_file(skipped)
        if self._total:
            self._finished(row.source)

    def _finished(self, source: str) -> None:
        self._done += 1
        self._tick(Progress("reading", self._done, self._total, source))
        if (now := time.monotonic()) - self._committed > _SECONDS_BETWEEN_COMMITS * self._patience:
            self._writer.commit()
            self._committed = time.monotonic()
            # A commit groups all who share a touched name, which takes long if they are thousands.
            self._patience = max(1.0, _WORK_FOR_EACH_COMMIT * (self._committed - now))


def describe_again(writer: Writer, analyst: Analyst, ids: Iterable[str]) -> None:
    """Applies the analyst's corrections to stored documents, without their files."""
    for public in sorted(ids):
        stored = writer.document(public)
        analysed = analyst.described(Identified(public, stored.source, stored.digest, stored.content), stored.subjects)
        writer.remove_documents([public])
        if analysed.described:
            writer.add_document(public, stored.source, stored.digest, analysed.described)
        elif not writer.documents_of(stored.source):
            writer.remove_file(stored.source)


def _reason(error: OSError) -> str:
    return f"it cannot be read: {error.strerror}"
