"""Extracts facts, each with its span, from fields, dated entries and sentences."""

from dataclasses import replace

from whoknows.language.folding import fold
from whoknows.profiles.facts import background, education, entries, fields, work
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State, Zone


def facts(pieces: list[Piece]) -> list[Fact]:
    """One subject's facts in one document, the most reliable first."""
    own = [piece for piece in pieces if piece.zone == Zone.OWN]
    found = [*fields.labelled(pieces), *entries.dated_jobs(own), *entries.headlines(own)]
    for piece in own:
        if piece.line.field not in fields.LISTS:
            found += work.in_sentence(piece)
        found += education.in_sentence(piece)
        found += background.in_sentence(piece)
    for kind in (Kind.EMPLOYER, Kind.TITLE):
        found = _dated(found, kind)
    return _without_repeats(found)


def _dated(found: list[Fact], kind: Kind) -> list[Fact]:
    """A job named without a date is over if another is current. Failing that, the last one named is current."""
    jobs = [fact for fact in found if fact.kind == kind]
    undated = [fact for fact in jobs if fact.state == State.UNDATED]
    latest = None if not undated or any(fact.state == State.CURRENT for fact in jobs) else undated[-1]
    is_one_of_a_list = latest and sum(fact.start == latest.start for fact in undated) > 1
    return [
        replace(fact, state=State.CURRENT if fact is latest and not is_one_of_a_list else State.PAST)
        if fact.kind == kind and fact.state == State.UNDATED
        else fact
        for fact in found
    ]


def _without_repeats(found: list[Fact]) -> list[Fact]:
    first: dict[tuple[object, ...], Fact] = {}
    for fact in found:
        first.setdefault((fact.kind, fold(fact.value), fact.state, fact.detail), fact)
    return list(first.values())
