"""The side panel, which shows a source, a person's card or a comparison beside any tab, and edits people."""

import base64
from collections import defaultdict
from typing import Annotated

import gradio as gr
from pydantic import Field, NonNegativeInt

from whoknows.card_labels import (
    DEGREE,
    EARLIER_ROLE,
    ORDER,
    ROLE,
    SKILLS,
    STUDIED_AT,
    STUDYING_FOR,
    WORKED_AT,
    WORKS_AT,
)
from whoknows.errors import InvalidError, UnknownError
from whoknows.language.names import name_key
from whoknows.types import CitedFact, Filter, Profile, Quote
from whoknows.web.backend import Backend
from whoknows.web.grids import highlighter, requirements_grid
from whoknows.web.notebooks import Visit
from whoknows.web.rendering import checksum, render
from whoknows.web.ui.events import Actions, Changes, Events, view
from whoknows.web.ui.heartbeat import Heartbeat

_CHARACTERS_AROUND_A_QUOTE = 50_000
_MOST_CANDIDATES = 8
_MOST_COMPARED = 50
_MOST_DATED_SKILLS = 10
# A card shows these in its timeline and its table of skills.
_IN_CAREER = {ROLE, EARLIER_ROLE, WORKS_AT, WORKED_AT, DEGREE, STUDYING_FOR, STUDIED_AT, SKILLS}


class Panel:
    """Remembers whose card it shows, so that it can follow or close when someone leaves the index."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._assistant = backend, backend.assistant
        self._actions: Actions = {
            "source": self._source,
            "card": self._card,
            "compare": self._compare,
            "facts": self._facts,
            "correct": self._correct,
            "uncorrect": self._uncorrect,
            "rename": self._rename,
            "candidates": self._candidates,
            "merge": self._merge,
            "split": self._split,
            "forget": self._forget,
        }
        self._view = view("panel", ["dismiss", *self._actions])
        self._person, self._is_quoting = gr.State(""), gr.State(False)

    def connect(self, events: Events, heartbeat: Heartbeat) -> None:
        """Each action replaces what the panel shows."""
        state = [self._person, self._is_quoting]
        outputs = [self._view, *state]
        events.on_each(self._view, self._actions, outputs)
        events.on(self._view.dismiss, self._close, outputs=outputs, reads_index=False)
        events.on(heartbeat.departures.change, self._catch_up, state, outputs, reads_index=False)

    def _showing(self, html: str, person: str = "", is_quoting: bool = False) -> Changes:
        return {self._view: html, self._person: person, self._is_quoting: is_quoting}

    def _close(self) -> Changes:
        return self._showing("")

    def _catch_up(self, person: str, is_quoting: bool) -> Changes:
        if is_quoting or not self._backend.status():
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
        page: Annotated[str, Field(pattern=r"^[0-9]{0,6}$")] = "",
        plain: bool = False,
    ) -> Changes:
        text, source = self._assistant.text(document), self._assistant.document(document).source
        if has_changed := checksum(text[start:end]) != check:
            start = end = 0
        quote = Quote(document, source, int(page) if page else None, start, end, text[start:end])
        picture = self._assistant.picture(quote) if quote.page and quote.text and not plain else None
        first, last = max(0, start - _CHARACTERS_AROUND_A_QUOTE), end + _CHARACTERS_AROUND_A_QUOTE
        html = render(
            "source",
            quote=quote,
            picture=picture,
            png=base64.b64encode(picture.png).decode() if picture else "",
            has_changed=has_changed,
            before=text[first:start],
            after=text[end:last],
            is_cut=first > 0 or last < len(text),
        )
        return self._showing(html, is_quoting=True)

    def _card(self, *, person: str, message: str = "") -> Changes:
        profile = self._assistant.profile(person)
        html = render(
            "card",
            profile=profile,
            headline=next(iter(self._assistant.headlines([profile.person.id])), None),
            facts=_by_label(profile),
            in_career=_IN_CAREER,
            most_dated=_MOST_DATED_SKILLS,
            message=message,
            read_only=self._backend.read_only,
        )
        return self._showing(html, profile.person.id)

    def _compare(self, *, visit: Visit, people: list[str]) -> Changes:
        shortlist = self._backend.notebooks.of(visit).read().shortlist(visit.shortlist)
        headlines = {each.person.id: each for each in self._assistant.headlines(people or list(shortlist.notes()))}
        ids = list(headlines)
        if not 2 <= len(ids) <= _MOST_COMPARED:
            raise InvalidError(f"Tick from 2 to {_MOST_COMPARED} people to compare.")
        grid = requirements_grid(self._assistant, shortlist.requirements, ids)
        html = render(
            "comparison",
            profiles=list(map(self._assistant.profile, ids)),
            grid=grid.rows,
            spans=highlighter(self._assistant, grid.terms),
            headlines=headlines,
            notes=shortlist.notes(),
        )
        return self._showing(html, is_quoting=True)

    def _facts(self, *, person: str, message: str = "") -> Changes:
        self._backend.check_writable()
        profile = self._assistant.profile(person)
        html = render("facts", person=profile.person, facts=_by_label(profile), labels=ORDER, message=message)
        return self._showing(html, profile.person.id)

    def _correct(self, *, person: str, label: str, right: str, wrong: str = "") -> Changes:
        if right.strip() == wrong:
            return {}
        with self._backend.editing() as assistant:
            corrected = assistant.correct(person, label, right, wrong=wrong)
        return self._facts(person=corrected.person.id, message="Corrected.")

    def _uncorrect(self, *, person: str) -> Changes:
        with self._backend.editing() as assistant:
            restored = assistant.uncorrect(person)
        return self._facts(person=restored.person.id, message="The facts are the documents' own again.")

    def _candidates(self, *, person: str, search: str) -> Changes:
        kept = self._assistant.profile(person).person
        found = self._assistant.directory(Filter(search), limit=_MOST_CANDIDATES + 1).people
        others = self._assistant.headlines([each.id for each in found if each.id != kept.id][:_MOST_CANDIDATES])
        return self._showing(render("merge", person=kept, search=search, others=others), kept.id)

    def _rename(self, *, person: str, name: str, apart: bool = False) -> Changes:
        self._backend.check_writable()
        before = self._assistant.profile(person)
        others = [each for each in self._assistant.people() if each.named and each.id != before.person.id]
        namesakes = [each.id for each in others if name_key(each.name) == name_key(name)]
        if namesakes and not apart:
            html = render("namesakes", person=before.person, name=name, others=self._assistant.headlines(namesakes))
            return self._showing(html, before.person.id)
        with self._backend.editing() as assistant:
            renamed = assistant.rename(person, name)
            # One name makes one person, unless they are told apart.
            if len(assistant.profile(renamed.id).documents) > len(before.documents):
                renamed = assistant.split(renamed.id, [each.id for each in before.documents], name=name)
        return self._card(person=renamed.id, message="Renamed.")

    def _merge(self, *, person: str, other: str) -> Changes:
        merged = self._backend.merge(person, other)
        return self._card(person=merged.id, message="Merged. Split undoes it.")

    def _split(self, *, person: str, documents: list[str], name: str) -> Changes:
        with self._backend.editing() as assistant:
            new = assistant.split(person, documents, name=name.strip() or None)
        return self._card(person=new.id, message="Split. This is the new person.")

    def _forget(self, *, person: str) -> Changes:
        with self._backend.editing() as assistant:
            report = assistant.forget(person)
        return self._showing(render("forgotten", report=report))


def _by_label(profile: Profile) -> dict[str, list[CitedFact]]:
    facts = defaultdict(list)
    for fact in profile.facts:
        facts[fact.label].append(fact)
    return facts
