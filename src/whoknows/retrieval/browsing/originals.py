"""The files behind documents."""

from pathlib import Path

from whoknows.errors import UnknownError
from whoknows.store.snapshot import Snapshot
from whoknows.types import PagePicture, Quote

_CHARACTERS_AROUND = 200


def path_of(snapshot: Snapshot, document: str) -> Path:
    """A link that leads out of the folder is not followed."""
    source, folder = snapshot.document(document)[0].source, Path(snapshot.state.folder or "")
    path = (folder / source).resolve()
    if not path.is_relative_to(folder) or not path.is_file():
        raise UnknownError(f"{source} is no longer in the documents folder, or is a link to a file outside it.")
    return path


def picture_of(snapshot: Snapshot, quote: Quote) -> PagePicture | None:
    """The page that prints a quote, if its file is a PDF with text."""
    from whoknows.readers.formats.pdf.picture import picture

    text = snapshot.document(quote.document)[1]
    before = text[max(0, quote.start - _CHARACTERS_AROUND) : quote.start]
    after = text[quote.end : quote.end + _CHARACTERS_AROUND]
    try:
        path = path_of(snapshot, quote.document)
    except UnknownError:
        return None
    return picture(path, quote.page, before, quote.text, after) if quote.page else None
