"""Puts the routes and the Gradio page together, behind the gate."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import gradio as gr
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.routing import Mount, Route

from whoknows.web import failures
from whoknows.web.address import OwnNames
from whoknows.web.gate import Gate
from whoknows.web.keys import Keys
from whoknows.web.routes import api, downloads, login, uploads
from whoknows.web.ui import page
from whoknows.web.workspace import Workspace

_STATIC = Path(__file__).parent / "static"
_NO_TELEMETRY: Any = {"tracing": False, "metrics": False, "logs": False, "auto_configure": False}
# All that the page needs of Gradio's routes. The others fetch URLs, serve files and store uploads.
_GRADIO_ROUTES = {
    "/": "GET",
    "/assets/{path:path}": "GET",
    "/static/{path:path}": "GET",
    "/theme.css": "GET",
    "/favicon.ico": "GET",
    "/manifest.json": "GET",
    "/config": "GET",
    "/gradio_api/info": "GET",
    "/gradio_api/heartbeat/{session}": "GET",
    "/gradio_api/run/predict": "POST",
}


class Application:
    """Everything that is served. `asgi` is the entry."""

    def __init__(self, workspace: Workspace, host: str) -> None:
        settings = workspace.assistant.settings
        keys = Keys(settings.token)
        # FastAPI's documentation pages load their scripts from a CDN.
        app = FastAPI(
            title="whoknows",
            summary="Ask who knows what in a folder of profiles.",
            version=version("whoknows"),
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            telemetry=_NO_TELEMETRY,
        )
        failures.explain_in(app)
        app.include_router(api.router(workspace))
        for router in (login.router(keys), downloads.router(workspace), uploads.router(workspace)):
            app.include_router(router, include_in_schema=False)
        app.mount("/ui", StaticFiles(directory=_STATIC))
        self._gradio = _add_page(app, workspace)
        self.asgi = Gate(app, OwnNames(host, settings.allowed_hosts), keys)

    def hang_up(self) -> None:
        """Ends the connection that each open page holds, which would delay a shutdown."""
        self._gradio.stop_event.set()


def _add_page(app: FastAPI, workspace: Workspace) -> Any:
    gr.mount_gradio_app(
        app,
        page.build(workspace),
        path="/",
        theme=page.THEME,
        head=page.head(workspace),
        favicon_path=str(_STATIC / "icon.svg"),
        footer_links=[],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        enable_monitoring=False,
        mcp_server=False,
        pwa=False,
        app_kwargs={"telemetry": _NO_TELEMETRY},
    )
    everything = app.router.routes.pop()
    assert isinstance(everything, Mount)
    app.router.routes += [Route(path, everything.app, methods=[method]) for path, method in _GRADIO_ROUTES.items()]
    return everything.app
