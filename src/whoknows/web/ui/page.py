"""Lays the parts out, and connects them."""

import gradio as gr

from whoknows.web.backend import Backend
from whoknows.web.rendering import render
from whoknows.web.ui.chat import Chat
from whoknows.web.ui.directory import PeopleTab
from whoknows.web.ui.events import Events
from whoknows.web.ui.files import Files
from whoknows.web.ui.heartbeat import Heartbeat
from whoknows.web.ui.panel import Panel
from whoknows.web.ui.shortlists import Shortlists

# Gradio's own themes fetch web fonts. The colours are in static/base.css.
THEME = gr.themes.Base(font=[gr.themes.Font("system-ui")], font_mono=[gr.themes.Font("monospace")]).set(
    body_background_fill="#faf9f6", body_background_fill_dark="#16191b"
)


def head(backend: Backend) -> str:
    """The tags that load the page's own styles and scripts."""
    return render("head", folder_key=backend.notebooks.key)


def build(backend: Backend) -> gr.Blocks:
    """The whole page."""
    page = gr.Blocks(title="whoknows", analytics_enabled=False, fill_width=True)
    with page, gr.Column(elem_id="app"):
        heartbeat = Heartbeat(backend)
        with gr.Tabs(elem_id="tabs"):
            with _tab("Ask"):
                chat = Chat(backend)
            with _tab("People"):
                directory = PeopleTab(backend)
            with _tab("Shortlists"):
                shortlists = Shortlists(backend)
            with _tab("Files"):
                files = Files(backend)
        panel, events = Panel(backend), Events(backend)

        heartbeat.connect(events, page)
        chat.connect(events)
        shortlists.connect(events)
        for part in (directory, files, panel):
            part.connect(events, heartbeat)
    return page


def _tab(label: str) -> gr.Tab:
    return gr.Tab(label, id=label.lower(), elem_id=f"{label.lower()}-tab")
