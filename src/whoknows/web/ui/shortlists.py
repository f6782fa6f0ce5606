"""The Shortlists tab."""

from typing import Annotated

from pydantic import Field

from whoknows.errors import InvalidError
from whoknows.notebook import Shortlist
from whoknows.notebook.contents import LONGEST_NOTE
from whoknows.web.backend import Backend
from whoknows.web.chips import chips_of, conditions_of, in_words_of
from whoknows.web.notebooks import Visit
from whoknows.web.rendering import render
from whoknows.web.ui.events import Actions, Changes, Events, view
from whoknows.web.ui.searching import chips_for

_Note = Annotated[str, Field(max_length=LONGEST_NOTE)]


class Shortlists:
    """Shows one list at a time. A star anywhere on the page adds to that one."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._assistant, self._notebooks = backend, backend.assistant, backend.notebooks
        self._actions: Actions = {
            "star": self._star,
            "annotate": self._annotate,
            "new_list": self._new,
            "rename_list": self._rename,
            "delete_list": self._delete,
            "require": self._require,
            "adopt": self._adopt,
        }
        self._view = view("shortlist")

    def connect(self, events: Events) -> None:
        """The `receipt` tells the browser what the server now has, and so what it need not keep."""
        # Gradio mounts a tab only once it is opened, and stars are needed before that.
        self._stars, self._receipt = view("stars", ["show_list", *self._actions]), view("receipt")
        outputs = [self._view, self._stars, self._receipt]
        events.on(self._stars.show_list, self._open, outputs=outputs, reads_index=False)
        events.on_each(self._stars, self._actions, outputs)

    def _open(self, *, visit: Visit, earlier: list[tuple[str, str]] | None = None) -> Changes:
        if not self._backend.is_settled():
            return self._show(visit)
        self._notebooks.drop_departed(visit)
        if earlier is None:
            return self._show(visit)
        taken = self._notebooks.take_over(visit, earlier)
        return self._show(visit, taken) | self._receipt_for(earlier=True, shortlist=taken and taken.id)

    def _star(self, *, visit: Visit, person: str, wanted: bool, turn: str = "") -> Changes:
        requirements = self._backend.reply(visit, turn).search.conditions if wanted and turn else []
        with self._notebooks.of(visit).editing() as contents:
            shortlist = contents.shortlist(visit.shortlist)
            if not wanted:
                shortlist.remove(person)
            elif self._assistant.headlines([person]):
                # The search from which the first person is starred gives the list its requirements.
                if requirements and not (shortlist.entries and shortlist.requirements):
                    shortlist.requirements = requirements
                shortlist.add(person)
        said = f"{'Added to' if wanted else 'Removed from'} “{shortlist.name}”"
        return self._show(visit) | self._receipt_for(said=said)

    def _annotate(self, *, visit: Visit, notes: list[tuple[str, str, _Note]]) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            for shortlist in contents.shortlists:
                for list_id, person, note in notes:
                    if list_id == shortlist.id and person in shortlist.notes():
                        shortlist.write_note(person, note)
        return self._receipt_for(notes=notes)

    def _new(self, *, visit: Visit, name: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            contents.shortlists.append(new := Shortlist(name=contents.free_name(name)))
        return self._show(visit, new) | self._receipt_for(shortlist=new.id)

    def _rename(self, *, visit: Visit, name: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            shortlist = contents.shortlist(visit.shortlist)
            shortlist.name = contents.free_name(name, but=shortlist)
        return self._show(visit)

    def _delete(self, *, visit: Visit, shortlist: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            contents.shortlists = [each for each in contents.shortlists if each.id != shortlist]
        return self._show(visit)

    def _require(self, *, visit: Visit, text: str) -> Changes:
        new = chips_for(self._assistant, text) if text.strip() else []
        if new and (trial := self._assistant.screen(conditions_of(new), limit=0)).status == "declined":
            raise InvalidError(trial.summary)
        with self._notebooks.of(visit).editing() as contents:
            shortlist = contents.shortlist(visit.shortlist)
            shortlist.requirements = conditions_of(in_words_of(chips_of(shortlist.requirements), new))
        return self._show(visit)

    def _adopt(self, *, visit: Visit, turn: str) -> Changes:
        requirements = self._backend.reply(visit, turn).search.conditions
        with self._notebooks.of(visit).editing() as contents:
            shortlist = contents.shortlist(visit.shortlist)
            shortlist.requirements = requirements
        return self._show(visit) | self._receipt_for(said=f"These are now the requirements of “{shortlist.name}”")

    def _show(self, visit: Visit, chosen: Shortlist | None = None) -> Changes:
        contents = self._notebooks.of(visit).read()
        shortlist = contents.shortlist(chosen.id if chosen else visit.shortlist)
        notes = shortlist.notes()
        people = self._assistant.headlines(list(notes)) if self._backend.status() else []
        present = {each.person.id for each in people}
        html = render(
            "shortlist",
            shortlists=contents.shortlists,
            shortlist=shortlist,
            notes=notes,
            people=people,
            absent={entry.person: entry.name for entry in shortlist.entries if entry.person not in present},
            chips=chips_of(shortlist.requirements),
            is_in_browser=self._notebooks.are_in_browsers,
            longest_note=LONGEST_NOTE,
        )
        has_note = {person: bool(notes[person]) for person in present}
        return {self._view: html, self._stars: render("message", data=has_note)}

    def _receipt_for(self, **data: object) -> Changes:
        return {self._receipt: render("message", data=data)}
