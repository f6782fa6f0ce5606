"""Reads labelled sentences, such as "She <now:is a [title:nurse] at [employer:Acme]>."."""

import re
from dataclasses import dataclass

from whoknows.language.crf import OUTSIDE, TaggedSpan
from whoknows.profiles.prose.features import RECORD_PARTS, Setting
from whoknows.profiles.prose.words import Word, words_of

_MARK = re.compile(r"([\[<])(\w+):|[\]>]")


@dataclass(frozen=True)
class Sentence:
    """`spans` count in words. `states` has a BIO label for each of those that can be part of a record."""

    text: str
    name: str
    setting: Setting
    words: list[Word]
    spans: list[TaggedSpan]
    states: list[str]

    @property
    def labels(self) -> list[str]:
        """A BIO label for each word."""
        labels = [OUTSIDE] * len(self.words)
        for label, first, stop, _ in self.spans:
            labels[first:stop] = [f"B-{label}", *[f"I-{label}"] * (stop - first - 1)]
        return labels

    @property
    def joinable(self) -> list[TaggedSpan]:
        """The spans that `states` labels."""
        return [span for span in self.spans if span.label in RECORD_PARTS]


def parse(marked: str, name: str, setting: Setting) -> Sentence:
    """Square brackets mark a span, and angle brackets a record with its state."""
    text, position, state = "", 0, ""
    label, start = "", 0
    stretches: list[tuple[str, int, int]] = []
    states = []
    for mark in _MARK.finditer(marked):
        text, position = text + marked[position : mark.start()], mark.end()
        if mark[1] == "<":
            state = f"B-{mark[2]}"
        elif mark[1] == "[":
            label, start = mark[2], len(text)
        elif mark[0] == ">":
            state = ""
        else:
            stretches.append((label, start, len(text)))
            if label in RECORD_PARTS:
                if not state:
                    raise ValueError(f"a {label} stands outside any record in: {marked}")
                states.append(state)
                state = f"I-{state[2:]}"
    text += marked[position:]
    words = words_of(text, name)
    return Sentence(text, name, setting, words, [_span(words, *stretch) for stretch in stretches], states)


def _span(words: list[Word], label: str, start: int, end: int) -> TaggedSpan:
    inside = [at for at, word in enumerate(words) if word.start < end and word.end > start]
    return TaggedSpan(label, inside[0], inside[-1] + 1, 1.0)
