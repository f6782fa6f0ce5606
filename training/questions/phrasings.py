"""Generates pairs of question and query from the rules in `phrasings/`.

A file has rules, each under a heading such as `[knows]`, with one wording to a line: `3* text => query`. The weight and
the query are optional. In the text, `{a|b}` is either, and `<rule>` or `<rule#2>` is that rule's text; in the query it
is that rule's query. With no query, the parts' queries all hold. A heading such as `[= list swap 200]` asks for that
many pairs of an intent, and of an edit if they are follow-ups.
"""

import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from training.questions.pairs import Pair
from whoknows.questions.edits import Edit

FOLDER = Path(__file__).parent / "phrasings"
_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<([a-z_]+)(#\d)?>")
_WORDING = re.compile(r"(?:(\d+)\* )?(.*?)(?: => (.*))?")
# A query, as against a bare value or a comparison.
_CONDITION = re.compile(r"^ *\(*(?:\* |NOT|PREFER|ATLEAST|\w+[:\[]|(?:experience|team|tenure)[<>=])")
_ABSENT = "\0"
# What is left in a query of a slot that its text did not use.
_LEFT_OVER = re.compile(rf" OR {_ABSENT}|(?:NOT )?(?:\w+:)?{_ABSENT}")


class Phrase(NamedTuple):
    """Some words, and the query or the part of one that they mean."""

    text: str
    query: str = ""


class Phrasings:
    """`value` gives a phrase for a slot that has no rule, such as a skill or a place."""

    def __init__(self, random: Random, value: Callable[[str], Phrase]) -> None:
        self._random, self._value = random, value
        self._rules: dict[str, list[tuple[str, str | None]]] = {}
        for path in sorted(FOLDER.glob("*.txt")):
            for line in path.read_text(encoding="utf-8").splitlines():
                if line.startswith("["):
                    wordings = self._rules.setdefault(line[1:-1], [])
                elif line and not line.startswith("# ") and (match := _WORDING.fullmatch(line)):
                    wordings += [(match[2], match[3])] * int(match[1] or 1)

    def pairs(self, share: float) -> Iterator[Pair]:
        """This share of the pairs that each heading asks for."""
        for heading in (name for name in self._rules if name.startswith("= ")):
            *words, count = heading.split()[1:]
            edit = words.pop() if words[-1] in tuple(Edit) else ""
            for _ in range(math.ceil(int(count) * share)):
                text, query = self._expanded(heading)
                yield Pair(_tidied(text), " ".join(words), query.strip(), edit=edit)

    def _expanded(self, name: str) -> Phrase:
        if name not in self._rules:
            return self._value(name)
        text, query = self._random.choice(self._rules[name])
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda match: self._random.choice(match[1].split("|")), text)
        parts = {slot[0]: self._expanded(slot[1]) for slot in _SLOT.finditer(text)}
        text = _SLOT.sub(lambda slot: parts[slot[0]].text, text)
        if query is None:
            return Phrase(text, " ".join(f"({part.query})" for part in parts.values() if _CONDITION.search(part.query)))
        filled = _SLOT.sub(lambda slot: _meaning(parts.get(slot[0]), query), query)
        return Phrase(text, _LEFT_OVER.sub("", re.sub(r' "$', '"', filled)))


def _tidied(text: str) -> str:
    text = re.sub(r" (?=[,.?]( |$)|'s )", "", " ".join(text.split()))
    return re.sub(r"(?:^|(?<=[.!?] ))[a-z]", lambda match: match[0].upper(), text)


def _meaning(part: Phrase | None, query: str) -> str:
    """A query in quotation marks is made of its parts' words."""
    if query.startswith('"'):
        return part.text if part else ""
    return part.query if part else _ABSENT
