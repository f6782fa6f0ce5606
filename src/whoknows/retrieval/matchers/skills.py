"""Who knows something, for how long and how lately."""

from collections.abc import Callable, Collection, Sequence

from whoknows.language.aliases import Phrase, squeezed
from whoknows.language.dates import this_month
from whoknows.language.terms import STOP_WORDS, stems, tokens
from whoknows.language.wordlists import words
from whoknows.profiles.records import Zone
from whoknows.query import Knows
from whoknows.query.bounds import admit, admit_months
from whoknows.retrieval.keywords import occurrences
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.skills import Use
from whoknows.retrieval.staleness import is_stale
from whoknows.retrieval.strength import Depth, Doubt, Strength
from whoknows.store.snapshot import Located, StatementRow

_IN_PASSING = stems(words("evidence", "in_passing"))
_REACH_OF_A_CUE, _SHORTEST_SENTENCE = 4, 5


def with_skill(sources: Sources, wanted: Knows) -> Evidence:
    """Years and recency are those of the jobs whose text names the skill, or else as stated."""
    keywords, rows = sources.keywords, skill_statements(sources, wanted)
    evidence = Evidence(
        weigh=weigh_mentions(sources, wanted.skill, rows), widened=other_spellings(sources, wanted.skill)
    )
    if wanted.years or wanted.used or wanted.ago:
        _add_dated(evidence, sources, wanted, _by_person(rows))
    else:
        evidence.add(rows)
    evidence.add_near(Doubt.SCATTERED, _of_skills(keywords.loose_statements(wanted.skill)))
    evidence.add_near(
        Doubt.ONLY_MENTIONED, (row for row in keywords.statements(wanted.skill) if row.zone == Zone.DETAIL)
    )
    evidence.add_near(Doubt.DENIED, keywords.statements(wanted.skill, denied=True))
    return evidence


def skill_statements(sources: Sources, wanted: Knows) -> list[StatementRow]:
    """The statements that name a skill, whatever their dates."""
    rows = sources.keywords.statements(wanted.skill)
    if wanted.loose:
        rows = list(dict.fromkeys(rows + sources.keywords.loose_statements(wanted.skill)))
    return _of_skills(rows)


def other_spellings(sources: Sources, text: str) -> tuple[str, ...]:
    """The aliases that count as the text."""
    return tuple(each for each in sources.aliases.spellings(text) if squeezed(each) != squeezed(text))


def weigh_mentions(
    sources: Sources, text: str, rows: list[StatementRow]
) -> Callable[[Collection[int]], dict[int, Strength]]:
    """How to tell the strength of some people's evidence for a subject, from the statements that name it."""

    def weigh(people: Collection[int]) -> dict[int, Strength]:
        phrases, mentions = sources.keywords.phrases(text), _by_person(rows)
        strengths = {}
        for person, career in sources.careers.of(people).items():
            depths = {row: _depth(row, phrases) for row in mentions.get(person, ())}
            own = [row for row, depth in depths.items() if depth is not Depth.IN_PASSING]
            if not own:
                strengths[person] = Strength(Depth.IN_PASSING)
                continue
            use = career.use(text, own)
            titles = ([token.term for token in tokens(job.title)] for job in career.jobs)
            in_title = any(occurrences(title, phrases) for title in titles)
            strengths[person] = Strength(
                Depth.IN_TITLE if in_title else max(depths.values(), key=lambda depth: depth.value),
                mentions=len(own),
                months=use.months,
                jobs=len(use.jobs),
                is_current=any(job.current for job in use.jobs),
                last_year=use.last_used.year if use.last_used else None,
            )
        return strengths

    return weigh


def _of_skills(rows: list[StatementRow]) -> list[StatementRow]:
    """Working at Grafana Labs is not knowing Grafana."""
    return [row for row in rows if row.zone != Zone.DETAIL]


def _by_person(rows: list[StatementRow]) -> dict[int, list[StatementRow]]:
    grouped: dict[int, list[StatementRow]] = {}
    for row in rows:
        grouped.setdefault(row.person, []).append(row)
    return grouped


def _depth(row: StatementRow, phrases: Sequence[Phrase]) -> Depth:
    terms = row.terms.split()
    places = occurrences(terms, phrases)
    if places and all(_IN_PASSING.intersection(terms[: run.start][-_REACH_OF_A_CUE:]) for run in places):
        return Depth.IN_PASSING
    is_sentence = len(terms) >= _SHORTEST_SENTENCE and sum(term in STOP_WORDS for term in terms) > terms.count("_") / 2
    return Depth.DESCRIBED if is_sentence else Depth.LISTED


def _add_dated(evidence: Evidence, sources: Sources, wanted: Knows, mentions: dict[int, list[StatementRow]]) -> None:
    phrases = sources.keywords.phrases(wanted.skill)
    for person, career in sources.careers_of(mentions).items():
        own = [row for row in mentions[person] if _depth(row, phrases) is not Depth.IN_PASSING]
        use = career.use(wanted.skill, own)
        if doubt := _doubt(wanted, use):
            evidence.add_near(doubt, [*use.mentions, *mentions[person]][:1])
        else:
            evidence.add(_proof(use))


def _doubt(wanted: Knows, use: Use) -> Doubt | None:
    if wanted.years:
        if use.months is None:
            return Doubt.UNDATED
        if not admit_months(wanted.years, use.months):
            return Doubt.OTHER_AMOUNT
    if wanted.used or wanted.ago:
        is_in_use = any(job.current and not is_stale(job.as_of) for job in use.jobs)
        if is_in_use:
            last = this_month()
        elif use.last_used:
            # A job that has ended did so before now, even if it was this month.
            last = min(use.last_used.year * 12 + (use.last_used.month or 12) - 1, this_month() - 1)
        else:
            return Doubt.UNDATED
        if not admit(wanted.used, last // 12) or not admit(wanted.ago, (this_month() - last) / 12):
            return Doubt.OTHER_DATES
    return None


def _proof(use: Use) -> list[Located]:
    """Each job's first mention of the skill, then the line that dates that job."""
    spans: list[Located] = [use.stated] if use.stated else []
    for job in use.jobs:
        under = [row for row in use.mentions if job.covers(row.document, row.start, row.end)]
        spans += [*under[:1], job.sources[0]]
    return spans or list(use.mentions)
