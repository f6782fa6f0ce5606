"""The command line. Results go to standard output, and progress and messages to standard error."""

import sys
from collections.abc import Sequence

import typer

from whoknows.cli import asking, correcting, indexing, serving, terminal
from whoknows.errors import Error

_COMMANDS = {
    "Ask": (asking.ask, asking.find, asking.chat, asking.search, asking.people, serving.serve, serving.mcp),
    "Keep the index": (indexing.index, indexing.status, indexing.download),
    "Correct": (
        correcting.name,
        correcting.rename,
        correcting.merge,
        correcting.split,
        correcting.correct,
        correcting.uncorrect,
        correcting.forget,
        correcting.unforget,
    ),
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Exits with 0 on success, 1 on an error and 2 on wrong usage."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    is_debugging = "--debug" in arguments
    terminal.prepare()
    try:
        _application()([each for each in arguments if each != "--debug"], prog_name="whoknows")
    except Exception as error:
        if is_debugging:
            raise
        unexpected = f"Unexpected failure ({type(error).__name__}: {error}). Add --debug to see where."
        terminal.tell(f"Error: {error}" if isinstance(error, Error) else unexpected)
        sys.exit(1)


def _application() -> typer.Typer:
    application = typer.Typer(
        help="Ask who knows what in a folder of profiles. Add --debug to any command to see tracebacks.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for panel, commands in _COMMANDS.items():
        for command in commands:
            application.command(rich_help_panel=panel)(command)
    return application
