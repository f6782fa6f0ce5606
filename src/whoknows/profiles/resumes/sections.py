"""Tags each line of a résumé with the section that it stands in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path

from whoknows.language.crf import Crf
from whoknows.language.labels import label_key, section_of
from whoknows.profiles.resumes.evidence import line_form, line_kinds, rounded, style_features
from whoknows.profiles.resumes.headings import Cue, Headings, Topic, is_short, labelled
from whoknows.profiles.resumes.lines import ResumeLine

MODEL = Crf(Path(__file__).parent.parent / "data" / "resume-sections.crfsuite")
HEADING = "heading of "
_JOB_SUBHEADINGS = re.compile(r"(?:key|selected|main)?(?:achievements?|accomplishments|highlights|technologies|tools)")
_LISTS = (Topic.SKILLS, Topic.LANGUAGES, Topic.INTERESTS, Topic.CREDENTIALS)
# A job may have a heading "Skills" of its own. After a degree, it opens a section.
_OVERRULES: dict[Topic, tuple[Topic, ...]] = dict.fromkeys(
    _LISTS,
    (Topic.EDUCATION, Topic.CREDENTIALS, Topic.CONTACT),
) | {Topic.VOLUNTEERING: (Topic.EXPERIENCE,)}
_SAYS_CREDENTIALS = ("licenses", "licences", "certifications", "certificates")
_SAYS_WORK = ("experience", "employment")
_LOOK_AHEAD = 4
_CONTACT_SHAPES = ("email", "link", "9x3", "9x4", "9x5")


@dataclass(frozen=True, slots=True)
class Section:
    """The lines under one heading. The tagger may also find that the topic changes where there is none."""

    topic: Topic
    lines: list[ResumeLine]
    heading: ResumeLine | None = None


def split_sections(lines: Sequence[ResumeLine], name: str = "") -> list[Section]:
    """The sections in order, of a résumé by the person of this name."""
    found: list[Section] = []
    for line, (topic, is_heading) in zip(lines, _topics(lines), strict=True):
        if is_heading or not found or found[-1].topic != topic:
            found.append(Section(topic, [], line if is_heading else None))
        found[-1].lines.extend(_beside_the_heading(line) if is_heading else [line])
    return _with_jobs_whole(_parted_at_the_name(found, name))


def _parted_at_the_name(sections: list[Section], name: str) -> list[Section]:
    """Where a sidebar comes first, its last list ends at the person's name."""
    for at, section in enumerate(sections):
        for row, line in enumerate(section.lines):
            if line.text.casefold() != name.casefold():
                continue
            if section.topic not in _LISTS or any(each.topic == Topic.EXPERIENCE for each in sections[:at]):
                return sections
            parts = replace(section, lines=section.lines[:row]), Section(Topic.CONTACT, section.lines[row:])
            return [*sections[:at], *parts, *sections[at + 1 :]]
    return sections


def _beside_the_heading(line: ResumeLine) -> list[ResumeLine]:
    """A heading in the margin shares its line with the section's first."""
    label, rest = labelled(line)
    rest = list(dropwhile(lambda token: token.shape in ":|)", rest))
    if not label or not rest or not section_of(line.text_of(label)):
        return []
    return [replace(line, start=rest[0].start, text=line.text[rest[0].start - line.start :], tokens=rest)]


def _topics(lines: Sequence[ResumeLine]) -> Iterator[tuple[Topic, bool]]:
    """Each line's topic, and whether it is a heading. A usual heading overrules the tagger down to the next."""
    headings = Headings(lines)
    # Unpaid work is laid out like any other, so only a heading can say that it is.
    has_unpaid = any(cue and cue.topic == Topic.VOLUNTEERING for cue in headings.cues)
    always = {} if has_unpaid else {Topic.VOLUNTEERING: Topic.EXPERIENCE}
    overruled = always
    for row, tag in enumerate(MODEL.tag(line_features(lines, headings))):
        cue, topic = headings.cues[row], Topic(tag.label.removeprefix(HEADING))
        is_heading = tag.label != topic and (cue is not None or "occupation" not in line_kinds(lines[row]))
        if is_heading:
            overruled = always
        named = _named_topic(cue, overruled.get(topic, topic), is_heading, lines[row : row + _LOOK_AHEAD + 2])
        if named:
            is_heading, overruled = True, always | {topic: named}
        yield overruled.get(topic, topic), is_heading


def _named_topic(cue: Cue | None, tagged: Topic, is_heading: bool, lines: Sequence[ResumeLine]) -> Topic | None:
    """The topic of which the first line is plainly the heading, whatever the tagger says."""
    if cue is None:
        return None
    label, _ = labelled(lines[0])
    if cue.topic == tagged:
        return tagged if cue.is_listed and label[0].style.bold and tagged in _LISTS else None
    if cue.is_listed and (cue.is_alone or label[0].style.bold) and tagged in _OVERRULES.get(cue.topic, ()):
        return cue.topic
    if not cue.is_alone:
        return None
    if cue.topic == Topic.EXPERIENCE and cue.hint in _SAYS_WORK and (is_heading or _has_a_job(lines)):
        return cue.topic
    if cue.topic == Topic.CREDENTIALS and label[0].word in _SAYS_CREDENTIALS:
        return cue.topic
    is_highlights = cue.is_listed and cue.topic == Topic.SUMMARY and is_heading
    return Topic.SKILLS if is_highlights and tagged in (Topic.EDUCATION, Topic.CREDENTIALS) else None


def _with_jobs_whole(sections: Sequence[Section]) -> list[Section]:
    """A job's own "Achievements" can pass for a section, and take the jobs below with it."""
    found: list[Section] = []
    for section in sections:
        heading = [section.heading] if section.heading else []
        may_be_a_jobs = all(_JOB_SUBHEADINGS.fullmatch(label_key(line.text)) for line in heading)
        follows_jobs = bool(found) and found[-1].topic == Topic.EXPERIENCE and section.topic != Topic.EDUCATION
        if follows_jobs and may_be_a_jobs and _has_a_job(section.lines):
            found[-1].lines.extend(heading + section.lines)
        else:
            found.append(section)
    return found


def _has_a_job(lines: Sequence[ResumeLine]) -> bool:
    kinds = [set() if line.is_bullet else line_kinds(line) for line in lines]
    return any({"date-range", "occupation"} <= set[str]().union(*kinds[at : at + 3]) for at in range(len(kinds)))


def line_features(lines: Sequence[ResumeLine], headings: Headings) -> list[list[str]]:
    """The features of each line.

    Projects and papers are laid out like jobs, and a long list of them would outvote its heading. So under a heading
    that is beyond doubt, the tagger sees little of what a line holds.
    """
    kinds = [line_kinds(line) for line in lines]
    features = []
    under = under_main = "top" if any(cue and cue.is_listed for cue in headings.cues) else "nothing"
    is_settled = False
    has_begun: set[Topic] = set()
    for at, (line, cue) in enumerate(zip(lines, headings.cues, strict=True)):
        looks_main = headings.looks_main(at)
        look = str(looks_main) if headings.have_a_look else "unsaid"
        own = [f"cue {cue} {look}"]
        if cue:
            own += [f"cue {cue}", f"again {cue.topic in has_begun}", f"was {under_main} {cue} {look}"]
            own += [f"hint {cue.hint} {cue.is_alone} {looks_main}"]
            has_begun.add(cue.topic)
        is_listed = bool(cue and cue.is_listed and cue.is_alone)
        if looks_main or is_listed or line.level == 1:
            is_settled = headings.is_beyond_doubt(at)
            under = f"{cue.topic} {cue.hint}" if cue else "unknown"
        if looks_main or is_settled or (is_listed and not headings.have_a_look):
            under_main = under.partition(" ")[0]
        ahead = set[str]().union(*kinds[at + 1 : at + 1 + _LOOK_AHEAD])
        if {"date-range", "occupation"} <= ahead | kinds[at]:
            own.append(f"job ahead {under_main} {is_settled}")
        if is_settled:
            own += [f"settled {under_main}", f"settled {under_main} {cue and cue.is_alone} {looks_main or is_listed}"]
            own += [f"settled {token.shape}" for token in line.tokens if token.shape == "email"]
        else:
            own += [f"under {under}", f"under main {under_main}", f"under {under.partition(' ')[0]} in {under_main}"]
            own += [f"at {rounded(at)}", *_content_features(lines, kinds, at, ahead)]
        features.append(own)
    return features


def _content_features(lines: Sequence[ResumeLine], kinds: Sequence[set[str]], at: int, ahead: set[str]) -> list[str]:
    line = lines[at]
    found = ["bias", line_form(line), f"length {rounded(len(line.tokens))}", *style_features(line.tokens[0].style)]
    found += ["capitals"] if line.text.isupper() else []
    found += ["marked"] if line.level else []
    found += ["gap"] if line.follows_gap else []
    found += sorted({token.shape for token in line.tokens if token.shape in _CONTACT_SHAPES})
    found += [f"commas {rounded(sum(token.shape in ',|' for token in line.tokens))}"]
    found += [f"opens {name}" for name in sorted(line.tokens[0].classes) if name[0] == "="]
    found += [f"has {kind}" for kind in sorted(kinds[at])]
    found += [f"{'heads' if is_short(line) else 'before'} {kind}" for kind in sorted(ahead)]
    found += [f"after {kind}" for kind in sorted(kinds[at - 1])] if at else []
    return found + [f"next {line_form(each)}" for each in lines[at + 1 : at + 2]]
