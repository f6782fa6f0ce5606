"""Puts the routes and the Gradio page together, behind the gate."""

from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from whoknows.web import failures
from whoknows.web.address import OwnNames
from whoknows.web.backend import Backend
from whoknows.web.gate import Gate
from whoknows.web.keys import Keys
from whoknows.web.mounting import NO_TELEMETRY, STATIC, mount_page
from whoknows.web.routes import api, completions, downloads, login, uploads


class Application:
    """Everything that is served. `asgi` is the entry."""

    def __init__(self, backend: Backend, host: str) -> None:
        settings = backend.assistant.settings
        keys = Keys(settings.token)
        # FastAPI's documentation pages load their scripts from a CDN.
        app = FastAPI(
            title="whoknows",
            summary="Ask who knows what in a folder of profiles.",
            version=version("whoknows"),
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            telemetry=NO_TELEMETRY,
        )
        failures.explain_in(app)
        app.include_router(api.router(backend))
        for router in (login.router(keys), uploads.router(backend)):
            app.include_router(router, include_in_schema=False)
        for router in (downloads.router(backend), completions.router(backend)):
            app.include_router(router, include_in_schema=False, dependencies=[Depends(backend.check_folder)])
        app.mount("/ui", StaticFiles(directory=STATIC))
        self._gradio = mount_page(app, backend)
        self.asgi = Gate(app, OwnNames(host, settings.allowed_hosts), keys)

    def hang_up(self) -> None:
        """Ends the connection that each open page holds, which would delay a shutdown."""
        self._gradio.stop_event.set()
