"""Turns the network's odds into spans and choices."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from whoknows.questions.network import NETWORK, Network, Odds
from whoknows.questions.spans import OPERATORS, OUTSIDE, ROLES, Kind, Link, Mood, Role, Span
from whoknows.questions.utterance import Utterance

# Spans that are joined by one of these are required, excluded or wished for as one.
_BINDING = (Link.WITH, Link.OR, Link.BOTH)
_BEFORE_AN_ALTERNATIVE = frozenset(("or", "nor", "and", "else", "either", "vs", "as", "like", *",/|(:;.-&\n"))
_OF_THE_PRESENT = frozenset(("actively", "daily", "day", "latest", "rn", "this", "using", "recent"))
_LEAST = 1e-9

Label = TypeVar("Label", bound=str)


class Tagging:
    """What the network makes of one question. It is run when first needed."""

    def __init__(self, utterance: Utterance, network: Network = NETWORK) -> None:
        self.utterance, self.network = utterance, network

    def spans(self) -> list[Span]:
        """The spans, with their kinds alone."""
        spans = []
        for label, first, stop in _runs(_likeliest_tags(self._tags)):
            odds = self._tags[first:stop]
            shares = {kind: _share(odds, kind) for kind in Kind}
            rivals = sorted((each for each in shares.items() if each[0] != label), key=lambda each: -each[1])
            doubt = min(each[OUTSIDE] + each[f"B-{Kind.UNCHECKED}"] + each[f"I-{Kind.UNCHECKED}"] for each in odds)
            certainty = min(each[f"{'I' if at else 'B'}-{label}"] for at, each in enumerate(odds))
            text = self.utterance.slice(first, stop)
            spans.append(Span(Kind(label), first, stop, text, doubt=doubt, rivals=tuple(rivals), certainty=certainty))
        return spans

    def outside(self, at: int) -> float:
        """A word's probability of belonging to no span."""
        return self._tags[at][OUTSIDE]

    def labelled(self, found: Sequence[Span]) -> list[Span]:
        """The spans with their roles, operators, links and moods."""
        groups: list[list[Span]] = []
        for span in map(self._qualified, found):
            link, share = self._link(groups[-1][-1], span) if groups else (Link.AND, 1)
            linked = replace(span, link=link, certainty=min(share, span.certainty))
            if link in _BINDING:
                groups[-1].append(linked)
            else:
                groups.append([linked])
        return [span for group in groups for span in self._in_one_mood(group)]

    def choose(self, head: str, labels: Sequence[Label], at: int | None = None) -> Label:
        """The likeliest of these labels, for the word at this place or else for the question."""
        return _best(self._odds.of(head, at), labels)[0]

    @cached_property
    def _odds(self) -> Odds:
        return self.network.odds(self.utterance)

    @cached_property
    def _tags(self) -> list[dict[str, float]]:
        return [self._odds.of("tag", at) for at in range(len(self.utterance))]

    def _qualified(self, span: Span) -> Span:
        if span.kind in ROLES:
            is_timeless = span.kind is Kind.SKILL and not _speaks_of_now(self.utterance)
            role, share = _best(self._odds.of("role", span.first), (Role.PLAIN,) if is_timeless else ROLES[span.kind])
            span = replace(span, role=role, certainty=min(share, span.certainty))
        if span.kind in OPERATORS:
            operator, share = _best(self._odds.of("operator", span.first), OPERATORS[span.kind])
            span = replace(span, operator=operator, certainty=min(share, span.certainty))
        return span

    def _link(self, earlier: Span, span: Span) -> tuple[Link, float]:
        """A wish is unlikely to be part of the requirement before it."""
        before, own = (self._odds.of("mood", each.first) for each in (earlier, span))
        agreement = sum(before[mood] * own[mood] for mood in Mood)
        odds = self._odds.of("link", span.first)
        links = [link for link in Link if self._is_possible(link, earlier, span)]
        return _best({link: odds[link] * (agreement if link in _BINDING else 1) for link in links}, links)

    def _is_possible(self, link: Link, earlier: Span, span: Span) -> bool:
        """One job has one employer, and alternatives have a word or a mark between them."""
        if link is Link.WITH:
            return span.kind is not earlier.kind or span.kind in (Kind.NUMBER, Kind.TERM)
        between = self.utterance.keys[earlier.stop : span.first]
        is_parted = not between or not _BEFORE_AN_ALTERNATIVE.isdisjoint(between)
        return link not in (Link.OR, Link.ELSE) or is_parted or earlier.role is Role.QUORUM

    def _in_one_mood(self, group: list[Span]) -> list[Span]:
        odds = [self._odds.of("mood", span.first) for span in group]
        mood, share = _best({mood: sum(each[mood] for each in odds) for mood in Mood}, tuple(Mood))
        return [replace(span, mood=mood, certainty=min(share, span.certainty)) for span in group]


def _speaks_of_now(utterance: Utterance) -> bool:
    return utterance.has_cue("now") or not _OF_THE_PRESENT.isdisjoint(utterance.keys)


def _best(odds: dict[str, float], labels: Sequence[Label]) -> tuple[Label, float]:
    best = max(labels, key=odds.__getitem__)
    return best, odds[best] / max(sum(odds[label] for label in labels), _LEAST)


def _likeliest_tags(odds: Sequence[dict[str, float]]) -> list[str]:
    """Viterbi's algorithm, under the one rule that "I-x" follows "B-x" or "I-x"."""
    paths: dict[str, tuple[float, list[str]]] = {OUTSIDE: (0, [])}
    for word in odds:
        best, extended = max(paths.values()), {}
        for tag, share in word.items():
            before = [paths[each] for each in (f"B{tag[1:]}", tag) if each in paths] if tag[0] == "I" else [best]
            if before and share > _LEAST:
                score, path = max(before)
                extended[tag] = (score + math.log(share), [*path, tag])
        paths = extended or {OUTSIDE: (best[0], [*best[1], OUTSIDE])}
    return max(paths.values())[1]


def _runs(tags: Sequence[str]) -> list[tuple[str, int, int]]:
    runs: list[tuple[str, int, int]] = []
    for at, tag in enumerate(tags):
        if tag.startswith("B-"):
            runs.append((tag[2:], at, at + 1))
        elif tag != OUTSIDE:
            runs[-1] = (*runs[-1][:2], at + 1)
    return runs


def _share(odds: Sequence[dict[str, float]], kind: Kind) -> float:
    return sum(each[f"{edge}-{kind}"] for each in odds for edge in "BI") / len(odds)
