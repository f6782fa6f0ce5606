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
    r"(?:(?:bachelor|master)(?:'?s'?|(?= of| degree))|associate(?:'?s|(?= degree))|doctorate|doctoral|ph\.? ?d\.?"
    r"|(?-i:GED|MBA|MSN|BSN|ADN|MSW|MPH|MFA|BFA|BBA|J\.?D\.?|LLB|HN[CD]|[BM]\.?(?:Sc|Eng|Tech|Com)\.?|B\.?[SAE]\.?"
    r"|M\.[SA]\.?|M[SA](?= in | or |/| degree|$))|high school"
    r"|(?:four|4|two|2)[- ]years? (?:of college|(?:college )?degree)"
    r"|(?:post)?graduate degree|advanced degree)"
)
_NAMED_DEGREES = ("MBA", "MSN", "BSN", "MSW", "MPH", "MFA", "BFA", "JD", "J.D", "J.D.", "LLB", "PhD", "Ph.D", "Ph.D.")
_LEVELS = dict.fromkeys(("two", "2"), DegreeLevel.ASSOCIATE)
_LEVELS |= dict.fromkeys(("graduate", "postgraduate", "advanced"), DegreeLevel.MASTER)
_GRADUATE = re.compile(r"(?i)^(?:college |university )?graduat(?:e|ion|ed)(?: (?:of|from|in)\b|$)")
_SCHOOL_OF = re.compile(
    r"(?i)school of (\w+)|\b(?!high|accredited|approved)(\w+) (?:school|program|programme)\b(?! of)"
)
_AWARD = r"(?:certificate|certification|diploma|degree|qualification)"
_ANY_COURSE = re.compile(
    rf"(?i)(?:(.+?) )??(?:(?:school|college) diploma|diploma|{_AWARD} or (?:an? )?{_AWARD})(?: in (.+))?"
)
_ALSO_TOPICS = ("HIPAA", "OSHA", "FAA", "DEA", "CompTIA", "FINRA", "FCA", "FCC", "ITIL", "LEED", "CIA")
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
    is_coined = sum(map(str.isupper, name)) > 1 or name.endswith("+")
    return is_coined and name in words("gazetteers", "credential") and name not in _ALSO_TOPICS


def _degree(text: str) -> Reading | None:
    named = re.findall(rf"(?i)(?<!\w){DEGREE}(?!\w)", text)
    if not named and (course := _ANY_COURSE.fullmatch(text)) and (course[1] or course[2]):
        subjects = _subjects(f"in {course[2] or without(course[1], 'standing', 'grading', 'lead', 'link')}")
        if subjects:
            return [(text, any_of([Study(subjects=subjects), *map(Certified, subjects)]))]
    if not named and _GRADUATE.search(text) and (school := _SCHOOL_OF.search(text)):
        return [(text, Study(subjects=(school[1] or school[2],)))]
    if not named and not re.search(r"(?i)\bdegree\b(?! of)", text) and not _GRADUATE.search(text):
        return None
    if named == ["high school"] and not re.search(r"(?i)diploma|graduat|equivalent|education", text):
        return None
    instead = [Certified(name) for name in re.findall(r"(?: or |/)(?:an? )?([\w+-]+)", text) if is_credential(name)]
    return [(text, any_of([_study(named, _subjects(text)), *instead]))]


def _study(named: list[str], subjects: tuple[str, ...]) -> Study:
    if named and all(name in _NAMED_DEGREES for name in named):
        return Study(degrees=tuple(named), subjects=subjects)
    levels = [level_of(name) or _LEVELS.get(re.split("[- ]", name.lower())[0], DegreeLevel.BACHELOR) for name in named]
    return Study(subjects=subjects, level=(Bound(">=", int(min(levels, default=DegreeLevel.BACHELOR))),))


def _subjects(text: str) -> tuple[str, ...]:
    """Only those that are named: whether another is "related" is for the reader to judge."""
    text = re.sub(r"\((?=[A-Z][a-z]+(?: [A-Z]?[a-z]+)?\)$)", "in ", text) if " in " not in text else text
    after = re.search(r"(?i)\bin (.+?)(?: from | with | is |$)", re.sub(r"[()]", "", text))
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
    if "bilingual" in text.lower() and len(names) == 2 and "English" in names:
        names.remove("English")  # The advert is in English, and so is the quote.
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
    lead, rest = opening(without(text, "grading"), "lead", "link", "holding")
    if re.search(r"(?i)experience|knowledge|understanding|familiar", lead) or re.search(r"(?i)\bexperience$", rest):
        return None
    proviso = re.compile(rf"(?i),? \(?{cue('after_a_credential')}.*")
    rest = proviso.sub("", rest)
    groups = [names for group in _all_of(rest) if (names := _alternatives(group))]
    noun = cue("credential")
    is_said = re.search(rf"(?i)^{noun}|{noun}(?:$|[,)]| (?:in|as|or|and|with|such|to|\())", rest)
    if not groups or not (is_said or all(any(map(is_credential, group)) for group in groups)):
        return None
    if not is_said and not all(len(name.split()) < 3 and not name.islower() for group in groups for name in group):
        return None
    labels = (
        [proviso.sub("", text)] if len(groups) == 1 else [f"{' or '.join(group)} certification" for group in groups]
    )
    trees = [any_of(Certified(name) for name in group) for group in groups]
    if has(text, "under_way"):
        trees = [
            any_of([tree, *(Certified(name, "pending") for name in group)])
            for tree, group in zip(trees, groups, strict=True)
        ]
    return list(zip(labels, trees, strict=True))


def _all_of(text: str) -> list[str]:
    """Two credentials may be joined by "and". Initials in brackets show that a name with "and" is one."""
    is_one = re.search(rf"(?i)\bor\b|{cue('examples')}|(?-i:\([A-Z]&[A-Z]\))", text)
    return [text] if is_one else re.split(r",? (?:and|&) (?=[A-Z]|first aid)|, (?:and )?", text)


def _alternatives(text: str) -> list[str]:
    names = (without(name, "under_way") for name in re.split(rf"(?i){_OR}|[()]|{cue('examples')}", text))
    named = (_credential_name(name) for name in names if name and not re.match(cue("vague"), name, re.I))
    return list(dict.fromkeys(filter(None, named)))


def _credential_name(text: str) -> str:
    """A licence keeps its noun, since "driving" alone is something else."""
    if re.search(r"(?i)\bdriv\w*'?s?'? licen", text) and not re.search(r"(?i)commercial|class", text):
        return "driver's license"
    if re.search(r"(?i)\bsecurity clearance", text):
        return without(text, "standing").removesuffix("security clearance") + "clearance"
    if re.match(r"(?i)(?:certified|licensed|chartered|qualified) \w+ \w", text) and not re.search(" (?:in|as) ", text):
        return text
    return tidy(opening(without(text, "credential", "standing"), "link", "lead", "holding")[1])
