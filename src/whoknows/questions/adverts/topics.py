"""Requirements of skill and experience. A list of things that are all needed gives one for each."""

import re
from functools import cache

from whoknows.language.aliases import squeezed
from whoknows.language.folding import fold
from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.terms import STOP_WORDS, stem, stems
from whoknows.language.titles import looks_like_title
from whoknows.language.vocabulary import is_english, known_skills
from whoknows.language.wordlists import table, words
from whoknows.query import Bound, Bounds, Certified, Figure, Job, Knows, Node, any_of
from whoknows.questions.adverts.clauses import split_outside_brackets
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.qualifications import Reading, is_credential

_YEARS = re.compile(
    rf"(?:at least |(?:a )?min(?:imum|\.)? (?:of )?|over |more than )?\b({NUMBER})(?: \(\d+\))?"
    rf"(?: ?(?:-|–|to) ?{NUMBER})? ?(?:\+|plus|or more)?[ -]?(years?|yrs?|months)\b'?s?'?\+?(?: or more| minimum)?",
    re.I,
)
_ADJECTIVE = re.compile(r"(?i)\w+(?:al|ive|ic|ary|ial|ly)")
_BRACKET = re.compile(r" ?\(([^()]*)\)")
_MOST_ITEMS = 12


def topics(text: str, role: str) -> Reading:
    """`role` is the advertised job, which "a similar role" refers to."""
    text = tidy(
        re.sub(rf"(?i){cue('grading')}(?! (?:life|cardiac|sales|mail|care|manufacturing))[ ,]*(?:and )?", "", text)
    )
    years: Bounds = ()
    lead, rest = "", text
    if found := _YEARS.search(text):
        amount = number_of(found[1]) / (12 if found[2].lower() == "months" else 1)
        years, lead = (Bound(">=", round(amount, 2)),), f"{found[0]} "
        rest = tidy(f"{text[: found.start()]} {text[found.end() :]}")
    more, rest = opening(rest, "lead", "link")
    lead += more
    if not without(rest, "any_work", "empty_noun", "link", "lead").replace("or", "").strip():
        return _any_experience(text, role, years)
    return _listed(lead, rest, years) or [(text, Knows(text, loose=True))]


def _any_experience(text: str, role: str, years: Bounds) -> Reading:
    if role and (has(text, "in_this_line") or not years):
        return [(f"{text} ({role})", Job(titles=(role,), years=years))]
    return [(text, Figure("experience", years[0] if years else Bound(">", 0)))]


def _listed(lead: str, text: str, years: Bounds) -> Reading:
    """Examples are alternatives to what they are examples of. Parts are needed as well as the whole."""
    if _paraphrases(text):
        return [(lead + text, _condition(text, years))]
    head, *details = re.split(rf"(?i),? \(?(?={cue('examples', 'parts')})", text, maxsplit=1)
    if details:
        marker, detail = opening(details[0].replace(")", ""), "examples", "parts")
        if has(marker, "parts"):
            return _listed(lead, head, years) + _listed("", opening(detail, "link", "lead")[1], ())
        named = [_condition(item, years) for item in _items(head)[-1:] + _items(detail)]
        earlier = _listed(lead, ", ".join(_items(head)[:-1]), years) if " or " not in head and _items(head)[:-1] else []
        return [*earlier, (lead + (text if not earlier else f"{_items(head)[-1]} {details[0]}"), any_of(named))]
    items = _items(text)
    if re.search(r"(?i)\bor\b", _BRACKET.sub("", text)) or len(items) > _MOST_ITEMS:
        return [(lead + text, any_of(_with_aside(item, years) for item in items))] if items else []
    reading: Reading = []
    for item in items:
        aside = _BRACKET.search(item)
        if aside and len(_items(aside[1])) > 1 and not re.search(r"(?i)\bor\b|\betc\b|/", aside[1]):
            reading += _listed(lead, _BRACKET.sub("", item), years) + _listed("", aside[1], ())
        else:
            reading.append((lead + item, _with_aside(item, years)))
    return reading


def _items(text: str) -> list[str]:
    """The items of a list. In "state and federal tax law", the first borrows the noun of the second."""
    pieces = split_outside_brackets(text, r",? (?:and/or|and|or|&|as well as) |, ?")
    items = [tidy(opening(piece, "link")[1]) for piece in pieces]
    items = [item for item in items if item and not re.match(cue("vague"), item, re.I)]
    for at in reversed(range(len(items) - 1)):
        first, _, shared = items[at + 1].partition(" ")
        if shared and _borrows(items[at], first):
            items[at] += f" {shared}"
        elif len(items[at].split()) == 2 and not shared and items[at][-4:] == first[-4:] == "able":
            items[at + 1] = f"{items[at].split()[0]} {first}"
    return items


def _borrows(item: str, next_word: str) -> bool:
    if " " in item or _is_name(item):
        return False
    if item.endswith("ing") and next_word.endswith("ing") and stem(fold(item)) in _verbs():
        return True
    return (
        has(item, "modifier")
        or stem(fold(item)) in _verbs()
        or (_ADJECTIVE.fullmatch(item) is not None and item.lower() != "retail")
    )


def _with_aside(item: str, years: Bounds) -> Node:
    """A bracket gives another name for a thing, or a choice of them."""
    names = [_BRACKET.sub("", item), *(each for aside in _BRACKET.findall(item) for each in _items(aside))]
    choices = [choice for name in names for choice in _slashed(name) if choice]
    return any_of(dict.fromkeys(_condition(choice, years) for choice in choices or [item]))


def _slashed(name: str) -> list[str]:
    """Java/Kotlin is a choice. CI/CD is one thing."""
    sides = [side.strip() for side in name.split("/")]
    return sides if len(sides) > 1 and all(len(side) > 3 for side in sides) else [name]


def _condition(item: str, years: Bounds) -> Node:
    if same := _paraphrases(item):
        return any_of(Knows(phrase, years) for phrase in same)
    core = _core(item)
    if same := _paraphrases(core):
        return any_of(Knows(phrase, years) for phrase in same)
    if is_credential(core) and not years:
        return Certified(core)
    if looks_like_title(core) and not core.endswith("s") and fold(core) not in known_skills():
        return Job(titles=(core,), years=years)
    return Knows(core, years, loose=len(core.split()) > 1 and not all(map(_is_name, core.split())))


def _core(item: str) -> str:
    """The words that a quote must have."""
    item = opening(item, "lead", "link")[1] or item
    item = re.sub(rf"(?i)(?: {cue('empty_noun')})+$", "", item)
    verb, _, rest = item.partition(" ")
    rest = opening(rest, "link")[1]
    if rest and stem(fold(verb)) in stems(words("adverts", "light_verb")) and _is_verb(verb) and _stands_alone(rest):
        item = rest
    shorter = re.sub(rf"(?i) {cue('generic_noun')}$", "", item)
    return tidy(shorter if _stands_alone(shorter) else item)


def _is_verb(word: str) -> bool:
    return word.lower().endswith(("ing", "es")) or word.lower() in words("adverts", "light_verb") - {"process", "work"}


def _stands_alone(phrase: str) -> bool:
    telling = [word for word in phrase.split() if word.lower() not in STOP_WORDS]
    return len(telling) > 1 or any(map(_is_name, telling))


def _is_name(word: str) -> bool:
    is_tool = fold(word) in known_skills() and not word.islower()
    return is_tool or any(map(str.isupper, word[1:])) or (word[0].isupper() and not is_english(fold(word)))


@cache
def _verbs() -> frozenset[str]:
    return stems(words("adverts", "light_verb", "verb"))


def _paraphrases(text: str) -> tuple[str, ...]:
    return _by_phrase().get(squeezed(text), ())


@cache
def _by_phrase() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for name, phrases in table("paraphrases").items():
        if name.endswith("_asked"):
            found |= dict.fromkeys(map(squeezed, phrases), table("paraphrases")[name.removesuffix("_asked")])
        else:
            found = dict.fromkeys(map(squeezed, phrases), phrases) | found
    return found
