"""The heading, whose status line is also how the page learns that something has changed."""

import gradio as gr

from whoknows.web.backend import Backend
from whoknows.web.rendering import render
from whoknows.web.ui.events import Changes, Events, in_browser, view

_SECONDS_BETWEEN_BEATS = 1.5


class Heartbeat:
    """`contents` changes with the index; `departures`, when someone has left it; `work`, as a sync advances."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._heading = view("heading", value=render("heading", status=None, backend=None))
        self._timer = gr.Timer(_SECONDS_BETWEEN_BEATS)
        # A gr.State would be the natural signal, but it raises `change` only for events that use Gradio's queue.
        signals = (gr.Textbox(visible="hidden", container=False) for _ in range(4))
        self.contents, self.departures, self.work, self._anything = signals

    def connect(self, events: Events, page: gr.Blocks) -> None:
        """Beats as the page loads, and from then on."""
        outputs = [self._heading, self.contents, self.departures, self.work, self._anything]
        for trigger in (page.load, self._timer.tick):
            beat = events.on(trigger, self._beat, outputs=outputs, reads_index=False, trigger_mode="once")
            beat.failure(None, js=in_browser("checkLogin"))
        # Only the browser knows which conversation and shortlist it shows, so it asks for them itself.
        self._anything.change(None, js=in_browser("refresh"))

    def _beat(self) -> Changes:
        backend, syncer = self._backend, self._backend.syncer
        work = repr((syncer.is_running, syncer.runs, syncer.progress))
        status = backend.status()
        version, departures = backend.version(status), backend.departures()
        backend.replies.forget_if_stale()
        return {
            self._heading: render("heading", status=status, backend=backend),
            self.contents: version,
            self.departures: str(departures),
            self.work: work,
            self._anything: f"{version} {departures} {backend.notebooks.stamp()}",
        }
