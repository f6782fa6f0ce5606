"""The commands that keep the index."""

from pathlib import Path
from typing import Annotated

import typer

from whoknows.assistant import Assistant
from whoknows.cli import display, options, terminal
from whoknows.errors import BusyError, Error
from whoknows.types import SyncReport


def index(
    folder: options.Folder = None,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Read every file again. The old index answers meanwhile.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep following the folder until Ctrl-C.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if a file was skipped.")] = False,
    as_json: options.Json = False,
    index: options.Index = None,
    model: options.Model = None,
    chroma_url: options.ChromaUrl = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Make the index match a folder of profiles."""
    with options.open_assistant(index, model=model, chroma_url=chroma_url, scheduler=scheduler) as assistant:
        folder = options.folder_for(assistant, folder)
        with terminal.progress_bar() as progress:
            report = assistant.sync(folder, rebuild=rebuild, progress=progress)
        _show(report, as_json)
        if strict and report.skipped:
            raise typer.Exit(1)
        if watch:
            _follow(assistant, folder, as_json)


def status(
    check: Annotated[
        bool, typer.Option("--check", help="Verify the index, and exit with 1 if anything is wrong.")
    ] = False,
    as_json: options.Json = False,
    index: options.Index = None,
    chroma_url: options.ChromaUrl = None,
) -> None:
    """Show counts, the model and skipped files."""
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        found = assistant.status(check=check)
    terminal.show_json(found.to_dict()) if as_json else display.status(found)
    if found.problems:
        raise typer.Exit(1)


def download(index: options.Index = None, model: options.Model = None) -> None:
    """Fetch every model now, to work offline later."""
    with options.open_assistant(index, model=model) as assistant, terminal.progress_bar() as progress:
        assistant.download(progress=progress)
    terminal.tell("The models are ready. whoknows now works without a network.")


def _follow(assistant: Assistant, folder: Path, as_json: bool) -> None:
    terminal.tell(f"Watching {folder}. Press Ctrl-C to stop.")
    is_due, told = False, None
    try:
        for has_changed in assistant.changes(folder):
            if not (is_due := is_due or has_changed):
                continue
            try:
                report, is_due = assistant.sync(folder), False
            except BusyError:
                continue  # Still due: it is tried again in a second.
            except Error as error:
                is_due = False
                terminal.tell(f"Error: {error}")
                continue
            if report.added or report.updated or report.removed or told not in (None, report.skipped):
                _show(report, as_json)
            told = report.skipped
    except KeyboardInterrupt:
        terminal.tell("Stopped watching.")


def _show(report: SyncReport, as_json: bool) -> None:
    terminal.show_json(report.to_dict()) if as_json else display.sync_report(report)
