"""Exports and original files. Both are sent straight from their source, so no copy is left to erase."""

from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from whoknows.answers.spreadsheet import answer_csv, shortlist_csv
from whoknows.errors import UnknownError
from whoknows.web.routes.forms import Form
from whoknows.web.workspace import Workspace


def router(workspace: Workspace) -> APIRouter:
    """The routes behind the page's download buttons."""
    assistant, routes = workspace.assistant, APIRouter()

    @routes.post("/exports/answer.csv")
    def export_answer(form: Form) -> Response:
        answer = assistant.ask(form.get("question", ""), context=form.get("context"), limit=None)
        return _spreadsheet("answer.csv", answer_csv(answer))

    @routes.post("/exports/shortlist.csv")
    def export_shortlist(form: Form) -> Response:
        entries = []
        for person, note in zip(form.getlist("person"), form.getlist("note"), strict=False):
            with suppress(UnknownError):
                entries.append((assistant.profile(person), note))
        return _spreadsheet("shortlist.csv", shortlist_csv(entries))

    @routes.get("/originals/{document}")
    def original(document: str) -> Response:
        source = assistant.document(document).source
        folder = Path(assistant.status().folder or workspace.folder)
        path = (folder / source).resolve()
        if not path.is_relative_to(folder) or not path.is_file():
            raise UnknownError(f"{source} is no longer in the documents folder, or is a link to a file outside it.")
        # Never as its own type: an HTML profile would run as one of this app's pages.
        return FileResponse(path, filename=Path(source).name, media_type="application/octet-stream")

    return routes


def _spreadsheet(name: str, csv: str) -> Response:
    # Without a byte order mark, Excel misreads every name that is not ASCII.
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(csv.encode("utf-8-sig"), media_type="text/csv; charset=utf-8", headers=headers)
