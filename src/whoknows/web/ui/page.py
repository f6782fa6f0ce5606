"""Lays the parts out, and connects them."""

import gradio as gr

from whoknows.web.rendering import render
from whoknows.web.ui.chat import Chat
from whoknows.web.ui.directory import Directory
from whoknows.web.ui.events import Changes, Events
from whoknows.web.ui.files import Files
from whoknows.web.ui.panel import Panel
from whoknows.web.ui.pulse import Pulse
from whoknows.web.ui.shortlist import Shortlist, storage_key
from whoknows.web.workspace import Workspace

# Gradio's own themes fetch web fonts. The colours are in static/base.css.
THEME = gr.themes.Base(font=[gr.themes.Font("system-ui")], font_mono=[gr.themes.Font("monospace")]).set(
    body_background_fill="#faf9f6", body_background_fill_dark="#16191b"
)


def head(workspace: Workspace) -> str:
    """The tags that load the page's own styles and scripts."""
    return render("head", shortlist_key=storage_key(workspace))


def build(workspace: Workspace) -> gr.Blocks:
    """The whole page."""
    page = gr.Blocks(title="whoknows", analytics_enabled=False, fill_width=True)
    with page, gr.Column(elem_id="app"):
        pulse = Pulse(workspace)
        with gr.Tabs(elem_id="tabs") as tabs:
            with _tab("Ask"):
                chat = Chat(workspace)
            with _tab("People"):
                directory = Directory(workspace)
            with _tab("Shortlist"):
                shortlist = Shortlist(workspace)
            with _tab("Files"):
                files = Files(workspace)
        panel, events = Panel(workspace), Events()

        def open_where_there_is_work() -> Changes:
            return {} if workspace.has_documents() else {tabs: gr.Tabs(selected="files")}

        events.on(page.load, open_where_there_is_work, outputs=[tabs])
        pulse.connect(events, page)
        for part in (chat, directory, shortlist, files, panel):
            part.connect(events, pulse)
    return page


def _tab(label: str) -> gr.Tab:
    return gr.Tab(label, id=label.lower(), elem_id=f"{label.lower()}-tab")
