"""Tags the parts of a section's entries: titles, employers, schools, dates and the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from whoknows.language.crf import Crf, Tag, tagged_spans
from whoknows.language.labels import section_of
from whoknows.language.periods import Period
from whoknows.language.wordlists import words
from whoknows.profiles.resumes.features import token_features, tokens_to_tag
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine, ResumeToken
from whoknows.profiles.resumes.template import Template

MODELS = {
    topic: Crf(Path(__file__).parent.parent / "data" / f"resume-{topic}.crfsuite")
    for topic in (Topic.EXPERIENCE, Topic.EDUCATION, Topic.CREDENTIALS, Topic.CONTACT)
}
_CLEAR = 0.75
_FAINTEST, _NEAR_THE_PEAK = 0.003, 0.4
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


_HOLDERS = (Part.EMPLOYER, Part.SCHOOL)
_LABELS = words("resume_words", "label")
_VERBS, _PARTICLES = words("resume_words", "verb"), words("resume_words", "particle")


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

    def overlaps(self, other: "Tagged") -> bool:
        return self.start < other.end and other.start < self.end


def tag(topic: Topic, lines: Sequence[ResumeLine]) -> list[Tagged]:
    """The parts of a section's entries, in order."""
    return tag_with_alternatives(topic, lines, ())[0]


def tag_with_alternatives(
    topic: Topic, lines: Sequence[ResumeLine], wanted: Sequence[Part]
) -> tuple[list[Tagged], list[Tagged]]:
    """The parts, and other stretches that could be one of the `wanted` parts, should an entry lack it."""
    placed = [(row, token) for row, line in enumerate(lines) for token in tokens_to_tag(topic, line)]
    found = []
    for span in tagged_spans(_tags(topic, lines, [token for _, token in placed])):
        run = placed[span.first : span.stop]
        is_dates = span.label == Part.DATES
        # A year may be part of a name, as in "Excel 2016", but a range or a month is not.
        dates = [(row, token) for row, token in run if token.period and (is_dates or token.end - token.start > 4)]
        named = [] if is_dates else [each for each in run if each not in dates]
        parts = [Tagged(Part.DATES, "", t.start, t.end, row, span.confidence, t.period) for row, t in dates]
        parts += _named(Part(span.label), named, lines, span.confidence) if named else []
        found += sorted(parts, key=lambda part: part.start)
    return found, [each for part in wanted for each in _alternatives(MODELS[topic], part, placed, lines)]


def _tags(topic: Topic, lines: Sequence[ResumeLine], tokens: Sequence[ResumeToken]) -> list[Tag]:
    """In a second pass, the entries that were clear in the first settle the doubtful ones."""
    template = Template(lines)
    features = token_features(topic, lines, template)
    tags = MODELS[topic].tag(features)
    clear = {token.start: tag.label[2:] for token, tag in zip(tokens, tags, strict=True) if tag.confidence >= _CLEAR}
    agreed = template.label_features(clear)
    if not agreed:
        return tags
    return MODELS[topic].tag([own + agreed[token.start] for token, own in zip(tokens, features, strict=True)])


def _alternatives(
    model: Crf, part: Part, placed: Sequence[tuple[int, ResumeToken]], lines: Sequence[ResumeLine]
) -> Iterator[Tagged]:
    """The tokens around each peak of a part's probability."""
    chances = [
        0.0 if token.is_separator or (lines[row].is_bullet and not lines[row].period) else model.probability(part, at)
        for at, (row, token) in enumerate(placed)
    ]
    for (_, is_possible), group in groupby(range(len(placed)), lambda at: (placed[at][0], chances[at] > _FAINTEST)):
        places = list(group)
        peak = max(chances[at] for at in places)
        kept = [at for at in places if chances[at] >= _NEAR_THE_PEAK * peak]
        run = placed[kept[0] : kept[-1] + 1]
        if is_possible:
            yield from _named(part, run, lines, peak)


def _named(
    part: Part, run: Sequence[tuple[int, ResumeToken]], lines: Sequence[ResumeLine], confidence: float
) -> list[Tagged]:
    """Nothing if the tagger has been misled by layout into taking a heading or a scrap of a sentence for a name."""
    (row, first), last, text = run[0], run[-1][1], _text(run, lines)
    if not any(map(str.isalpha, text)) or first.shape == "email" or (part in _HOLDERS and section_of(text)):
        return []
    if text.lower().rstrip(".") in _LABELS:
        return []
    if part in (Part.TITLE, *_HOLDERS):
        line = lines[row]
        is_in_a_sentence = line.is_prose and not line.period and first is not line.tokens[0]
        following = [token for token in line.tokens if token.start > last.start][:1]
        has_a_verb = any(token.word in _VERBS and token.shape == "x" for token in (*(t for _, t in run), *following))
        if is_in_a_sentence or has_a_verb or (first.shape == "x" and first.word in _PARTICLES):
            return []
    return [Tagged(part, text, first.start, last.end, row, confidence)]


def _text(run: Sequence[tuple[int, ResumeToken]], lines: Sequence[ResumeLine]) -> str:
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
