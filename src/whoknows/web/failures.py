"""Failures as HTTP responses. Each is `{"detail": message}`, and none holds an exception's text."""

from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from whoknows.errors import BusyError, Error, InvalidError, NoIndexError, UnknownError
from whoknows.web.backend import ReadOnlyError
from whoknows.web.wording import UNEXPECTED

_STATUSES: dict[type[Error], int] = {
    InvalidError: 400,
    ReadOnlyError: 403,
    UnknownError: 404,
    NoIndexError: 409,
    BusyError: 409,
}


@dataclass(frozen=True)
class Problem:
    """What failed, and what to do."""

    detail: str


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """A response that says why a request was not carried out."""
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status, headers)


def explain_in(app: FastAPI) -> None:
    """Makes every failure in the app a refusal."""

    @app.exception_handler(Error)
    def expected(_: Request, error: Error) -> JSONResponse:
        return refusal(next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 503), str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
        return refusal(422, f"The request is malformed. {'; '.join(faults)}.")

    @app.exception_handler(Exception)
    def unexpected(_: Request, __: Exception) -> JSONResponse:
        return refusal(500, UNEXPECTED)
