"""The commands that correct who is who, and erase people."""

from typing import Annotated

import typer

from whoknows.cli import options, terminal
from whoknows.types import Person, Profile

Name = Annotated[str, typer.Argument(help="The person's full name.")]


def name(
    file: Annotated[str, typer.Argument(help="A path inside the documents folder, or a document's id.")],
    name: Name,
    as_json: options.Json = False,
    index: options.Index = None,
) -> None:
    """Say whom a file is about."""
    with options.open_assistant(index) as assistant:
        _show(assistant.name(file, name), as_json)


def rename(person: options.Person, name: Name, as_json: options.Json = False, index: options.Index = None) -> None:
    """Change a person's name."""
    with options.open_assistant(index) as assistant:
        _show(assistant.rename(person, name), as_json)


def merge(
    person: options.Person, other: options.Person, as_json: options.Json = False, index: options.Index = None
) -> None:
    """Make two people one, under the first one's name."""
    with options.open_assistant(index) as assistant:
        _show(assistant.merge(person, other), as_json)


def split(
    person: options.Person,
    files: Annotated[list[str], typer.Argument(help="The files that are about someone else.")],
    name: Annotated[str | None, typer.Option(help="That other person's name, if it differs.")] = None,
    as_json: options.Json = False,
    index: options.Index = None,
) -> None:
    """Move some of a person's files to a new person."""
    with options.open_assistant(index) as assistant:
        _show(assistant.split(person, files, name=name), as_json)


def correct(
    person: options.Person,
    label: Annotated[str, typer.Argument(help='A label on the card, such as "Works at" or "Skills".')],
    right: Annotated[str, typer.Argument(help="The right value. Leave it out to remove the wrong one.")] = "",
    wrong: Annotated[str, typer.Option(help="The value on the card to replace. Leave it out to add one.")] = "",
    as_json: options.Json = False,
    index: options.Index = None,
) -> None:
    """Replace, add or remove a fact about a person."""
    with options.open_assistant(index) as assistant:
        _show_card(assistant.correct(person, label, right, wrong=wrong), as_json)


def uncorrect(person: options.Person, as_json: options.Json = False, index: options.Index = None) -> None:
    """Drop every correction to a person's facts."""
    with options.open_assistant(index) as assistant:
        _show_card(assistant.uncorrect(person), as_json)


def forget(
    person: options.Person,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask for confirmation.")] = False,
    as_json: options.Json = False,
    index: options.Index = None,
    chroma_url: options.ChromaUrl = None,
) -> None:
    """Erase a person from the index, and keep them out of it."""
    with options.open_assistant(index, chroma_url=chroma_url) as assistant:
        found = assistant.profile(person).person
        if not yes:
            typer.confirm(terminal.harmless(f"Erase {found.name} ({', '.join(found.sources)})?"), abort=True, err=True)
        report = assistant.forget(found.id)
    if as_json:
        terminal.show_json(report.to_dict())
        return
    terminal.show(f"{report.name} is erased from the index.", bold=True)
    terminal.show(f"These files are yours to delete or edit: {', '.join(report.sources)}")
    if report.mentions:
        terminal.show(f"Other people's documents still mention the name: {', '.join(report.mentions)}")


def unforget(name: Name, as_json: options.Json = False, index: options.Index = None) -> None:
    """Undo an erasure."""
    with options.open_assistant(index) as assistant:
        report = assistant.unforget(name)
    if as_json:
        terminal.show_json(report.to_dict())
    else:
        terminal.tell(" ".join([f"Run `whoknows index` to read the files about {name} again.", *report.notes]))


def _show_card(profile: Profile, as_json: bool) -> None:
    if as_json:
        terminal.show_json(profile.to_dict())
        return
    terminal.show(profile.person.name, bold=True)
    for fact in profile.facts:
        terminal.show(f"{fact.label}: {fact.value}" + (" (your correction)" if fact.quote.correction else ""))


def _show(person: Person, as_json: bool) -> None:
    if as_json:
        terminal.show_json(person.to_dict())
    else:
        terminal.show(f"{person.name} ({person.id}) is now the subject of: {', '.join(person.sources)}")
