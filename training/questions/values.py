"""The skills, titles, places and names that fill the generated questions: the corpus's, the gazetteers' and made-up ones."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random

from training.questions.phrasings import Phrase
from whoknows import language
from whoknows.language.gazetteer import countries, us_states
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import name_lines, table
from whoknows.query.quoting import quoted
from whoknows.questions.inflection import singular_title
from whoknows.questions.spans import Kind, Span
from whoknows.questions.utterance import Utterance

_ONSETS = "b br c ch d dr f g gr h j k kl l m n p pr qu r s sh st t tr v w y z".split()
_VOWELS = "a e i o u a e i o ai ou ee".split()
_CODAS = ["", "", "", "n", "r", "l", "s", "x", "m", "k", "th", "nd"]
_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()
_FIELDS = """sales, marketing, product, finance, people, talent, engineering, design, data, security, growth, legal, tax,
operations, customer success, partnerships, communications, research, quality, supply chain, IT, HR, brand, risk, payroll,
learning and development, corporate development, field marketing, demand generation, platform, facilities, analytics"""
_OWN = {
    "field": _FIELDS,
    "rank": "head of, director of, VP of, vice president of, VP, chief of, manager of, senior director of",
    "noun": "manager, lead, director, analyst, specialist, coordinator, engineer, associate, officer, partner, consultant",
    "grade": "senior, junior, lead, principal, staff, associate, assistant, founding, regional, technical, enterprise, sr",
    "trade": "developer, engineer, programmer, dev, architect, consultant, administrator",
    "the_location": "US, U.S., USA, UK, United States, United Kingdom, Netherlands, Bay Area, Midwest, EU, UAE, Nordics",
    "employer_group": "Big Four, Big 4, FAANG, MBB, Magic Circle, big tech",
    "suffix": "Systems, Foods, Bank, Group, Labs, Health, Logistics, Media, Mutual, Steel, Hotels, Energy, Partners, Works",
    "thing": """apples, candles, trains, old maps, tulips, sea turtles, board games, pottery, green tea, thunderstorms, opera,
    bicycles, pine forests, chocolate cake, owls, mirrors, Chicago Bulls, silver, blankets, horror films, soup, kites""",
}
_PROPER = (Kind.EMPLOYER, Kind.LOCATION, Kind.SCHOOL, Kind.SPEAKS)


class Values:
    """`examples` are the corpus's questions with their spans. Its sentences with no span are the small talk."""

    def __init__(self, random: Random, examples: Iterable[tuple[Utterance, list[Span]]]) -> None:
        self._random = random
        found: dict[str, set[str]] = defaultdict(set)
        for utterance, spans in examples:
            for span in spans:
                text = singular_title(span.text) if span.kind is Kind.TITLE else span.text
                found[span.kind].add(text.title() if span.kind in _PROPER and text.islower() else text)
            found["chat"].update(_small_talk(utterance, spans))
        for name, entries in (_listed() | {name: text.split(",") for name, text in _OWN.items()}).items():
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
            case "skill" if share < 0.4:
                return (
                    pick("tool") if share < 0.25 else self._random.choice([word().title(), word(), word()[:4].upper()])
                )
            case "employer" if share < 0.35:
                return f"{word().title()} {pick('suffix')}" if share < 0.22 else word().title()
            case "location" if share < 0.3:
                return pick("state") if share < 0.12 else pick("code") if share < 0.2 else pick("country")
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


def _listed() -> dict[str, Iterable[str]]:
    gazetteers = table("gazetteers")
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
        "named_degree": "PhD MBA MSc BSc BA MS BS JD MD MPH BSN MEng LLM MFA".split(),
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
