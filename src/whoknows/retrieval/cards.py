"""Comparisons, and what people have in common."""

from collections import defaultdict
from collections.abc import Sequence

from whoknows.answers import wording
from whoknows.answers.findings import Findings
from whoknows.language import places
from whoknows.profiles.records import ONE_JOB, Kind, State
from whoknows.retrieval.citing import Cited, matches, opening_spans
from whoknows.retrieval.relations import careers_among
from whoknows.store.snapshot import FactRow, Located, Snapshot
from whoknows.types import Row

_MOST_VALUES, _MOST_QUOTES = 12, 4


def value_of(fact: FactRow) -> str:
    """A fact in a few words."""
    if fact.kind == Kind.YEARS and fact.detail == ONE_JOB:
        return wording.in_one_job(fact.value)
    return wording.years(fact.years or 0) if fact.state == State.COMPUTED else fact.value


def side_by_side(snapshot: Snapshot, people: Sequence[int]) -> Findings:
    """A card for one person, or a comparison of several."""
    cards = [_by_label(snapshot.facts_of([person])) for person in people]
    grid = [
        Row(
            label,
            [snapshot.quote(card[label][0]) if label in card else None for card in cards],
            [_values_in_one_quote(card[label]) if label in card else None for card in cards],
        )
        for label in wording.LABEL_ORDER
        if any(label in card for card in cards)
    ]
    openings = opening_spans(snapshot, people)
    cited = [Cited(person, 1, openings.get(person, [])) for person in people]
    found = matches(snapshot, cited, _MOST_QUOTES if len(people) == 1 else 1)
    return Findings(found, total=len(people), ids=snapshot.ids_of(people), grid=grid)


def in_common(snapshot: Snapshot, people: Sequence[int]) -> Findings:
    """The skills, employers, schools, languages and countries that all of them state."""
    stated: dict[tuple[str, str], dict[int, FactRow]] = defaultdict(dict)
    for fact in snapshot.facts_of(people):
        if fact.tally and fact.state != State.UNFINISHED:
            stated[fact.kind, fact.tally].setdefault(fact.person, fact)
    shared = [[each[person] for person in people] for each in stated.values() if len(each) == len(people)]
    grid = [
        Row(
            places.country_name(row[0].tally) if row[0].kind == Kind.PLACE else row[0].value,
            list(map(snapshot.quote, row)),
        )
        for row in shared
    ]
    spans: list[list[Located]] = [[row[column] for row in shared] for column in range(len(people))]
    found = matches(snapshot, [Cited(person, 1, theirs) for person, theirs in zip(people, spans, strict=True)], 1)
    return Findings(found, total=len(people), ids=snapshot.ids_of(people), grid=grid)


def _by_label(facts: list[FactRow]) -> dict[str, list[FactRow]]:
    careers = careers_among(facts).values()
    current = {(fact.kind, fact.tally) for fact in facts if fact.state == State.CURRENT}
    found: dict[str, dict[str, FactRow]] = defaultdict(dict)
    for fact in facts:
        is_superseded = fact.state == State.PAST and (fact.kind, fact.tally) in current
        if fact.kind != Kind.FIELD and not is_superseded and (fact.kind != Kind.YEARS or fact in careers):
            found[wording.label(fact.kind, fact.state)].setdefault(fact.tally or fact.value, fact)
    return {label: list(found[label].values()) for label in wording.LABEL_ORDER if label in found}


def _values_in_one_quote(facts: list[FactRow]) -> str:
    """A cell says no more than its quote does."""
    return "; ".join([value_of(fact) for fact in facts if fact[:4] == facts[0][:4]][:_MOST_VALUES])
