"""Who has led people, and how many."""

import re

from whoknows.facts import TeamFact
from whoknows.language.terms import STOP_WORDS, stems
from whoknows.language.wordlists import any_of, words
from whoknows.query import Bound
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.snapshot import StatementRow

_LEADING, _LED = stems(words("evidence", "leading")), stems(words("evidence", "led"))
# Over a statement's terms: the verb opens a clause, and only words that describe the people stand before them.
_LEADS_PEOPLE = re.compile(
    rf"(?:^|(?:^| )(?:_|and|i|he|she|to|for) )(?:\w+li )?{any_of(_LEADING)} (?:and \w+ )?(?:a |an |the |all |up to )?"
    rf"(?:(?!{any_of(STOP_WORDS | {'_'})} )\S+ ){{0,3}}{any_of(_LED)}(?:$| (?:_|of|and|in|on|to|at|for|that|who)\b)"
)


def with_team(sources: Sources, size: Bound) -> Evidence:
    """A sentence that gives no number shows that they led someone, and leaves any larger size open."""
    evidence = Evidence()
    for team in sorted(sources.snapshot.facts.everyones(TeamFact), key=lambda team: -team.fact.size):
        evidence.judge(team, None if size.admits(team.fact.size) else Doubt.OTHER_AMOUNT)
    counted = evidence.hits.keys() | evidence.near.keys()
    leading = sources.snapshot.remembered("leading people", lambda: _leading_people(sources))
    if size.is_minimum and size.admits(1):
        evidence.add(row for row in leading if row.person not in evidence.hits)
    else:
        evidence.add_near(Doubt.NO_NUMBER, (row for row in leading if row.person not in counted))
    return evidence


def _leading_people(sources: Sources) -> list[StatementRow]:
    rows = sources.snapshot.statements_with([[(term,) for term in terms] for terms in (_LEADING, _LED)])
    return [row for row in rows if _LEADS_PEOPLE.search(row.terms)]
