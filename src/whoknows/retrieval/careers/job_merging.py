"""Makes one job of the facts that state it, and lets a newer document say what is current."""

from collections.abc import Sequence

from whoknows.facts import Date, JobFact
from whoknows.language.folding import plain_words
from whoknows.language.organisations import organisation_key
from whoknows.retrieval.careers.held_jobs import HeldJob
from whoknows.store.dating import latest_event
from whoknows.store.fact_table import Stated

Source = Stated[JobFact]
_UNKNOWN = Date(0)


class DocumentOrder:
    """Which of a person's documents is the newer. A file's own date changes when it is copied, so it counts last."""

    def __init__(self, facts: Sequence[Source]) -> None:
        self._facts = facts
        self._latest: dict[int, Date] = {}

    def is_newer(self, one: Source, other: Source) -> bool:
        """Whether the first fact's document was written after the second's."""
        if one.document == other.document:
            return False
        if not (one.is_file_date or other.is_file_date) and one.dated != other.dated:
            return one.dated > other.dated
        events = self._latest_event(one.document), self._latest_event(other.document)
        if _UNKNOWN not in events and not _is_same_date(*events):
            return events[0] > events[1]
        return one.dated > other.dated

    def _latest_event(self, document: int) -> Date:
        if document not in self._latest:
            self._latest[document] = latest_event(each.fact for each in self._facts if each.document == document)
        return self._latest[document]


def merged_jobs(facts: Sequence[Source]) -> list[HeldJob]:
    """One person's jobs: the current ones first, then the newest."""
    order = DocumentOrder(facts)
    groups: list[list[Source]] = []
    for each in sorted(facts, key=lambda each: (each.is_sure, _fullness(each.fact), each.dated), reverse=True):
        same = [group for group in groups if _is_same_job(group[0], each, order)]
        home = max(same, key=lambda group: group[0].fact.current == each.fact.current, default=None)
        if home is None:
            groups.append([each])
        elif each.is_sure == home[0].is_sure:
            home.append(each)
    jobs = [_job(group, order) for group in _with_lone_titles_placed(groups)]
    jobs = [_unless_superseded(job, facts, order) if job.current else job for job in jobs]
    # Facts come in order of file name, whereas a document's number changes when it is edited.
    documents = {number: at for at, number in enumerate(dict.fromkeys(each.document for each in facts))}
    jobs.sort(key=lambda job: (documents[job.sources[0].document], job.sources[0].start))
    return sorted(jobs, key=lambda job: (job.current, job.began or job.ended or _UNKNOWN), reverse=True)


def _fullness(fact: JobFact) -> int:
    return 4 * bool(fact.began) + 2 * bool(fact.employer) + bool(fact.title)


def _is_same_job(fuller: Source, other: Source, order: DocumentOrder) -> bool:
    one, two = fuller.fact, other.fact
    if not two.employer:
        is_same_time = _is_same_date(one.began, two.began) if two.began else one.current == two.current
        return is_same_time and plain_words(one.title) == plain_words(two.title)
    if _employer_keys(one).isdisjoint(_employer_keys(two)):
        return False
    titles = set(plain_words(one.title)), set(plain_words(two.title))
    is_same_title = titles[0] == titles[1] or not all(titles)
    if two.began:
        # A later CV may give the same job a grander title.
        is_retitled = fuller.document != other.document and (titles[0] <= titles[1] or titles[1] <= titles[0])
        return _is_same_date(one.began, two.began) and (is_same_title or is_retitled)
    has_returned = two.current and not one.current and not order.is_newer(fuller, other)
    is_another_stay = bool(one.ended and two.ended) and not _is_same_date(one.ended, two.ended)
    return is_same_title and not is_another_stay and not (has_returned and _may_be_a_return(fuller, other))


def _may_be_a_return(past: Source, present: Source) -> bool:
    """Within one document, a dated entry that has ended outweighs a passing mention in the present tense."""
    return past.document != present.document or not past.fact.ended


def _employer_keys(fact: JobFact) -> set[str]:
    return {organisation_key(name) for name in (fact.employer, *fact.other_names) if name}


def _is_same_date(one: Date | None, other: Date | None) -> bool:
    if one is None or other is None:
        return False
    return one.year == other.year and (one.month == other.month or not one.month or not other.month)


def _with_lone_titles_placed(groups: list[list[Source]]) -> list[list[Source]]:
    """A document with one present employer and no title beside it may give the title apart, as a table does."""
    current = [group for group in groups if group[0].fact.current and group[0].is_sure]
    for document in {group[0].document for group in current}:
        here = [group for group in current if group[0].document == document]
        employed = [group for group in here if group[0].fact.employer]
        titled = [group for group in here if not group[0].fact.employer]
        if len(employed) == 1 and titled and not any(each.fact.title for each in employed[0]):
            employed[0] += titled[0]
            titled[0].clear()
            current = [group for group in current if group]
    return [group for group in groups if group]


def _job(group: list[Source], order: DocumentOrder) -> HeldJob:
    newest = group[0]
    for each in group[1:]:
        if order.is_newer(each, newest):
            newest = each
    if _fullness(newest.fact) == _fullness(group[0].fact):
        group = [newest, *(each for each in group if each is not newest)]
    facts = [each.fact for each in group]
    current = newest.fact.current
    ended = None if current else next((fact.ended for fact in facts if fact.ended and not fact.current), None)
    going_on = max((each.dated for each in group if each.fact.current), default=None)
    return HeldJob(
        title=next((fact.title for fact in facts if fact.title), ""),
        employer=next((fact.employer for fact in facts if fact.employer), ""),
        other_names=tuple(dict.fromkeys(name for fact in facts for name in fact.other_names)),
        place=next((fact.place for fact in facts if fact.place), ""),
        began=next((fact.began for fact in facts if fact.began), None),
        ended=ended,
        current=current,
        until=newest.dated if current else ended or going_on,
        as_of=newest.dated,
        sources=tuple(group),
    )


def _unless_superseded(job: HeldJob, facts: Sequence[Source], order: DocumentOrder) -> HeldJob:
    """A job is over if a newer document tells what its owner does, or gives a dated history, without it."""
    newer = [
        each.fact
        for each in facts
        if each.is_sure and all(order.is_newer(each, source) for source in job.sources)
        if each.fact.began or (each.fact.current and (each.fact.employer or not job.employer))
    ]
    if not newer:
        return job
    later_starts = [fact.began for fact in newer if fact.began and fact.began > (job.began or _UNKNOWN)]
    return job.superseded(by=min(later_starts, default=None))
