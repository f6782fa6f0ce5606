"""The items of a list, each completed with the words that it shares with its neighbours."""

import re
from functools import cache

from whoknows.language.folding import fold
from whoknows.language.terms import stem, stems
from whoknows.language.vocabulary import is_english, is_tool
from whoknows.language.wordlists import words
from whoknows.questions.adverts.clauses import split_outside_brackets
from whoknows.questions.adverts.cues import cue, has, opening, tidy

_ADJECTIVE = re.compile(r"(?i)(?!retail)\w{2,}(?:al|ive|ic|ary|ly)")
_UP_TO_AN_OBJECT = re.compile(r"(.+ (?:with|of|for|to|in|on|across)) (\S+(?: \S+)?)")


def items(text: str) -> list[str]:
    """Each can be read by itself: "state and federal tax law" gives "state tax law" and "federal tax law"."""
    glued = re.sub(cue("pair"), lambda pair: pair[0].replace(" ", "\xa0"), text, flags=re.I)
    pieces = split_outside_brackets(glued, r",? (?:and/or|and|or|&|as well as) |, ?")
    found = [tidy(opening(piece, "link")[1]) for piece in pieces]
    found = list(filter(None, map(_definite, found)))
    for at in reversed(range(len(found) - 1)):
        if " " not in found[at]:
            found[at] = f"{found[at]} {_shared_end(found[at], found[at + 1])}".strip()
    for at in range(1, len(found)):
        found[at] = f"{_shared_start(found[at - 1], found[at])} {found[at]}".strip()
    return found


def is_name(word: str) -> bool:
    """Whether a word, as it is written, names a product or a standard."""
    is_known = is_tool(word) and not word.islower()
    return is_known or any(map(str.isupper, word[1:])) or (word[0].isupper() and not is_english(fold(word)))


def is_verb(word: str, *lists: str) -> bool:
    """Whether a word is a form of one of these lists' verbs. "Management" is a noun, though it has such a stem."""
    word = word.lower()
    is_inflected = word.endswith(("ing", "ed", "es")) or word in words("adverts", "irregular", *lists)
    return is_inflected and stem(word) in _stems(*lists)


def _definite(item: str) -> str:
    """Of "another CRM" there is something to look for, and of "a similar package" nothing."""
    vague, rest = opening(item, "vague")
    is_something = any(map(is_name, rest.split())) or (" " in rest and not has(rest, "empty_noun"))
    return item if not vague else rest if is_something else ""


def _shared_end(word: str, following: str) -> str:
    first, _, rest = following.partition(" ")
    if has(word, "modifier"):
        return rest
    if is_name(word):
        return ""
    if is_verb(word, "light_verb", "verb"):
        is_same_form = word.endswith("ing") == first.endswith("ing") and not word.endswith("es")
        return rest if is_same_form and not has(rest, "empty_noun") else ""
    return rest if _ADJECTIVE.fullmatch(word) else ""


def _shared_start(earlier: str, item: str) -> str:
    """The verb of "managing budgets and schedules", or all that leads up to "parents" in "with parents and staff"."""
    first, (verb, *rest) = item.split()[0], earlier.split()
    if len(rest) == 1 and first == item and _ADJECTIVE.fullmatch(verb) and item.islower() and _is_abstract(item):
        return verb  # "Financial analysis or planning".
    if len(rest) == 1 and first == item and rest[0][-4:] == item[-4:] == "able":
        return verb
    opens_anew = first.endswith(("ing", "ed")) or (first != item and is_verb(first, "light_verb", "verb"))
    if opens_anew or not rest or first[0].isupper() or len(item.split()) > 2:
        return ""
    if (phrase := _UP_TO_AN_OBJECT.fullmatch(earlier)) and phrase[2].islower() and first == item:
        return phrase[1]
    is_a_noun = verb.lower() in words("adverts", "verb_or_noun")
    return verb if is_verb(verb, "light_verb", "verb") and not is_a_noun and item.endswith("s") else ""


def _is_abstract(word: str) -> bool:
    return word.lower() in words("adverts", "needs_a_field")


@cache
def _stems(*lists: str) -> frozenset[str]:
    return stems(words("adverts", *lists))
