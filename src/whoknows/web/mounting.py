"""Serves the Gradio page, and no more of Gradio than the page needs."""

from pathlib import Path
from typing import Any

import gradio as gr
from fastapi import FastAPI
from gradio.routes import App
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request
from starlette.routing import Mount, Route
from starlette.types import Message, Receive, Scope, Send

from whoknows.errors import InvalidError
from whoknows.web.backend import Backend
from whoknows.web.gate import RECONNECTION_PATH
from whoknows.web.ui import page

STATIC = Path(__file__).parent / "static"
NO_TELEMETRY: Any = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}

# Gradio's other routes fetch URLs, serve files and store uploads.
_PAGE_ROUTES = (
    "/",
    "/assets/{path:path}",
    "/static/{path:path}",
    "/theme.css",
    "/favicon.ico",
    "/manifest.json",
    "/config",
    "/gradio_api/info",
    RECONNECTION_PATH,
    "/gradio_api/heartbeat/{session}",
)
_EVENT_ROUTE = "/gradio_api/run/predict"
_MALFORMED = "The request is not one that the page sends. Reload the page."


def mount_page(app: FastAPI, backend: Backend) -> App:
    """Adds the page's routes to `app`, and returns the Gradio application behind them."""
    gr.mount_gradio_app(
        app,
        page.build(backend),
        path="/",
        theme=page.THEME,
        head=page.head(backend),
        favicon_path=str(STATIC / "icon.svg"),
        footer_links=[],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        enable_monitoring=False,
        mcp_server=False,
        pwa=False,
        app_kwargs={"telemetry": NO_TELEMETRY},
    )
    everything = app.router.routes.pop()
    assert isinstance(everything, Mount) and isinstance(everything.app, App)
    app.router.routes += [Route(path, everything.app, methods=["GET"]) for path in _PAGE_ROUTES]
    app.router.routes.append(Route(_EVENT_ROUTE, _CheckedEvents(everything.app), methods=["POST"]))
    return everything.app


class _Event(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    # Text alone: Gradio takes an object for a file, and would go and fetch it.
    data: list[str | None]
    fn_index: int
    session_hash: str = Field(min_length=1, max_length=64)
    trigger_id: int | None = None
    event_data: Any = None


class _CheckedEvents:
    """Passes on only the events that the page could have raised. Gradio would answer others with a 500."""

    def __init__(self, gradio: App) -> None:
        self._gradio = gradio

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await Request(scope, receive).body()
        try:
            event = _Event.model_validate_json(body)
        except ValidationError as error:
            raise InvalidError(_MALFORMED) from error
        handler = self._gradio.get_blocks().fns.get(event.fn_index)
        if handler is None or handler.fn is None or len(event.data) != len(handler.inputs):
            raise InvalidError(_MALFORMED)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._gradio(scope, replay, send)
