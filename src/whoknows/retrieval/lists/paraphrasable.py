"""Which conditions other words could meet. "Wound care" can be said in many ways, but nothing is like Haskell."""

from whoknows.language import titles, vocabulary
from whoknows.language.folding import plain_words
from whoknows.query import Job, Knows

# The dictionary lacks many a subject with such an ending: "supercomputing", "glycomics".
_SUBJECTS = ("ing", "tion", "ics", "ogy", "graphy", "metry", "ity")


def is_topic(leaf: Knows) -> bool:
    """Whether a skill is a subject in ordinary words, with no dates asked of it."""
    if leaf != Knows(leaf.skill, loose=leaf.loose) or "*" in leaf.skill or vocabulary.is_tool(leaf.skill):
        return False
    written = plain_words(leaf.skill)
    return len(written) > 1 or any(vocabulary.is_english(word) or word.endswith(_SUBJECTS) for word in written)


def is_ordinary_title(leaf: Job) -> bool:
    """Whether a near title would do. A Java developer is no stand-in for an Erlang developer."""
    if not leaf.titles or leaf.similar or leaf.or_above:
        return False
    return not any(_names_a_tool(word) for title in leaf.titles for word in title.split())


def _names_a_tool(word: str) -> bool:
    if "*" in word:
        return True
    is_a_word = all(map(vocabulary.is_english, plain_words(word)))
    return (
        not titles.is_job_noun(word) and not titles.widened_title(word) and (vocabulary.is_tool(word) or not is_a_word)
    )
