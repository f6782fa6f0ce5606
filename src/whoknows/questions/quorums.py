"""Reads "at least two of A, B and C", and "any of A, B and C", where the "and" asks for no more than one."""

import re
from dataclasses import replace
from itertools import combinations, dropwhile
from math import comb
from typing import NamedTuple

from whoknows.language.numbers import NUMBER, number_of
from whoknows.questions.conditions import Placed
from whoknows.questions.words import Word, joined

_QUORUM = re.compile(
    rf"(?:(?:at least|any|a minimum of) )?(?P<number>{NUMBER}|any|either)(?: or more|\+)? (?:out )?of "
    r"(?:(?:the following|these)(?: \w+)? : |the following |: )?"
)
_LONGEST_PHRASE, _MOST_CLAUSES, _OWN_BRACKET = 12, 64, -1


class Quorum(NamedTuple):
    """How many are wanted of the list that starts with the word `first`, and the words that said so."""

    size: int
    first: Word
    text: str


def without_quorum(words: list[Word]) -> tuple[list[Word], Quorum | None]:
    """The other words, and the first quorum among them."""
    for at in range(len(words)):
        match = _QUORUM.match("".join(f"{word.low} " for word in words[at : at + _LONGEST_PHRASE]))
        end = at + len(match[0].split()) if match else len(words)
        if match and end < len(words) and (size := int(number_of(match["number"]))):
            return [*words[:at], *words[end:]], Quorum(size, words[end], joined(words[at:end]))
    return words, None


def with_quorum(words: list[Word], placed: list[Placed], quorum: Quorum | None) -> tuple[list[Placed], list[str]]:
    """The conditions with the quorum spelt out in "and" and "or", or else its words, as not used.

    To have two of four things is to have one of every three of them.
    """
    if quorum is None:
        return placed, []
    members = _listed(list(dropwhile(lambda each: words[each.start] is not quorum.first, placed)))
    width = len(members) - quorum.size + 1
    if len(members) < 2 or width < 1 or comb(len(members), width) > _MOST_CLAUSES:
        return placed, [quorum.text] * (quorum.size > 1)
    spelt = [
        replace(member, link="or" if rank else "and", bracket=_OWN_BRACKET)
        for choice in combinations(members, width)
        for rank, member in enumerate(choice)
    ]
    first = placed.index(members[0])
    return [*placed[:first], replace(spelt[0], link=members[0].link), *spelt[1:], *placed[first + len(members) :]], []


def _listed(later: list[Placed]) -> list[Placed]:
    """The list that these open with. It ends at a new cue, or where "A, B and C" has had its last item."""
    if not later or later[0].condition.negated:
        return []
    members = later[:1]
    for each in later[1:]:
        links = [member.link for member in members[1:]]
        is_closed = bool(links) and links[-1] != "," and ("," in links or each.link != links[-1])
        if is_closed or not each.link or each.cue_start != each.start or each.condition.negated:
            break
        members.append(each)
    return members
