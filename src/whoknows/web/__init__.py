"""The web app and the HTTP API, on one port. Importing this package is cheap; `serve` imports the rest."""

from collections.abc import Callable
from pathlib import Path

from whoknows.assistant import Assistant
from whoknows.settings import silence_telemetry
from whoknows.web.address import listen, url_of
from whoknows.web.backend import Backend

__all__ = ["serve"]


def serve(
    assistant: Assistant,
    folder: Path,
    *,
    host: str = "127.0.0.1",
    port: int = 7860,
    read_only: bool = False,
    announce: Callable[[str], None],
) -> None:
    """Serves until Ctrl-C or SIGTERM, and syncs `folder` meanwhile. `announce` is given lines for the terminal."""
    with listen(host, port, has_token=assistant.settings.token is not None) as listener:
        silence_telemetry()
        from whoknows.web.server import Server

        backend = Backend(assistant, folder, read_only, announce)
        Server(backend, host, on_start=lambda: announce(f"Serving on {url_of(listener)}")).run_on(listener)
