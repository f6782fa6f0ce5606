"""The Shortlist tab. The browser keeps the ids and the notes; names are looked up each time."""

from hashlib import sha256
from typing import Annotated

from pydantic import Field

from whoknows.web.rendering import render
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.ui.pulse import Pulse
from whoknows.web.ui.summaries import summaries
from whoknows.web.workspace import Workspace

_MOST_PEOPLE = 5000


class Shortlist:
    """Draws the people whose ids the browser sends, and tells it which of them are gone."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._view = view("shortlist")

    def connect(self, events: Events, pulse: Pulse) -> None:
        """The browser sends its ids whenever they or the index change."""
        # Gradio mounts a tab when it is first opened, so the event comes from a view outside the tabs.
        self._storage = view("storage", ["resolve"])
        events.on(self._storage.resolve, self._show, outputs=[self._view, self._storage])
        pulse.contents.change(None, js="async () => (await window.whoknows).showShortlist()")

    def _show(self, *, ids: Annotated[list[str], Field(max_length=_MOST_PEOPLE)]) -> Changes:
        workspace = self._workspace
        status = workspace.status()
        people = summaries(workspace.assistant, ids) if status else []
        # While an index is being built, someone who is missing may be yet to come.
        is_complete = status and status.embedded == status.passages and not workspace.syncer.is_running
        is_own = status and status.folder == str(workspace.folder)
        gone = set(ids) - {each.person.id for each in people} if is_complete and is_own else set()
        return {self._view: render("shortlist", people=people), self._storage: render("gone", ids=sorted(gone))}


def storage_key(workspace: Workspace) -> str:
    """Each folder has a shortlist of its own, though all may be served on the same port."""
    return "whoknows-shortlist-" + sha256(bytes(workspace.folder)).hexdigest()[:12]
