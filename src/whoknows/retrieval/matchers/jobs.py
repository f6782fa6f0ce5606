"""Who has held a title, or worked somewhere, and when."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from whoknows import query
from whoknows.facts import JobFact
from whoknows.language import titles
from whoknows.query.bounds import admit, admit_months
from whoknows.retrieval.careers.held_jobs import HeldJob, last_date, months_of
from whoknows.retrieval.matchers.durations import enough_jobs
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Depth, Doubt, Strength
from whoknows.retrieval.search.near_titles import NearTitle, near_titles
from whoknows.store.fact_table import Stated

_FIT_OF_A_NARROWER_TITLE, _FIT_OF_A_KIND, _FIT_OF_A_SIMILAR_TITLE = 0.9, 0.88, 0.5
_MOST_FURTHER_TITLES = 20
_SELF_EMPLOYED = "Self-employed"


def with_job(sources: Sources, wanted: query.Job) -> Evidence:
    """A title is met by a title alone, and all of a condition by the same job."""
    evidence = _holding(sources, _with_freelance_as_employer(wanted))
    _add_mentions(evidence, sources, wanted)
    return evidence


def _with_freelance_as_employer(wanted: query.Job) -> query.Job:
    """A freelance designer may have written "Designer, Self-employed"."""
    if wanted.employers or not wanted.titles or not all(map(titles.is_freelance, wanted.titles)):
        return wanted
    rest = tuple(map(titles.without_freelance, wanted.titles))
    return replace(wanted, titles=rest if all(rest) else (), employers=(_SELF_EMPLOYED,))


def _holding(sources: Sources, wanted: query.Job) -> Evidence:
    names = _Names(sources, wanted)
    evidence = Evidence(widened=names.widened())
    held: dict[int, list[HeldJob]] = {}
    for person, career in sources.careers_of(names.candidates()).items():
        jobs = [job for job in career.jobs if names.fit(job)]
        fitting, doubt = _fitting(wanted, jobs)
        if fitting:
            held[person] = fitting
            best = enough_jobs(wanted.years, fitting) if wanted.years else [max(fitting, key=names.fit)]
            further = [_proof(wanted, job)[0] for job in fitting]
            evidence.prove(person, (span for job in best for span in _proof(wanted, job)), further)
            evidence.fit[person] = max(map(names.fit, fitting))
        elif jobs:
            evidence.add_near(doubt, _proof(wanted, jobs[0]))
        elif wanted.titles and wanted.employers:
            doubt = Doubt.OTHER_JOB if any(map(names.title_fit, career.jobs)) else Doubt.OTHER_TITLE
            evidence.add_near(doubt, (job.employer_source for job in career.jobs if names.is_employer(job)))
    evidence.weigh = lambda people: {person: _strength(held[person], evidence.fit[person]) for person in people}
    for near in names.further[:_MOST_FURTHER_TITLES]:
        for career in sources.careers_of(sorted(near.holders)[:_MOST_FURTHER_TITLES]).values():
            jobs = [job for job in career.jobs if job.title == near.title and names.is_employer(job)]
            evidence.add_near(Doubt.BY_MEANING, (job.title_source for job in _fitting(wanted, jobs)[0]))
    return evidence


class _Names:
    """The titles and employers of a condition."""

    def __init__(self, sources: Sources, wanted: query.Job) -> None:
        self._sources, self._wanted = sources, wanted
        self._title_fit, self._is_asked = cache(self._title_fit_of), cache(self._is_asked_employer)
        self._similar: dict[str, NearTitle] = {}
        self.further: list[NearTitle] = []
        asked = wanted.titles if wanted.similar else ()
        near = [each for title in asked for each in near_titles(sources.snapshot, sources.meaning, title)]
        for each in sorted(near, key=lambda each: -each.score):
            if each.cosine >= sources.meaning.cutoffs.similar_title:
                self._similar.setdefault(each.title, each)
            elif each.cosine >= sources.meaning.cutoffs.related_title:
                self.further.append(each)

    def candidates(self) -> set[int]:
        """The owners of a job with one of the employers, or else of one with one of the titles."""
        facts, wanted = self._sources.snapshot.facts, self._wanted
        if wanted.employers:
            lookup = self._sources.organisations.lookup
            staff = facts.owners_with_keys("employer", [keys for name in wanted.employers for keys in lookup(name)])
            if self._is_asked(_SELF_EMPLOYED):
                return staff | facts.owners_with_keys("title", titles.title_lookup("freelance"))
            return staff
        if wanted.titles:
            groups = [keys for name in wanted.titles for keys in titles.title_lookup(name, or_above=wanted.or_above)]
            return facts.owners_with_keys("title", groups).union(*(each.holders for each in self._similar.values()))
        return {job.person for job in facts.everyones(JobFact) if self._title_fit(job.fact.title)}

    def fit(self, job: HeldJob) -> float:
        """0 if the job has another title or employer, and 1 if it has the very ones."""
        return self.title_fit(job) if self.is_employer(job) else 0

    def title_fit(self, job: HeldJob) -> float:
        """The same for its title alone."""
        return self._title_fit(job.title)

    def is_employer(self, job: HeldJob) -> bool:
        """Whether the job's employer, under any of its names, is one of those asked for."""
        if not self._wanted.employers or any(map(self._is_asked, (job.employer, *job.other_names))):
            return True
        return self._is_asked(_SELF_EMPLOYED) and titles.is_freelance(job.title)

    def widened(self) -> tuple[str, ...]:
        """What else counts as these titles and employers."""
        wanted = self._wanted
        found = [other for name in wanted.titles for other in titles.widened_title(name, or_above=wanted.or_above)]
        return (*found, *(other for name in wanted.employers for other in self._sources.organisations.widened(name)))

    def _is_asked_employer(self, held: str) -> bool:
        return any(self._sources.organisations.meets(held, name) for name in self._wanted.employers)

    def _title_fit_of(self, held: str) -> float:
        wanted = self._wanted
        if not wanted.titles:
            return 1
        met = [name for name in wanted.titles if titles.title_meets(held, name, or_above=wanted.or_above)]
        if any(titles.same_title(held, name) for name in met):
            return 1
        if met:
            is_named_so = wanted.or_above or any(titles.has_the_noun(held, name) for name in met)
            return _FIT_OF_A_NARROWER_TITLE if is_named_so else _FIT_OF_A_KIND
        return _FIT_OF_A_SIMILAR_TITLE * self._similar[held].score if held in self._similar else 0


def _fitting(wanted: query.Job, named: list[HeldJob]) -> tuple[list[HeldJob], Doubt]:
    """Those of a person's jobs with the right names that meet the rest too; and, if none does, why not."""
    jobs = [job for job in named if job.is_sure]
    if not jobs:
        return [], Doubt.UNSURE
    if wanted.when is query.When.CURRENT:
        doubt = Doubt.PAST if any(job.until for job in jobs) else Doubt.UNSURE
        jobs = [job for job in jobs if job.current]
        if not jobs:
            return [], doubt
    if wanted.when is query.When.FORMER:
        if (wanted.titles or wanted.employers) and any(job.current for job in jobs):
            return [], Doubt.STILL_THERE
        jobs = [job for job in jobs if not job.current]
    doubt = Doubt.OTHER_DATES if any(job.began or job.ended for job in jobs) else Doubt.UNDATED
    if wanted.employers and not wanted.titles:
        # A promotion is neither joining nor leaving.
        jobs = [job for job in jobs if not wanted.start or not any(_leads_to(other, job) for other in named)]
        jobs = [job for job in jobs if not wanted.end or not any(_leads_to(job, other) for other in named)]
    jobs = [job for job in jobs if _is_in_time(wanted, job)]
    if wanted.years and jobs:
        return _long_enough(wanted, [job for job in jobs if job.period]), doubt
    return jobs, doubt


def _leads_to(job: HeldJob, later: HeldJob) -> bool:
    """Whether one job follows another with the same employer, with no year between them."""
    if job.employer != later.employer or not (job.began and job.until and later.began):
        return False
    return job.began < later.began and later.began.year <= job.until.year + 1


def _long_enough(wanted: query.Job, dated: list[HeldJob]) -> list[HeldJob]:
    """Years as a nurse, or at Acme, add up over jobs. With neither named, they are those of one job."""
    if wanted.titles or wanted.employers:
        return dated if dated and admit_months(wanted.years, months_of(dated)) else []
    return [job for job in dated if admit_months(wanted.years, months_of([job]))]


def _is_in_time(wanted: query.Job, job: HeldJob) -> bool:
    for bounds, moment in ((wanted.start, job.began), (wanted.end, job.ended)):
        if bounds and not (moment and admit(bounds, moment.year)):
            return False
    known = [moment.year for moment in (job.began, job.until) if moment]
    years = range(min(known), max(known) + 1) if job.began or job.ended else ()
    return not wanted.during or any(admit(wanted.during, year) for year in years)


def _proof(wanted: query.Job, job: HeldJob) -> list[Stated[JobFact]]:
    spans = [job.title_source] if wanted.titles else []
    if wanted.employers:
        spans += [job.title_source, job.employer_source] if titles.is_freelance(job.title) else [job.employer_source]
    if wanted.is_dated or not spans:
        spans.append(job.sources[0])
    return list(dict.fromkeys(spans))


def _strength(jobs: Sequence[HeldJob], fit: float) -> Strength:
    last = last_date(jobs)
    return Strength(
        Depth.STATED if fit > _FIT_OF_A_SIMILAR_TITLE else Depth.SIMILAR_TITLE,
        months=months_of(jobs) or None,
        jobs=len(jobs),
        is_current=any(job.current for job in jobs),
        last_year=last.year if last else None,
    )


def _add_mentions(evidence: Evidence, sources: Sources, wanted: query.Job) -> None:
    """A nurse who writes of theatres may be a theatre nurse. Mere mentions are only shown, so a few are enough."""
    if wanted.titles and wanted.employers:
        return
    for name in (*wanted.titles, *wanted.employers):
        evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(name))
    for title in wanted.titles:
        field, _, noun = title.rpartition(" ")
        if not field and not evidence.hits and noun.endswith("er"):
            evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(f"{noun[:-2]}ing"))
        if field and titles.is_job_noun(noun) and (rows := sources.keywords.some_statements(field)):
            within = replace(sources, among={row.person for row in rows})
            holders = _holding(within, replace(wanted, titles=(noun,), similar=False)).hits
            evidence.add_near(Doubt.BROADER_TITLE, (row for row in rows if row.person in holders))
