"""The skills, titles, places and names that fill generated questions: the corpus's, the gazetteers' and made-up."""

import gzip
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random

from training.questions.phrasings import Phrase
from whoknows import language
from whoknows.language.gazetteer import TOWNS_FILE, countries, us_states
from whoknows.language.title_parts import is_job_noun
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import name_lines, table
from whoknows.query.quoting import quoted
from whoknows.questions.inflection import singular_title
from whoknows.questions.network import MODEL, PIECES
from whoknows.questions.spans import Kind, Span
from whoknows.questions.utterance import Utterance

_ONSETS = [
    "b",
    "br",
    "c",
    "ch",
    "d",
    "dr",
    "f",
    "g",
    "gr",
    "h",
    "j",
    "k",
    "kl",
    "l",
    "m",
    "n",
    "p",
    "pr",
    "qu",
    "r",
    "s",
    "sh",
    "st",
    "t",
    "tr",
    "v",
    "w",
    "y",
    "z",
]
_VOWELS = ["a", "e", "i", "o", "u", "a", "e", "i", "o", "ai", "ou", "ee"]
_CODAS = ["", "", "", "n", "r", "l", "s", "x", "m", "k", "th", "nd"]
_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_PROPER = (Kind.EMPLOYER, Kind.LOCATION, Kind.SCHOOL, Kind.SPEAKS)
_REPLACEABLE = (*_PROPER, Kind.SKILL, Kind.SUBJECT, Kind.CERTIFIED, Kind.INTEREST, Kind.PERSON)
_THOUSANDS_IN_A_CITY = {"US": 60, "GB": 90, "CA": 90, "AU": 90}


class Values:
    """`examples` are the corpus's questions with their spans. Its sentences with no span are the small talk."""

    def __init__(self, random: Random, examples: Iterable[tuple[Utterance, list[Span]]]) -> None:
        self._random = random
        found: dict[str, set[str]] = defaultdict(set)
        for utterance, spans in examples:
            for span in spans:
                text = singular_title(span.text) if span.kind is Kind.TITLE else span.text
                if span.kind is not Kind.TITLE or _names_a_job(text):
                    found[span.kind].add(text.title() if span.kind in _PROPER and text.islower() else text)
            found["chat"].update(_small_talk(utterance, spans))
        for name, entries in (*_listed().items(), *_own().items()):
            found[name].update(map(str.strip, entries))
        self._pools = {name: sorted(text for text in pool if '"' not in text) for name, pool in found.items()}

    def __call__(self, slot: str) -> Phrase:
        """Some value for a slot."""
        if slot == "n":
            number = self._random.randint(2, 12)
            return Phrase(_NUMBERS[number - 2] if self._random.random() < 0.25 else str(number), str(number))
        if slot == "year":
            return Phrase(year := str(self._random.randint(2005, 2026)), year)
        if slot == "chat":
            return Phrase(self._any(slot))
        text = self._text("title" if slot == "titles" else slot)
        return Phrase(_plural(text) if slot == "titles" else text, quoted(text))

    def like(self, span: Span) -> str:
        """Other words that could stand in a span's place."""
        if span.kind is Kind.TITLE and _names_a_job(span.text):
            return self("title" if singular_title(span.text) == span.text else "titles").text
        if span.kind is Kind.NUMBER and span.text.isdigit():
            return self("year" if len(span.text) == 4 else "n").text if not 12 < int(span.text) < 1900 else span.text
        is_replaceable = span.kind in _REPLACEABLE and self._random.random() < (0.4 if len(span.text) < 3 else 1)
        return self._text(span.kind) if is_replaceable else span.text

    def _text(self, slot: str) -> str:
        share, pick, word = self._random.random(), self._any, self._made_up
        match slot:
            case "person":
                names = [word().title() if self._random.random() < 0.6 else pick(part) for part in ("given", "surname")]
                return self._random.choice(names) if share < 0.35 else " ".join(names)
            case "title" if share < 0.4:
                field, noun = pick("field"), pick("noun")
                forms = [f"{pick('rank')} {field}", f"{field} {noun}", f"{pick('grade')} {field} {noun}"]
                return self._random.choice(
                    [*forms, f"{pick('tool')} {pick('trade')}", f"{pick('grade')} {pick('title')}"]
                )
            case "skill" if share < 0.35:
                invented = [word().title(), word(), word()[:4].upper(), f"{pick('word')} {pick('skill').split()[-1]}"]
                return pick("tool") if share < 0.23 else self._random.choice(invented)
            case "interest" | "thing" if share < 0.5:
                forms = [pick("word"), f"{pick('word')} {pick('word')}", f"{pick('word')} {pick('interest')}"]
                forms += [f"{pick('city')} {pick('word')}s", f"{pick('word')} of {pick('word')}", word(), pick("skill")]
                return self._random.choice([*forms, *map(str.title, forms), pick("thing").title()])
            case "employer" if share < 0.35:
                name = self._random.choice([word().title(), pick("word").title(), pick("city")])
                return f"{name} {pick('suffix')}" if share < 0.25 else word().title()
            case "location" if share < 0.65:
                forms = [pick("state"), pick("state"), pick("code"), pick("country"), pick("country"), pick("town")]
                return self._random.choice([*forms, *(pick("city") for _ in range(4)), f"Greater {pick('city')}"])
            case "university":
                return self._random.choice(
                    [f"University of {pick('location')}", f"{word().title()} Institute of Technology"]
                )
            case "certified" if share < 0.1:
                return word()[:4].upper()
        return pick(slot)

    def _any(self, pool: str) -> str:
        if pool in ("given", "surname"):
            return self._any("person").split()[0 if pool == "given" else -1]
        return self._random.choice(self._pools[pool])

    def _made_up(self) -> str:
        """A word that no list has, so that the models must go by its neighbours."""
        choice = self._random.choice
        return "".join(choice(_ONSETS) + choice(_VOWELS) for _ in range(self._random.randint(2, 3))) + choice(_CODAS)


def _names_a_job(title: str) -> bool:
    """In "iOS or Android developers", the first title does not."""
    return any(map(is_job_noun, title.lower().split()))


@cache
def _own() -> dict[str, list[str]]:
    lists = tomllib.loads((Path(__file__).parent / "values.toml").read_text(encoding="utf-8"))
    return {name: [each for each in re.split(r"\s*[,\n]\s*", text) if each] for name, text in lists.items()}


@cache
def _cities() -> dict[str, list[str]]:
    """Large towns by their names alone, and those of the United States with their state as well."""
    found: dict[str, list[str]] = {"city": [], "town": []}
    for row in gzip.decompress(TOWNS_FILE.read_bytes()).decode().splitlines():
        name, town = [*row.split("\t"), ""][:2]
        _, country, region, _, _, thousands, is_official = town.split(",") if town else "0000000"
        if is_official and name.isascii() and int(thousands) >= _THOUSANDS_IN_A_CITY.get(country, 700):
            found["city"].append(name.title())
            if country == "US" and region in us_states():
                found["town"] += [
                    f"{name.title()}{comma} {state}"
                    for comma, state in ((",", region), ("", region), (",", us_states()[region][0]))
                ]
    return found


@cache
def _listed() -> dict[str, Iterable[str]]:
    gazetteers, pieces = table("gazetteers"), (MODEL / PIECES).read_text(encoding="utf-8").split()
    lines = name_lines(Path(language.__file__).parent / "data" / "organisations.txt", "")
    return {
        "skill": gazetteers["skill"] + gazetteers["industry"],
        "tool": known_skills().values(),
        "certified": gazetteers["credential"],
        "subject": gazetteers["subject"],
        "school": gazetteers["school"],
        "interest": gazetteers["hobby"],
        "column": gazetteers["column"],
        "speaks": table("places")["languages"],
        "employer": [equal[0] for equal, narrower in lines if not narrower and "Univ" not in equal[0]][::3],
        "country": [name for name, _ in countries().values()],
        "state": [name for name, _ in us_states().values()],
        "code": us_states(),
        "word": [
            piece for piece in pieces[3000:] if piece.isalpha() and len(piece) > 3 and not piece.endswith(("ly", "ed"))
        ],
        "title": table("titles")["nouns"],
        **_cities(),
    }


def _small_talk(utterance: Utterance, spans: list[Span]) -> Iterable[str]:
    sentences = {utterance.sentence(at) for at in range(len(utterance))}
    for words in sentences if spans else ():
        if len(words) > 3 and words.stop < len(utterance) and not any(span.first in words for span in spans):
            yield utterance.slice(words.start, words.stop + 1)


def _plural(title: str) -> str:
    head, of, rest = title.partition(" of ")
    if head.endswith(("s", "x", "ch", "sh")):
        return title
    return (f"{head[:-1]}ies" if head.endswith(("ry", "ty")) else f"{head}s") + of + rest
