"""Job titles in the singular."""

import re

from whoknows.language.title_parts import is_job_noun

_ENDINGS = (("wives", "wife"), ("men", "man"), ("people", "person"), ("ies", "y"))
_ENDINGS_IN_ES = ("sses", "ches", "shes", "xes")
_LOOK_PLURAL = re.compile(r"(?:ss|us|is|ics|ops|sales|series|aws|ios|saas|news)$")
# "Heads of sales", "chefs de partie".
_COMPLEMENT = re.compile(r" (?:of|de|in|for) ", re.IGNORECASE)


def singular(word: str) -> str:
    """The singular of a noun, in the case in which it was typed."""
    low = word.lower()
    for plural, ending in _ENDINGS:
        if low.endswith(plural):
            return word[: 1 - len(plural)] + ending[1:] if plural[0] == ending[0] else word[: -len(plural)] + ending
    if low.endswith(_ENDINGS_IN_ES):
        return word[:-2]
    if low.endswith("ics") and is_job_noun(low[:-1]):
        return word[:-1]
    is_plural = low.endswith("s") and len(low) > 2 and not _LOOK_PLURAL.search(low) and not word.isupper()
    return word[:-1].removesuffix("'") if is_plural else word


def singular_title(title: str) -> str:
    """ "Heads of sales" becomes "head of sales", and "VP operations" stays as it is."""
    complement = _COMPLEMENT.search(title)
    cut = complement.start() if complement else len(title)
    *modifiers, head = title[:cut].split(" ")
    names_a_field = not is_job_noun(singular(head).lower()) and any(is_job_noun(word.lower()) for word in modifiers)
    return title if names_a_field else " ".join([*modifiers, singular(head)]) + title[cut:]
