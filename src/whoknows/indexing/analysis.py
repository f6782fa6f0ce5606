"""From a file's bytes to documents that are ready to store. It touches no index, so any worker can run it."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from whoknows import readers
from whoknows.errors import Error, UnreadableError
from whoknows.indexing.corrections import Corrections
from whoknows.models.tokens import count_tokens
from whoknows.profiles.amendments import amended
from whoknows.profiles.cutting import without
from whoknows.profiles.describe import describe
from whoknows.profiles.records import Described, ParsedSubject, Subject
from whoknows.profiles.subjects import find_subjects
from whoknows.readers import Content, ReadOptions


@dataclass(frozen=True, slots=True)
class Identified:
    """A document as it was read. Its id changes with its text, so an old quote never points into new text."""

    public: str
    source: str
    digest: str
    content: Content


@dataclass(frozen=True, slots=True)
class Analysed:
    """`described` is None if everyone in the document has been erased."""

    public: str
    digest: str
    described: Described | None


@dataclass(frozen=True)
class Analyst:
    """All that the result depends on, apart from the code."""

    options: ReadOptions
    corrections: Corrections

    def file(self, source: str, data: bytes) -> list[Analysed] | str:
        """A whole file's documents, or the reason why it cannot be read."""
        contents = readers.read(PurePosixPath(source).name, io.BytesIO(data), self.options)
        try:
            return self.documents(list(identified(source, contents)))
        except UnreadableError as error:
            return str(error)

    def documents(self, documents: Sequence[Identified]) -> list[Analysed]:
        """Finds and describes the subjects of each document."""
        try:
            return [self.described(d, find_subjects(d.content, PurePosixPath(d.source).stem)) for d in documents]
        except Error:
            raise
        except Exception as error:  # One odd file must not keep the rest of a folder out of the index.
            raise UnreadableError(f"a fault in whoknows stopped its analysis ({type(error).__name__})") from error

    def described(self, document: Identified, found: Sequence[Subject]) -> Analysed:
        """Describes subjects that have been found, with the user's corrections and erasures applied."""
        source, digest = document.source, document.digest
        subjects = [self.corrections.corrected(subject, source, digest) for subject in found]
        described = describe(document.content, subjects, count_tokens)
        erased = [each.subject for each in described.subjects if self._is_erased(each, document, len(subjects) == 1)]
        if erased:
            kept = [subject for subject in subjects if subject not in erased]
            if not kept:
                return Analysed(document.public, digest, None)
            described = describe(without(document.content, erased, kept), kept, count_tokens)
        parsed = tuple(
            amended(each, self.corrections.amendments_for(each.subject.found, source, digest))
            for each in described.subjects
        )
        return Analysed(document.public, digest, replace(described, subjects=parsed))

    def _is_erased(self, parsed: ParsedSubject, document: Identified, is_alone: bool) -> bool:
        subject, source, digest = parsed.subject, document.source, document.digest
        if self.corrections.is_forgotten(subject, (source, digest, *parsed.emails)):
            return True
        is_whole_file = is_alone and not document.content.is_record
        return is_whole_file and self.corrections.is_forgotten_document(subject, document.content.text, source, digest)


def identified(source: str, contents: Iterable[Content]) -> Iterator[Identified]:
    """Gives each document of a file its id. A row keeps its id when other rows change or move."""
    seen: Counter[str] = Counter()
    for content in contents:
        digest = _hash(content.text)
        seen[digest] += 1
        layout = (content.headings, content.page_starts, content.names, content.title)
        yield Identified(_hash(f"{source}\n{digest}\n{seen[digest]}\n{layout}"), source, digest, content)


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()
