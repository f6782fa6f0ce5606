"""Who knows something, for how long and how lately."""

from whoknows.language.aliases import squeezed
from whoknows.language.dates import this_month
from whoknows.profiles.records import Zone
from whoknows.query import Knows
from whoknows.query.bounds import admit, admit_months
from whoknows.retrieval.careers.held_jobs import HeldJob
from whoknows.retrieval.careers.skill_use import TermUse
from whoknows.retrieval.careers.staleness import is_stale
from whoknows.retrieval.matchers.durations import enough_jobs
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.mentions import Coverage
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.snapshot import Located, StatementRow


def with_skill(sources: Sources, wanted: Knows) -> Evidence:
    """Years and recency are those of the jobs whose text names the skill, or else as stated."""
    keywords = sources.keywords
    coverage = Coverage(sources, wanted.skill, _naming(sources, wanted))
    evidence = Evidence(weigh=coverage.weigh, widened=other_spellings(sources, wanted.skill))
    if wanted.years or wanted.used or wanted.ago:
        for person, career in sources.careers_of(coverage.claims).items():
            use = career.use(wanted.skill, coverage.firm_claims(person))
            if doubt := _doubt(wanted, use):
                evidence.add_near(doubt, coverage.claims[person][:1])
            else:
                evidence.prove(person, _proof(wanted, use), use.mentions)
    else:
        evidence.hits.update({person: [*claims] for person, claims in coverage.claims.items()})
    evidence.add_near(Doubt.ONLY_MENTIONED, coverage.others)
    evidence.add_near(Doubt.DENIED, keywords.statements(wanted.skill, denied=True))
    loose = keywords.loose_statements(wanted.skill)
    evidence.add_near(Doubt.SCATTERED, (row for row in loose if row.zone != Zone.DETAIL and row not in coverage))
    return evidence


def skill_statements(sources: Sources, wanted: Knows) -> list[StatementRow]:
    """The statements that claim a skill, whatever their dates."""
    return [row for rows in Coverage(sources, wanted.skill, _naming(sources, wanted)).claims.values() for row in rows]


def other_spellings(sources: Sources, text: str) -> tuple[str, ...]:
    """The aliases that count as the text."""
    return tuple(each for each in sources.aliases.spellings(text)[1:] if squeezed(each) != squeezed(text))


def _naming(sources: Sources, wanted: Knows) -> list[StatementRow]:
    rows = sources.keywords.statements(wanted.skill)
    return rows + sources.keywords.loose_statements(wanted.skill) if wanted.loose else rows


def _doubt(wanted: Knows, use: TermUse) -> Doubt | None:
    if wanted.years:
        if use.months is None:
            return Doubt.UNDATED
        if not admit_months(wanted.years, use.months):
            return Doubt.OTHER_AMOUNT
    if wanted.used or wanted.ago:
        last = max(filter(None, map(_last_month, use.jobs)), default=None)
        if last is None:
            return Doubt.UNDATED
        if not admit(wanted.used, last // 12) or not admit(wanted.ago, (this_month() - last) / 12):
            return Doubt.OTHER_DATES
    return None


def _last_month(job: HeldJob) -> int | None:
    if job.current and not is_stale(job.as_of):
        return this_month()
    last = job.until or job.began
    # A job that has ended did so before now, even if it was this month.
    return min(last.year * 12 + (last.month or 12) - 1, this_month() - 1) if last else None


def _proof(wanted: Knows, use: TermUse) -> list[Located]:
    """The years as stated, or else for each job that is needed, its mention of the skill and the line that dates it."""
    is_stated = bool(use.stated and wanted.years and admit_months(wanted.years, use.stated.fact.years * 12))
    jobs = [max(use.jobs, key=lambda job: _last_month(job) or 0)] if wanted.used or wanted.ago else []
    if wanted.years and not is_stated:
        jobs += enough_jobs(wanted.years, use.jobs)
    spans: list[Located] = [use.stated] if use.stated and is_stated else []
    for job in jobs:
        spans += [next(row for row in use.mentions if job.covers(row.document, row.start, row.end)), job.sources[0]]
    return spans
