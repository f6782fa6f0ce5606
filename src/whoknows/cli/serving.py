"""The commands that serve other programs and browsers."""

from typing import Annotated

import typer

from whoknows.cli import options, terminal


def serve(
    folder: options.Folder = None,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs WHOKNOWS_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 7860,
    read_only: Annotated[bool, typer.Option("--read-only", help="Let no visitor change anything.")] = False,
    index: options.Index = None,
    model: options.Model = None,
    chroma_url: options.ChromaUrl = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Serve the web app and the HTTP API, and index the folder meanwhile."""
    from whoknows import web

    with options.open_assistant(index, model=model, chroma_url=chroma_url, scheduler=scheduler) as assistant:
        if folder is None and not read_only:
            options.make_default_folder(assistant)
        folder = options.folder_for(assistant, folder)
        web.serve(assistant, folder, host=host, port=port, read_only=read_only, announce=terminal.tell)


def mcp(index: options.Index = None, chroma_url: options.ChromaUrl = None) -> None:
    """Serve read-only tools over MCP, on standard input and output."""
    from whoknows import mcp as server

    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        server.serve(assistant)
