"""Makes an index match a folder."""

from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from whoknows.errors import BusyError, Error, ModelError
from whoknows.indexing.embedding import Embedding
from whoknows.indexing.listing import list_folder
from whoknows.indexing.pipeline import CORRECTIONS, pipeline
from whoknows.indexing.reading import Reading
from whoknows.indexing.site import Site
from whoknows.indexing.workers import workers
from whoknows.models import presets
from whoknows.models.shelf import ModelVersion
from whoknows.store import database
from whoknows.store.folder import remove_database
from whoknows.store.writer import Writer
from whoknows.types import OnProgress, Progress, Skipped, SyncReport


class Sync:
    """One run. An update changes the live catalog file by file; a rebuild fills a copy, which then replaces it."""

    def __init__(self, site: Site, folder: Path, rebuild: bool, progress: OnProgress) -> None:
        self._site, self._folder, self._rebuild, self._progress = site, folder, rebuild, progress
        self._notes: list[str] = []
        self._counts: Counter[str] = Counter()

    def run(self) -> SyncReport:
        """Returns when everything is searchable by keyword and by meaning."""
        index = self._site.index
        self._listing = list_folder(self._folder, self._site.corrections_file(self._folder))
        with index.writing(), database.explained(index.catalog):
            self._analyst = self._site.analyst(self._folder)
            if self._rebuild:
                self._discard_if_damaged(index.catalog)
            with closing(Writer(index.catalog)) as live:
                self._refuse_surprises(live)
                self._site.require_erasures(live.state, self._folder, self._analyst, self._rebuild)
                model = self._model_for(live)
                if not self._needs_a_copy(live, model):
                    self._fill(live, model, is_live=True)
                    return self._finish(live)
                self._prepare_copy(live)
            with closing(Writer(index.next_catalog)) as copy:
                self._fill(copy, model, is_live=False)
                copy.copy_over(index.catalog)
            with closing(Writer(index.catalog)) as live:
                return self._finish(live)

    def _discard_if_damaged(self, path: Path) -> None:
        try:
            with database.explained(path), closing(Writer(path)) as writer:
                is_damaged = bool(writer.faults())
        except database.DamagedError:
            is_damaged = True
        if is_damaged:
            remove_database(path)
            self._notes.append(f"{path.name} was damaged, and was built again from the documents.")

    def _refuse_surprises(self, live: Writer) -> None:
        if self._rebuild or not live.has_documents():
            return
        if live.state.folder != str(self._folder):
            raise Error(
                f"The index in {self._site.index.path} is of {live.state.folder}, not {self._folder}. "
                f"A rebuild (--rebuild) replaces it with an index of {self._folder}. "
                "To keep both, use another index folder (--index DIR)."
            )
        if not self._listing:
            raise Error(f"{self._folder} is empty, though it had documents. If that is right, add --rebuild.")

    def _model_for(self, live: Writer) -> ModelVersion | None:
        """None leaves the choice to the size of the folder."""
        recorded, named = live.state.model, self._site.settings.model
        name = presets.model_named(named) if named else recorded.name if recorded and not self._rebuild else None
        return ModelVersion.installed(name) if name else None

    def _needs_a_copy(self, live: Writer, model: ModelVersion | None) -> bool:
        """A rebuild or a change of model does, and so does finishing one that was interrupted."""
        path = self._site.index.next_catalog
        is_replacement = live.has_documents() and (self._rebuild or live.state.model not in (None, model))
        if path.exists():
            self._discard_if_damaged(path)
            with closing(Writer(path)) as copy:
                state = copy.state
            is_wanted = is_replacement or state.model == model
            if state.identity == live.state.identity and state.folder == str(self._folder) and is_wanted:
                return True
            remove_database(path)
        return is_replacement

    def _prepare_copy(self, live: Writer) -> None:
        if not self._site.index.next_catalog.exists():
            live.copy_over(self._site.index.next_catalog)

    def _fill(self, writer: Writer, model: ModelVersion | None, is_live: bool) -> None:
        self._note_changes(writer)
        if model:
            self._use(writer, model)
        with workers(self._site.settings.scheduler) as pool:
            embedding = Embedding(writer, pool, self._site.shelf)

            def tick(progress: Progress) -> None:
                nonlocal model
                self._progress(progress)
                model = model or self._choose_model(writer, is_all_read=False)
                if model:
                    embedding.nudge()

            reading = Reading(writer, pool, self._analyst, tick)
            reading.apply(self._listing)
            model = model or self._choose_model(writer, is_all_read=True)
            if is_live and writer.state.is_erasing:
                self._site.generations.finish_erasing(writer)
            if model and not writer.state.is_embedded:
                self._prepare_models(model)
            self._notes += self._site.settle(writer, embedding, self._progress)
        self._counts = reading.counts + Counter(embedded=embedding.done)

    def _note_changes(self, writer: Writer) -> None:
        """Marks the files that must be read again though they are unchanged."""
        stages, before = pipeline(self._analyst), writer.state.pipeline
        changed = [stage for stage in stages if before.get(stage) != stages[stage]]
        if writer.state.folder != str(self._folder):
            for source in writer.files():
                writer.remove_file(source)
        elif changed and writer.has_documents():
            self._notes.append(f"All files were read again, because of a change to {' and '.join(changed)}.")
            # The erasure may have been interrupted, or made through another index of this folder.
            if CORRECTIONS in changed and self._analyst.corrections.forgotten:
                writer.record(is_erasing=True)
        if changed or self._rebuild:
            writer.mark_stale()
        if self._rebuild:
            writer.record(generation=None)
        writer.record(folder=str(self._folder), pipeline=stages)
        self._site.record_erasures(writer, self._folder, self._analyst.corrections)

    def _choose_model(self, writer: Writer, is_all_read: bool) -> ModelVersion | None:
        passages = writer.vectors.count_passages(at_most=presets.MOST_PASSAGES_FOR_BEST + 1)
        # During a rebuild the count includes passages that may yet be removed.
        is_large = passages > presets.MOST_PASSAGES_FOR_BEST and not self._rebuild
        if not passages or not (is_all_read or is_large):
            return None
        model = ModelVersion.installed(presets.default_model(passages, self._site.shelf.has_gpu()))
        self._use(writer, model)
        return model

    def _use(self, writer: Writer, model: ModelVersion) -> None:
        before = writer.state.model
        if before == model:
            return
        if before:
            change = f"from {before.name} to {model.name}" if before.name != model.name else f"within {model.name}"
            self._notes.append(f"All passages were embedded again, because the model changed {change}.")
        writer.vectors.remove_all()
        writer.record(model=model, generation=None, is_embedded=False)

    def _prepare_models(self, model: ModelVersion) -> None:
        """The reader is fetched now, so that no question needs the network later."""
        shelf = self._site.shelf
        self._progress(Progress("models", 0, 2, model.name))
        shelf.prepare("embedder", model.name)
        self._progress(Progress("models", 1, 2, shelf.reader_model))
        try:
            shelf.prepare("reader", shelf.reader_model)
        except ModelError as error:
            self._notes.append(f"Some questions about one person need the reader. {error}")
        self._progress(Progress("models", 2, 2))

    def _finish(self, live: Writer) -> SyncReport:
        generations = self._site.generations
        remove_database(self._site.index.next_catalog)
        if live.state.is_erasing:
            generations.finish_erasing(live)
            with workers(None) as pool:
                self._site.settle(live, Embedding(live, pool, self._site.shelf), self._progress)
        elif self._rebuild:
            with suppress(BusyError):  # Unlike an erasure, this is not worth failing for.
                live.scrub()
        generations.clear_old(live)
        self._notes += generations.erase_from_servers(live)
        counts, model = self._counts, live.state.model
        if counts["erased"]:
            self._notes.append(f"Files about erased people were left out ({counts['erased']}). You may delete them.")
        if not self._listing:
            self._notes.append(f"{self._folder} has no documents yet. Put profiles there and index it again.")
        self._notes += live.notes()
        skipped = [Skipped(row.source, row.problem) for row in live.files().values() if row.problem]
        files = (counts[outcome] for outcome in ("added", "updated", "removed", "unchanged"))
        added, updated, removed, unchanged = files
        name = model.name if model else None
        return SyncReport(
            added, updated, removed, unchanged, live.people.count(), skipped, counts["embedded"], name, self._notes
        )
