"""Spells out a move, such as "left Acme for Initech", as the two conditions that it is."""

from whoknows.questions import terms
from whoknows.questions.calendar_years import years_at
from whoknows.questions.query import Lexicon
from whoknows.questions.words import PUNCTUATION, Word, content, find, joined, phrase_at, split

# For each list of opening phrases: the list of phrases that may stand between the two names.
_SHAPES = {"moved_from": "moved_to", "left": "left_for", "joined": "joined_from"}


def with_moves_spelt_out(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """The words, with the first move between employers, places or tools put in plain cues."""
    for opening, between in _SHAPES.items():
        if not (verb := find(words, "moves", opening)):
            continue
        start, first_end = verb[0], _name_end(words, verb[1])
        if years_at(words, first_end):  # "Joined Acme after 2020"
            continue
        second_start = first_end + phrase_at(words, first_end, "moves", between)[1]
        end = _name_end(words, second_start)
        first, second = content(words[verb[1] : first_end]), content(words[second_start:end])
        old, new = (second, first) if opening == "joined" else (first, second)
        if old and new and second_start > first_end and (cues := _cues(joined(old), joined(new), opening, lexicon)):
            arrival = "and hired by" if cues[0] == "left" and years_at(words, end) else cues[1]
            return [*words[:start], *split(cues[0]), *old, *split(arrival), *new, *words[end:]]
    return _with_hirings_spelt_out(words, lexicon)


def _with_hirings_spelt_out(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """Whoever "joined Acme" was hired by it, but not whoever "wants to join Acme"."""
    spelt, at = [], 0
    while at < len(words):
        end = at + phrase_at(words, at, "moves", "started")[1]
        is_hiring = end > at and words[at - 1].low != "to" and _opens_with_an_employer(words[end:], lexicon)
        spelt += split("hired by") if is_hiring else [words[at]]
        at = end if is_hiring else at + 1
    return spelt


def _opens_with_an_employer(words: list[Word], lexicon: Lexicon) -> bool:
    name = joined([word for word in content(words[: _name_end(words, 0)]) if word.is_proper or word.low[-2:] != "ly"])
    return bool(name) and not terms.is_skill(name) and lexicon.is_employer(name)


def _name_end(words: list[Word], start: int) -> int:
    """A name runs to the next cue. Its first word may be one, as in "the Netherlands"."""
    for at in range(start + 1, len(words)):
        is_cue = phrase_at(words, at, "questions")[1] or phrase_at(words, at, "moves")[1]
        if words[at].low in PUNCTUATION or is_cue or years_at(words, at):
            return at
    return len(words)


def _cues(old: str, new: str, opening: str, lexicon: Lexicon) -> tuple[str, str] | None:
    if opening == "moved_from" and terms.is_skill(old) and terms.is_skill(new):
        return "knows", "and knows"
    if lexicon.is_place(old) and lexicon.is_home(new):
        return "mentions", "and based in"
    return ("left", "and works at") if lexicon.is_employer(new) else None
