"""The Ask tab."""

import gradio as gr

from whoknows.web.rendering import render
from whoknows.web.ui.conversation import Conversation
from whoknows.web.ui.events import Changes, Events, view
from whoknows.web.ui.pulse import Pulse
from whoknows.web.workspace import Workspace


class Chat:
    """Example questions, the transcript and the question box."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._assistant = workspace, workspace.assistant
        self._conversation = gr.State(Conversation())
        with gr.Column(elem_id="scroller"):
            self._welcome = view("welcome")
            self._transcript = view("transcript", ["answer", "unfold", "restart"])
            view("waiting", value=render("waiting"))
        self._box = gr.Textbox(
            label="Question",
            show_label=False,
            placeholder="Ask, or paste a job description",
            max_lines=8,
            submit_btn="Ask",
            autofocus=True,
            elem_id="question",
        )

    def connect(self, events: Events, pulse: Pulse) -> None:
        """Typed and clicked questions wait their turn in the browser, as each needs the last one's context."""
        self._box.submit(None, self._box, self._box, js="async text => (await window.whoknows).submit(text)")
        state, transcript = [self._conversation], self._transcript
        asked = events.on(transcript.answer, self._ask, state, [transcript])
        asked.then(None, js="async () => (await window.whoknows).answered()")
        events.on(transcript.unfold, self._unfold, state, [transcript])
        events.on(transcript.restart, self._restart, state, [transcript])
        events.on(pulse.departures.change, self._show, state, [transcript])
        events.on(pulse.contents.change, self._greet, outputs=[self._welcome], trigger_mode="always_last")

    def _greet(self) -> Changes:
        status = self._workspace.status()
        people = status.people if status else 0
        examples = self._assistant.examples() if people else []
        is_syncing = self._workspace.syncer.is_running
        return {self._welcome: render("welcome", people=people, examples=examples, is_syncing=is_syncing)}

    def _ask(self, conversation: Conversation, *, question: str) -> Changes:
        conversation.catch_up(self._workspace.departures())
        conversation.ask(self._assistant, question)
        return self._show(conversation)

    def _unfold(self, conversation: Conversation, *, turn: int) -> Changes:
        conversation.unfold(self._assistant, turn)
        return self._show(conversation)

    def _restart(self, conversation: Conversation) -> Changes:
        conversation.turns = []
        return self._show(conversation)

    def _show(self, conversation: Conversation) -> Changes:
        conversation.catch_up(self._workspace.departures())
        return {self._transcript: render("transcript", conversation=conversation, spans=self._assistant.highlights)}
