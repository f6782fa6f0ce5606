"""The condition for one skill or kind of work: the words that a quote must have, and others that would do."""

import re
from functools import cache
from itertools import islice, product

from whoknows.language.aliases import squeezed
from whoknows.language.organisations import organisations
from whoknows.language.terms import STOP_WORDS, content_terms, stem
from whoknows.language.titles import is_job_noun, looks_like_title
from whoknows.language.vocabulary import is_tool
from whoknows.language.wordlists import table, words
from whoknows.query import Bound, Bounds, Certified, Figure, Job, Knows, Node, all_of, any_of
from whoknows.questions.adverts.cues import cue, has, opening, tidy
from whoknows.questions.adverts.lists import is_name, is_verb
from whoknows.questions.adverts.qualifications import is_credential

_MOST_WORDINGS = 6
_OWNER = re.compile(r"(?<= )(?:an?|the|our|your) (?:\w+'s|own) | up to date$")


def condition(item: str, years: Bounds = ()) -> Node:
    """A credential or a title if the item is one, and else a skill."""
    core = _core(item)
    if organisations().is_class(core):
        said = _paraphrases().get(squeezed(core), (core,))
        return any_of([Job(employers=(core,), years=years), *(Knows(phrase, years) for phrase in said)])
    if has(item.rpartition(" ")[2], "sector") and " " not in core and not has(core, "sector"):
        places = (Knows(f"{core} {place}", years) for place in table("adverts")["workplace"])
        return any_of([Job(titles=(core,), years=years), *places])
    if same := _paraphrases().get(squeezed(item)) or _paraphrases().get(squeezed(core)):
        known = [Knows(phrase, years) for phrase in same]
        return any_of([*known, *(_supervising(years) if same == table("paraphrases")["supervision"] else ())])
    if is_credential(core) and not years:
        return Certified(core)
    if (placed := re.fullmatch(r"(.+?) (?:in|at|within) (?:an? |the )?(.+)", core)) and _is_a_title(placed[1]):
        return all_of([Job(titles=(placed[1],), years=years), condition(placed[2])])
    if _is_a_title(core):
        return Job(titles=(core,), years=years)
    if (
        " " not in core
        or core.lower() in words("adverts", "term_of_art")
        or all(is_name(word) or word[0].isupper() for word in core.split())
    ):
        return any_of([Knows(core, years), *_practitioner(core, years)])
    return any_of([*(Knows(each, years, loose=True) for each in _wordings(core)), *_practitioner(core, years)])


def is_set_phrase(text: str) -> bool:
    """Whether the text is one thing, even if it has an "and" in it."""
    return squeezed(text) in _paraphrases()


def _is_a_title(phrase: str) -> bool:
    head = re.split(r" (?:of|for|I+$)|,", phrase)[0].rpartition(" ")[2]
    return looks_like_title(phrase) and is_job_noun(head) and not phrase.endswith("s") and not is_tool(phrase)


def _core(item: str) -> str:
    item = _OWNER.sub("", opening(item, "lead", "link")[1] or item)
    item = re.sub(rf"(?i)^{cue('by_means_of')} (?=\w)|(?: {cue('empty_noun')})+$", "", item)
    verb, _, rest = item.partition(" ")
    rest = opening(rest, "link")[1]
    is_light = is_verb(verb, "light_verb") and verb.lower() not in words("adverts", "verb_or_noun")
    if rest and is_light and _stands_alone(rest):
        item = rest
    shorter = re.sub(rf"(?i) {cue('generic_noun')}$", "", item)
    is_whole = shorter.rpartition(" ")[2] not in STOP_WORDS
    if is_verb(shorter.split()[0], "verb") and len(shorter.split()) == 2 and shorter.endswith("ing"):
        return tidy(item)  # "Sold training packages" is not "sold training".
    return tidy(
        shorter
        if is_whole and (_stands_alone(shorter) or shorter.endswith("ing") or item.endswith(" skills"))
        else item
    )


def _stands_alone(phrase: str) -> bool:
    telling = [word for word in phrase.split() if word.lower() not in STOP_WORDS]
    return len(telling) > 1 or any(map(is_name, telling))


def _supervising(years: Bounds) -> list[Node]:
    return [Job(titles=("supervisor", "team lead"), years=years), *([] if years else [Figure("team", Bound(">=", 1))])]


def _practitioner(core: str, years: Bounds) -> list[Node]:
    """A teacher's years are years of teaching."""
    title = re.sub(r"ing$", "er", core.lower())
    is_one = title != core.lower() and is_job_noun(title.split()[-1]) and not is_verb(title.split()[0], "verb")
    return [Job(titles=(title,), years=years)] if is_one else []


def _wordings(core: str) -> list[str]:
    """The phrase first, and then with the fewest of its words changed."""
    own = core.split()
    choices = [[word, *_synonyms("synonyms").get(stem(word.lower()), ())] for word in own]
    if is_verb(own[0], "verb", "light_verb"):
        choices[0] += _synonyms("verb_synonyms").get(stem(own[0].lower()), ())
    found: dict[tuple[str, ...], str] = {}
    for each in sorted(islice(product(*choices), 200), key=lambda each: sum(map(str.__ne__, each, own))):
        found.setdefault(tuple(content_terms(" ".join(each))), " ".join(each))
    return list(found.values())[:_MOST_WORDINGS]


@cache
def _synonyms(name: str) -> dict[str, list[str]]:
    groups = (entry.split(" = ") for entry in table("adverts")[name])
    return {stem(word): group for group in groups for word in group}


@cache
def _paraphrases() -> dict[str, tuple[str, ...]]:
    lists = table("paraphrases")
    found: dict[str, tuple[str, ...]] = {}
    for name, phrases in lists.items():
        for phrase in phrases:
            found.setdefault(squeezed(phrase), lists[name.removesuffix("_asked")])
    return found
