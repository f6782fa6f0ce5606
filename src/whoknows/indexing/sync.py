"""Makes an index match a folder."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from whoknows.errors import BusyError, Error, ModelError
from whoknows.indexing import corrections_file
from whoknows.indexing.continuity import carried_over
from whoknows.indexing.corrections import Corrections, FactRule, Rule
from whoknows.indexing.listing import list_folder
from whoknows.indexing.model_choice import ModelChoice
from whoknows.indexing.pipeline import CORRECTIONS, pipeline
from whoknows.indexing.updating import Update
from whoknows.indexing.workers import Workers, workers
from whoknows.indexing.workspace import Workspace
from whoknows.models.model_registry import ModelVersion
from whoknows.store import database
from whoknows.store.folder import remove_database
from whoknows.store.writer import Writer
from whoknows.types import OnProgress, Progress, Skipped, SyncReport


class Sync:
    """One run. An update changes the live catalog file by file; a rebuild fills a copy, which then replaces it."""

    def __init__(self, workspace: Workspace, folder: Path, rebuild: bool, progress: OnProgress) -> None:
        self._workspace, self._folder, self._rebuild, self._progress = workspace, folder, rebuild, progress
        self._choice = ModelChoice(workspace.settings, workspace.models, rebuild)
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
            with workers(self._workspace.settings.scheduler) as pool:
                self._update(pool)
                self._improve(pool)
            with closing(Writer(index.catalog)) as live:
                return self._finish(live)

    def _update(self, pool: Workers) -> None:
        with closing(Writer(self._workspace.index.catalog)) as live:
            live.follow(self._folder)
            self._refuse_surprises(live)
            self._workspace.require_erasures(live.state, self._folder, self._analyst, self._rebuild)
            self._carry_corrections_over(live)
            model = self._choice.settled(live.state)
            if not self._needs_a_copy(live, model):
                self._fill(live, pool, model, is_live=True)
                return
        with self._copy() as copy:
            self._fill(copy, pool, model, is_live=False)

    def _improve(self, pool: Workers) -> None:
        """Embeds everything again with a better model, while the first one answers."""
        with closing(Writer(self._workspace.index.catalog)) as live:
            if not live.state.is_model_provisional:
                return
            self._progress(Progress("improving", 0, None))
            try:
                model = self._choice.by_size(live)
            except ModelError as error:
                model = None
                self._notes.append(f"The index keeps the `fast` model until it is rebuilt. {error}")
            if model is None or model == live.state.model:
                live.record(is_model_provisional=False)
                live.commit()
                self._notes += self._workspace.generations.refresh(live, self._progress)
                return
        with self._copy() as copy:
            copy.record(is_model_provisional=False)
            copy.use_model(model)
            self._embed(copy, pool, lambda step: self._progress(replace(step, stage="improving")))

    @contextmanager
    def _copy(self) -> Iterator[Writer]:
        """A copy of the live catalog, or what an interrupted sync left of one. It replaces the live one at the end."""
        index = self._workspace.index
        if not index.next_catalog.exists():
            with closing(Writer(index.catalog)) as live:
                live.follow(self._folder)
                live.copy_over(index.next_catalog)
        with closing(Writer(index.next_catalog)) as copy:
            yield copy
            copy.copy_over(index.catalog)
        remove_database(index.next_catalog)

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
        rules: list[Rule | FactRule] = [*self._analyst.corrections.rules, *self._analyst.corrections.facts]
        present = live.people.found_as({rule.found for rule in rules}) if rules else []
        places = {(each.found, place) for each in present for place in (each.source, each.digest)}
        unmatched = (rule for rule in rules if not {(rule.found, rule.file), (rule.found, rule.text)} & places)
        return [
            f"An entry in {self._workspace.corrections_file(self._folder).name} matches nothing: "
            f"{rule.file or 'the folder'} has nobody found {f'as “{rule.found}”' if rule.found else 'without a name'}."
            for rule in unmatched
        ]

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

    def _fill(self, writer: Writer, pool: Workers, model: ModelVersion | None, is_live: bool) -> None:
        """Every core reads before any embeds, so that keyword questions are answered as early as they can be."""
        self._note_changes(writer)
        if self._rebuild or self._workspace.settings.model:
            writer.record(is_model_provisional=False)
        if model:
            self._use(writer, model)
        update = Update(writer, pool, self._analyst, self._progress)
        update.apply(self._listing)
        self._counts = update.counts
        if is_live and writer.state.is_erasing:
            self._workspace.generations.finish_erasing(writer)
        if model is None and writer.vectors.count_passages(at_most=1):
            self._use(writer, self._choice.first(writer) if is_live else self._choice.by_size(writer))
        self._embed(writer, pool, self._progress)

    def _embed(self, writer: Writer, pool: Workers, progress: OnProgress) -> None:
        if writer.state.model and not writer.state.is_embedded:
            self._prepare_models(writer.state.model, progress)
        self._counts["embedded"] = self._workspace.embed(writer, pool, progress)
        # Vectors that are about to be replaced are few, and are scanned.
        if not writer.state.is_model_provisional:
            self._notes += self._workspace.generations.refresh(writer, progress)

    def _note_changes(self, writer: Writer) -> None:
        """Marks the files that must be read again though they are unchanged."""
        stages, before = pipeline(self._analyst), writer.state.pipeline
        changed = [stage for stage in stages if before.get(stage) != stages[stage]]
        if writer.state.folder != str(self._folder):
            for source in writer.files():
                writer.remove_file(source)
        elif changed and writer.has_documents():
            self._notes.append(f"All files were read again, because of a change to {'; '.join(changed)}.")
            # The erasure may have been interrupted, or made through another index of this folder.
            if CORRECTIONS in changed and self._analyst.corrections.forgotten:
                writer.record(is_erasing=True)
        if changed or self._rebuild:
            writer.mark_stale()
        if self._rebuild:
            writer.record(generation=None)
        writer.record(folder=str(self._folder), index=str(self._workspace.index.path), pipeline=stages)
        self._workspace.record_erasures(writer, self._folder, self._analyst.corrections)

    def _use(self, writer: Writer, model: ModelVersion) -> None:
        before = writer.state.model
        writer.use_model(model)
        if before and before != model:
            change = f"from {before.name} to {model.name}" if before.name != model.name else f"within {model.name}"
            self._notes.append(f"All passages were embedded again, because the model changed {change}.")

    def _prepare_models(self, model: ModelVersion, progress: OnProgress) -> None:
        """The QA model is fetched now, so that no question needs the network later."""
        models = self._workspace.models
        progress(Progress("models", 0, 2, model.name))
        models.prepare("embedder", model.name)
        progress(Progress("models", 1, 2, models.qa_model))
        try:
            models.prepare("qa", models.qa_model)
        except ModelError as error:
            self._notes.append(f"Some questions about one person need the QA model. {error}")
        progress(Progress("models", 2, 2))

    def _finish(self, live: Writer) -> SyncReport:
        generations = self._workspace.generations
        if live.state.is_erasing:
            generations.finish_erasing(live)
            self._workspace.settle(live, self._progress)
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
        notes = list(dict.fromkeys(self._notes))
        return SyncReport(
            added, updated, removed, unchanged, live.people.count(), skipped, counts["embedded"], name, notes
        )
