"""Tags the parts of a section's entries: titles, employers, schools, dates and the rest."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from whoknows.language.crf import Crf, tagged_spans
from whoknows.language.periods import Period
from whoknows.profiles.resumes.evidence import (
    is_known_organisation,
    line_form,
    line_kinds,
    phrase_kind,
    rounded,
    style_features,
)
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import Line, Token

MODELS = {
    topic: Crf(Path(__file__).parent.parent / "data" / f"resume-{topic}.crfsuite")
    for topic in (Topic.EXPERIENCE, Topic.EDUCATION, Topic.CREDENTIALS, Topic.CONTACT)
}
_MOST_PROSE_WORDS = 5
_LONGEST_JOB_LINE = 48
_REACH = 3
_FAINTEST, _NEAR_THE_PEAK = 0.003, 0.4
_ORGANISATION = {"legal": "organisation", "degree_initials": "degree"}
TRIMMED = " ,;:|-–—/@"


class Part(StrEnum):
    """What a span of an entry gives."""

    TITLE = "title"
    EMPLOYER = "employer"
    OTHER_NAME = "other name"
    PLACE = "place"
    DATES = "dates"
    SCHOOL = "school"
    DEGREE = "degree"
    SUBJECT = "subject"
    CREDENTIAL = "credential"
    ISSUER = "issuer"


@dataclass(frozen=True, slots=True)
class Tagged:
    """One part of an entry. `row` is its line's place in the section."""

    part: Part
    text: str
    start: int
    end: int
    row: int
    confidence: float
    period: Period | None = None


def tag(topic: Topic, lines: Sequence[Line]) -> list[Tagged]:
    """The parts of a section's entries, in order."""
    return tag_with_alternatives(topic, lines, ())[0]


def tag_with_alternatives(
    topic: Topic, lines: Sequence[Line], wanted: Sequence[Part]
) -> tuple[list[Tagged], list[Tagged]]:
    """The parts, and other stretches that could be one of the `wanted` parts, should an entry lack it."""
    placed = [(row, token) for row, line in enumerate(lines) for token in tokens_to_tag(topic, line)]
    found = []
    for span in tagged_spans(MODELS[topic].tag(token_features(topic, lines))):
        run = placed[span.first : span.stop]
        if span.label == Part.DATES:
            found += [
                Tagged(Part.DATES, "", token.start, token.end, row, span.confidence, token.period)
                for row, token in run
                if token.period
            ]
        elif text := _text(run, lines):
            found.append(Tagged(Part(span.label), text, run[0][1].start, run[-1][1].end, run[0][0], span.confidence))
    return found, [each for part in wanted for each in _alternatives(MODELS[topic], part, placed, lines)]


def _alternatives(
    model: Crf, part: Part, placed: Sequence[tuple[int, Token]], lines: Sequence[Line]
) -> Iterator[Tagged]:
    """The tokens around each peak of a part's probability."""
    chances = [
        0.0 if token.is_separator or (lines[row].is_bullet and not lines[row].period) else model.probability(part, at)
        for at, (row, token) in enumerate(placed)
    ]
    for (row, is_possible), group in groupby(range(len(placed)), lambda at: (placed[at][0], chances[at] > _FAINTEST)):
        places = list(group)
        peak = max(chances[at] for at in places)
        kept = [at for at in places if chances[at] >= _NEAR_THE_PEAK * peak]
        run = placed[kept[0] : kept[-1] + 1]
        if is_possible and (text := _text(run, lines)):
            yield Tagged(part, text, run[0][1].start, run[-1][1].end, row, peak)


def tokens_to_tag(topic: Topic, line: Line) -> list[Token]:
    """A job's heading is over once the line has turned into a sentence, unless its dates are still to come."""
    if topic != Topic.EXPERIENCE:
        return line.tokens
    tokens = line.tokens[:_LONGEST_JOB_LINE]
    prose = [at for at, token in enumerate(tokens) if token.is_prose]
    last_date = max((at for at, token in enumerate(tokens) if token.shape == "date-range"), default=None)
    stop = prose[_MOST_PROSE_WORDS - 1] if len(prose) >= _MOST_PROSE_WORDS else len(tokens)
    return tokens[: stop if last_date is None else max(stop, last_date + 2)]


def token_features(topic: Topic, lines: Sequence[Line]) -> list[list[str]]:
    """The features of each token to tag."""
    template = _Template(lines)
    kinds = [line_kinds(line) for line in lines]
    broad_kinds = {line.start: [_broad_kind(phrase) for phrase in line.phrases] for line in lines}
    features = []
    for row, line in enumerate(lines):
        of_line = _line_features(lines, kinds, row) + [f"date {side} {away}" for side, away in template.offsets[row]]
        of_phrase = {}
        near = Counter(kind for each in _heading_around(lines, row) for kind in broad_kinds[each.start])
        phrases, tagged = line.phrases, tokens_to_tag(topic, line)
        for at, phrase in enumerate(phrases):
            if phrase[0].start > tagged[-1].start:
                break
            shared = _phrase_features(line, phrases, at) + template.features(row, at, phrase)
            shared += _rival_features(near, phrase)
            for position, token in enumerate(phrase):
                if token.start <= tagged[-1].start:
                    of_phrase[token.start] = shared + _position_features(phrase, position)
        for at, token in enumerate(tagged):
            own = of_phrase.get(token.start) or _separator_features(token, phrases, line)
            features.append(_word_features(line, at) + own + of_line)
    return features


class _Template:
    """Entries of one section share a layout, so a phrase is likely to be what others are in the same slot."""

    def __init__(self, lines: Sequence[Line]) -> None:
        dated = {row for row, line in enumerate(lines) if line.period and not line.is_prose}
        self.offsets = [list(_offsets(row, dated)) for row in range(len(lines))]
        self._lines, self._dated = lines, len(dated)
        self._seen: dict[Hashable, Counter[str]] = defaultdict(Counter)
        for row, line in enumerate(lines):
            for at, phrase in enumerate(line.phrases):
                for slot in self._slots(row, at, phrase):
                    self._seen[slot][_broad_kind(phrase)] += 1

    def features(self, row: int, at: int, phrase: list[Token]) -> list[str]:
        found = []
        own = _broad_kind(phrase)
        for slot in self._slots(row, at, phrase):
            others = self._seen[slot] - Counter([own])
            total = others.total()
            for kind, count in sorted(others.items()):
                if 3 * count >= total:
                    found.append(f"{'most' if 3 * count >= 2 * total else 'some'} by {slot[0]} {kind}")
            found.append(
                f"{slot[0]} filled {min(4, 4 * (total + 1) // max(1, self._dated)) if self._dated > 1 else 'once'}"
            )
            if total and not others["occupation"]:
                found.append(f"no occupation by {slot[0]} {min(total, 2)}")
        return found

    def _slots(self, row: int, at: int, phrase: list[Token]) -> Iterator[tuple[Hashable, ...]]:
        line = self._lines[row]
        if self.offsets[row] and not line.is_prose:
            yield "slot", self.offsets[row][0], at
        if style_features(phrase[0].style) and not line.is_bullet:
            yield "style", phrase[0].style, at, line.period is None


def _offsets(row: int, dated: set[int]) -> Iterator[tuple[str, int]]:
    """Where the nearest dated lines are, the nearer first."""
    if row in dated:
        yield "here", 0
        return
    above = next((away for away in range(1, _REACH + 1) if row - away in dated), None)
    below = next((away for away in range(1, _REACH + 1) if row + away in dated), None)
    sides = [(side, away) for side, away in (("below", below), ("above", above)) if away]
    yield from sorted(sides, key=lambda each: each[1])


def _broad_kind(phrase: list[Token]) -> str:
    kind = phrase_kind(phrase)
    return _ORGANISATION.get(kind, kind)


def _line_features(lines: Sequence[Line], kinds: Sequence[set[str]], row: int) -> list[str]:
    line = lines[row]
    before = line_form(lines[row - 1]) if row else "top"
    after = line_form(lines[row + 1]) if row + 1 < len(lines) else "bottom"
    found = [line_form(line), f"above {before}", f"below {after}", f"{before} {line_form(line)} {after}"]
    found += [f"opens with {rounded(next((at for at, each in enumerate(line.tokens) if each.is_prose), 99))} names"]
    found += ["full stop"] if line.text.endswith(".") else []
    found += ["gap"] if line.follows_gap else []
    for side, other in (("above", row - 1), ("below", row + 1)):
        if 0 <= other < len(lines) and not lines[other].is_bullet:
            found += [f"{side} has {kind}" for kind in sorted(kinds[other]) if kind != "prose"]
    return found


def _phrase_features(line: Line, phrases: Sequence[list[Token]], at: int) -> list[str]:
    phrase, kind = phrases[at], phrase_kind(phrases[at])
    before = [token for token in line.tokens if token.start < phrase[0].start]
    after = [token for token in line.tokens if token.start > phrase[-1].start]
    left = before[-1].shape if before else "^"
    right = after[0].shape if after else "$"
    previous = phrase_kind(phrases[at - 1]) if at else "^"
    following = phrase_kind(phrases[at + 1]) if at + 1 < len(phrases) else "$"
    found = [f"phrase {kind}", f"phrase of {rounded(len(phrase))}", f"phrase number {min(at, 3)}"]
    found += [f"left {left}", f"right {right}", f"left {previous} {left}", f"right {right} {following}"]
    found += [f"left {previous} {left} {kind}", f"{kind} right {right} {following}"]
    found += ["known firm"] if is_known_organisation(line.text_of(phrase)) else []
    found += [f"prose words {rounded(sum(token.is_prose for token in phrase))}"]
    found += [f"phrase opens {name}" for name in sorted(phrase[0].classes) if name[0] in "=-"]
    if at and len(phrases[at - 1]) <= 3:
        found += [f"label {name}" for token in phrases[at - 1] for name in sorted(token.classes) if name[0] == "="]
    others = {_broad_kind(other) for other in phrases if other is not phrase}
    return found + [f"beside {other}" for other in sorted(others)] + style_features(phrase[0].style)


def _heading_around(lines: Sequence[Line], row: int) -> Iterator[Line]:
    """A line, and those near it that no text or gap parts from it."""
    yield lines[row]
    for step in (-1, 1):
        for other in range(row + step, row + _REACH * step, step):
            if not 0 <= other < len(lines) or lines[max(other, other - step)].follows_gap:
                break
            if lines[other].is_prose or (lines[other].is_bullet and step == 1):
                break
            yield lines[other]


def _rival_features(near: Counter[str], phrase: list[Token]) -> list[str]:
    """Where nothing else nearby could be the employer, any name will do, even a town's."""
    own = _broad_kind(phrase)
    others = near - Counter([own])
    titles = min(others["occupation"], 1)
    firms = min(others["organisation"] + others["school"], 1)
    names = min(others["name"] + others["field"] + others["tool"], 2)
    return [f"rivals {titles} {firms} {names}", f"{own} rivals {titles} {firms} {names} {min(others['place'], 1)}"]


def _position_features(phrase: list[Token], at: int) -> list[str]:
    """Parts may run together with no separator, so what lies on each side within the phrase matters."""
    kind = phrase_kind(phrase)
    found = [f"first of {kind}"] if at == 0 else [f"so far {phrase_kind(phrase[:at])}"]
    return found + ([f"last of {kind}"] if at == len(phrase) - 1 else [f"rest {phrase_kind(phrase[at:])}"])


def _separator_features(token: Token, phrases: Sequence[list[Token]], line: Line) -> list[str]:
    previous = next((phrase_kind(each) for each in reversed(phrases) if each[0].start < token.start), "^")
    following = next((phrase_kind(each) for each in phrases if each[0].start > token.start), "$")
    return [f"{previous} {token.shape} {following}", f"{token.shape} on {line_form(line)}"]


def _word_features(line: Line, at: int) -> list[str]:
    token = line.tokens[at]
    found = ["bias", token.shape, *sorted(token.classes)]
    for offset in (-2, -1, 1, 2):
        if not 0 <= at + offset < len(line.tokens):
            found.append(f"{offset} edge")
            continue
        other = line.tokens[at + offset]
        found.append(f"{offset} {other.shape}")
        found += [f"{offset} {name}" for name in sorted(other.classes) if abs(offset) == 1 or name[0] == "="]
    if at and line.tokens[at - 1].style != token.style:
        found.append("new style")
    return found


def _text(run: Sequence[tuple[int, Token]], lines: Sequence[Line]) -> str:
    """A name can wrap onto the next line."""
    parts = []
    for row in dict.fromkeys(row for row, _ in run):
        parts.append(lines[row].text_of([token for each, token in run if each == row]))
    text = " ".join(parts).strip(TRIMMED)
    if text.count(")") > text.count("("):
        text = text.removesuffix(")")
    if text.count("(") > text.count(")"):
        text = f"{text})" if not text.endswith("(") else text[:-1].strip(TRIMMED)
    return text if any(map(str.isalnum, text)) else ""
