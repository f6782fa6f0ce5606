"""Tags each line of a résumé with the section that it stands in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from whoknows.language.crf import Crf
from whoknows.language.labels import section_of
from whoknows.language.wordlists import table, words
from whoknows.profiles.resumes.evidence import line_form, line_kinds, rounded, style_features
from whoknows.profiles.resumes.lines import Line

MODEL = Crf(Path(__file__).parent.parent / "data" / "resume-sections.crfsuite")
HEADING = "heading of "
_LONGEST_HEADING = 6
_LOOK_AHEAD = 4


class Topic(StrEnum):
    """What a section holds."""

    CONTACT = "contact"
    SUMMARY = "summary"
    EXPERIENCE = "experience"
    VOLUNTEERING = "volunteering"
    EDUCATION = "education"
    CREDENTIALS = "credentials"
    SKILLS = "skills"
    LANGUAGES = "languages"
    INTERESTS = "interests"
    REFERENCES = "references"
    OTHER = "other"


_CORE = (Topic.EXPERIENCE, Topic.EDUCATION, Topic.SKILLS)


@dataclass(frozen=True, slots=True)
class Section:
    """The lines under one heading, without the heading itself."""

    topic: Topic
    lines: list[Line]


@dataclass(frozen=True, slots=True)
class _Cue:
    """A line, or the label that opens it, which could name a section."""

    topic: str
    is_listed: bool
    is_alone: bool
    is_certain: bool = False

    def __str__(self) -> str:
        return f"{self.topic}/{'listed' if self.is_listed else 'hinted'}/{'alone' if self.is_alone else 'label'}"


def split_sections(lines: Sequence[Line]) -> list[Section]:
    """The sections in order."""
    found: list[Section] = []
    for line, label in zip(lines, _labels(lines), strict=True):
        topic = Topic(label.removeprefix(HEADING))
        is_heading = label != topic
        if is_heading or not found or found[-1].topic != topic:
            found.append(Section(topic, []))
        if not is_heading:
            found[-1].lines.append(line)
    return found


def _labels(lines: Sequence[Line]) -> Iterator[str]:
    """A line that says "Education" opens that section, however much the lines below it look like jobs."""
    overruled: dict[str, str] = {}
    for line, tag in zip(lines, MODEL.tag(line_features(lines)), strict=True):
        cue = _cue(line)
        if tag.label.startswith(HEADING):
            overruled = {}
        elif cue and cue.is_certain and tag.label in (Topic.EXPERIENCE, Topic.EDUCATION):
            overruled = {tag.label: cue.topic}
            yield HEADING + cue.topic
            continue
        yield overruled.get(tag.label, tag.label)


def line_features(lines: Sequence[Line]) -> list[list[str]]:
    """The features of each line."""
    cues = [_cue(line) for line in lines]
    kinds = [line_kinds(line) for line in lines]
    main_look = _look_of_headings(lines, cues)
    features = []
    under = under_main = "top" if any(cue and cue.is_listed for cue in cues) else "nothing"
    has_begun: set[str] = set()
    for at, (line, cue) in enumerate(zip(lines, cues, strict=True)):
        is_short = len(line.tokens) <= _LONGEST_HEADING and not line.period and not line.is_bullet
        looks_main = "unsaid" if main_look is None else str(_look(line) == main_look and (is_short or bool(cue)))
        own = [*_own_features(line), *(f"has {kind}" for kind in sorted(kinds[at])), f"at {rounded(at)}"]
        own += [f"cue {cue} {looks_main}", f"was {under_main} {cue and cue.topic} {looks_main}"]
        if cue:
            own += [f"cue {cue}", f"again {cue.topic in has_begun}", f"was {under_main} {cue}"]
            has_begun.add(cue.topic)
        if looks_main == "True" or (cue and cue.is_listed and cue.is_alone and main_look is None):
            under_main = cue.topic if cue else "unknown"
        if cue and cue.is_alone and (cue.is_listed or looks_main == "True"):
            under = cue.topic
        own += ["no cue"] if not cue and looks_main != "True" else []
        own += [f"under {under}", f"under main {under_main}", f"under {under} in {under_main}"]
        ahead = set[str]().union(*kinds[at + 1 : at + 1 + _LOOK_AHEAD])
        own += [f"{'heads' if is_short else 'before'} {kind}" for kind in sorted(ahead)]
        own += [f"after {kind}" for kind in sorted(kinds[at - 1])] if at else []
        own += [f"next {line_form(each)}" for each in lines[at + 1 : at + 2]]
        if "date-range" in ahead | kinds[at] and "occupation" in ahead | kinds[at]:
            own.append(f"job ahead {under_main}")
        features.append(own)
    return features


def _own_features(line: Line) -> list[str]:
    found = ["bias", line_form(line), f"length {rounded(len(line.tokens))}", *style_features(line.tokens[0].style)]
    found += ["capitals"] if line.text.isupper() else []
    found += ["marked"] if line.level else []
    found += ["gap"] if line.follows_gap else []
    found += sorted({token.shape for token in line.tokens if token.shape in ("email", "link", "9x3", "9x4", "9x5")})
    found += [f"commas {rounded(sum(token.shape in ',|' for token in line.tokens))}"]
    return found + [f"opens {name}" for name in sorted(line.tokens[0].classes) if name[0] == "="]


def _cue(line: Line) -> _Cue | None:
    stop = next((at for at, token in enumerate(line.tokens) if token.shape in ":|(" or token.period), len(line.tokens))
    label = line.tokens[:stop]
    if not label or line.is_bullet:
        return None
    is_alone = not line.period and not any(token.word[:1].isalpha() for token in line.tokens[stop:])
    listed = section_of(line.text[: label[-1].end - line.start])
    hinted = None
    if (len(label) <= _LONGEST_HEADING and "occupation" not in label[-1].classes - {"=volunteer"}) or listed:
        written = {token.word for token in label}
        hinted = next((topic for topic in table("resume_headings") if written & words("resume_headings", topic)), None)
    if listed in ("summary", "other") and hinted in (Topic.CONTACT, Topic.VOLUNTEERING):
        return _Cue(hinted, True, is_alone)
    if listed:
        is_certain = is_alone and listed == hinted and listed in (Topic.EXPERIENCE, Topic.EDUCATION)
        return _Cue(Topic.CREDENTIALS if listed == "certifications" else listed, True, is_alone, is_certain)
    return _Cue(hinted, False, is_alone) if hinted else None


def _look(line: Line) -> tuple[object, ...]:
    first = line.tokens[0]
    label = line.text.partition(" | ")[0]
    return first.style, line.level, label.isupper(), label.endswith(":")


def _look_of_headings(lines: Sequence[Line], cues: Sequence[_Cue | None]) -> tuple[object, ...] | None:
    """How this résumé sets its main headings, if that tells them from its text."""
    looks = Counter(
        _look(line)
        for line, cue in zip(lines, cues, strict=True)
        if cue and cue.is_listed and cue.topic in _CORE and (cue.is_alone or line.text.partition(" | ")[0].isupper())
    )
    if not looks:
        return None
    [(look, _)] = looks.most_common(1)
    return None if 2 * sum(_look(line) == look for line in lines) > len(lines) else look
