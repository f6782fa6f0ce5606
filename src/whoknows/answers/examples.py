"""Questions to start with."""

from whoknows.retrieval.browsing.directory import Directory
from whoknows.types import Filter


def examples(directory: Directory) -> list[str]:
    """Questions that have answers in this index."""
    facets = directory.facets(Filter())
    skills = [tally.value for tally in facets.skills]
    names = [person.name for person in directory.page(Filter(), 0, 20).people if person.named]
    return [
        *(f"Who knows {skill}?" for skill in skills[:1]),
        *(f"Who knows {skills[1]} but not {skill}?" for skill in skills[2:][-1:]),
        *(f"Who works at {tally.value}?" for tally in facets.employers[:1]),
        *(f"How many people are based in {tally.value}?" for tally in facets.places[:1]),
        *(f"Tell me about {name}" for name in names[:1]),
        "What are the most common skills?" if skills else "Who is in here?",
    ]
