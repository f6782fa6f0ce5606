"""Skills, languages and interests from the lists that name them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from whoknows.facts import Fact, InterestFact, LanguageFact, SkillFact, YearsFact
from whoknows.language.labels import section_of
from whoknows.language.sentences import LONGEST_QUOTE, Span
from whoknows.language.spoken import fluency_of, languages_in
from whoknows.profiles.resumes.lines import ResumeLine

_LABEL = re.compile(r"[^:,;|]{1,45}: ")
_NAMES_TOOLS = re.compile(
    r"(?i)(?:\w+ )?(?:environment|technolog(?:y|ies)|tech|stack|tools|skills|software)(?: used)? ?[:|] "
)
_ITEM = re.compile(r"(?:(?! [-–—/*] | \*|\. | and [A-Z])[^,;:|•·▪◦●■()\[\]])+")
_LEAD_IN = re.compile(
    r"(?i)[ *–—/-]*(?:and |or )?(?:(?:(?:advanced|basic|excellent|good|strong|solid|working|highly|very) )*"
    r"(?:proficien\w+|experienced?|familiar\w*|skilled|knowledge\w*|expert\w*|fluent) (?:in|with|of|at|using) )?"
)
_NO_SKILL = re.compile(
    r"(?i)(?:expert|master|advanced|intermediate|beginner|basic|proficient|familiar|etc|others?|more|\W*|[\d\W]+)"
)
_YEARS = re.compile(r"(?i)(?:^|[ –-]+)(\d\d?(?:\.\d)?)\+? ?(?:years?|yrs?)\.?$")
_MOST_WORDS = 5


def skills(lines: Sequence[ResumeLine]) -> Iterator[Fact]:
    """The items of a section of skills. A language among them is a language, and a group's heading is nothing."""
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        if not _heads_a_group(line, below):
            yield from _skills_in(line)


def tools_of_jobs(lines: Sequence[ResumeLine]) -> Iterator[Fact]:
    """The items of lines such as "Technologies: Revit, AutoCAD"."""
    for line in lines:
        if _NAMES_TOOLS.match(line.text, line.tokens[0].start - line.start):
            yield from _skills_in(line)


def languages(lines: Sequence[ResumeLine]) -> Iterator[Fact]:
    """A level may stand on the line below its language. Programming languages under this heading are skills."""
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        text, end = line.text, line.end
        if below and fluency_of(below.text) and not languages_in(below.text):
            cells = zip_longest(text.split(" | "), below.text.split(" | "), fillvalue="")
            text, end = ", ".join(f"{name} {level}" for name, level in cells), below.end
        spoken = languages_in(text)
        for name, level, fluency in spoken:
            yield LanguageFact(
                start=line.start, end=min(end, line.start + LONGEST_QUOTE), name=name, level=level, fluency=fluency
            )
        if not spoken and any("tool" in token.classes for token in line.tokens):
            yield from _skills_in(line)


def interests(lines: Sequence[ResumeLine]) -> Iterator[InterestFact]:
    """The items of a section of hobbies."""
    for line in lines:
        for name, (start, end) in items(line):
            yield InterestFact(start=start, end=end, name=name)


def _skills_in(line: ResumeLine) -> Iterator[Fact]:
    spoken = {each.name.lower(): each for each in languages_in(line.text)}
    previous = ""
    for item, (start, end) in items(line):
        years = _YEARS.search(item)
        name = item[: years.start()] if years else item
        language = next(iter(languages_in(name)), None)
        if language and (language.fluency or len(name.split()) == 1):
            _, level, fluency = spoken.get(language.name.lower(), language)
            yield LanguageFact(start=start, end=end, name=language.name, level=level, fluency=fluency)
        elif name and not (spoken and fluency_of(name)):
            previous = name
            yield SkillFact(start=start, end=end, name=name)
        if years and previous:
            yield YearsFact(start=start, end=end, years=float(years[1]), skill=previous)


def items(line: ResumeLine) -> Iterator[tuple[str, Span]]:
    """Each short item, with the part of its line to quote."""
    at = line.tokens[0].start - line.start
    label = _LABEL.match(line.text, at)
    is_rated = label and (
        _NO_SKILL.fullmatch(rest := line.text[label.end() :]) or _YEARS.match(rest) or languages_in(label[0])
    )
    for match in _ITEM.finditer(line.text, label.end() if label and not is_rated else at):
        name = _LEAD_IN.sub("", match[0], count=1).strip().rstrip(".")
        if len(name.split()) <= _MOST_WORDS and not _NO_SKILL.fullmatch(name) and not section_of(name):
            first = at if match.end() - at <= LONGEST_QUOTE else match.start()
            yield name, (line.start + first, min(line.end, line.start + first + LONGEST_QUOTE))


def _heads_a_group(line: ResumeLine, below: ResumeLine | None) -> bool:
    is_one_item = len(line.phrases) == 1 and not line.is_bullet and "tool" not in line.tokens[0].classes
    stands_out = below is not None and ((line.level and not below.level) or below.is_bullet)
    return line.text.endswith(":") or bool(is_one_item and stands_out)
