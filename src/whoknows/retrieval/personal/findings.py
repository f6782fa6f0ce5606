"""What a question about one person can come to."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from whoknows.facts import CredentialFact, Date, EducationFact, LanguageFact
from whoknows.retrieval.careers.held_jobs import HeldJob, MonthSpan
from whoknows.store.snapshot import Located


class Post(NamedTuple):
    """A job, and the part of it that was asked for."""

    job: HeldJob
    part: Literal["title", "employer", "both"] = "both"


class Course(NamedTuple):
    """A course of study, and the part of it that was asked for."""

    fact: EducationFact
    part: Literal["school", "degree", "both"] = "both"


class Duration(NamedTuple):
    """A time worked out from jobs' dates. It is rough if one of them gives only a year."""

    months: int
    is_rough: bool


class Gaps(NamedTuple):
    """The breaks between jobs, of which there may be none."""

    periods: Sequence[MonthSpan]


Value = str | Date | Post | Course | Duration | Gaps | CredentialFact | LanguageFact


class Proviso(Enum):
    """What the reader of an answer should know about it."""

    PAST = auto()
    STILL_THERE = auto()
    AT_ONE_EMPLOYER = auto()
    COMPUTED = auto()
    COMPUTED_FOR_A_SKILL = auto()
    UNDATED_JOBS = auto()
    PICKED_BY_MODEL = auto()


class Finding(NamedTuple):
    """An answer, with the spans that state it. A date or a length is that of the `jobs`."""

    values: Sequence[Value]
    spans: Sequence[Located]
    provisos: tuple[Proviso, ...] = ()
    jobs: Sequence[HeldJob] = ()


class Obstacle(Enum):
    """Why there is no answer. Only the first two are claims about the documents."""

    NOT_STATED = auto()
    NO_SUCH_JOB = auto()
    UNDATED = auto()
    UNSURE = auto()
    UNREAD_SECTION = auto()
    NOT_PICKED_OUT = auto()
    NOT_UNDERSTOOD = auto()
    NO_MODEL = auto()


class Unknown(NamedTuple):
    """No answer. `values` and `spans` are what is known that bears on the question."""

    obstacle: Obstacle
    spans: Sequence[Located] = ()
    values: Sequence[Value] = ()

    @property
    def is_not_stated(self) -> bool:
        """Whether the documents were found to be silent, as against whoknows being unable to tell."""
        return self.obstacle in (Obstacle.NOT_STATED, Obstacle.NO_SUCH_JOB)


Outcome = Finding | Unknown
