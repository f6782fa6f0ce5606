"""The checks that every request passes, and the headers that every response gets."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whoknows.web.address import OwnNames
from whoknows.web.failures import refusal
from whoknows.web.keys import Keys
from whoknows.web.routes import login, uploads

_LARGEST_REQUEST = 1_000_000
_TOO_LARGE = f"A request may hold at most {_LARGEST_REQUEST:,} bytes."
# A page that has lost the server polls this, and then reloads. After a restart it has no login, so it needs none.
RECONNECTION_PATH = "/gradio_api/app_id"
_OPEN_PATHS = {"/healthz", RECONNECTION_PATH, login.PATH, login.LOGOUT_PATH}
_CACHED_PATHS = ("/assets/", "/static/")
_HEADERS = {
    # Gradio's page needs inline scripts and eval. What the policy ensures is that no other host is contacted.
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """Middleware around the whole application, so that no route can be left out."""

    def __init__(self, app: ASGIApp, names: OwnNames, keys: Keys) -> None:
        self._app, self._names, self._keys = app, names, keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        path = scope["path"]
        app = await self._objection(Request(scope), path) or self._app
        # Uploads have a limit of their own.
        await app(scope, receive if path == uploads.PATH else _limited(receive), _with_headers(send, path))

    async def _objection(self, request: Request, path: str) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._names.has_host(host):
            return refusal(400, "This server does not answer to that name. Add it to WHOKNOWS_ALLOWED_HOSTS.")
        if origin is not None and not self._names.has_origin(origin, host):
            return refusal(403, "Another site sent this request. If it is your proxy, set WHOKNOWS_ALLOWED_HOSTS.")
        if path not in _OPEN_PATHS and not await self._keys.admit(request):
            if path == "/" and request.method == "GET":
                return RedirectResponse(login.PATH, 303)
            return refusal(401, "Log in, or send `Authorization: Bearer <token>`.", {"WWW-Authenticate": "Bearer"})
        if path != uploads.PATH and int(request.headers.get("content-length", 0)) > _LARGEST_REQUEST:
            return refusal(413, _TOO_LARGE)
        return None


def _limited(receive: Receive) -> Receive:
    """Counts the body as it comes, since a request need not declare its length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > _LARGEST_REQUEST:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counting


def _with_headers(send: Send, path: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(_HEADERS)
            # A browser's cache is out of an erasure's reach.
            if not path.startswith(_CACHED_PATHS):
                headers["Cache-Control"] = "no-store"
        await send(message)

    return sending
