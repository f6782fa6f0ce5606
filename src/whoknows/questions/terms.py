"""Decides what a run of words is a condition of, from the cues around it and what the index knows."""

from whoknows.language import vocabulary
from whoknows.language.folding import plain_words
from whoknows.language.names import is_role
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions.query import Condition, Lexicon, Relation
from whoknows.questions.words import Word, joined

_BY_CUE = {
    "works_at": Relation.WORKS_AT,
    "worked_at": Relation.WORKED_AT,
    "left": Relation.LEFT,
    "based_in": Relation.BASED_IN,
    "studied_at": Relation.STUDIED_AT,
    "mentions": Relation.MENTIONS,
    "likes": Relation.LIKES,
}
_BY_FOLLOWER = {"employees": Relation.WORKS_AT, "graduates": Relation.STUDIED_AT}
_LANGUAGES = {language.lower() for language in listed("places", "languages")}
_DEEDS = listed("forms", "made", "keeps")


def relation_of(run: list[Word], cue: str, follower: str, lexicon: Lexicon) -> Relation:
    """`cue` is the tag that governs the run, and `follower` the tag right after it."""
    text = joined(run)
    if text.lower() in _LANGUAGES and (cue in ("speaks", "knows", "in", "") or follower in ("speakers", "speaks")):
        return Relation.SPEAKS
    if follower in _BY_FOLLOWER:
        return _BY_FOLLOWER[follower]
    if follower == "alumni":
        return Relation.STUDIED_AT if is_school(text) or not lexicon.is_employer(text) else Relation.LEFT
    if cue in ("works_at", "worked_at", "left", "studied_at", "mentions", "likes"):
        return _BY_CUE[cue]
    if cue == "based_in" or (follower == "based_in" and cue == "" and not is_skill(text) and lexicon.is_place(text)):
        return Relation.BASED_IN
    if cue == "speaks" and run[0].is_proper and not lexicon.is_mentioned(text):
        return Relation.SPEAKS
    return _after_preposition(run, cue, lexicon) or (
        Relation.MENTIONS if cue == "" and follower != "skilled" else Relation.KNOWS
    )


def role_in(run: list[Word]) -> str:
    """The role that ends a run such as "theatre nurses" or opens one such as "head of research", or nothing."""
    head = plain_words(joined(run).partition(" of ")[0])[-1:]
    forms = [form for word in head for form in (word, word.removesuffix("s"), word.removesuffix("ves") + "fe")]
    return next((form for form in forms if is_role(form)), "")


def topic(relation: Relation, run: list[Word], follows_subject: bool) -> list[Condition]:
    """A topic's conditions: usually one, but "rust kafka" is two."""
    verb = ""
    if len(run) > 1 and follows_subject and is_verb(run[0]):
        verb, run = run[0].low, run[1:]
    if len(run) == 2 and run[0].low in listed("forms", "vendors") and is_skill(run[1].text):
        run = run[1:]
    if len(run) > 1 and run[-1].low in listed("forms", "categories") and all(map(_is_coined, run[:-1])):
        run = run[:-1]
    parts = [[word] for word in run] if all(is_skill(word.text) for word in run) else [run]
    return [Condition(relation, joined(part), detail=verb, is_vague=is_vague(part)) for part in parts]


def is_verb(word: Word) -> bool:
    """Whether a word that follows "who" is its verb."""
    is_inflected = word.low.endswith(("ed", "s")) and not word.is_proper and not is_skill(word.text)
    return not word.is_proper and (word.low in _DEEDS or is_inflected)


def is_vague(run: list[Word]) -> bool:
    """Whether the run is in ordinary words, rather than the name of a tool, a product or a certificate."""
    names = [
        word for word in run if word.is_proper or vocabulary.looks_like_name(word.text[:1].lower() + word.text[1:])
    ]
    return len(run) > 2 * len(names) if len(run) > 2 else not names


def is_skill(text: str) -> bool:
    """Whether this is a well-known tool."""
    return text.lower() in vocabulary.known_skills()


def is_school(text: str) -> bool:
    """Whether this is named like a place of study."""
    return not listed("names", "schools").isdisjoint(plain_words(text))


def trimmed(run: list[Word], lexicon: Lexicon) -> tuple[list[Word], list[Word]]:
    """Splits everyday words off a name, as in "Rust inside out", unless the documents have them together."""
    names = [word for word in run if word.is_proper or is_skill(word.text)]
    others = [word for word in run if word not in names]
    if not names or not others or len(others) > 3 or lexicon.is_mentioned(joined(run)):
        return run, []
    is_padding = all(
        word.low in STOP_WORDS or word.low.endswith("ly") or vocabulary.is_common(word.low) for word in others
    )
    return (names, others) if is_padding else (run, [])


def _is_coined(word: Word) -> bool:
    return is_skill(word.text) or (word.is_proper and not vocabulary.is_english(word.low))


def _after_preposition(run: list[Word], cue: str, lexicon: Lexicon) -> Relation | None:
    text = joined(run)
    if cue in ("in", "from", "except") and not is_skill(text):
        # "In Nokia" is the company, though there is a town of that name; "in Berlin" is not a Berlin firm.
        is_name = run[0].is_proper or not all(vocabulary.is_common(word.low) for word in run) or len(run) > 1
        if (is_name or lexicon.is_mentioned(text)) and lexicon.is_place(text):
            return Relation.BASED_IN
    if cue == "at" and (
        run[0].is_proper or lexicon.is_employer(text) or (len(run) == 1 and not vocabulary.is_english(run[0].low))
    ):
        return Relation.WORKS_AT
    if (
        cue in ("from", "for")
        and lexicon.is_employer(text)
        and (run[0].is_proper or not vocabulary.is_common(run[0].low))
    ):
        return Relation.WORKS_AT if cue == "from" else None
    return Relation.WORKS_AT if cue == "from" and run[0].is_proper and not is_skill(text) else None
