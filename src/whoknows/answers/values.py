"""A fact about one person in words: briefly for `Answer.value`, and in full for the summary."""

from whoknows.answers import card_values
from whoknows.answers.drafts import counted
from whoknows.facts import CredentialFact, Date, EducationFact, LanguageFact
from whoknows.retrieval.careers.held_jobs import HeldJob, MonthSpan, date_at
from whoknows.retrieval.personal.findings import Course, Duration, Gaps, Post, Value

# The standard library's names would follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December"


def briefly(value: Value) -> str:
    """Only what was asked for."""
    match value:
        case Post(job, part):
            return {"title": job.title, "employer": job.employer}.get(part) or _job(job)
        case Course(fact, "school"):
            return fact.school
        case Course(fact, part):
            return _degree(fact) if part == "degree" else ", ".join(filter(None, [_degree(fact), fact.school]))
        case Duration(months, is_rough):
            return f"about {counted(round(months / 12), 'year')}" if is_rough and months >= 12 else length(months)
        case Gaps(periods):
            return "; ".join(map(_gap, periods)) or "no gaps of three months or more"
        case CredentialFact():
            return card_values.credential(value)
        case LanguageFact():
            return value.name
        case Date(year, month) if month:
            return f"{_MONTHS.split()[month - 1]} {year}"
    return str(value)


def in_full(value: Value) -> str:
    """With the dates, the level or the other part that the same fact gives."""
    match value:
        case Post(job):
            return _with(_job(job), _dates(job.began, job.ended, is_running=job.current))
        case Course(fact):
            return _with(briefly(Course(fact)), _dates(fact.began, fact.ended, is_running=False))
        case CredentialFact():
            return _with(briefly(value), "" if value.issuer in value.name else value.issuer)
        case LanguageFact():
            return _with(value.name, card_values.level(value) or "")
    return briefly(value)


def length(months: int) -> str:
    """A time in years and months."""
    years, rest = divmod(months, 12)
    parts = [counted(amount, unit) for amount, unit in ((years, "year"), (rest, "month")) if amount]
    return " ".join(parts) or "under a month"


def _job(job: HeldJob) -> str:
    return " at ".join(filter(None, [job.title, job.employer]))


def _degree(course: EducationFact) -> str:
    return _with(card_values.degree(course), "" if course.finished else "not finished")


def _dates(began: Date | None, ended: Date | None, *, is_running: bool) -> str:
    if began and ended:
        return f"{began} to {ended}"
    if began:
        return f"since {began}" if is_running else f"from {began}"
    return f"until {ended}" if ended else ""


def _gap(gap: MonthSpan) -> str:
    return f"{date_at(gap.first)} to {date_at(gap.after - 1)} ({length(gap.months)})"


def _with(text: str, aside: str) -> str:
    return f"{text} ({aside})".strip() if aside else text
