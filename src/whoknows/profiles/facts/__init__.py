"""Extracts facts, each with its span, from fields, dated entries and sentences."""

from collections.abc import Iterator
from dataclasses import replace

from whoknows.language.folding import fold
from whoknows.profiles.facts import background, contacts, education, employers, entries, fields, homes, titles
from whoknows.profiles.facts.headlines import headlines
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State, Zone

_NEAR_TOP = 4


def facts(pieces: list[Piece]) -> list[Fact]:
    """One subject's facts in one document, the most reliable first."""
    own = [piece for piece in pieces if piece.zone == Zone.OWN]
    found = [*fields.labelled(pieces), *contacts.unlabelled(pieces), *entries.dated_jobs(own), *headlines(pieces)]
    for position, piece in enumerate(own):
        if piece.line.field not in fields.LISTS:
            found += _in_sentence(piece, is_near_top=position < _NEAR_TOP or piece.line.field == "bio")
        found += background.skills_in(piece)
    return _without_repeats(_with_employers_dated(found))


def _in_sentence(piece: Piece, is_near_top: bool) -> Iterator[Fact]:
    section = piece.line.section
    if section != "education" and not (section == "experience" and piece.line.is_headline):
        yield from employers.in_sentence(piece)
    if section in (None, "bio", "summary", "team"):
        yield from titles.in_sentence(piece, is_near_top)
        yield from homes.in_sentence(piece)
    yield from education.in_sentence(piece)
    yield from background.in_sentence(piece)


def _with_employers_dated(found: list[Fact]) -> list[Fact]:
    """A job named without a date is over if another is current. Failing that, the last one named is current."""
    undated = [fact for fact in found if fact.state == State.UNDATED]
    current = [f"{fact.value} " for fact in found if fact.kind == Kind.EMPLOYER and fact.state == State.CURRENT]
    is_last_in_a_list = len(undated) > 1 and undated[-1].start == undated[-2].start
    latest = undated[-1] if undated and not current and not is_last_in_a_list else None

    def state(fact: Fact) -> State:
        is_short_for_current = any(name.startswith(f"{fact.value} ") for name in current)
        return State.CURRENT if fact is latest or is_short_for_current else State.PAST

    return [replace(fact, state=state(fact)) if fact.state == State.UNDATED else fact for fact in found]


def _without_repeats(found: list[Fact]) -> list[Fact]:
    first: dict[tuple[object, ...], Fact] = {}
    seen = set()
    for fact in found:
        said = (fact.kind, fold(fact.value), fact.state)
        if fact.detail or said not in seen:
            first.setdefault((*said, fact.detail), fact)
        seen.add(said)
    return list(first.values())
