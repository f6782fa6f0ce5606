"""The heading, whose status line is also how the page learns that the index has changed."""

import gradio as gr

from whoknows.web.rendering import render
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.workspace import Workspace

_SECONDS_BETWEEN_BEATS = 1.5


class Pulse:
    """`contents` changes with the index; `departures`, when someone has left it; `work`, as a sync advances."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._heading = view("heading", value=render("heading", status=None, syncer=None, read_only=False))
        self._timer = gr.Timer(_SECONDS_BETWEEN_BEATS)
        # A gr.State would be the natural signal, but it raises `change` only for events that use Gradio's queue.
        self.contents, self.departures, self.work = (gr.Textbox(visible="hidden", container=False) for _ in range(3))

    def connect(self, events: Events, page: gr.Blocks) -> None:
        """Beats as the page loads, and from then on."""
        outputs = [self._heading, self.contents, self.departures, self.work]
        for trigger in (page.load, self._timer.tick):
            events.on(trigger, self._beat, outputs=outputs, trigger_mode="once")

    def _beat(self) -> Changes:
        workspace, syncer = self._workspace, self._workspace.syncer
        work = repr((syncer.is_running, syncer.runs, syncer.progress))
        status = workspace.status()
        return {
            self._heading: render("heading", status=status, syncer=syncer, read_only=workspace.read_only),
            self.contents: workspace.version(status),
            self.departures: str(workspace.departures()),
            self.work: work,
        }
