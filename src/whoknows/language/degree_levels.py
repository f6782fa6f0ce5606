"""The level of a degree, from its name."""

import re
from functools import cache

from whoknows.facts import DegreeLevel
from whoknows.language.folding import fold
from whoknows.language.wordlists import table

# "B. Tech" and "High School" are one name each.
_SPACED = re.compile(r"\b(?:([bm]|ph|ll|ed)\.? (?=(?:sc?|a|d|e|b|m|tech|eng|com|phil|ed)\b)|(high|a) (?=school|level))")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)?")


def level_of(degree: str) -> DegreeLevel:
    """The highest level that a name such as "B.S./M.S." or "Laurea magistrale" gives."""
    joined = _SPACED.sub(lambda match: match[1] or match[2], fold(degree))
    names = _WORD.findall(joined.replace(".", "").replace("'", ""))
    names += [half for name in names if name not in _levels() for half in name.split("-")]
    return max((_levels().get(name, DegreeLevel.UNKNOWN) for name in names), default=DegreeLevel.UNKNOWN)


@cache
def _levels() -> dict[str, DegreeLevel]:
    return {name: DegreeLevel[level.upper()] for level, names in table("degrees").items() for name in names}
