"""Writes to the terminal. Escape codes in documents, names and questions are shown, never obeyed."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from whoknows.types import OnProgress, Progress

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STAGES = {
    "models": "Preparing models",
    "reading": "Reading",
    "embedding": "Embedding",
    "linking": "Building the vector index",
    "improving": "Searchable; improving search by meaning",
}


def prepare() -> None:
    """A console that lacks a character must not crash on it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")


def harmless(text: str) -> str:
    """The text with control characters spelt out."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def show(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    """Prints a result."""
    typer.secho(harmless(text), bold=bold or None, dim=dim or None)


def show_json(value: object) -> None:
    """Prints a result as JSON, which escapes control characters itself."""
    typer.echo(json.dumps(value, indent=2))


def tell(message: str) -> None:
    """Prints a message."""
    typer.echo(harmless(message), err=True)


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A bar for each stage. Where standard error is no terminal, the bars are printed once, at the end."""
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[detail]}", markup=False, style="dim"),
    )
    tasks: dict[str, progress.TaskID] = {}
    bars = progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False)

    def update(step: Progress) -> None:
        if step.total == 0:
            return
        if step.stage not in tasks:
            bars.start()
            tasks[step.stage] = bars.add_task(_STAGES[step.stage], detail="")
        detail = "" if step.done == step.total else harmless(step.detail)[-45:]
        bars.update(tasks[step.stage], completed=step.done, total=step.total, detail=detail)

    try:
        yield update
    finally:
        if tasks:
            bars.stop()
