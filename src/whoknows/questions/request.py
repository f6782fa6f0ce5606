"""A question, compiled: what is wanted, of whom, and under which conditions."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from whoknows.query import Node

# Stands for each person's name in `Request.asked`.
SOMEONE = "PERSON"
LONGEST_QUESTION = 10_000


class Intent(StrEnum):
    """What kind of answer is wanted."""

    # About everyone who fits the tree.
    LIST = "list"
    COUNT = "count"
    COUNT_EACH = "count each"  # One count for each of `Request.each`.
    TALLY = "tally"  # Counts by the values of `Request.field`.
    COVER = "cover"  # The smallest team that has all of `Request.each` between them.
    SOLE_SKILLS = "sole skills"  # Skills that one person alone has: any person, or one of `Request.people`.
    ADVERT = "advert"  # A pasted job description or abstract, which is `Request.text`.
    # About `Request.people`.
    FACT = "fact"
    CHECK = "check"  # Whether they fit the tree.
    PROFILE = "profile"
    COMPARE = "compare"
    COMMON = "common"
    SIMILAR = "similar"  # Others like them, among those who fit the tree.
    STAND_IN = "stand in"  # Others who could do their work, among those who fit the tree.
    COLLEAGUES = "colleagues"  # Others with the same value of `Request.field`, among those who fit the tree.
    # Answered without searching. `Request.text` has the words at fault.
    CHOOSE = "choose"  # Several people, `Request.choices`, share a name.
    STRANGER = "stranger"
    NO_REFERENT = "no referent"
    OFF_TOPIC = "off topic"
    EMPTY = "empty"
    TOO_LONG = "too long"
    BAD_QUERY = "bad query"  # `Request.text` is the syntax error.
    DECLINED = "declined"  # `Request.field` is the characteristic.


class Attribute(StrEnum):
    """Which fact about a person is asked for."""

    OTHER = "other"  # None of the rest, so it is looked for in their fields and their text.
    EMPLOYER = "employer"
    TITLE = "title"
    HISTORY = "history"
    PREVIOUS_JOB = "previous_job"  # Before the present job, or before the employer in `Request.subject`.
    FIRST_JOB = "first_job"
    TENURE = "tenure"  # How long at the employer in `Request.subject`, or in the present job.
    JOINED = "joined"  # When.
    LEFT = "left"
    GAPS = "gaps"
    EXPERIENCE = "experience"  # Years of the skill in `Request.subject`, or of the whole career.
    EDUCATION = "education"
    SCHOOL = "school"
    DEGREE = "degree"
    HIGHEST_DEGREE = "highest_degree"
    CREDENTIALS = "credentials"
    LANGUAGES = "languages"
    LOCATION = "location"
    CONTACT = "contact"  # `Request.subject` is "email", "phone" or "link" if only one is wanted.
    SKILLS = "skills"
    INTERESTS = "interests"
    TALK = "talk"  # What they speak about.
    WORK = "work"  # What they work on.


class Requirement(NamedTuple):
    """One condition, in the advert's own words and as a query. An exclusion is a required `Not`."""

    label: str
    tree: Node
    required: bool = True


@dataclass(frozen=True, kw_only=True)
class Request:
    """People are given by their ids, in the tree as well."""

    intent: Intent
    tree: Node | None = None  # With none, everyone fits.
    people: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    each: tuple[Node, ...] = ()
    field: str = ""  # skill, employer, title, location, school, degree, speaks, certified, or a column's label.
    text: str = ""

    attribute: Attribute = Attribute.OTHER
    subject: str = ""  # The employer, skill, degree or channel that narrows the attribute.
    period: tuple[int, int] | None = None  # The first and last calendar year that it is asked of.
    asked: str = ""  # The question, with SOMEONE for each name, for the extractive reader and for "and Bo?".
    qualifiers: tuple[str, ...] = ()  # Its words that neither attribute, subject nor period accounts for.

    most_shown: int | None = None  # "The top five".
    by_experience: bool = False  # "The most experienced".
    deed: str = ""  # The verb of "who founded Acme?".
    is_follow_up: bool = False
    undoes: int = 0  # How many of the last searches it takes back.
    unsure: tuple[str, ...] = ()  # Words that were not understood for sure. They are wishes in the tree.
    unused: tuple[str, ...] = ()  # Words that may have been meant as conditions, and are in no part of the tree.
    notes: tuple[str, ...] = ()  # Anything else that the asker should know of the reading, as whole sentences.
