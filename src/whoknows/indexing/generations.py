"""Keeps Chroma in step with the catalog, and clears away what an erasure leaves behind."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from whoknows.errors import BusyError
from whoknows.settings import Settings
from whoknows.store.chroma import Chroma, ChromaError
from whoknows.store.database import Generation
from whoknows.store.folder import IndexFolder, remove_database
from whoknows.store.writer import Writer
from whoknows.types import OnProgress, Progress

if TYPE_CHECKING:
    from whoknows.models.network import Array

# Newer vectors are scanned exactly, which takes a few milliseconds for this many.
_MOST_OUTSIDE = 20_000
_SAMPLE, _LEAST_FOUND = 100, 0.9
_UNERASED = (
    "The local index is erased, but that server still has the vectors. Run `whoknows index` when it is back. "
    "If it is gone for good, delete the index folder and index again."
)


class Generations:
    """The writer's side of Chroma."""

    def __init__(self, folder: IndexFolder, settings: Settings) -> None:
        self._folder, self._url = folder, settings.chroma_url
        self._chroma = Chroma(folder, settings)

    def refresh(self, writer: Writer, progress: OnProgress) -> list[str]:
        """Builds a generation if there is none, or if it is damaged or far behind. Returns notes for the user."""
        current, notes = writer.state.generation, []
        if current and current.url == self._url and not self._is_far_behind(writer, current):
            if self._chroma.is_intact(current):
                return []
            notes.append("The vector index was damaged or missing, and was refilled from the catalog.")
        size = writer.vectors.count()
        if size and self._url and self._url not in writer.state.servers:
            self._chroma.remove_collections(self._url, writer.state.identity, keep=None)
            unerased = [url for url in writer.state.unerased_servers if url != self._url]
            writer.record(servers=[*writer.state.servers, self._url], unerased_servers=unerased)
            writer.commit()  # Recorded first, so that an erasure finds even a half-built collection.
        writer.record(generation=self._build(writer, size, progress) if size else None)
        writer.commit()
        return notes

    def clear_old(self, writer: Writer) -> None:
        """Deletes the generations that the live catalog does not point to."""
        keep = writer.state.generation
        self._chroma.remove_folders(keep)
        if self._url and self._url in writer.state.servers:
            self._chroma.remove_collections(self._url, writer.state.identity, keep)

    def finish_erasing(self, writer: Writer) -> None:
        """Removes every local trace of what has left the live catalog. It can be repeated after a crash."""
        writer.vectors.remove_unused()
        writer.vectors.remove_squares()
        writer.record(generation=None, is_embedded=False)
        writer.commit()
        remove_database(self._folder.next_catalog)
        is_clear = self._chroma.remove_folders(keep=None)
        writer.scrub()
        if not is_clear:
            raise BusyError(
                f"Old vectors in {self._folder.path} are in use. Close the web app and run `whoknows index`."
            )
        unerased = sorted({*writer.state.servers, *writer.state.unerased_servers})
        writer.record(is_erasing=False, servers=[], unerased_servers=unerased)
        writer.commit()

    def erase_from_servers(self, writer: Writer) -> list[str]:
        """Deletes the collections that predate an erasure. Returns a note for each server that is still to do."""
        failures = {}
        for url in writer.state.unerased_servers:
            try:
                self._chroma.remove_collections(url, writer.state.identity, keep=None)
            except ChromaError as error:
                failures[url] = f"{error} {_UNERASED}"
        writer.record(unerased_servers=list(failures))
        writer.commit()
        return list(failures.values())

    def faults(self, writer: Writer) -> list[str]:
        """Where Chroma disagrees with the catalog."""
        generation = writer.state.generation
        if generation is None:
            return ["there is no vector index"] if writer.vectors.count() else []
        try:
            if not self._chroma.is_intact(generation):
                return ["the vector index is damaged or missing"]
            return [] if self._finds_its_own(writer, generation) else ["the vector index does not match the catalog"]
        except ChromaError as error:
            return [str(error)]

    def _build(self, writer: Writer, size: int, progress: OnProgress) -> Generation:
        from whoknows.models import whitening

        basis = whitening.basis(writer.vectors.square("whitening"))
        writer.vectors.set_square("basis", basis)

        def batches() -> Iterator[tuple[list[int], "Array"]]:
            done = 0
            for ids, vectors in writer.vectors.batches():
                progress(Progress("linking", done, size))
                yield ids, vectors if basis is None else vectors @ basis
                done += len(ids)

        try:
            generation = self._chroma.build(writer.state.identity, batches(), size)
            if not self._finds_its_own(writer, generation):
                raise ChromaError("Chroma does not find the vectors that it was just given.")
        except ChromaError as error:
            raise ChromaError(
                f"{error} Nothing is lost, and questions still work. Run `whoknows index` again."
            ) from error
        progress(Progress("linking", size, size))
        return generation

    def _finds_its_own(self, writer: Writer, generation: Generation) -> bool:
        ids, vectors = writer.vectors.sample(_SAMPLE, generation.newest)
        if not ids:
            return True
        basis = writer.vectors.square("basis")
        found = self._chroma.open(generation).nearest(vectors if basis is None else vectors @ basis, 20)
        return sum(key in near for key, near in zip(ids, found, strict=True)) >= _LEAST_FOUND * len(ids)

    @staticmethod
    def _is_far_behind(writer: Writer, generation: Generation) -> bool:
        newer = writer.vectors.count(newer_than=generation.newest)
        gone = generation.size - (writer.vectors.count() - newer)
        return newer > min(_MOST_OUTSIDE, max(1000, generation.size)) or gone > generation.size / 4
