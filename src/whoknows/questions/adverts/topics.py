"""Requirements of skill and experience. A list of things that are all needed gives one for each."""

import re

from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.vocabulary import is_tool
from whoknows.query import Bound, Bounds, Figure, Job, Knows, Node, any_of
from whoknows.questions.adverts.clauses import split_outside_brackets
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.lists import items
from whoknows.questions.adverts.phrases import condition, is_set_phrase
from whoknows.questions.adverts.qualifications import Reading, is_credential

_YEARS = re.compile(
    rf"(?:at least |(?:a )?min(?:imum|\.)? (?:of )?|over |more than )?\b({NUMBER}|a(?= year)|a decade)(?: \(\d+\+?\))?"
    rf"\+?(?: ?(?:-|–|to) ?{NUMBER})? ?(?:\+|plus|or more)?[ -]?(years?|yrs?|months|(?<=decade))\b'?s?'?\+?"
    r"(?: or more| minimum)?",
    re.I,
)
_BRACKET = re.compile(r" ?\(([^()]*)\)")
_CHOICE = re.compile(r"(?i)\b(?:or|etc|e\.g|any|one of|such as)\b")
_RANGE = re.compile(r", from \S+(?: \S+)? (?:through )?to \S+(?: \S+)?$")
_MOST_ITEMS = 12


def topics(text: str, role: str) -> Reading:
    """`role` is the advertised job, which "a similar role" refers to."""
    if has(text, "logistics") and not has(text, "experience"):
        return [(text, Knows(opening(text, "lead", "link")[1] or text, loose=True))]
    text = _RANGE.sub("", _plain(text))
    years: Bounds = ()
    lead, rest = "", text
    if found := _YEARS.search(text):
        years, lead = (Bound(">=", _years(found[1], found[2])),), f"{found[0]} "
        rest = tidy(f"{text[: found.start()].removesuffix('for ')} {text[found.end() :]}")
    more, rest = opening(rest, "lead", "link", *(["before_a_field"] if years else []))
    if not without(rest, "any_work", "before_a_field", "empty_noun", "link", "lead").replace("or", "").strip():
        return _any_experience(text, role, years)
    reading = _listed(lead + more, rest, years) or [(text, Knows(text, loose=True))]
    return [(text, reading[0][1])] if len(reading) == 1 else reading


def _plain(text: str) -> str:
    """Without the words that say how well or what for, which no quote can show."""
    grade = rf"{cue('grading')}(?! (?:life|cardiac|sales|mail|care|manufacturing|estate|reports|learning))"
    return tidy(re.sub(rf"(?i){grade}[ ,]*(?:and )?|,? {cue('manner')}|,? {cue('purpose')}.*", " ", text)) or text


def _years(number: str, unit: str) -> float:
    if number.lower() == "a decade":
        return 10
    return round(number_of(number) / (12 if unit.lower() == "months" else 1), 2)


def _any_experience(text: str, role: str, years: Bounds) -> Reading:
    if role and (has(text, "in_this_line") or not years):
        return [(f"{text} ({role})", Job(titles=(role,), years=years))]
    return [(text, Figure("experience", years[0] if years else Bound(">", 0)))]


def _listed(lead: str, text: str, years: Bounds) -> Reading:
    if is_set_phrase(text):
        return [(lead + text, condition(text, years))]
    head, *details = re.split(rf"(?i),? \(?(?={cue('examples', 'parts')})", text, maxsplit=1)
    if details:
        return _with_details(lead, head, details[0].replace(")", ""), years)
    *earlier, last = split_outside_brackets(text, ", (?!or |and )") or [""]
    if any(" or " in each for each in earlier) and " or " not in last:
        return [found for each in (*earlier, last) for found in _listed(lead, each, years)]
    each = items(text)
    if _CHOICE.search(_BRACKET.sub("", text)) or len(each) > _MOST_ITEMS:
        ways = [*(_with_aside(item, years) for item in each), *_across_fields(each, years)]
        return [(lead + text, any_of(ways))] if each else []
    reading: Reading = []
    for item in each:
        aside = _BRACKET.search(item)
        if aside and len(items(aside[1])) > 1 and not _CHOICE.search(aside[1]) and not has(item, "product"):
            reading += _listed(lead, _BRACKET.sub("", item), years) + _listed("", aside[1], ())
        else:
            reading.append(((lead if years else "") + item, _with_aside(item, years)))
    return reading


def _across_fields(fields: list[str], years: Bounds) -> list[Node]:
    """Years "in accounting or finance" add up over the jobs whose titles name either."""
    are_titles = len(fields) > 1 and all(len(field.split()) <= 2 and not is_tool(field) for field in fields)
    return (
        [Job(titles=tuple(fields), years=years)]
        if years and are_titles and not _BRACKET.search(" ".join(fields))
        else []
    )


def _with_details(lead: str, head: str, details: str, years: Bounds) -> Reading:
    """Examples are alternatives to what they are examples of. Parts are needed as well as the whole."""
    marker, detail = opening(details, "examples", "parts")
    if has(marker, "parts"):
        return _listed(lead, head, years) + _listed("", opening(detail, "link", "lead")[1], ())
    heads = [head] if is_set_phrase(head) else items(head)
    if " or " in head or len(heads) < 2:
        return [(f"{lead}{head} {details}", any_of(condition(item, years) for item in heads + items(detail)))]
    return _listed(lead, ", ".join(heads[:-1]), years) + _with_details(lead, heads[-1], details, years)


def _with_aside(item: str, years: Bounds) -> Node:
    """A bracket gives another name for a thing, or a choice of them. One in plain words is a remark."""
    asides = [aside for aside in _BRACKET.findall(item) if not aside.islower() or _CHOICE.search(aside)]
    names = [tidy(_BRACKET.sub("", item)), *(each for aside in asides for each in items(aside))]
    choices = [choice for name in names for choice in _slashed(name) if any(map(str.isalnum, choice))]
    return any_of(dict.fromkeys(condition(choice, years) for choice in choices or [item]))


def _slashed(name: str) -> list[str]:
    """Java/Kotlin is a choice. CI/CD is one thing."""
    sides = [side.strip() for side in name.split("/")]
    touching = [sides[0].rpartition(" ")[2], *sides[1:]]
    are_known = all(is_tool(side) or is_credential(side) or len(side) > 3 for side in touching)
    return sides if are_known and not is_tool(name) else [name]
