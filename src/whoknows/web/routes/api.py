"""The HTTP API. It returns the library's own values, so their JSON is that of `to_dict()`."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from whoknows.types import Answer, Filter, Match, PeoplePage, Profile
from whoknows.web.backend import Backend
from whoknows.web.failures import Problem

_LONGEST_TEXT = 100_000
_MOST_PEOPLE = 1_000_000_000
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The body or the query cannot be read, the context is not one that whoknows gave, or a name is ambiguous.",
        401: "The token is missing or wrong.",
        403: "The request came from another site.",
        404: "There is no such person or document.",
        409: "Nothing has been indexed yet.",
        413: "The request is too large.",
        422: "A field is missing or has the wrong type.",
        503: "The index or a model cannot be loaded.",
    }.items()
}


def _whole(value: object) -> object:
    """In JSON 5.0 is an integer, though "5" and true are not."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_Limit = Annotated[int, Field(ge=0, le=_MOST_PEOPLE), BeforeValidator(_whole)]


class AskRequest(BaseModel):
    """A question."""

    model_config = ConfigDict(strict=True, extra="forbid")

    question: str = Field(examples=["Who knows Rust?"])
    context: str | None = Field(None, description="The last answer's `context`, to follow up on it.")
    limit: _Limit | None = Field(20, description="Cuts `matches` but never `total`. Null lists everyone.")


class FindRequest(BaseModel):
    """A query."""

    model_config = ConfigDict(strict=True, extra="forbid")

    query: str = Field(examples=["skill:rust AND NOT employer:acme"])
    limit: _Limit | None = Field(20, description="Cuts `matches` but never `total`. Null lists everyone.")


class SearchRequest(BaseModel):
    """A phrase, a job description or an abstract."""

    model_config = ConfigDict(strict=True, extra="forbid")

    text: str = Field(max_length=_LONGEST_TEXT, examples=["compilers for machine learning"])
    limit: _Limit = 10


class PeopleQuery(BaseModel):
    """One page of the people who pass every filter given."""

    offset: int = Field(0, ge=0, le=_MOST_PEOPLE)
    limit: int = Field(50, ge=0, le=1000)
    search: str = Field("", max_length=200, description="The start of a name's words, or a term in the text.")
    skill: str = Field("", max_length=200)
    employer: str = Field("", max_length=200)
    place: str = Field("", max_length=200)


@dataclass(frozen=True)
class DocumentText:
    """A document with the text that a quote's offsets point into. They count Unicode code points."""

    id: str
    source: str
    text: str


@dataclass(frozen=True)
class Health:
    """`ready` turns true once the opening sync has ended."""

    ready: bool


def router(backend: Backend) -> APIRouter:
    """The API and the health check."""
    assistant = backend.assistant
    # This only describes the token. The gate checks it.
    security = [Depends(HTTPBearer(auto_error=False))] if assistant.settings.token else []
    routes = APIRouter(generate_unique_id_function=lambda route: route.name)
    v1 = APIRouter(prefix="/api/v1", dependencies=[*security, Depends(backend.check_folder)], responses=_PROBLEMS)

    @v1.post("/ask")
    def ask(request: AskRequest) -> Answer:
        """Answers one question, with quotes."""
        return assistant.ask(request.question, context=request.context, limit=request.limit)

    @v1.post("/find")
    def find(request: FindRequest) -> Answer:
        """Runs a query exactly as it is written."""
        return assistant.find(request.query, limit=request.limit)

    @v1.post("/search")
    def search(request: SearchRequest) -> list[Match]:
        """Ranks people for a text. Scores, from 0 to 1, compare across texts."""
        return assistant.search(request.text, limit=request.limit)

    @v1.get("/people")
    def people(query: Annotated[PeopleQuery, Query()]) -> PeoplePage:
        """Lists people in order of name."""
        wanted = Filter(query.search, query.skill, query.employer, query.place)
        return assistant.directory(wanted, offset=query.offset, limit=query.limit)

    @v1.get("/people/{id}")
    def profile(id: str) -> Profile:
        """Gives a person's cited facts and their documents."""
        return assistant.profile(id)

    @v1.get("/documents/{id}")
    def document(id: str) -> DocumentText:
        """Gives a document's stored text."""
        return DocumentText(id, assistant.document(id).source, assistant.text(id))

    @routes.get("/healthz")
    async def health() -> Health:
        """Needs no token."""
        return Health(ready=backend.syncer.runs > 0)

    routes.include_router(v1)
    return routes
