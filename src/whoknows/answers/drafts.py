"""What answers about named people, groups and adverts have in common."""

from collections.abc import Sequence

from whoknows.answers.labels import in_words, listed, with_names
from whoknows.answers.turn import Turn
from whoknows.query import EVERYONE, Node
from whoknows.query.parts import required_part
from whoknows.retrieval.careers.staleness import is_stale
from whoknows.retrieval.lists.widening import widened_by_words
from whoknows.types import Answer, Status

_MOST_NAMED = 3


def draft(turn: Turn, status: Status, reading: str, summary: str, notes: Sequence[str] = ()) -> Answer:
    """An answer with nobody in it yet, and with all that the compiler had to say of the question."""
    request = turn.request
    said = [*request.notes, *notes]
    if request.unused:
        said.append(f"Not used as a condition: {in_quotation_marks(request.unused)}.")
    if request.is_follow_up:
        reading += " (following on from the last question)"
    return Answer(status, "", reading, None, 0, [], [], "", summary=summary, notes=said)


def names_of(turn: Turn, people: Sequence[int]) -> list[str]:
    """In the same order."""
    found = turn.snapshot.people(people)
    return [found[person].name for person in people]


def named_people(turn: Turn, most: int) -> tuple[list[int], list[str]]:
    """The people whom the question is about, and a note if they are too many to go through one by one."""
    people = turn.snapshot.keys_of(turn.request.people)
    note = f"This covers only the first {most} of them. A question that begins “Which of them” covers everyone."
    return people[:most], [note] if len(people) > most else []


def population(turn: Turn) -> tuple[Node, list[int]]:
    """The request's conditions as they are run, and everyone who fits them, in order of name."""
    tree = required_part(widened_by_words(turn.evaluator, turn.request.tree or EVERYONE))
    return tree, sorted(turn.evaluator.holders(tree), key=turn.snapshot.everyone().__getitem__)


def narrowing(turn: Turn, tree: Node) -> str:
    """The end of a reading, if it is not about everyone."""
    return "" if tree == EVERYONE else f", among everyone who {in_words(with_names(tree, turn.snapshot))}"


def about_stale(turn: Turn, people: Sequence[int]) -> list[str]:
    """A note on those of these people whose newest document is over two years old, if there are any."""
    dates = turn.snapshot.facts.dates(people)
    stale = [person for person in people if is_stale(dates[person])]
    names = [f"{name} ({dates[person].year})" for person, name in zip(stale, names_of(turn, stale), strict=True)]
    if not names:
        return []
    return [f"The documents of {abridged(names)} are over two years old, so what they call current may have changed."]


def about_unread(turn: Turn) -> list[str]:
    """A note if someone could be missing."""
    unread = len(turn.snapshot.skipped())
    return [f"{counted(unread, 'file')} could not be read, so someone may be missing."] if unread else []


def abridged(names: Sequence[str], most: int = _MOST_NAMED) -> str:
    """The first few, and how many more there are."""
    return listed([*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names)


def counted(count: int, unit: str) -> str:
    """A number with its noun: "1 person", "2 years"."""
    if count == 1:
        return f"1 {unit}"
    return f"{count:,} people" if unit == "person" else f"{count:,} {unit}s"


def in_quotation_marks(phrases: Sequence[str]) -> str:
    """The asker's own words, listed."""
    return listed([f"“{phrase}”" for phrase in phrases])
