"""How the parts of the page talk to Python.

A part is a `view`: HTML from a template, in which a button or a form with `data-action` raises the Gradio event of
that name, with its other `data-` attributes and its fields as the event's data.
"""

import inspect
import json
import logging
from collections.abc import Callable, Sequence
from typing import Any

import gradio as gr
from gradio.blocks import Block
from pydantic import ConfigDict, ValidationError, validate_call

from whoknows.errors import Error
from whoknows.web.rendering import render
from whoknows.web.wording import UNEXPECTED

Changes = dict[Block, object]
"""What a handler returns: new values for the parts that change."""


def view(name: str, actions: Sequence[str] = (), value: str = "") -> gr.HTML:
    """A region of the page that can raise `actions`."""
    script = (
        f"window.whoknows.then(page => page.attach({json.dumps(name)}, {json.dumps(actions)}, element, trigger, watch))"
    )
    return gr.HTML(value, elem_id=name, js_on_load=script, apply_default_css=False)


class Events:
    """Connects events to handlers.

    A handler takes its `inputs` by position and the event's data by keyword, and both are checked against its
    annotations. If it fails, the page shows a notice.
    """

    def __init__(self) -> None:
        self._notice = view("notice")

    def on(
        self,
        trigger: Callable[..., Any],
        handler: Callable[..., Changes],
        inputs: Sequence[Any] = (),
        outputs: Sequence[Any] = (),
        **options: Any,
    ) -> Any:
        """Runs `handler` on an event, such as `button.click`."""
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(handler)
        parameters = inspect.signature(handler).parameters.values()
        keywords = {each.name for each in parameters if each.kind is each.KEYWORD_ONLY}

        def run(event: gr.EventData, *values: object) -> object:
            data = event._data if isinstance(event._data, dict) else {}
            try:
                return checked(*values, **{name: data[name] for name in keywords & set(data)}) or gr.skip()
            except Error as error:
                message = str(error)
            except ValidationError:
                message = "The request is malformed. Reload the page."
            except Exception:
                logging.getLogger(__name__).exception("%s failed.", handler.__qualname__)
                message = UNEXPECTED
            return {self._notice: render("notice", message=message)}

        # Gradio's queue would run one handler at a time, and keep each one's data afterwards.
        options = {"queue": False, "show_progress": "hidden", "trigger_mode": "multiple"} | options
        return trigger(run, list(inputs), [*outputs, self._notice], api_visibility="private", **options)
