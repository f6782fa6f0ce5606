"""Makes an index match a folder."""

from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from whoknows.errors import BusyError, Error, ModelError
from whoknows.indexing import corrections_file
from whoknows.indexing.continuity import carried_over
from whoknows.indexing.corrections import Corrections
from whoknows.indexing.embedding import Embedding
from whoknows.indexing.listing import list_folder
from whoknows.indexing.pipeline import CORRECTIONS, pipeline
from whoknows.indexing.updating import Update
from whoknows.indexing.workers import workers
from whoknows.indexing.workspace import Workspace
from whoknows.models import presets
from whoknows.models.model_registry import ModelVersion
from whoknows.store import database
from whoknows.store.folder import remove_database
from whoknows.store.writer import Writer
from whoknows.types import OnProgress, Progress, Skipped, SyncReport


class Sync:
    """One run. An update changes the live catalog file by file; a rebuild fills a copy, which then replaces it."""

    def __init__(self, workspace: Workspace, folder: Path, rebuild: bool, progress: OnProgress) -> None:
        self._workspace, self._folder, self._rebuild, self._progress = workspace, folder, rebuild, progress
        self._notes: list[str] = []
        self._counts: Counter[str] = Counter()

    def run(self) -> SyncReport:
        """Returns when everything is searchable by keyword and by meaning."""
        index = self._workspace.index
        self._listing = list_folder(self._folder, self._workspace.corrections_file(self._folder))
        with index.writing(), database.explained(index.catalog):
            self._analyst = self._workspace.analyst(self._folder)
            if self._rebuild:
                self._discard_if_damaged(index.catalog)
            with closing(Writer(index.catalog)) as live:
                live.follow(self._folder)
                self._refuse_surprises(live)
                self._workspace.require_erasures(live.state, self._folder, self._analyst, self._rebuild)
                self._carry_corrections_over(live)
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
                f"The index in {self._workspace.index.path} is of {live.state.folder}, not {self._folder}. "
                f"A rebuild (--rebuild) replaces it with an index of {self._folder}. "
                "To keep both, use another index folder (--index DIR)."
            )
        if not self._listing:
            raise Error(f"{self._folder} is empty, though it had documents. If that is right, add --rebuild.")

    def _carry_corrections_over(self, live: Writer) -> None:
        before, state = self._analyst.corrections, live.state
        stages = pipeline(self._analyst)
        is_read_differently = any(state.pipeline.get(each) != stages[each] for each in stages.keys() - {CORRECTIONS})
        if state.folder != str(self._folder) or before == Corrections() or not is_read_differently:
            return
        if (after := carried_over(live, self._analyst, self._listing)) != before:
            corrections_file.save(after, self._workspace.corrections_file(self._folder))
            self._analyst = replace(self._analyst, corrections=after)

    def _unmatched_corrections(self, live: Writer) -> list[str]:
        rules = (*self._analyst.corrections.rules, *self._analyst.corrections.facts)
        present = live.people.found_as({rule.found for rule in rules}) if rules else []
        places = {(each.found, place) for each in present for place in (each.source, each.digest)}
        unmatched = (rule for rule in rules if not {(rule.found, rule.file), (rule.found, rule.text)} & places)
        return [
            f"An entry in {self._workspace.corrections_file(self._folder).name} matches nothing: "
            f"{rule.file or 'the folder'} has nobody found {f'as “{rule.found}”' if rule.found else 'without a name'}."
            for rule in unmatched
        ]

    def _model_for(self, live: Writer) -> ModelVersion | None:
        """None leaves the choice to the size of the folder."""
        recorded, named = live.state.model, self._workspace.settings.model
        name = presets.model_named(named) if named else recorded.name if recorded and not self._rebuild else None
        return self._installed(name, recorded) if name else None

    def _installed(self, name: str, recorded: ModelVersion | None) -> ModelVersion:
        """A model keeps its prefixes until others are set."""
        settings, model = self._workspace.settings, ModelVersion.installed(name)
        if (settings.query_prefix, settings.passage_prefix) != (None, None):
            return replace(model, query_prefix=settings.query_prefix, passage_prefix=settings.passage_prefix)
        if recorded and recorded.name == model.name and not self._rebuild:
            return replace(recorded, fingerprint=model.fingerprint)
        return model

    def _needs_a_copy(self, live: Writer, model: ModelVersion | None) -> bool:
        """A rebuild or a change of model does, and so does finishing one that was interrupted."""
        path = self._workspace.index.next_catalog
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
        if not self._workspace.index.next_catalog.exists():
            live.copy_over(self._workspace.index.next_catalog)

    def _fill(self, writer: Writer, model: ModelVersion | None, is_live: bool) -> None:
        self._note_changes(writer)
        if model:
            self._use(writer, model)
        with workers(self._workspace.settings.scheduler) as pool:
            embedding = Embedding(writer, pool, self._workspace.models)

            def tick(progress: Progress) -> None:
                nonlocal model
                self._progress(progress)
                model = model or self._choose_model(writer, is_all_read=False)
                if model:
                    embedding.nudge()

            update = Update(writer, pool, self._analyst, tick)
            update.apply(self._listing)
            model = model or self._choose_model(writer, is_all_read=True)
            if is_live and writer.state.is_erasing:
                self._workspace.generations.finish_erasing(writer)
            if model and not writer.state.is_embedded:
                self._prepare_models(model)
            self._notes += self._workspace.settle(writer, embedding, self._progress)
        self._counts = update.counts + Counter(embedded=embedding.done)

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
        writer.record(folder=str(self._folder), index=str(self._workspace.index.path), pipeline=stages)
        self._workspace.record_erasures(writer, self._folder, self._analyst.corrections)

    def _choose_model(self, writer: Writer, is_all_read: bool) -> ModelVersion | None:
        passages = writer.vectors.count_passages(at_most=presets.MOST_PASSAGES_FOR_BEST + 1)
        # During a rebuild the count includes passages that may yet be removed.
        is_large = passages > presets.MOST_PASSAGES_FOR_BEST and not self._rebuild
        if not passages or not (is_all_read or is_large):
            return None
        model = self._installed(presets.default_model(passages, self._workspace.models.has_gpu()), None)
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
        """The QA model is fetched now, so that no question needs the network later."""
        models = self._workspace.models
        self._progress(Progress("models", 0, 2, model.name))
        models.prepare("embedder", model.name)
        self._progress(Progress("models", 1, 2, models.qa_model))
        try:
            models.prepare("qa", models.qa_model)
        except ModelError as error:
            self._notes.append(f"Some questions about one person need the QA model. {error}")
        self._progress(Progress("models", 2, 2))

    def _finish(self, live: Writer) -> SyncReport:
        generations = self._workspace.generations
        remove_database(self._workspace.index.next_catalog)
        if live.state.is_erasing:
            generations.finish_erasing(live)
            with workers(None) as pool:
                self._workspace.settle(live, Embedding(live, pool, self._workspace.models), self._progress)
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
        self._notes += self._unmatched_corrections(live) + live.notes()
        skipped = [Skipped(row.source, row.problem) for row in live.files().values() if row.problem]
        files = (counts[outcome] for outcome in ("added", "updated", "removed", "unchanged"))
        added, updated, removed, unchanged = files
        name = model.name if model else None
        return SyncReport(
            added, updated, removed, unchanged, live.people.count(), skipped, counts["embedded"], name, self._notes
        )
