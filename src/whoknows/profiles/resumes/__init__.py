"""Reads a résumé as a career: lines, then sections, then tagged entries, then facts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from whoknows.facts import SURE, Date, Fact, JobFact, doubted
from whoknows.language.labels import section_of
from whoknows.language.periods import Extent, periods
from whoknows.language.sentences import Span
from whoknows.language.sentences import lines as line_spans
from whoknows.profiles.resumes import lists
from whoknows.profiles.resumes.contact import contact_details, stated_date
from whoknows.profiles.resumes.credentials import credentials_elsewhere, listed_credentials
from whoknows.profiles.resumes.education import as_study, studies
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.homes import with_one_home
from whoknows.profiles.resumes.jobs import jobs_in
from whoknows.profiles.resumes.lines import ResumeLine, resume_lines
from whoknows.profiles.resumes.prose import beside_entries
from whoknows.profiles.resumes.sections import Section, split_sections
from whoknows.readers import Content

_TELLING_HEADINGS = ("experience", "education", "skills", "certifications", "languages")
_LONGEST_ENTRY_LINE = 160


@dataclass(frozen=True, slots=True)
class Resume:
    """`settled` are the spans whose facts are all here, so that their sentences need no second reading."""

    facts: tuple[Fact, ...] = ()
    settled: tuple[Span, ...] = ()
    dated: Date | None = None

    def has_settled(self, offset: int) -> bool:
        """Whether the text at this offset has been read as entries."""
        return any(start <= offset < end for start, end in self.settled)

    def joined_by(self, in_prose: Iterable[Fact]) -> tuple[Fact, ...]:
        """Its facts, and those from the sentences around its entries that add to them."""
        return (*with_one_home(self.facts), *beside_entries(self.facts, in_prose))


def _unpaid_work(lines: Sequence[ResumeLine]) -> Iterable[Fact]:
    return map(doubted, jobs_in(lines))


def _paid_work(lines: Sequence[ResumeLine]) -> Iterator[Fact]:
    """Some list their degrees among their jobs, and set them alike."""
    return (as_study(job) or job for job in jobs_in(lines))


_FACTS_OF: dict[Topic, Callable[[Sequence[ResumeLine]], Iterable[Fact]]] = {
    Topic.CONTACT: contact_details,
    Topic.EXPERIENCE: _paid_work,
    Topic.VOLUNTEERING: _unpaid_work,
    Topic.EDUCATION: studies,
    Topic.CREDENTIALS: listed_credentials,
    Topic.SKILLS: lists.skills,
    Topic.LANGUAGES: lists.languages,
    Topic.INTERESTS: lists.interests,
}
_IN_ENTRIES = (Topic.EXPERIENCE, Topic.VOLUNTEERING, Topic.EDUCATION, Topic.CREDENTIALS, Topic.LANGUAGES)


def read_resume(content: Content, own: Sequence[Span], name: str = "") -> Resume:
    """What one person's spans of a document state. It is empty unless they are laid out as a résumé."""
    if not any(_is_telling(content.text[start:end]) for span in own for start, end in line_spans(content.text, *span)):
        return Resume()
    lines = resume_lines(content, own)
    facts: list[Fact] = []
    settled: list[Span] = []
    sections = [section for section in split_sections(lines, name) if section.lines and not _is_a_bio(section)]
    for section in sections:
        found = list(_FACTS_OF[section.topic](section.lines)) if section.topic in _FACTS_OF else []
        if found and section.topic in _IN_ENTRIES:
            settled.append((section.lines[0].start, section.lines[-1].end))
        facts += found
    facts += credentials_elsewhere(sections)
    if not any(map(_is_a_dated_job, facts)):
        facts += _stray_jobs(sections)
    if any(map(_is_a_dated_job, facts)):
        facts = [doubted(fact) if _is_an_undated_job(fact) else fact for fact in facts]
    return Resume((*facts, *lists.tools_of_jobs(lines)), tuple(settled), stated_date(lines))


def _is_a_bio(section: Section) -> bool:
    """Undated sentences under none of the usual headings are no entries, however much they tell of work."""
    is_headed = section.heading is not None and section_of(section.heading.text) is not None
    is_prose = all(line.is_prose and not line.is_bullet for line in section.lines[1:]) and section.lines[-1].is_prose
    is_dated = any(line.period for line in section.lines)
    return section.topic == Topic.EXPERIENCE and is_prose and not (is_headed or is_dated)


def _stray_jobs(sections: Sequence[Section]) -> Iterator[JobFact]:
    """A career may stand under a heading that nobody could foresee. Only entries that lack nothing count."""
    for section in sections:
        is_foreseen = section.heading is not None and section_of(section.heading.text) not in (None, "summary")
        if not is_foreseen and section.topic not in (Topic.EXPERIENCE, Topic.EDUCATION, Topic.REFERENCES):
            yield from (job for job in jobs_in(section.lines) if job.title and job.employer and job.began != job.ended)


def _is_a_dated_job(fact: Fact) -> bool:
    return isinstance(fact, JobFact) and fact.began is not None and fact.confidence >= SURE


def _is_an_undated_job(fact: Fact) -> bool:
    return isinstance(fact, JobFact) and fact.began is None and not fact.current


def _is_telling(line: str) -> bool:
    """A résumé has one of the usual headings, or else a short line with a range of dates."""
    if len(line) > _LONGEST_ENTRY_LINE:
        return False
    is_sentence = sum(map(str.islower, line.split())) > 5
    is_dated = not is_sentence and any(period.extent == Extent.RANGE for period in periods(line))
    return is_dated or section_of(line) in _TELLING_HEADINGS
