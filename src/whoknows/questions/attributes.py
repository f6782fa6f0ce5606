"""Which fact a question about a person asks for."""

from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import table
from whoknows.questions.words import Word, content

_ENTRIES = [(name, frozenset(entry.split())) for name, entries in table("attributes").items() for entry in entries]
ATTRIBUTE_WORDS = frozenset(word for _, entry in _ENTRIES for word in entry)
_EARLIER = {"before", "previously", "formerly", "prior", "earlier", "previous", "former", "past"}
_IDLE = STOP_WORDS | {"go", "get", "days", "main", "spoken", "earn", "receive", "obtain", "complete", "called", "again"}
_IDLE |= {"subject", "travelling", "traveling", "coming", "awarded", "award", "granted"}


def attribute_of(words: list[Word]) -> tuple[str, tuple[str, ...]]:
    """The attribute in data/attributes.toml, or nothing, and the words that narrow it down."""
    present = {
        word.low.removesuffix("'s").replace(".", "") for word in words if not word.text.istitle() or not word.is_proper
    }
    fitting = [(name, entry) for name, entry in _ENTRIES if entry <= present]
    name, _ = max(fitting, key=lambda each: len(each[1]), default=("", frozenset()))
    # "When did she get her PhD?" and "who supervised her PhD?" do not ask for the degree.
    asks_for_someone = name in ("degree", "school") and words[0].low == "who"
    if asks_for_someone or ("when" in present and name != "talk"):
        name = ""
    own = {word for other, each in _ENTRIES if other == name for word in each}
    rest = tuple(
        word.text for word in content(words) if word.low not in _IDLE and word.low.removesuffix("'s") not in own
    )
    if name == "employer" and not present.isdisjoint(_EARLIER):
        name, rest = "past_employer", tuple(word for word in rest if word.lower() not in _EARLIER)
    if not name and not rest:
        name = (
            "place"
            if "where" in present
            else "title"
            if {"what", "do"} <= present and "about" not in present and "know" not in present
            else ""
        )
    return name, rest
