"""Expands the rules in grammar/*.txt into text.

A rule is its name on a line, then one indented line for each choice. A rule written `name =` has short choices, split
by commas. In a choice, `$name` is another rule, `$name:title` is that rule in title case, `{a|b|}` picks one of its
parts, and a leading `3*` makes the choice three times as likely. `¦` stands for a bar, and `¶` for a line end.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from random import Random

_STEP = re.compile(r"\{([^{}]*)\}")
_REFERENCE = re.compile(r"\$([A-Za-z_]+)(?::(title|upper|lower))?")
_WEIGHT = re.compile(r"(\d+)\*")
_JOINT = "\0"  # Keeps a rule's name apart from the letters that a step sets beside it.
_SMALL = frozenset({"of", "and", "in", "for", "the", "to", "on", "with", "at"})


@cache
def rules() -> dict[str, list[str]]:
    """Each rule's choices, repeated by their weights."""
    found: dict[str, list[str]] = {}
    for path in sorted((Path(__file__).parent / "grammar").glob("*.txt")):
        choices: list[str] = []
        is_list = False
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.strip() or line.startswith("#"):
                continue
            if not line.startswith(" "):
                choices, is_list = found.setdefault(line.removesuffix(" ="), []), line.endswith("=")
                continue
            for choice in filter(None, map(str.strip, line.split(",") if is_list else [line])):
                weight = _WEIGHT.match(choice)
                choices += [choice[weight.end() :]] * int(weight[1]) if weight else [choice]
    return found


class Grammar:
    """`makers` are rules that take code, such as a random year. `fixed` rules have one value throughout a text."""

    def __init__(self, random: Random, makers: Mapping[str, Callable[[], str]]) -> None:
        self.random, self.makers = random, makers
        self.fixed: dict[str, str] = {}

    def expand(self, template: str) -> str:
        """One text that the template allows."""
        return _REFERENCE.sub(self._referred, self._with_steps_taken(template)).replace(_JOINT, "")

    def layout(self, rule: str) -> str:
        """One choice of a rule with its own steps taken, to be expanded several times alike."""
        return self._with_steps_taken(self.random.choice(rules()[rule]))

    def _with_steps_taken(self, template: str) -> str:
        count = 1
        while count:
            template, count = _STEP.subn(self._picked, template)
        return template

    def _picked(self, step: re.Match[str]) -> str:
        return _JOINT + self.random.choice(step[1].split("|")) + _JOINT

    def _referred(self, reference: re.Match[str]) -> str:
        name, case = reference[1], reference[2]
        if name in self.makers:
            text = self.makers[name]()
        else:
            text = self.expand(self.fixed[name] if name in self.fixed else self.random.choice(rules()[name]))
        if case == "title":
            return " ".join(word if word in _SMALL else word[:1].upper() + word[1:] for word in text.split(" "))
        return text.upper() if case == "upper" else text.lower() if case == "lower" else text
