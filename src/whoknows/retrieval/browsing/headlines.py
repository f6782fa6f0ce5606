"""Who someone is in one line, for many people at once."""

from collections.abc import Sequence

from whoknows.retrieval.careers.career import Career, Careers
from whoknows.store.snapshot import Snapshot
from whoknows.types import Headline


def headlines(snapshot: Snapshot, careers: Careers, ids: Sequence[str]) -> list[Headline]:
    """In the order given, less those who are not indexed."""
    keys = snapshot.keys_of(ids)
    people = snapshot.people(keys)
    found = []
    for key, career in careers.of(keys).items():
        job = next(iter(career.positions), None)
        title, employer = (job.title or None, job.employer or None) if job else (None, None)
        found.append(Headline(people[key], title, employer, _home(career), current=bool(job and job.current)))
    return found


def _home(career: Career) -> str | None:
    return next((each.fact.place for each in career.homes if each.is_sure and each.fact.current), None)
