"""Exports, reports and original files. Each is sent straight from its source, so no copy is left to erase."""

from contextlib import suppress
from pathlib import PurePosixPath

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from pydantic import ValidationError

from whoknows.answers.spreadsheet import answer_csv, shortlist_csv
from whoknows.errors import InvalidError, UnknownError
from whoknows.web.backend import Backend
from whoknows.web.exports import people_csv
from whoknows.web.notebooks import Visit
from whoknows.web.report import report
from whoknows.web.routes.forms import Form


def router(backend: Backend) -> APIRouter:
    """The routes behind the page's download buttons."""
    assistant, notebooks, routes = backend.assistant, backend.notebooks, APIRouter()

    @routes.post("/exports/people.csv")
    def export_people(form: Form) -> Response:
        reply = backend.reply(_visit(form), form.get("turn", ""))
        # A grid ranks everyone who meets anything, so it is exported as far as it is shown.
        answer = reply.answer if reply.answer.grid else backend.replies.answer(reply.turn, reply.context, None)
        if form.get("layout") == "quotes" or answer.tallies:
            return _spreadsheet("answer.csv", answer_csv(answer))
        return _spreadsheet("people.csv", people_csv(assistant, answer, with_near_misses=form.get("layout") == "near"))

    @routes.post("/exports/answer.csv")
    def export_answer(form: Form) -> Response:
        answer = assistant.ask(form.get("question", ""), context=form.get("context"), limit=None)
        return _spreadsheet("answer.csv", answer_csv(answer))

    @routes.post("/exports/shortlist.csv")
    def export_shortlist(form: Form) -> Response:
        notes = dict(zip(form.getlist("person"), form.getlist("note"), strict=False))
        entries = []
        for person, note in notes.items():
            with suppress(UnknownError):
                entries.append((assistant.profile(person), note))
        return _spreadsheet("shortlist.csv", shortlist_csv(entries))

    @routes.post("/exports/report.html")
    def export_report(form: Form) -> Response:
        visit = _visit(form)
        shortlist = notebooks.of(visit).read().shortlist(visit.shortlist)
        # The page sends the notes as they stand, since the last words typed may not be saved yet.
        for person, note in zip(form.getlist("person"), form.getlist("note"), strict=False):
            with suppress(UnknownError):
                shortlist.write_note(person, note)
        html = report(assistant, shortlist, anonymous="anonymous" in form)
        return _attachment("report.html", html.encode(errors="replace"), "text/html")

    @routes.get("/originals/{document}")
    def original(document: str) -> Response:
        name = PurePosixPath(assistant.document(document).source).name
        # Never as its own type: an HTML profile would run as one of this app's pages.
        return FileResponse(assistant.original(document), filename=name, media_type="application/octet-stream")

    return routes


def _visit(form: Form) -> Visit:
    try:
        return Visit.model_validate_json(form.get("visit", ""))
    except ValidationError as error:
        raise InvalidError("The request is not one that the page sends. Reload the page.") from error


def _spreadsheet(name: str, csv: str) -> Response:
    # Without a byte order mark, Excel misreads every name that is not ASCII.
    return _attachment(name, csv.encode("utf-8-sig"), "text/csv")


def _attachment(name: str, content: bytes, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=f"{kind}; charset=utf-8", headers=headers)
