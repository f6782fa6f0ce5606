"""Logging in and out."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from whoknows.web.keys import Keys
from whoknows.web.rendering import render
from whoknows.web.routes.forms import Form

PATH, LOGOUT_PATH = "/login", "/logout"


def router(keys: Keys) -> APIRouter:
    """The form, and what it posts to."""
    routes = APIRouter()

    @routes.get(PATH)
    async def show(request: Request) -> Response:
        return (
            RedirectResponse("/", 303) if await keys.admit(request) else HTMLResponse(render("login", is_wrong=False))
        )

    @routes.post(PATH)
    async def log_in(request: Request, form: Form) -> Response:
        if not await keys.is_token(form.get("token", ""), request):
            return HTMLResponse(render("login", is_wrong=True), 401)
        response = RedirectResponse("/", 303)
        # The Origin tells the truth even behind a proxy that ends TLS and says nothing of it.
        keys.log_in(response, is_https=request.headers.get("origin", request.url.scheme).startswith("https"))
        return response

    @routes.post(LOGOUT_PATH)
    async def log_out(request: Request) -> Response:
        response = RedirectResponse(PATH, 303)
        keys.log_out(request, response)
        return response

    return routes
