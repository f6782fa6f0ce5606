"""Spells out a move, such as "left Acme for Initech", as the two conditions that it is."""

from whoknows.questions import terms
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
        second_start = first_end + phrase_at(words, first_end, "moves", between)[1]
        end = _name_end(words, second_start)
        first, second = content(words[verb[1] : first_end]), content(words[second_start:end])
        old, new = (second, first) if opening == "joined" else (first, second)
        if old and new and second_start > first_end and (cues := _cues(joined(old), joined(new), opening, lexicon)):
            return [*words[:start], *split(cues[0]), *old, *split(cues[1]), *new, *words[end:]]
    return words


def _name_end(words: list[Word], start: int) -> int:
    """A name runs to the next cue. Its first word may be one, as in "the Netherlands"."""
    for at in range(start + 1, len(words)):
        if words[at].low in PUNCTUATION or phrase_at(words, at, "questions")[1] or phrase_at(words, at, "moves")[1]:
            return at
    return len(words)


def _cues(old: str, new: str, opening: str, lexicon: Lexicon) -> tuple[str, str] | None:
    if opening == "moved_from" and terms.is_skill(old) and terms.is_skill(new):
        return "knows", "and knows"
    if lexicon.is_place(old) and lexicon.is_home(new):
        return "mentions", "and based in"
    return ("left", "and works at") if lexicon.is_employer(new) else None
