"""Runs the application, with the opening sync beside it, until it is told to stop."""

import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from whoknows.web.application import Application
from whoknows.web.backend import Backend


class Server(uvicorn.Server):
    """Uvicorn, with the backend's work tied to its start and its end."""

    def __init__(self, backend: Backend, host: str, on_start: Callable[[], None]) -> None:
        self._backend, self._on_start = backend, on_start
        self._application = Application(backend, host)
        # An access log would hold the names of uploaded files, out of an erasure's reach.
        config = uvicorn.Config(
            self._application.asgi,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def run_on(self, listener: socket.socket) -> None:
        """Returns after Ctrl-C or SIGTERM."""
        # Uvicorn raises the signal again once it has shut down. Either one should then simply end this call.
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            try:
                self.run([listener])
            finally:
                self._backend.syncer.stop()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_start()
        self._backend.syncer.follow()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._application.hang_up()
        await super().shutdown(sockets)
