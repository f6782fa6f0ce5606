"""Who studied what, where and when."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from whoknows.facts import DegreeLevel, EducationFact
from whoknows.language.folding import fold
from whoknows.language.wordlists import any_of, words
from whoknows.query import Study
from whoknows.query.bounds import admit
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.fact_table import Stated

_Test = Callable[[Stated[EducationFact]], bool]
_LEVELS = {name: {level} for level in DegreeLevel if level for name in words("degree_names", level.name.lower())}
_LEVELS |= {name: {DegreeLevel.MASTER, DegreeLevel.DOCTORATE} for name in words("degree_names", "postgraduate")}
_PROFESSIONAL = tuple(name for line in words("degree_names", "professional") for name in line.split(" = "))
_NAMES = {
    name: tuple(line.split(" = "))
    for line in words("degree_names", "professional", "named")
    for name in line.split(" = ")
}


def with_study(sources: Sources, wanted: Study) -> Evidence:
    """All of a condition holds for one course of study. Only "studied at" is met by one that is not finished."""
    organisations = sources.organisations
    evidence = Evidence(widened=tuple(name for school in wanted.schools for name in organisations.widened(school)))
    degrees = [_degree_test(sources, degree) for degree in wanted.degrees]
    subjects = [_subject_test(sources, subject) for subject in wanted.subjects]
    courses = _candidates(sources, wanted)
    for tests in filter(None, (degrees, subjects)):
        courses = list(dict.fromkeys(course for test in tests for course in filter(test, courses)))
    for stated in courses:
        if wanted.schools and not any(organisations.meets(stated.fact.school, school) for school in wanted.schools):
            continue
        doubt = _doubt(wanted, stated.fact)
        # A degree that has nothing in common with the one that is asked for is no near miss.
        if wanted.schools or degrees or subjects or doubt not in (Doubt.OTHER_LEVEL, Doubt.NO_LEVEL):
            evidence.judge(stated, doubt)
    for school in wanted.schools:
        evidence.add_near(Doubt.ONLY_MENTIONED, sources.keywords.some_statements(school))
    return evidence


def is_degree(fact: EducationFact) -> bool:
    """Whether a course of study leads to a degree, of a known level or not."""
    return fact.level > DegreeLevel.SECONDARY or (not fact.level and "degree" in fact.degree.lower())


def _candidates(sources: Sources, wanted: Study) -> list[Stated[EducationFact]]:
    facts = sources.snapshot.facts
    if not wanted.schools:
        return facts.everyones(EducationFact)
    groups = [keys for school in wanted.schools for keys in sources.organisations.lookup(school)]
    return facts.of(facts.owners_with_keys("school", groups), EducationFact)


def _doubt(wanted: Study, fact: EducationFact) -> Doubt | None:
    if wanted.level and not fact.level:
        return Doubt.NO_LEVEL
    if not admit(wanted.level, fact.level):
        return Doubt.OTHER_LEVEL
    if wanted.unfinished and fact.finished:
        return Doubt.FINISHED
    if not wanted.unfinished and not fact.finished and wanted != Study(schools=wanted.schools):
        return Doubt.UNFINISHED
    if wanted.year:
        if not fact.ended:
            return Doubt.UNDATED
        return None if admit(wanted.year, fact.ended.year) else Doubt.OTHER_DATES
    return None


def _degree_test(sources: Sources, asked: str) -> _Test:
    """A degree is asked for by its level, its name or its subject."""
    name = _plain(asked).strip()
    if name in words("degree_names", "any"):
        return lambda stated: is_degree(stated.fact)
    name = name.removesuffix(" degree")
    if name in _LEVELS:
        return lambda stated: stated.fact.level in _LEVELS[name]
    if name in words("degree_names", "research"):
        return lambda stated: stated.fact.level == DegreeLevel.DOCTORATE and not _is_named(stated.fact, _PROFESSIONAL)
    if names := _NAMES.get(name) or _NAMES.get(name.removesuffix("s")):
        return lambda stated: _is_named(stated.fact, names)
    return _subject_test(sources, asked)


def _subject_test(sources: Sources, asked: str) -> _Test:
    facts, phrases = sources.snapshot.facts, sources.aliases.word_phrases(asked)
    found = {each for field in ("subject", "degree") for each in facts.with_words(EducationFact, field, phrases)}
    if _plain(asked).strip() in words("degree_names", "faculties"):
        found = {each for each in found if _plain(asked).removesuffix("s ").rstrip() in _plain(each.fact.subject)}
    starts = {each.start for each in found}  # Far quicker to look in than the facts themselves.
    # Some degrees' initials give their subject: an LLB is in law, and a BSN in nursing.
    subject = re.escape(_plain(asked).strip())
    ending = re.compile(rf" (?:of|in) {subject}s?$|^{subject} degree$")
    initials = tuple(short for short, names in _NAMES.items() if " " not in short and any(map(ending.search, names)))
    return lambda stated: (
        (stated.start in starts and stated in found) or (bool(initials) and _is_named(stated.fact, initials))
    )


def _is_named(fact: EducationFact, names: tuple[str, ...]) -> bool:
    return bool(fact.degree) and bool(_naming(names).search(_written(fact.degree, fact.subject)))


@cache
def _naming(names: tuple[str, ...]) -> re.Pattern[str]:
    """A name of one word must stand in the degree itself. A longer one may run on into its subject."""
    short, long = ([name for name in names if (" " in name) is is_long] for is_long in (False, True))
    forms = [rf"^[^|]* {any_of(short)} "] if short else []
    return re.compile("|".join([*forms, *(f" {re.escape(name)} " for name in long)]))


@lru_cache(maxsize=1 << 13)
def _written(degree: str, subject: str) -> str:
    return "|".join(map(_plain, (degree, f"{degree} in {subject}", f"{degree} of {subject}")))


def _plain(text: str) -> str:
    """Folded words with a space on both sides of each: "Ph. D." is " phd "."""
    undotted = re.sub(r"['’]|\.(?: (?=\w\b))?", "", fold(text))
    return f" {' '.join(re.findall(r'[a-z0-9]+', undotted))} "
