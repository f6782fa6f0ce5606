"""The Files tab."""

import gradio as gr

from whoknows.web.rendering import render
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.ui.pulse import Pulse
from whoknows.web.workspace import Workspace

_MOST_SKIPPED = 1000


class Files:
    """A place to drop files, the sync's buttons and progress, and what was skipped."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        limit = workspace.assistant.settings.max_upload_mb
        html = render("dropzone", folder=workspace.folder, limit=limit, read_only=workspace.read_only)
        self._dropzone = view("dropzone", ["uploaded"], html)
        self._progress = view("progress")
        with gr.Row(elem_id="sync-buttons", visible=not workspace.read_only):
            self._update = gr.Button("Update", variant="primary")
            self._rebuild = gr.Button("Rebuild")
        self._inventory = view("inventory", ["unforget"])

    def connect(self, events: Events, pulse: Pulse) -> None:
        """An upload is followed by an update."""
        progress = [self._progress]
        events.on(self._dropzone.uploaded, self._start_update, outputs=progress)
        events.on(self._update.click, self._start_update, outputs=progress)
        events.on(self._rebuild.click, self._start_rebuild, outputs=progress)
        events.on(self._inventory.unforget, self._unforget, outputs=progress)
        events.on(pulse.work.change, self._show_progress, outputs=progress)
        events.on(pulse.contents.change, self._show_inventory, outputs=[self._inventory])

    def _start_update(self) -> Changes:
        self._workspace.sync(rebuild=False)
        return self._show_progress()

    def _start_rebuild(self) -> Changes:
        self._workspace.sync(rebuild=True)
        return self._show_progress()

    def _unforget(self, *, name: str) -> Changes:
        with self._workspace.editing() as assistant:
            assistant.unforget(name)
        return self._start_update()

    def _show_progress(self) -> Changes:
        return {self._progress: render("progress", syncer=self._workspace.syncer)}

    def _show_inventory(self) -> Changes:
        workspace = self._workspace
        html = render("inventory", status=workspace.status(), most=_MOST_SKIPPED, read_only=workspace.read_only)
        return {self._inventory: html}
