"""Lays out the lines of lines.txt as adverts, in many ways, and fits the model to them."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from training.crf import Example, fit
from whoknows.questions.adverts.kinds import MODEL, Kind, features
from whoknows.questions.adverts.layout import outline

_ADVERTS = 2500
_BULLETS = ("- ", "• ", "* ", "1. ", "", "")
_SECTIONS = re.split(r"^\[(.+)\]$", (Path(__file__).parent / "lines.txt").read_text(encoding="utf-8"), flags=re.M)
_LINES = {name: lines.strip().splitlines() for name, lines in zip(_SECTIONS[1::2], _SECTIONS[2::2], strict=True)}
# A part's heading, its list items, its sentences, and the kind of both.
_BODY = (
    ("duties heading", "duty", "duty sentence", Kind.DUTY),
    ("requirements heading", "requirement", "requirement sentence", Kind.REQUIREMENT),
    ("wishes heading", "requirement", "requirement sentence", Kind.REQUIREMENT),
    ("benefits heading", "benefit", "benefit sentence", Kind.OTHER),
)


class Draft:
    """One advert, with the kind of each line that it was made of."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.kinds: dict[str, Kind] = {}
        self.bullet, self.colon = self.random.choice(_BULLETS), self.random.choice(("", ":"))
        self.case = self.random.choice((str, str, str.upper, str.title))
        self.share_headed, self.share_prose = self.random.choice((0, 0.7, 1, 1)), self.random.choice((0, 0, 0.3, 1))

    def text(self) -> str:
        """Parts are left out and shuffled, so that no line is known by its place alone."""
        opening = self.pick("introduction", Kind.OTHER, 0, 3) + self.pick("opening", Kind.TITLE, 0, 1)
        self.random.shuffle(opening)
        parts = [self.part(*each) for each in _BODY if self.random.random() < 0.7]
        if self.random.random() < 0.3:
            self.random.shuffle(parts)
        top = "\n".join(self.pick("title", Kind.TITLE, 0, 1) + self.pick("detail", Kind.OTHER, -2, 3))
        closing = self.pick("benefit sentence", Kind.OTHER, -1, 2) + self.pick("formality", Kind.OTHER, 0, 3)
        parts = [top, self.prose("introduction heading", opening), *parts, self.prose("formalities heading", closing)]
        gaps = ("\n\n", "\n\n", "\n", " ") if self.share_prose == 1 and not self.share_headed else ("\n\n", "\n")
        return self.random.choice(gaps).join(filter(None, parts))

    def part(self, heading: str, items: str, sentences: str, kind: Kind) -> str:
        """A list or a paragraph. A stray line of another kind may follow it."""
        if self.random.random() < self.share_prose:
            fragments = [f"{each}." for each in self.pick(items, kind, -2, 2)]
            lines = self.pick(sentences, kind, 1, 3) + fragments
            if self.random.random() < 0.3:
                lines += self.pick("requirement sentence", Kind.REQUIREMENT, 1, 1)
            self.random.shuffle(lines)
            return self.headed(heading, " ".join(lines), self.share_headed)
        lines = self.pick(sentences if self.random.random() < 0.15 else items, kind, 2, 7)
        end = self.random.choice(("", "", "."))
        listed = "\n".join(self.bullet + line.rstrip(".") + end for line in lines)
        stray = self.pick("requirement sentence", Kind.REQUIREMENT, -8, 1)
        return "\n".join([self.headed(heading, listed, self.share_headed), *stray])

    def prose(self, heading: str, sentences: list[str]) -> str:
        """A paragraph, which seldom has a heading."""
        return self.headed(heading, " ".join(sentences), self.share_headed / 3) if sentences else ""

    def headed(self, heading: str, body: str, share: float) -> str:
        """The body, under a heading in this share of cases."""
        if self.random.random() >= share:
            return body
        return f"{self.case(self.pick(heading, Kind.HEADING, 1, 1)[0])}{self.colon}\n{body}"

    def pick(self, name: str, kind: Kind, least: int, most: int) -> list[str]:
        """Some lines of one list. The lower `least` is below zero, the more often there are none."""
        lines = self.random.sample(_LINES[name], max(0, self.random.randint(least, most)))
        self.kinds |= {_key(piece): kind for line in lines for piece in re.split(r"(?<=\?) ", line)}
        return lines


def examples() -> Iterator[Example]:
    """Words are hidden at random, since most of those in a real advert will be new."""
    for seed in range(_ADVERTS):
        draft = Draft(seed)
        lines = outline(draft.text())
        known = [(each, draft.kinds.get(_key(line.text))) for line, each in zip(lines, features(lines), strict=True)]
        kept = [(each, kind) for each, kind in known if kind]
        hidden = [[name for name in each if ":" not in name or draft.random.random() < 0.6] for each, _ in kept]
        yield hidden, [kind.value for _, kind in kept]


def _key(line: str) -> str:
    return re.sub(r"\W", "", line.lower())


if __name__ == "__main__":
    fit(examples(), MODEL.path, l1=0.3, l2=3, rounds=100)
