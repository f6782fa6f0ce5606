"""Finds the lines of a résumé that could name a section, and how its author sets such lines."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from whoknows.language.labels import section_of
from whoknows.language.wordlists import table, words
from whoknows.profiles.resumes.lines import ResumeLine, ResumeToken

_LONGEST_HEADING = 6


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


_CORE = (Topic.EXPERIENCE, Topic.EDUCATION)
_TOPICS = {topic.value: topic for topic in Topic} | {"certifications": Topic.CREDENTIALS, "bio": Topic.SUMMARY}


@dataclass(frozen=True, slots=True)
class Cue:
    """A line, or the label that opens it, which could name a section.

    It `is_listed` if it is a usual heading word for word. `hint` is the word that gives its topic away, and is empty if
    it could mean several things, as "Qualifications" or "Project experience" could.
    """

    topic: Topic
    is_listed: bool
    is_alone: bool
    hint: str

    def __str__(self) -> str:
        return f"{self.topic} listed={self.is_listed} alone={self.is_alone} plain={bool(self.hint)}"


class Headings:
    """The cues of one résumé's lines, and the looks of its main headings if those differ from its text's."""

    def __init__(self, lines: Sequence[ResumeLine]) -> None:
        self._lines = lines
        self.cues = [_cue(line) for line in lines]
        rows_by_look = defaultdict(list)
        for row, line in enumerate(lines):
            rows_by_look[_look(line)].append(row)
        self._cued_share = {
            look: sum(self.cues[row] is not None for row in rows) / len(rows)
            for look, rows in rows_by_look.items()
            if 3 * len(rows) < len(lines) and any(map(self._names_the_core, rows))
        }

    @property
    def have_a_look(self) -> bool:
        """Whether anything but their words marks the headings."""
        return bool(self._cued_share)

    def looks_main(self, row: int) -> bool:
        """Whether this line is set like the headings of experience and education."""
        line, cue = self._lines[row], self.cues[row]
        share = self._cued_share.get(_look(line), 0)
        if cue and cue.is_listed:
            return share > 0
        # Where most lines of this look name no section, the author sets job titles so too.
        return share >= 0.5 and is_short(line)

    def is_beyond_doubt(self, row: int) -> bool:
        """Whether this line opens the section that it names, whatever the lines below it look like."""
        cue = self.cues[row]
        return bool(cue and cue.hint and (self.looks_main(row) or (cue.is_alone and self._names_the_core(row))))

    def _names_the_core(self, row: int) -> bool:
        cue, label = self.cues[row], self._lines[row].text.partition(" | ")[0]
        if not cue or cue.topic not in _CORE:
            return False
        if cue.is_listed:
            return cue.is_alone or label.isupper()
        return cue.is_alone and label.isupper() and label.lower().rstrip(":").endswith(f" {cue.topic}")


def is_short(line: ResumeLine) -> bool:
    """Whether it has the form of a heading."""
    return len(line.tokens) <= _LONGEST_HEADING and not line.period and not line.is_bullet


def labelled(line: ResumeLine) -> tuple[list[ResumeToken], list[ResumeToken]]:
    """The words that could be a heading, and the rest of the line. A mark, a date or a change of type parts them."""
    tokens = line.tokens[1:] if line.tokens[0].shape == "(" and section_of(line.text) else line.tokens
    stop = next((at for at, token in enumerate(tokens) if token.shape in ":|(" or token.period), len(tokens))
    in_bold = list(takewhile(lambda token: token.style.bold, tokens[:stop]))
    if in_bold and section_of(line.text_of(in_bold)):
        stop = len(in_bold)
    return tokens[:stop], tokens[stop:]


def _cue(line: ResumeLine) -> Cue | None:
    label, rest = labelled(line)
    if not label or line.is_bullet:
        return None
    is_alone = not line.period and not any(token.word[:1].isalpha() for token in rest)
    listed = section_of(line.text_of(label))
    if not listed and (len(label) > _LONGEST_HEADING or "occupation" in label[-1].classes):
        return None
    hints = {
        Topic(topic): token.word
        for topic in table("resume_headings")
        for token in label
        if token.word in words("resume_headings", topic)
    }
    is_experience_first = label[0].word == hints.get(Topic.EXPERIENCE) and Topic.OTHER in hints and len(label) > 2
    hinted = Topic.EXPERIENCE if is_experience_first else next(iter(hints), None)
    is_refined = listed in ("summary", "other") and hinted in (Topic.CONTACT, Topic.VOLUNTEERING)
    topic = _TOPICS.get(listed, Topic.OTHER) if listed and not is_refined else hinted
    if topic is None:
        return None
    is_mixed = not listed and Topic.EXPERIENCE in hints and topic in (Topic.OTHER, Topic.SKILLS, Topic.CREDENTIALS)
    return Cue(topic, bool(listed), is_alone, "" if is_mixed else hints.get(topic, ""))


def _look(line: ResumeLine) -> Hashable:
    label = line.text.partition(" | ")[0]
    return line.tokens[0].style, line.level, label.isupper(), label.endswith(":")
