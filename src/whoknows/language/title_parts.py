"""Takes a job title apart: the noun that names the job, and the words that narrow it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, pairwise, product

from whoknows.language.terms import stem, tokens
from whoknows.language.wordlists import table, words

Words = tuple[str, ...]

_NOUNS = words("titles", "nouns")
_ENDINGS = table("titles")["endings"]
_GRADES, _RANKS, _IDLE = words("titles", "grades"), words("titles", "ranks"), words("titles", "idle")
_COMPOUNDS = frozenset(entry.replace(" ", "_") for entry in words("titles", "compounds"))
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("wives", "wife"), ("people", "person"))
_LONGEST_TITLE, _LONGEST_PHRASE, _MOST_READINGS = 200, 4, 9

_DOTTED = re.compile(r"\b(?:[A-Za-z]\.){2,}|\b[A-Z]\.[A-Z]\b")
_EMPLOYER = re.compile(r"\s(?:at(?! law)|@)\s.*", re.IGNORECASE)
_CONJUNCTION = re.compile(r"\s*[/|;&]\s*|\s+and\s+", re.IGNORECASE)
_BREAK = re.compile(r"[,:()\[\]–—]|\s-\s?|-\s|\s(?:of|for|in|to)\s", re.IGNORECASE)
_SERVED = re.compile(r"\s(?:to|for)\s(?:the\s)?(.*)", re.IGNORECASE)
_PAUSE = ","


@dataclass(frozen=True, slots=True)
class Role:
    """One job. `noun` is empty if the title has none, and `terms` are all of its words, the noun included."""

    noun: str
    terms: frozenset[str]
    words: Words


def is_job_noun(word: str) -> bool:
    """Whether a word, or its plural, names a job: "nurses", "toxicologist", "SWE"."""
    return any(role.noun for role in roles(word)) and len(word.split()) == 1


@lru_cache(maxsize=1 << 16)
def roles(title: str) -> tuple[Role, ...]:
    """Each job in a title such as "Founder & CEO", in each reading of its abbreviations."""
    text = _EMPLOYER.sub("", _DOTTED.sub(lambda match: match[0].replace(".", ""), title[:_LONGEST_TITLE]))
    if (served := _SERVED.search(text)) and _names_a_job(served[1]) and _names_a_job(text[: served.start()]):
        text = text[: served.start()]  # An assistant to the sales director has no part in that title.
    parts = _CONJUNCTION.split(text)
    jobs = parts if len(parts) > 1 and all(map(_names_a_job, parts)) else [text]
    found = [role for job in jobs for reading in _readings(job) for role in _roles_in(reading)]
    if len(jobs) > 1:  # "Web Designer/Developer": a noun alone shares the words of the first.
        shared = [word for word in found[0].words if not _is_noun(word)]
        found += [_role(role.noun, (*shared, role.noun)) for role in found[1:] if len(role.words) == 1]
    return tuple(dict.fromkeys(role for role in found if role.terms))


def _names_a_job(text: str) -> bool:
    return any(_is_noun(word) for reading in _readings(text) for word in reading)


def _is_noun(word: str) -> bool:
    return word in _NOUNS or word in _COMPOUNDS or word.endswith(_ENDINGS) or word in _listed_kinds()


def _readings(text: str) -> list[Words]:
    """The words in their usual spelling, with a pause wherever the title breaks."""
    written = [word for part in _BREAK.split(text) for word in (*map(_singular, _words(part)), _PAUSE)]
    spelt_out = islice(product(*_replaced(tuple(written), _abbreviations())), _MOST_READINGS)
    return [_usual(tuple(word for phrase in reading for word in phrase)) for reading in spelt_out]


def _usual(written: Words) -> Words:
    usual = [word for choices in _replaced(written, _synonyms()) for word in choices[0]]
    joined: list[str] = []
    for word in usual:
        if joined and f"{joined[-1]}_{word}" in _COMPOUNDS:
            joined[-1] += f"_{word}"
        else:
            joined.append(word)
    return tuple(joined)


def _replaced(written: Words, replacements: dict[Words, list[Words]]) -> Iterator[list[Words]]:
    """The choices for each run of words, taking the longest run that the table has."""
    while written:
        size = next((size for size in range(_LONGEST_PHRASE, 1, -1) if written[:size] in replacements), 1)
        yield replacements.get(written[:size], [written[:size]])
        written = written[size:]


def _roles_in(reading: Words) -> Iterator[Role]:
    """The last noun before a pause names the job, so "Director, Sales" and "Sales Director" are alike."""
    nouns: list[str] = []
    last: list[str] = []
    for before, word in pairwise((_PAUSE, *reading)):
        if word == _PAUSE:
            nouns += last
            last = []
        elif _is_noun(word):
            keeps_last = word in _GRADES and last[-1:] == [before] and before not in _RANKS
            last = [*last, word] if keeps_last else [word]
    said = tuple(word for word in reading if word != _PAUSE)
    for noun in reversed(nouns or [""]):
        yield _role(noun, said)


def _role(noun: str, said: Words) -> Role:
    telling = [word for word in said if word not in _IDLE] or list(said)
    terms = [term_of(word) for word in telling]
    for at, pair in enumerate(pairwise(terms.copy())):
        if pair in _pairs():
            terms[at] = "_".join(pair)
    return Role(noun, frozenset(terms), tuple(telling))


def term_of(word: str) -> str:
    """The search term for a word of a title."""
    if "_" in word:
        return word
    return stem(word).replace("+", "p").replace("#", "sharp")


def _words(text: str) -> Words:
    return tuple(token.word for token in tokens(text))


def _singular(word: str) -> str:
    for plural, singular in _PLURALS:
        bare = word.removesuffix(plural) + singular
        if word.endswith(plural) and word not in _not_plurals() and (_is_noun(bare) or bare in _last_words()):
            return bare
    return word


@cache
def _not_plurals() -> frozenset[str]:
    return frozenset(word for phrase in _entries("abbreviations", "=") for word in _words(phrase[0]))


@cache
def _last_words() -> frozenset[str]:
    """What ends an abbreviation or a synonym of a job, and so may be made plural: "RNs", "attorneys"."""
    pairs = [(entry[0], entry[1].split("|")[0]) for entry in _entries("abbreviations", "=")]
    pairs += [(other, entry[0]) for entry in _entries("synonyms", "=") for other in entry[1:]]
    return frozenset(_words(short)[-1] for short, long in pairs if _is_noun(_words(long)[-1]))


@cache
def _listed_kinds() -> frozenset[str]:
    return frozenset(kind.split()[-1] for _, kinds in _entries("kinds", ">") for kind in kinds.split("|"))


def _entries(name: str, separator: str) -> list[list[str]]:
    return [[part.strip() for part in entry.split(separator)] for entry in table("titles")[name]]


@cache
def _abbreviations() -> dict[Words, list[Words]]:
    return {_words(short): list(map(_words, long.split("|"))) for short, long in _entries("abbreviations", "=")}


@cache
def _synonyms() -> dict[Words, list[Words]]:
    return {_words(each): [_words(entry[0])] for entry in _entries("synonyms", "=") for each in entry}


@cache
def _pairs() -> frozenset[Words]:
    return frozenset(tuple(map(term_of, entry.split())) for entry in words("titles", "pairs"))
