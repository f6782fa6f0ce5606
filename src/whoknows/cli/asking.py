"""The commands that read the index."""

import sys
from typing import Annotated

import typer

from whoknows.answers.spreadsheet import answer_csv
from whoknows.cli import display, options, terminal
from whoknows.types import Answer

_Limit = Annotated[int | None, typer.Option(min=0, help="Show this many people.", show_default="20; all with --csv")]
_Everyone = Annotated[bool, typer.Option("--all", help="Show everyone who fits.")]
_Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, with quotes and sources.")]


def ask(
    question: Annotated[str, typer.Argument(help="The question, or - to read it from standard input.")],
    limit: _Limit = None,
    everyone: _Everyone = False,
    as_csv: _Csv = False,
    as_json: options.Json = False,
    context: Annotated[
        str | None, typer.Option(help="The context from an earlier JSON answer, to follow up on it.")
    ] = None,
    index: options.Index = None,
    chroma_url: options.ChromaUrl = None,
) -> None:
    """Answer one question, with quotes."""
    limit = _most_shown(limit, everyone, as_csv, as_json)
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        answer = assistant.ask(_text(question), context=context, limit=limit)
    _show(answer, as_csv, as_json)


def find(
    query: Annotated[str, typer.Argument(help="Such as 'skill:go NOT employer:acme', or - for standard input.")],
    limit: _Limit = None,
    everyone: _Everyone = False,
    as_csv: _Csv = False,
    as_json: options.Json = False,
    index: options.Index = None,
    chroma_url: options.ChromaUrl = None,
) -> None:
    """List everyone who fits a query, exactly as it is written."""
    limit = _most_shown(limit, everyone, as_csv, as_json)
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        answer = assistant.find(_text(query), limit=limit)
    _show(answer, as_csv, as_json)


def chat(as_json: options.Json = False, index: options.Index = None, chroma_url: options.ChromaUrl = None) -> None:
    """Ask questions with follow-ups. End with Ctrl-D or "quit"."""
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        terminal.tell(f"Ask about the people in your documents, or type “quit”. Try: {assistant.examples()[0]}")
        context = None
        while True:
            typer.echo("\n> ", err=True, nl=False)
            question = sys.stdin.readline()
            if not question or question.strip().lower() in ("quit", "exit"):
                return
            if question.strip():
                answer = assistant.ask(question.strip(), context=context)
                context = answer.context
                terminal.show_json(answer.to_dict()) if as_json else display.answer(answer)


def search(
    text: Annotated[str, typer.Argument(help="A phrase, job description or abstract, or - for standard input.")],
    limit: Annotated[int, typer.Option(min=0, help="Show this many people.")] = 10,
    as_json: options.Json = False,
    index: options.Index = None,
    chroma_url: options.ChromaUrl = None,
) -> None:
    """Rank people for a text, with scores and no cut-off."""
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        matches = assistant.search(_text(text), limit=limit)
    if as_json:
        terminal.show_json([match.to_dict() for match in matches])
    elif matches:
        display.ranking(matches)
    else:
        terminal.tell("Nobody was ranked: the text or the index is empty. Add profiles and run `whoknows index`.")


def people(as_json: options.Json = False, index: options.Index = None) -> None:
    """List everyone, with their ids and files."""
    with options.open_assistant(index) as assistant:
        everyone = assistant.people()
    if as_json:
        terminal.show_json([person.to_dict() for person in everyone])
        return
    for person in everyone:
        terminal.show(f"{person.id}  {person.name}{' (unnamed)' * (not person.named)}  [{', '.join(person.sources)}]")
    if not everyone:
        terminal.tell("Nobody is indexed yet. Add profiles to the folder and run `whoknows index`.")


def _text(argument: str) -> str:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace") if argument == "-" else argument


def _most_shown(limit: int | None, everyone: bool, as_csv: bool, as_json: bool) -> int | None:
    if (everyone and limit is not None) or (as_csv and as_json):
        raise typer.BadParameter("give only one of --limit and --all, and only one of --csv and --json")
    return 20 if limit is None and not (everyone or as_csv) else limit


def _show(answer: Answer, as_csv: bool, as_json: bool) -> None:
    if as_json:
        terminal.show_json(answer.to_dict())
    elif as_csv:
        terminal.show(answer_csv(answer).replace("\r\n", "\n").removesuffix("\n"))
        terminal.tell(" ".join([answer.summary, *answer.notes]))
    else:
        display.answer(answer)
