"""The side panel, which shows a source or a person's card beside any tab, and edits people."""

from collections import defaultdict
from collections.abc import Callable

import gradio as gr
from pydantic import NonNegativeInt

from whoknows.errors import UnknownError
from whoknows.types import CitedFact, Filter
from whoknows.web.rendering import checksum, render
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.ui.pulse import Pulse
from whoknows.web.ui.summaries import summaries, summary
from whoknows.web.workspace import Workspace

_CHARACTERS_AROUND_A_QUOTE = 50_000
_MOST_CANDIDATES = 8


class Panel:
    """Remembers the id of what it shows, so that it can close when that leaves the index."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._assistant = workspace, workspace.assistant
        self._actions: dict[str, Callable[..., Changes]] = {
            "source": self._source,
            "card": self._card,
            "dismiss": self._close,
            "rename": self._rename,
            "candidates": self._candidates,
            "merge": self._merge,
            "split": self._split,
            "forget": self._forget,
        }
        self._view = view("panel", list(self._actions))
        self._person, self._document = gr.State(""), gr.State("")

    def connect(self, events: Events, pulse: Pulse) -> None:
        """Each action replaces what the panel shows."""
        outputs = [self._view, self._person, self._document]
        for action, handler in self._actions.items():
            events.on(getattr(self._view, action), handler, outputs=outputs)
        events.on(pulse.departures.change, self._catch_up, [self._person, self._document], outputs)

    def _showing(self, html: str, person: str = "", document: str = "") -> Changes:
        return {self._view: html, self._person: person, self._document: document}

    def _close(self) -> Changes:
        return self._showing("")

    def _catch_up(self, person: str, document: str) -> Changes:
        if document:
            return self._close()
        try:
            return self._card(person=person) if person else {}
        except UnknownError:
            return self._close()

    def _source(
        self,
        *,
        document: str,
        start: NonNegativeInt = 0,
        end: NonNegativeInt = 0,
        check: int = 0,
        page: str = "",
        back: str = "",
    ) -> Changes:
        text = self._assistant.text(document)
        if has_changed := checksum(text[start:end]) != check:
            start = end = 0
        first, last = max(0, start - _CHARACTERS_AROUND_A_QUOTE), end + _CHARACTERS_AROUND_A_QUOTE
        html = render(
            "source",
            document=self._assistant.document(document),
            page=page,
            back=back,
            has_changed=has_changed,
            before=text[first:start],
            quote=text[start:end],
            after=text[end:last],
            is_cut=first > 0 or last < len(text),
        )
        return self._showing(html, document=document)

    def _card(self, *, person: str, message: str = "") -> Changes:
        profile = self._assistant.profile(person)
        facts: dict[str, list[CitedFact]] = defaultdict(list)
        for fact in profile.facts:
            facts[fact.label].append(fact)
        html = render(
            "card",
            summary=summary(profile),
            facts=facts,
            documents=profile.documents,
            message=message,
            read_only=self._workspace.read_only,
        )
        return self._showing(html, profile.person.id)

    def _candidates(self, *, person: str, search: str) -> Changes:
        kept = self._assistant.profile(person).person
        found = self._assistant.directory(Filter(search), limit=_MOST_CANDIDATES + 1).people
        others = summaries(self._assistant, [each.id for each in found if each.id != kept.id][:_MOST_CANDIDATES])
        return self._showing(render("merge", person=kept, search=search, others=others), kept.id)

    def _rename(self, *, person: str, name: str) -> Changes:
        with self._workspace.editing() as assistant:
            renamed = assistant.rename(person, name)
        return self._card(person=renamed.id, message="Renamed.")

    def _merge(self, *, person: str, other: str) -> Changes:
        merged = self._workspace.merge(person, other)
        return self._card(person=merged.id, message="Merged. Split undoes it.")

    def _split(self, *, person: str, documents: list[str], name: str) -> Changes:
        with self._workspace.editing() as assistant:
            new = assistant.split(person, documents, name=name.strip() or None)
        return self._card(person=new.id, message="Split. This is the new person.")

    def _forget(self, *, person: str) -> Changes:
        with self._workspace.editing() as assistant:
            report = assistant.forget(person)
        return self._showing(render("forgotten", report=report))
