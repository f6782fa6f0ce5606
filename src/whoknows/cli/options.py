"""The options that commands share."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from whoknows.assistant import Assistant
from whoknows.errors import NoIndexError
from whoknows.settings import Settings

DEFAULT_FOLDER = Path("seeds")

Index = Annotated[
    Path | None,
    typer.Option("--index", metavar="DIR", help="The index folder.", show_default="./index, or WHOKNOWS_INDEX"),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Folder = Annotated[
    Path | None, typer.Argument(help="The folder of profiles.", show_default="the one last indexed, else ./seeds")
]
Person = Annotated[str, typer.Argument(help="An id, or a name that only one person has.")]
Model = Annotated[str | None, typer.Option(help="The embedding model: best, fast, a hub model or a folder.")]
ChromaUrl = Annotated[str | None, typer.Option(metavar="URL", help="Keep the vectors in this Chroma server.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Read and embed on this Dask cluster.")]


def open_assistant(index: Path | None, **overrides: str | None) -> Assistant:
    """Options that were given take the place of the environment's settings."""
    settings = Settings(**{name: value for name, value in overrides.items() if value is not None})
    return Assistant(index or settings.index, settings=settings)


def folder_for(assistant: Assistant, folder: Path | None) -> Path:
    """The folder that was named, or the one last indexed, or the default."""
    return folder or _last_folder(assistant) or DEFAULT_FOLDER


def make_default_folder(assistant: Assistant) -> None:
    """On a first run, no folder means no documents yet. Later it is an error, which the sync reports."""
    if _last_folder(assistant) is None:
        with suppress(OSError):
            DEFAULT_FOLDER.mkdir()


def _last_folder(assistant: Assistant) -> Path | None:
    try:
        folder = assistant.status().folder
    except NoIndexError:
        return None
    return Path(folder) if folder else None
