"""The Files tab."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import gradio as gr
from pydantic import NonNegativeInt

from whoknows.language.folding import fold
from whoknows.types import IndexStatus, Person
from whoknows.web.backend import Backend
from whoknows.web.documents_folder import DocumentsFolder
from whoknows.web.rendering import render
from whoknows.web.ui.events import Actions, Changes, Events, view
from whoknows.web.ui.heartbeat import Heartbeat

_PAGE_SIZE = 25


@dataclass(frozen=True)
class FileLine:
    """A file with its people. It may have a `problem` and people too: those of its last good version."""

    source: str
    size: int
    people: list[Person]
    problem: str | None
    notes: list[str]

    def has(self, search: str) -> bool:
        """Whether its name, or one of its people's, holds these folded letters."""
        return any(search in fold(name) for name in (self.source, *(person.name for person in self.people)))


@dataclass
class FilesShown:
    """Which files one page lists."""

    search: str = ""
    offset: int = 0


class Files:
    """A place to drop files, the sync's progress, and every file with its state."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._documents = backend, DocumentsFolder(backend)
        self._people_in = lru_cache(1)(lambda _version: self._people_by_source())
        self._shown = gr.State(FilesShown())
        self._on_files: Actions = {
            "find_files": self._find,
            "remove_file": self._remove,
            "remove_skipped": self._remove_skipped,
            "remove_samples": self._remove_samples,
            "restore_file": self._restore,
            "delete_removed": self._delete_removed,
        }
        self._on_index = {"update_index": self._update, "rebuild_index": self._rebuild}
        limit = backend.assistant.settings.max_upload_mb
        view("dropzone", value=render("dropzone", folder=backend.folder, limit=limit, read_only=backend.read_only))
        self._progress = view("progress", [*self._on_index, "unforget"])
        self._unforgotten = view("unforgotten")
        self._inventory = view("inventory", list(self._on_files))

    def connect(self, events: Events, heartbeat: Heartbeat) -> None:
        """All of it but `unforget` is about the folder, and so works whatever the index is of."""
        progress, inventory, shown = self._progress, self._inventory, [self._shown]
        events.on_each(progress, self._on_index, [progress], reads_index=False)
        events.on_each(inventory, self._on_files, [inventory], inputs=shown, reads_index=False)
        events.on(progress.unforget, self._unforget, outputs=[progress, self._unforgotten])
        events.on(heartbeat.work.change, self._show_progress, outputs=[progress], reads_index=False)
        events.on(
            heartbeat.contents.change, self._list, shown, [inventory], reads_index=False, trigger_mode="always_last"
        )

    def _update(self) -> Changes:
        self._backend.sync(rebuild=False)
        return self._show_progress()

    def _rebuild(self) -> Changes:
        self._backend.sync(rebuild=True)
        return self._show_progress()

    def _unforget(self, *, name: str) -> Changes:
        with self._backend.editing() as assistant:
            report = assistant.unforget(name)
        self._backend.sync(rebuild=False)
        return self._show_progress() | {self._unforgotten: render("remarks", remarks=report.notes)}

    def _show_progress(self) -> Changes:
        report, status = self._backend.syncer.report, self._backend.status()
        # What was left unread of a file is said in its own line.
        of_files = set(status.notes if status else [])
        remarks = [note for note in report.notes if note not in of_files] if report else []
        return {self._progress: render("progress", backend=self._backend, remarks=remarks)}

    def _find(self, shown: FilesShown, *, search: str, offset: NonNegativeInt = 0) -> Changes:
        shown.search, shown.offset = search.strip(), offset
        return self._list(shown)

    def _remove(self, shown: FilesShown, *, source: str) -> Changes:
        return self._remove_all(shown, [source])

    def _remove_skipped(self, shown: FilesShown) -> Changes:
        lines = self._lines(self._backend.status())
        return self._remove_all(shown, [line.source for line in lines if line.problem and not line.people])

    def _remove_samples(self, shown: FilesShown) -> Changes:
        return self._remove_all(shown, self._documents.samples(self._documents.files()))

    def _remove_all(self, shown: FilesShown, sources: list[str]) -> Changes:
        self._documents.remove(sources)
        # A sync takes an emptied folder for an accident, unless it is a rebuild.
        is_emptied = bool(sources) and not self._documents.files() and not self._backend.is_index_of_another_folder()
        self._backend.sync(rebuild=is_emptied)
        return self._list(shown)

    def _restore(self, shown: FilesShown, *, batch: str, source: str) -> Changes:
        self._documents.restore(batch, source)
        self._backend.sync(rebuild=False)
        return self._list(shown)

    def _delete_removed(self, shown: FilesShown) -> Changes:
        self._documents.delete_removed()
        return self._list(shown)

    def _list(self, shown: FilesShown) -> Changes:
        backend, status = self._backend, self._backend.status()
        lines = self._lines(status)
        found = [line for line in lines if line.has(fold(shown.search))] if shown.search else lines
        offset = shown.offset if shown.offset < len(found) else 0
        html = render(
            "inventory",
            backend=backend,
            has_files=bool(lines),
            lines=found[offset : offset + _PAGE_SIZE],
            total=len(found),
            offset=offset,
            page_size=_PAGE_SIZE,
            search=shown.search,
            skipped=sum(bool(line.problem and not line.people) for line in lines),
            samples=[] if backend.read_only else self._documents.samples(self._documents.files()),
            removed=[] if backend.read_only else self._documents.removed(),
        )
        return {self._inventory: html}

    def _lines(self, status: IndexStatus | None) -> list[FileLine]:
        """Those that need attention come first."""
        people = self._people_in(self._backend.version(status)) if status else {}
        problems = {each.source: each.reason for each in status.skipped} if status else {}
        notes = defaultdict(list)
        for note in status.notes if status else []:
            source, _, remark = note.partition(": ")
            notes[source].append(remark)
        lines = [
            FileLine(each.source, each.size, people.get(each.source, []), problems.get(each.source), notes[each.source])
            for each in self._documents.files()
        ]
        # A sync lists no file of an erased person, since even its name may be theirs. A visitor who cannot delete it
        # has no need to see it.
        lines = [line for line in lines if line.people or line.problem or not self._backend.read_only]
        return sorted(lines, key=lambda line: (not line.problem, bool(line.people)))

    def _people_by_source(self) -> dict[str, list[Person]]:
        people = defaultdict(list)
        for person in self._backend.assistant.people():
            for source in person.sources:
                people[source].append(person)
        return dict(people)
