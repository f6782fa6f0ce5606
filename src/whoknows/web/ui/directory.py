"""The People tab."""

from dataclasses import dataclass, field, replace
from typing import Literal

import gradio as gr
from pydantic import NonNegativeInt

from whoknows.types import Filter
from whoknows.web.backend import Backend
from whoknows.web.rendering import render
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.ui.heartbeat import Heartbeat

_PAGE_SIZE = 25
_LONGEST_SEARCH = 200


@dataclass
class PeopleShown:
    """Where one page's reader is in the directory."""

    wanted: Filter = field(default_factory=Filter)
    offset: int = 0


class PeopleTab:
    """A search box, facets that narrow the list, and one page of people."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._assistant = backend, backend.assistant
        self._position = gr.State(PeopleShown())
        self._search = gr.Textbox(
            label="Search people",
            show_label=False,
            placeholder="Search by name or keyword",
            max_lines=1,
            max_length=_LONGEST_SEARCH,
            elem_id="search",
        )
        self._view = view("directory", ["narrow", "turn"])

    def connect(self, events: Events, heartbeat: Heartbeat) -> None:
        """The list follows the search box as it is typed in, and the index as it changes."""
        state, outputs = [self._position], [self._view]
        events.on(self._search.change, self._find, [*state, self._search], outputs, trigger_mode="always_last")
        events.on(self._view.narrow, self._narrow, state, outputs)
        events.on(self._view.turn, self._turn, state, outputs)
        events.on(heartbeat.contents.change, self._show, state, outputs, reads_index=False, trigger_mode="always_last")

    def _find(self, shown: PeopleShown, search: str) -> Changes:
        shown.wanted, shown.offset = replace(shown.wanted, search=search[:_LONGEST_SEARCH]), 0
        return self._show(shown)

    def _narrow(self, shown: PeopleShown, *, facet: Literal["skill", "employer", "place"], value: str) -> Changes:
        chosen: dict[str, str] = {facet: value}
        shown.wanted, shown.offset = replace(shown.wanted, **chosen), 0
        return self._show(shown)

    def _turn(self, shown: PeopleShown, *, offset: NonNegativeInt) -> Changes:
        shown.offset = offset
        return self._show(shown)

    def _show(self, shown: PeopleShown) -> Changes:
        status = self._backend.status()
        if not status or not status.people:
            return {self._view: render("nobody")}
        wanted, offset = shown.wanted, shown.offset
        page = self._assistant.directory(wanted, offset=offset, limit=_PAGE_SIZE)
        if offset and not page.people:
            return self._turn(shown, offset=0)
        html = render(
            "directory",
            wanted=wanted,
            facets=self._assistant.facets(wanted),
            people=self._assistant.headlines([person.id for person in page.people]),
            total=page.total,
            offset=offset,
            page_size=_PAGE_SIZE,
        )
        # A slow reply must not replace that to a later search or click.
        return {self._view: html} if (wanted, offset) == (shown.wanted, shown.offset) else {}
