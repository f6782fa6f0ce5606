"""What a query can ask of a person. Each relation's class holds its fields, its text and its label.

To add one, write its class, list its fields below, and give it a matcher in `retrieval/matchers`.
"""

from collections.abc import Callable
from functools import partial

from whoknows.query.qualifiers import Qualifiers
from whoknows.query.relations.background import Certified, Lives, Speaks, Study
from whoknows.query.relations.records import Column, HasAny, Named
from whoknows.query.relations.topics import About, Knows, Likes, Near, Term
from whoknows.query.relations.work import Figure, Job, When
from whoknows.query.tree import Node

__all__ = [
    "FIELDS",
    "OTHER_NAMES",
    "RECORDS",
    "About",
    "Certified",
    "Column",
    "Figure",
    "HasAny",
    "Job",
    "Knows",
    "Likes",
    "Lives",
    "Named",
    "Near",
    "Speaks",
    "Study",
    "Term",
    "When",
]

# Written as field:value[qualifiers].
FIELDS: dict[str, Callable[[str, Qualifiers], Node]] = {
    "skill": Knows.read,
    "title": partial(Job.read_title, When.EVER),
    "current_title": partial(Job.read_title, When.CURRENT),
    "former_title": partial(Job.read_title, When.FORMER),
    "employer": partial(Job.read_employer, When.EVER),
    "current_employer": partial(Job.read_employer, When.CURRENT),
    "former_employer": partial(Job.read_employer, When.FORMER),
    "location": Lives.read,
    "school": lambda school, _: Study(schools=(school,)),
    "degree": lambda degree, _: Study(degrees=(degree,)),
    "certified": Certified.read,
    "speaks": Speaks.read,
    "interest": lambda interest, _: Likes(interest),
    "stated": lambda field, _: HasAny(field),
    "person": lambda person, _: Named(person),
    "about": lambda need, _: About(need),
}

# What recruiting sites call the same fields.
OTHER_NAMES = {"company": "employer", "current_company": "current_employer", "skills": "skill", "jobtitle": "title"}

# Written as record[qualifiers].
RECORDS: dict[str, Callable[[Qualifiers], Node]] = {"job": Job.read, "education": Study.read, "column": Column.read}
