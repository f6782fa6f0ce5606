"""How the parts of the page talk to Python.

A part is a `view`: HTML from a template, in which a button or a form with `data-action` raises the Gradio event of
that name, with its other `data-` attributes, its fields and the page's `visit` as the event's data.
"""

import inspect
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gradio as gr
from gradio.blocks import Block
from pydantic import ConfigDict, ValidationError, validate_call

from whoknows.errors import Error
from whoknows.web.backend import Backend
from whoknows.web.notebooks import Visit
from whoknows.web.rendering import render
from whoknows.web.wording import UNEXPECTED, for_page

Changes = dict[Block, object]
"""What a handler returns: new values for the parts that change."""
Actions = Mapping[str, Callable[..., Changes]]


def view(name: str, actions: Sequence[str] = (), value: str = "") -> gr.HTML:
    """A region of the page that can raise `actions`."""
    script = (
        f"window.whoknows.then(page => page.attach({json.dumps(name)}, {json.dumps(actions)}, element, trigger, watch))"
    )
    return gr.HTML(value, elem_id=name, js_on_load=script, apply_default_css=False)


def in_browser(function: str) -> str:
    """The script that calls one of the functions that `page.js` exports."""
    return f"async (...values) => (await window.whoknows).{function}(...values)"


class Events:
    """Connects events to handlers.

    A handler takes its `inputs` by position and the event's data by keyword, and both are checked against its
    annotations. The page is told of any failure, and of the success of an action that it has `awaited`.
    """

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        view("overlays", value=render("overlays"))
        self._outcome, self._kept = view("outcome"), view("kept")

    def on_each(self, source: gr.HTML, actions: Actions, outputs: Sequence[Any], **options: Any) -> None:
        """Runs a handler for each of a view's actions."""
        for action, handler in actions.items():
            self.on(getattr(source, action), handler, outputs=outputs, **options)

    def on(
        self,
        trigger: Callable[..., Any],
        handler: Callable[..., Changes],
        inputs: Sequence[Any] = (),
        outputs: Sequence[Any] = (),
        reads_index: bool = True,
        **options: Any,
    ) -> Any:
        """Runs `handler` on an event. One that `reads_index` is refused while the index is of another folder."""
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(handler)
        parameters = inspect.signature(handler).parameters.values()
        keywords = {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}

        def run(event: gr.EventData, *values: object) -> object:
            data = event._data if isinstance(event._data, dict) else {}
            awaited = data.get("awaited") is True
            try:
                if reads_index:
                    self._backend.check_folder()
                changes = checked(*values, **{name: data[name] for name in keywords & set(data)})
                if "visit" in keywords:
                    changes |= self._for_browser(data["visit"])
                if awaited:
                    changes[self._outcome] = render("message", data={"awaited": True})
                return changes or gr.skip()
            except Error as error:
                message = str(error)
            except ValidationError:
                message = "The request is malformed. Reload the page."
            except Exception:
                logging.getLogger(__name__).exception("%s failed.", handler.__qualname__)
                message = UNEXPECTED
            return {self._outcome: render("message", data={"error": for_page(message), "awaited": awaited})}

        # Gradio's queue would run one handler at a time, and keep each one's data afterwards.
        options = {"queue": False, "show_progress": "hidden", "trigger_mode": "multiple"} | options
        return trigger(run, list(inputs), [*outputs, self._outcome, self._kept], api_visibility="private", **options)

    def _for_browser(self, visit: object) -> Changes:
        kept = self._backend.notebooks.for_browser(Visit.model_validate(visit))
        return {self._kept: render("message", data=kept)} if kept else {}
