"""Makes many questions of one: with other values, with sentences from other requests, and as it might be mistyped."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

from training.questions.labelling import Labelled
from training.questions.values import Values
from whoknows.language.names import name_words
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.spans import Kind, Link, Mood, Span
from whoknows.questions.utterance import Utterance

# How often the index knows a name that is asked for, and how often some other word is in someone's name.
_KNOWN_NAMES, _CHANCE_NAMES = 0.8, 0.03
_SHORTEST_REQUEST, _LONGEST_REQUEST = 9, 110


class Segment(NamedTuple):
    """Some of a question's text, and the span that it is, if any."""

    text: str
    span: Span | None = None


class _Names(Lexicon):
    def __init__(self, words: set[str]) -> None:
        self._words = words

    def named(self, word: str) -> set[str]:
        return {word} & self._words


class Variants:
    """`written` are the corpus's questions, whose sentences are lent to one another."""

    def __init__(self, random: Random, values: Values, written: Sequence[Labelled]) -> None:
        self._random, self._values = random, values
        self._openings: list[list[Segment]] = []
        self._further: list[list[Segment]] = []
        for question in filter(_is_a_request, written):
            sentences = _sentences(question)
            asks = next(at for at, sentence in enumerate(sentences) if any(each.span for each in sentence))
            self._openings += sentences[:asks]
            self._further += filter(_can_be_lent, sentences[asks + 1 :])

    def of(self, question: Labelled, *, new_values: float) -> Labelled | None:
        """A variant, with this share of its values replaced. None if its words no longer break where its spans do."""
        segments = _segments(question, 0, len(question.utterance))
        if _is_a_request(question) and self._random.random() < 0.3:
            segments = self._spliced(question)
        segments = [self._refilled(each) if self._random.random() < new_values else each for each in segments]
        segments = self._restyled(segments)
        text = "".join(each.text for each in segments)
        utterance = Utterance(text, self._lexicon(segments))
        spans = _located(utterance, segments)
        return None if spans is None else question._replace(utterance=utterance, spans=question.spans and spans)

    def _spliced(self, question: Labelled) -> list[Segment]:
        random, sentences = self._random, _sentences(question)
        if len(sentences) > 2 and random.random() < 0.3 and _can_be_lent(sentences[-2]) and _can_be_lent(sentences[-1]):
            sentences[-2:] = reversed(sentences[-2:])
        room = (_LONGEST_REQUEST - len(question.utterance)) // 25
        sentences += random.choices(self._further, k=min(room, random.choice((0, 1, 1, 2, 3))))
        if room > 0 and random.random() < 0.4:
            sentences.insert(0, random.choice(self._openings))
        ends = [Segment(" " if sentence[-1].text.endswith(tuple(".?!")) else ". ") for sentence in sentences]
        return [each for sentence, end in zip(sentences, ends, strict=True) for each in (*sentence, end)]

    def _refilled(self, segment: Segment) -> Segment:
        return segment._replace(text=self._values.like(segment.span)) if segment.span else segment

    def _restyled(self, segments: list[Segment]) -> list[Segment]:
        random = self._random
        case, noise, size = random.random(), random.random(), sum(len(each.text) for each in segments)
        stop = random.choice((", ", " - ", "; ", "\n", "... ")) if random.random() < 0.12 else ". "
        styled = []
        for text, span in segments:
            if not span:
                text = re.sub(r"(?<=\w\w\w\w)\. |^\. ", stop, text)
                text = (
                    re.sub(r"\b(?:a|an|the|is|are) |'(?=[ts]\b)", self._sometimes_lost, text) if noise > 0.9 else text
                )
            if noise < 0.15 and (not span or span.kind in (Kind.SKILL, Kind.TITLE, Kind.EMPLOYER, Kind.PERSON)):
                text = re.sub(r"[A-Za-z]{4,}", self._sometimes_mistyped, text)
            if case < 0.3:
                text = text.lower()
            elif case < 0.35 and size < 60:
                text = re.sub(r"(?<![\w'])[a-z]", lambda letter: letter[0].upper(), text)
            elif case > 0.99:
                text = text.upper()
            styled.append(Segment(text, span))
        if not styled[-1].span and random.random() < 0.3:
            styled[-1] = Segment(styled[-1].text.rstrip(" .?"))
        elif styled[-1].text[-1:].isalnum() and random.random() < 0.15:
            styled.append(Segment(random.choice(("?", "?", ".", " please"))))
        return styled

    def _sometimes_lost(self, match: re.Match[str]) -> str:
        return "" if self._random.random() < 0.6 else match[0]

    def _sometimes_mistyped(self, match: re.Match[str]) -> str:
        word = match[0]
        if self._random.random() > 0.12:
            return word
        at = self._random.randrange(1, len(word) - 1)
        return (
            word[:at]
            + self._random.choice((word[at + 1] + word[at], word[at + 1], word[at] + word[at : at + 2]))
            + word[at + 2 :]
        )

    def _lexicon(self, segments: list[Segment]) -> Lexicon:
        random = self._random
        people = [text for text, span in segments if span and span.kind is Kind.PERSON]
        by_chance = [word for text, _ in segments for word in text.split() if random.random() < _CHANCE_NAMES]
        return _Names(
            set(name_words(" ".join([*(name for name in people if random.random() < _KNOWN_NAMES), *by_chance])))
        )


def _is_a_request(question: Labelled) -> bool:
    """Whether it is a search in sentences, to which more could be added."""
    is_search = question.pair.intent == "list" and question.is_exact and not question.pair.edit
    is_one_list = bool(question.spans) and all(span.link is not Link.ELSE for span in question.spans or ())
    return is_search and is_one_list and len(question.utterance) >= _SHORTEST_REQUEST


def _can_be_lent(sentence: list[Segment]) -> bool:
    """A sentence that names the job would make a second request of another."""
    spans = [each.span for each in sentence if each.span]
    names_the_job = any(span.kind is Kind.TITLE and span.mood is Mood.REQUIRED for span in spans)
    return not spans or (spans[0].link is Link.AND and not names_the_job)


def _sentences(question: Labelled) -> list[list[Segment]]:
    inside = {at for span in question.spans or () for at in range(span.first, span.stop)}
    keys = question.utterance.keys
    ends = [
        at + 1 for at, key in enumerate(keys[:-1]) if key in ".?!" and keys[at + 1] not in ".?!" and at not in inside
    ]
    return [_segments(question, first, stop) for first, stop in pairwise([0, *ends, len(keys)])]


def _segments(question: Labelled, first: int, stop: int) -> list[Segment]:
    text, words = question.utterance.text, question.utterance.words
    segments, done = [], words[first].start
    for span in question.spans or ():
        if first <= span.first < stop:
            start, end = words[span.first].start, words[span.stop - 1].end
            segments += [Segment(text[done:start]), Segment(text[start:end], span)]
            done = end
    return [each for each in (*segments, Segment(text[done : words[stop - 1].end])) if each.text]


def _located(utterance: Utterance, segments: list[Segment]) -> list[Span] | None:
    firsts = {word.start: at for at, word in enumerate(utterance.words)}
    stops = {word.end: at + 1 for at, word in enumerate(utterance.words)}
    spans, start = [], 0
    for text, span in segments:
        if span and (start not in firsts or start + len(text) not in stops):
            return None
        if span:
            spans.append(replace(span, first=firsts[start], stop=stops[start + len(text)], text=text))
        start += len(text)
    return spans
