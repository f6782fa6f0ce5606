"""The login page."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from whoknows.web.keys import Keys
from whoknows.web.rendering import render
from whoknows.web.routes.forms import Form

PATH = "/login"


def router(keys: Keys) -> APIRouter:
    """The form, and what it posts to."""
    routes = APIRouter()

    @routes.get(PATH)
    def show(request: Request) -> Response:
        return RedirectResponse("/", 303) if keys.admit(request) else HTMLResponse(render("login", is_wrong=False))

    @routes.post(PATH)
    def log_in(request: Request, form: Form) -> Response:
        if not keys.is_token(form.get("token", "")):
            return HTMLResponse(render("login", is_wrong=True), 401)
        response = RedirectResponse("/", 303)
        # The Origin tells the truth even behind a proxy that ends TLS and says nothing of it.
        keys.log_in(response, is_https=request.headers.get("origin", request.url.scheme).startswith("https"))
        return response

    return routes
