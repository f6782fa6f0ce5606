"""What the models that label spans and whole questions are told. Each sees the labels that were chosen before."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from whoknows.questions.features import general_key
from whoknows.questions.spans import Kind, Link, Span
from whoknows.questions.tokenizer import CLAUSE_ENDS, SENTENCE_ENDS
from whoknows.questions.utterance import GRAMMAR, Utterance

_IN_A_LIST = frozenset((",", "and", "or", "/", "&", "+", "nor", "a", "an", "the", "in", "at", "with", "of"))
_REACH = 7


class Outline:
    """A question with each span reduced to its kind: "who has <number> years of <skill>"."""

    def __init__(self, utterance: Utterance, spans: Sequence[Span]) -> None:
        self.utterance = utterance
        self.keys: list[str] = []
        self.cues: list[list[str]] = []
        self.places: list[int] = []
        done = 0
        for span in spans:
            self._add_words(done, span.first)
            self.places.append(len(self.keys))
            self.keys.append(f"<{general_key(span.text).strip('<>') if _is_year(span) else span.kind}>")
            self.cues.append([])
            done = span.stop
        self._add_words(done, len(utterance))

    def _add_words(self, first: int, stop: int) -> None:
        for at in range(first, stop):
            self.keys.append(general_key(self.utterance.keys[at]).replace("<", "#"))
            self.cues.append([cue for cue in dict.fromkeys(self.utterance.cues[at]) if cue != GRAMMAR])

    def near(self, at: int, step: int) -> list[str]:
        """The words and cues on one side of a place: up to the next span, in the clause and in the sentence."""
        side = "+" if step > 0 else "-"
        walk = range(at + step, len(self.keys) if step > 0 else -1, step)
        keys = [self.keys[each] for each in walk[:4]] + ["$"] * 4
        features = [f"{side}{size}={' '.join(keys[:size])}" for size in (1, 2, 3)] + [f"{side}at2={keys[1]}"]
        scope, clause = "gap", "clause"
        for distance, each in enumerate(walk):
            key = self.keys[each]
            if key in SENTENCE_ENDS:
                break
            if key in CLAUSE_ENDS or (key == "but" and step < 0):
                clause = "sentence"
            scope = "far" if key.startswith("<") else scope
            features += [f"{side}{scope},{clause}={cue}" for cue in self.cues[each]]
            if distance < 3:
                features += [f"{side}{distance}cue={cue}" for cue in self.cues[each]]
            if distance < _REACH and clause == "clause":
                features.append(f"{side}{scope}={key}")
        return list(dict.fromkeys(features))

    def gap(self, index: int) -> list[str]:
        """The words between a span and the one before."""
        return self.keys[self.places[index - 1] + 1 if index else 0 : self.places[index]]

    def joiner(self, index: int) -> str:
        """The gap if it is short, or else what in it matters most."""
        gap = [key for key in self.gap(index) if key not in ("a", "an", "the")]
        if len(gap) <= 2:
            return " ".join(gap)
        return "long " + next((key for key in (".", "?", "but", "or", ",", "and", "who") if key in gap), "")

    def list_end(self, index: int) -> int:
        """The last span of the list that a span is in."""
        while index + 1 < len(self.places) and len(gap := self.gap(index + 1)) < 4 and _IN_A_LIST.issuperset(gap):
            index += 1
        return index


def role_features(outline: Outline, spans: Sequence[Span], index: int) -> list[str]:
    """For what a number measures, or whether a job is current."""
    span, at = spans[index], outline.places[index]
    own = outline.keys[at]
    features = [
        *outline.near(at, -1),
        *outline.near(at, 1),
        f"kinds={_kind(spans, index - 1)} {_kind(spans, index + 1)}",
    ]
    features += [
        f"after-list{each}" for each in outline.near(outline.places[outline.list_end(index)], 1) if "gap" in each
    ]
    features.append(f"then={outline.joiner(index + 1) if index + 1 < len(spans) else '$'} {_kind(spans, index + 1)}")
    if index:
        earlier = spans[index - 1]
        features += [f"was={earlier.kind} {earlier.role}", f"was={earlier.kind} {earlier.role} {outline.joiner(index)}"]
    if span.kind is Kind.NUMBER:
        features += [f"then={each}" for each in _through_the_unit(outline, at)]
    else:
        features += [f"ends={span.text[-1:].lower()}", f"says={span.text.lower().rpartition(' ')[2]}"]
    return [own, *(f"{own} {each}" for each in features), *(each for each in features if "cue" in each or "," in each)]


def operator_features(outline: Outline, spans: Sequence[Span], index: int) -> list[str]:
    """For "at least", "under" and "or above"."""
    span, at = spans[index], outline.places[index]
    near = [
        each for each in (*outline.near(at, -1), *outline.near(at, 1)) if "far" not in each and "sentence" not in each
    ]
    near += [f"before={' '.join(outline.keys[max(0, at - 2) : at + 3])}"]
    return [
        f"role={span.kind} {span.role}",
        *(f"{outline.keys[at]} {each}" for each in near),
        *_crossed(span.role, near[:3]),
    ]


def link_features(outline: Outline, spans: Sequence[Span], index: int) -> list[str]:
    """For how a span is joined to the one before."""
    earlier, span, gap = spans[index - 1], spans[index], outline.gap(index)
    pair, joiner = f"{_label(earlier)} {_label(span)}", outline.joiner(index)
    same = "same" if earlier.kind == span.kind else "other"
    closing = [outline.joiner(each) for each in range(index + 1, outline.list_end(index) + 1)]
    closer = next((each for each in closing if each != ","), "")
    kinds = [each.kind for each in spans]
    repeats = f"{span.kind in kinds[: index - 1]} {earlier.kind in kinds[index + 1 :]}"
    cues = [cue for cues in outline.cues[outline.places[index - 1] : outline.places[index]] for cue in cues]
    features = [pair, f"{pair} {joiner}", f"{same} {joiner}", f"{same} {joiner} closes={closer}", f"joiner={joiner}"]
    features += [
        f"{same} {joiner} was={earlier.link}",
        f"{pair} was={earlier.link}",
        f"{same} or={'or' in gap} {repeats}",
    ]
    features += [f"{pair} roles={earlier.role} {span.role}", f"{pair} next={_kind(spans, index + 1)}"]
    features += [f"{pair} last={' '.join(gap[-size:])}" for size in (1, 2)]
    features += [*_crossed(same, gap + cues), *_crossed(pair, gap + cues)]
    if any(each.role == "quorum" for each in spans[:index]):
        features.append(f"{same} in a quorum")
    before = [each for each in outline.near(outline.places[index - 1], -1) if "clause" in each or each.startswith("-1")]
    after = [each for each in outline.near(outline.places[outline.list_end(index)], 1) if "gap" in each]
    return [*features, *_crossed(f"{same} {joiner}", before + after)]


def mood_features(outline: Outline, spans: Sequence[Span], index: int) -> list[str]:
    """For whether the condition that starts with a span is required, excluded or wished for."""
    last = index
    while last + 1 < len(spans) and spans[last + 1].link in (Link.WITH, Link.OR, Link.BOTH):
        last += 1
    span, joiner = spans[index], outline.joiner(index)
    before, after = outline.near(outline.places[index], -1), outline.near(outline.places[last], 1)
    follows = outline.joiner(last + 1) if last + 1 < len(spans) else "$"
    inside = [f"inside={cue}" for cues in outline.cues[outline.places[index] : outline.places[last]] for cue in cues]
    features = [*before, *after, *inside, f"kind={_label(span)}", f"role={span.role} {span.operator}"]
    features += _crossed(f"kind={_label(span)}", [each for each in before if "gap,clause" in each] + before[:1])
    features += _crossed(f"role={span.role} {span.operator}", [each for each in before if "gap,clause" in each])
    features += _crossed(f"follows={follows[:4]}", [each for each in after if "gap," in each])
    features += [f"list{each}" for each in outline.near(outline.places[outline.list_end(last)], 1) if "gap," in each]
    if index:
        was = f"was={spans[index - 1].mood}"
        same = spans[index - 1].kind == span.kind
        features += [f"{was} {joiner}", f"{was} {joiner} {same}", *_crossed(was, [e for e in before if "," in e])]
    return features


def question_features(utterance: Utterance, spans: Sequence[Span]) -> list[str]:
    """For what kind of answer is wanted, and how a follow-up changes the question before."""
    outline = Outline(utterance, spans)
    keys = ["^", *(key for key in outline.keys if key not in ("?", ".", "!")), "$"]
    people = min(2, keys.count("<person>"))
    cues = [f"cue={cue}" for cues in outline.cues for cue in cues]
    shapes = ["<x>" if key.startswith("<") and key != "<person>" else key for key in keys]
    features = [*keys, *map(" ".join, pairwise(shapes)), *cues, *_crossed(f"people={people}", [*cues, *shapes])]
    features += [" ".join(shapes[:3]), " ".join(shapes[-3:]), f"size={min(len(keys) // 3, 6)}"]
    features += [f"stem={key[:5]}" for key in keys if len(key) > 4] + list(_crossed(f"opens={keys[1]}", cues + shapes))
    features += [f"says={key}" for span in spans if span.kind is not Kind.PERSON for key in _words(utterance, span)]
    for at in (at for at, key in enumerate(outline.keys) if key == "<person>"):
        features += [f"person{each}" for step in (-1, 1) for each in outline.near(at, step) if "far" not in each]
    return list(dict.fromkeys(features))


def _words(utterance: Utterance, span: Span) -> list[str]:
    return list(map(general_key, utterance.keys[span.first : span.stop]))


def _through_the_unit(outline: Outline, at: int) -> list[str]:
    """What follows "3-5+ years' experience" says what they are years of."""
    at += 1
    while at < len(outline.keys) and (
        outline.keys[at] in ("<number>", "+", "-", "–", "'", "to", "or", "more", "of", "plus")
        or {"unit", "experience"} & set(outline.cues[at])
    ):
        at += 1
    return [" ".join(outline.keys[at : at + size]) for size in (1, 2, 3)]


def _crossed(prefix: str, features: Iterable[str]) -> list[str]:
    return [f"{prefix} {each}" for each in features]


def _kind(spans: Sequence[Span], index: int) -> str:
    return spans[index].kind if 0 <= index < len(spans) else "none"


def _label(span: Span) -> str:
    return span.role if span.kind is Kind.NUMBER else span.kind


def _is_year(span: Span) -> bool:
    return span.kind is Kind.NUMBER and general_key(span.text) == "<year>"
