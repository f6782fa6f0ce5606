"""The Ask tab."""

from collections.abc import Callable
from functools import lru_cache, partial

import gradio as gr

from whoknows.errors import Error, InvalidError, UnknownError
from whoknows.notebook import SavedSearch, SavedTurn, Search
from whoknows.notebook.contents import now, title
from whoknows.web import chips
from whoknows.web.backend import Backend
from whoknows.web.chips import Chip, Mode
from whoknows.web.documents_folder import DocumentsFolder
from whoknows.web.grids import highlighter
from whoknows.web.notebooks import Visit
from whoknows.web.rendering import render
from whoknows.web.replies import ChatMessage
from whoknows.web.ui.events import Actions, Changes, Events, in_browser, view
from whoknows.web.ui.searching import chips_for

_LONGEST_KEPT_QUESTION = 50_000


class Chat:
    """The start page, the transcript and the question box."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._assistant = backend, backend.assistant
        self._notebooks, self._replies = backend.notebooks, backend.replies
        self._documents = DocumentsFolder(backend)
        self._fitting_in = lru_cache(200)(
            lambda _version, json: self._replies.fitting(Search.model_validate_json(json))
        )
        self._examples_in = lru_cache(1)(lambda _version: self._assistant.examples())
        self._actions: Actions = {
            "unfold": self._unfold,
            "set_mode": self._set_mode,
            "drop_condition": self._drop_condition,
            "put_condition": self._put_condition,
            "put_query": self._put_query,
            "undo_edits": self._undo_edits,
            "save_search": self._save_search,
            "run_search": self._run_search,
            "delete_search": self._delete_search,
            "delete_conversation": self._delete_conversation,
        }
        with gr.Column(elem_id="scroller"):
            self._transcript = view("transcript", ["answer", "show_conversation", *self._actions])
            view("waiting", value=render("waiting"))
        gr.Textbox(
            label="Question",
            show_label=False,
            placeholder="Ask, or paste a job advert",
            max_lines=8,
            submit_btn="Ask",
            autofocus=True,
            elem_id="question",
        )

    def connect(self, events: Events) -> None:
        """Typed and clicked questions wait their turn in the browser, as each needs the last one's context."""
        transcript = self._transcript
        events.on(transcript.answer, self._ask, outputs=[transcript]).then(None, js=in_browser("answered"))
        events.on(transcript.show_conversation, self._show, outputs=[transcript], reads_index=False)
        events.on_each(transcript, self._actions, [transcript])

    def _ask(self, *, visit: Visit, question: str, turn: str) -> Changes:
        # The browser names the turn, so that a question which is sent again after a network cut is added once.
        if turn not in {each.id for each in self._turns(visit)}:
            self._append(visit, SavedTurn(id=turn[:32], question=question[:_LONGEST_KEPT_QUESTION]))
        return self._show(visit=visit)

    def _unfold(self, *, visit: Visit, turn: str) -> Changes:
        reply = self._reply(visit, turn)
        self._replies.anew(reply.turn, reply.context, reply.next_limit)
        return self._show(visit=visit)

    def _set_mode(self, *, visit: Visit, turn: str, number: int, mode: Mode) -> Changes:
        return self._edit(visit, turn, lambda old: chips.with_mode(old, number, mode))

    def _drop_condition(self, *, visit: Visit, turn: str, number: int) -> Changes:
        return self._edit(visit, turn, lambda old: chips.replacing(old, number, []))

    def _put_condition(self, *, visit: Visit, turn: str, number: int, text: str) -> Changes:
        # Read anew, a chip's own words might give another condition.
        untouched = [each for each in self._reply(visit, turn).chips[number : number + 1] if each.label == text]
        new = untouched or chips_for(self._assistant, text)
        return self._edit(visit, turn, lambda old: [*old, *new] if number < 0 else chips.reworded(old, number, new))

    def _put_query(self, *, visit: Visit, turn: str, text: str) -> Changes:
        return self._edit(visit, turn, lambda old: chips.in_words_of(old, chips.chips_in(text)))

    def _edit(self, visit: Visit, turn: str, change: Callable[[list[Chip]], list[Chip]]) -> Changes:
        reply = self._reply(visit, turn)
        search = Search(conditions=chips.conditions_of(change(reply.chips)), is_grid=reply.search.is_grid)
        # A search that is refused must not be kept.
        if (trial := self._replies.run(search, 0)).status == "declined":
            raise InvalidError(trial.summary)
        return self._revise(visit, SavedTurn(id=turn, question=reply.turn.question, search=search))

    def _undo_edits(self, *, visit: Visit, turn: str) -> Changes:
        return self._revise(visit, SavedTurn(id=turn, question=self._reply(visit, turn).turn.question))

    def _revise(self, visit: Visit, revised: SavedTurn) -> Changes:
        """The last turn changes in place. An earlier one is asked anew, since those after it rest on it."""
        turns = self._turns(visit)
        if turns[-1].id != revised.id:
            self._append(visit, SavedTurn(**revised.model_dump(exclude={"id"})))
        else:
            self._replies.to([*turns[:-1], revised])
            with self._notebooks.of(visit).editing() as contents:
                contents.keep(visit.visitor, visit.conversation, [*turns[:-1], revised])
        return self._show(visit=visit)

    def _append(self, visit: Visit, turn: SavedTurn) -> None:
        *earlier, reply = self._replies.to([*self._turns(visit), turn])
        for each in earlier[-1:]:
            self._replies.fold(each)
        if reply.answer.query is None:
            turn.about = [match.person.id for match in reply.answer.matches or reply.answer.related]
        with self._notebooks.of(visit).editing() as contents:
            contents.keep(visit.visitor, visit.conversation, [*contents.turns(visit.visitor, visit.conversation), turn])

    def _save_search(self, *, visit: Visit, turn: str, name: str) -> Changes:
        search = self._reply(visit, turn).search
        saved = SavedSearch(name=title(name), search=search, seen=self._replies.fitting(search))
        with self._notebooks.of(visit).editing() as contents:
            contents.searches = [saved, *(each for each in contents.searches if each.search != search)]
        return self._show(visit=visit)

    def _run_search(self, *, visit: Visit, search: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            saved = next((each for each in contents.searches if each.id == search), None)
            if saved is None:
                raise UnknownError("That search has been deleted.")
            fitting, seen = self._replies.fitting(saved.search), set(saved.seen)
            saved.seen, saved.ran = fitting, now()
        new = [person for person in fitting if person not in seen]
        self._append(visit, SavedTurn(question=saved.name, search=saved.search, new=new))
        return self._show(visit=visit)

    def _delete_search(self, *, visit: Visit, search: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            contents.searches = [each for each in contents.searches if each.id != search]
        return self._show(visit=visit)

    def _delete_conversation(self, *, visit: Visit, conversation: str) -> Changes:
        with self._notebooks.of(visit).editing() as contents:
            contents.keep(visit.visitor, conversation, [])
        return self._show(visit=visit)

    def _show(self, *, visit: Visit) -> Changes:
        backend = self._backend
        contents, status = self._notebooks.of(visit).read(), backend.status()
        people, version, is_settled = status.people if status else 0, backend.version(status), backend.is_settled()
        turns = contents.turns(visit.visitor, visit.conversation) if people else []
        is_starting = bool(people) and not turns
        html = render(
            "transcript",
            visit=visit,
            replies=self._replies.to(turns),
            highlighter=partial(highlighter, self._assistant),
            people=people,
            examples=self._examples_in(version) if is_starting else [],
            are_samples=is_starting and self._documents.has_samples_alone(people),
            is_syncing=backend.syncer.is_running and backend.has_documents(),
            conversations=contents.conversations_of(visit.visitor),
            searches=[(each, self._count_new(each, version) if is_settled else 0) for each in contents.searches],
            saved=[each.search for each in contents.searches],
        )
        return {self._transcript: html}

    def _count_new(self, saved: SavedSearch, version: str) -> int:
        try:
            return len(set(self._fitting_in(version, saved.search.model_dump_json())) - set(saved.seen))
        except Error:
            return 0  # Running it says what is wrong.

    def _turns(self, visit: Visit) -> list[SavedTurn]:
        return self._notebooks.of(visit).read().turns(visit.visitor, visit.conversation)

    def _reply(self, visit: Visit, turn: str) -> ChatMessage:
        return self._backend.reply(visit, turn)
