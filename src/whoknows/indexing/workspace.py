"""What every change to an index needs, and the steps with which every change ends."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from whoknows.errors import Error, InvalidError
from whoknows.indexing import corrections_file
from whoknows.indexing.analysis import Analyst
from whoknows.indexing.corrections import FILE_NAME, Corrections
from whoknows.indexing.embedding import embed_waiting
from whoknows.indexing.generations import Generations
from whoknows.indexing.workers import Workers, workers
from whoknows.models.model_registry import ModelRegistry
from whoknows.readers import ReadOptions
from whoknows.settings import Settings
from whoknows.store import database
from whoknows.store.folder import IndexFolder
from whoknows.store.writer import Writer
from whoknows.types import OnProgress

_MEGABYTE = 1_000_000
_SAMPLE_FOR_WHITENING = 20_000


@dataclass(frozen=True)
class Workspace:
    """An index with its settings and its models."""

    index: IndexFolder
    settings: Settings
    models: ModelRegistry

    @property
    def generations(self) -> Generations:
        """The index's Chroma generations."""
        return Generations(self.index, self.settings)

    def corrections_file(self, folder: Path) -> Path:
        """Where the corrections to a documents folder are kept."""
        return (self.settings.corrections or folder / FILE_NAME).resolve()

    def analyst(self, folder: Path) -> Analyst:
        """How the files of a documents folder are read and corrected."""
        settings = self.settings
        options = ReadOptions(
            max_document_bytes=int(settings.max_document_mb * _MEGABYTE),
            max_records_bytes=int(settings.max_records_mb * _MEGABYTE),
            max_unpacked_bytes=int(settings.max_unpacked_mb * _MEGABYTE),
            max_depth=settings.max_depth,
            columns=settings.columns,
        )
        return Analyst(options, corrections_file.load(self.corrections_file(folder)))

    def require_erasures(self, state: database.State, folder: Path, analyst: Analyst, rebuild: bool = False) -> None:
        """Refuses to go on if an erasure that the index knows of is lost, unless this is a rebuild."""
        if not state.erasures_file or state.folder != str(folder):
            return
        recorded, current = Path(state.erasures_file), self.corrections_file(folder)
        checks = analyst.corrections.erasure_checks
        if checks and set(state.erasure_checks) <= set(checks):
            return
        if recorded != current and recorded.exists():
            raise Error(f"This index's erasures are kept in {recorded}. Set WHOKNOWS_CORRECTIONS to that file.")
        if not rebuild:
            fault = "has lost an erasure, or its salt has changed" if recorded.exists() else "is missing"
            raise InvalidError(
                f"{recorded} {fault}, and it kept erased people out of the index. Restore it, "
                "or run `whoknows index --rebuild` to let them back in."
            )

    def record_erasures(self, writer: Writer, folder: Path, current: Corrections) -> None:
        """Notes what `require_erasures` will ask for."""
        file = str(self.corrections_file(folder)) if current.forgotten else None
        writer.record(erasures_file=file, erasure_checks=current.erasure_checks)

    @contextmanager
    def existing(self) -> Iterator[Writer]:
        """The live catalog, under the writer's lock. It is an error if there is none."""
        database.connect(self.index.catalog).close()
        with (
            self.index.writing(),
            database.explained(self.index.catalog),
            closing(Writer(self.index.catalog)) as writer,
        ):
            yield writer

    def embed(self, writer: Writer, pool: Workers, progress: OnProgress) -> int:
        """Makes all that the catalog holds searchable by meaning. Returns the number of new vectors."""
        if writer.state.is_embedded:
            return 0
        embedded = embed_waiting(writer, pool, self.models, progress)
        writer.vectors.remove_unused()
        _record_whitening(writer)
        writer.record(is_embedded=True)
        writer.commit()
        return embedded

    def settle(self, writer: Writer, progress: OnProgress) -> None:
        """Brings the vectors and Chroma in step after a small change."""
        with workers(None) as pool:
            self.embed(writer, pool, progress)
        self.generations.refresh(writer, progress)


def _record_whitening(writer: Writer) -> None:
    from whoknows.models.whitening import FEWEST_PASSAGES, whitening

    sample = writer.vectors.spread_sample(_SAMPLE_FOR_WHITENING)
    writer.vectors.set_square(
        "whitening", whitening(sample, writer.people.count()) if len(sample) >= FEWEST_PASSAGES else None
    )
