"""Suggestions for a condition that is being typed."""

from typing import Annotated

from fastapi import APIRouter, Query

from whoknows.types import Condition
from whoknows.web.backend import Backend


def router(backend: Backend) -> APIRouter:
    """The route behind the box in which a condition is added."""
    routes = APIRouter()

    @routes.get("/completions")
    def completions(typed: Annotated[str, Query(max_length=200)] = "") -> list[Condition]:
        return backend.assistant.completions(typed)

    return routes
