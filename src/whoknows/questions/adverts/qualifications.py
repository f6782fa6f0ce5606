"""Requirements of a known kind: a degree, a credential, a language, a home, or a team led."""

import re
from collections.abc import Callable

from whoknows.facts import DegreeLevel, Fluency
from whoknows.language import places
from whoknows.language.degree_levels import level_of
from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.spoken import fluency_of, languages_in
from whoknows.language.wordlists import words
from whoknows.query import Bound, Certified, Distance, Figure, Lives, Node, Speaks, Study, any_of
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without

Reading = list[tuple[str, Node]]

DEGREE = (
    r"(?:(?:bachelor|master)(?:'?s'?|(?= of| degree))|associate(?:'?s|(?= degree))|doctorate|doctoral|ph\.? ?d\.?|high school"
    r"|(?-i:GED|MBA|MSN|BSN|ADN|MSW|MPH|MFA|BFA|BBA|JD|LLB|HN[CD]|[BM]\.?(?:Sc|Eng|Tech|Com)\.?|B\.?[SAE]\.?|M\.[SA]\.?"
    r"|M[SA](?= in | or |/| degree|$))|(?:four|4)[- ]year (?:college )?degree|(?:post)?graduate degree|advanced degree)"
)
_NAMED_DEGREES = ("MBA", "MSN", "BSN", "MSW", "MPH", "MFA", "BFA", "JD", "LLB")
_LEVELS = {"four": 3, "4": 3, "graduate": 4, "postgraduate": 4, "advanced": 4}
_OR = r",? (?:and/or|or) |, |\s?/\s?"
_TEAM = re.compile(
    rf"(?i)\b(?:manag|lead|led|supervis)\w* (?:\w+ )?teams? of (?:at least |over |more than )?({NUMBER})\b"
)
_NEAR = re.compile(r"(?i)\bwithin (\d+) ?(mi|km|kilomet)\w* (?:of|from) (.+)")


def qualification(text: str) -> Reading | None:
    """Each thing that the text asks for, with its label, if it is of a known kind."""
    readers: tuple[Callable[[str], Reading | None], ...] = (_degree, _languages, _home, _team, _credentials)
    return next(filter(None, (read(text) for read in readers)), None)


def is_credential(name: str) -> bool:
    """Whether a name such as "CPA" is that of a credential, and of nothing else."""
    return name in words("gazetteers", "credential") and name.isupper() and name not in ("HIPAA", "OSHA", "FAA", "DEA")


def _degree(text: str) -> Reading | None:
    named = re.findall(rf"(?i)(?<!\w){DEGREE}(?!\w)", text)
    if not named and not re.search(r"(?i)\bdegree\b(?! of)", text):
        return None
    if named == ["high school"] and not re.search(r"(?i)diploma|graduat|equivalent|education", text):
        return None
    subjects = _subjects(text)
    if named and all(name in _NAMED_DEGREES for name in named):
        return [(text, Study(degrees=tuple(named)))]
    levels = [level_of(name) or _LEVELS.get(re.split("[- ]", name.lower())[0], 3) for name in named]
    return [(text, Study(subjects=subjects, level=(Bound(">=", int(min(levels, default=DegreeLevel.BACHELOR))),)))]


def _subjects(text: str) -> tuple[str, ...]:
    """Only those that are named: whether another is "related" is for the reader to judge."""
    after = re.search(r"(?i)\b(?:in|majoring in) (.+?)(?: from | with | is |$)", re.sub(r"[()]", "", text))
    before = re.match(rf"(?i)(?!{DEGREE})(.+?) degree", text)
    listed = after[1] if after else without(before[1], "standing", "grading") if before else ""
    listed = re.sub(rf"(?i){cue('examples')}", ",", listed)
    items = (tidy(opening(item, "link")[1]) for item in re.split(_OR, listed))
    generic = re.compile(
        rf"(?i){cue('vague')}|\b(?:field|discipline|subject|area|college|university|any)\b|{DEGREE}(?!\w)"
    )
    return tuple(item for item in items if item and not generic.search(item))


def _languages(text: str) -> Reading | None:
    names = [each.name for each in languages_in(text) if each.name.lower() in text.lower()]
    rest = re.sub(rf"(?i){'|'.join(names)}|\b(?:or|and|skills?|verbal|oral|communication)\b|[/()-]", " ", text)
    rest = without(rest, "speaking", "link", "grading", "lead", "subject", "vague")
    if not names or len(rest.split()) > (2 if has(text, "speaking") else 0):
        return None
    fluency = Fluency.FLUENT if "bilingual" in text.lower() else min(fluency_of(text), Fluency.FLUENT)
    level = (Bound(">=", int(fluency)),) if fluency > Fluency.BASIC else ()
    if len(names) == 1 or re.search(r"\bor\b", text):
        return [(text, any_of(Speaks(name, level) for name in names))]
    return [(f"{'Fluent in' if fluency is Fluency.FLUENT else 'Speaks'} {name}", Speaks(name, level)) for name in names]


def _home(text: str) -> Reading | None:
    if (near := _NEAR.search(text)) and places.place_kind(place := tidy(near[3])):
        return [(text, Lives(place, Distance(float(near[1]), "mi" if near[2].lower() == "mi" else "km")))]
    said = re.search(rf"(?i){cue('living')} (?:in or near|in or around|in|to|near|of) (?:the )?(.+?)(?: area)?$", text)
    names = [name.removeprefix("the ") for name in re.split(",? or ", said[1])] if said else []
    if not said or not all(places.place_kind(name) or places.locate(name) for name in names):
        return None
    radius = Distance(50) if re.search(r"(?i)near|around|commut|local", said[0]) else None
    return [(text, any_of(Lives(name, radius) for name in names))]


def _team(text: str) -> Reading | None:
    led = _TEAM.search(text)
    return [(text, Figure("team", Bound(">=", number_of(led[1]))))] if led else None


def _credentials(text: str) -> Reading | None:
    lead, rest = opening(without(text, "grading"), "lead", "link")
    if re.search(r"(?i)experience|knowledge|understanding|familiar", lead) or re.search(r"(?i)\bexperience$", rest):
        return None
    rest = re.sub(
        r"(?i) (?:in the state|in good|from|through|issued|within|by|to practi[sc]e|upon|at time)\b.*", "", rest
    )
    groups = [[tidy(name) for name in re.split(rf"(?i){_OR}|[()]|{cue('examples')}", group)] for group in _all_of(rest)]
    groups = [[name for name in group if name and not re.match(cue("vague"), name, re.I)] for group in groups]
    groups = [names for group in groups if (names := list(filter(None, map(_credential_name, group))))]
    is_said = re.search(
        rf"(?i)^{cue('credential')}|{cue('credential')}(?:$|[,)]| (?:in|as|or|and|with|such|to|\())", rest
    )
    if not groups or not (is_said or all(is_credential(name) for group in groups for name in group)):
        return None
    labels = [text] if len(groups) == 1 else [f"{' or '.join(group)} certification" for group in groups]
    return [(label, any_of(map(Certified, group))) for label, group in zip(labels, groups, strict=True)]


def _all_of(text: str) -> list[str]:
    is_choice = re.search(rf"(?i)\bor\b|{cue('examples')}", text)
    return [text] if is_choice else re.split(r",? and (?=[A-Z])|, ", text)


def _credential_name(text: str) -> str:
    """A licence keeps its noun, since "driving" alone is something else."""
    if re.search(r"(?i)\bdriv\w*'?s?'? licen", text) and not re.search(r"(?i)commercial|class", text):
        return "driver's license"
    name = opening(without(text, "credential", "standing"), "link", "lead")[1]
    return text if re.match(r"(?i)(?:certified|licensed|chartered) \w+ \w", text) else tidy(name)
