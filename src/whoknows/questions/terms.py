"""What kind of thing a run of words names, going by the words alone."""

from whoknows.language import vocabulary
from whoknows.language.folding import plain_words
from whoknows.language.names import is_role
from whoknows.language.wordlists import words as listed
from whoknows.questions.words import Word, joined

# After a skill, these only mean people who have it.
TRADES = listed("forms", "trades")
_LANGUAGES = {language.lower() for language in listed("places", "languages")}


def role_in(run: list[Word]) -> str:
    """The role that ends a run such as "theatre nurses" or opens one such as "head of research", or nothing."""
    head = plain_words(joined(run).partition(" of ")[0])[-1:]
    forms = [form for word in head for form in (word, word.removesuffix("s"), word.removesuffix("ves") + "fe")]
    return next((form for form in forms if is_role(form)), "")


def is_verb(word: Word) -> bool:
    """Whether a word that follows "who" is its verb."""
    is_inflected = word.low.endswith(("ed", "s")) and not is_skill(word.text)
    return not word.is_proper and (word.low in listed("forms", "made", "keeps", "irregular") or is_inflected)


def is_vague(run: list[Word]) -> bool:
    """Whether the run is in ordinary words, rather than the name of a tool, a product or a certificate."""
    names = sum(word.is_proper or vocabulary.looks_like_name(word.text[:1].lower() + word.text[1:]) for word in run)
    return len(run) > 2 * names if len(run) > 2 else not names


def is_skill(text: str) -> bool:
    """Whether this is a well-known tool."""
    return text.lower() in vocabulary.known_skills()


def is_language(text: str) -> bool:
    """Whether this is a human language."""
    return text.lower() in _LANGUAGES


def is_school(text: str) -> bool:
    """Whether this is named like a place of study."""
    return not listed("names", "schools").isdisjoint(plain_words(text))


def without_category(run: list[Word]) -> list[Word]:
    """The name in "Apache Kafka", "Elixir programming" or "Welsh language"."""
    if len(run) == 2 and run[0].low in listed("forms", "vendors") and is_skill(run[1].text):
        return run[1:]
    while len(run) > 1 and run[-1].low in listed("forms", "categories") and _is_name_by_itself(run[0]):
        run = run[:-1]
    return run


def _is_name_by_itself(word: Word) -> bool:
    return is_skill(word.text) or is_language(word.text) or (word.is_proper and not vocabulary.is_english(word.low))
