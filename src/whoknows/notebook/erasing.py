"""Removes every trace of a person from a notebook."""

import re
from collections.abc import Iterable

from whoknows.language.folding import fold
from whoknows.language.names import name_words
from whoknows.notebook.contents import Contents
from whoknows.types import Condition, Person

_ERASED = "[erased]"
_SHORTEST_NAME = 3
_WORD = re.compile(r"[^\W_]+")


def erase(contents: Contents, person: Person) -> None:
    """Their entries go, and so do the questions and searches that name them. Elsewhere their name is struck out."""
    marks = _Marks(person)
    for shortlist in contents.shortlists:
        shortlist.remove(person.id)
        shortlist.name = marks.struck_from(shortlist.name)
        shortlist.requirements = [each for each in shortlist.requirements if not marks.are_in(_words([each]))]
        for entry in shortlist.entries:
            entry.note = marks.struck_from(entry.note)
    contents.searches = [each for each in contents.searches if not marks.are_in(_words(each.search.conditions))]
    for search in contents.searches:
        search.name = marks.struck_from(search.name)
        search.seen = [each for each in search.seen if each != person.id]
    for conversation in contents.conversations:
        conversation.turns = [
            turn
            for turn in conversation.turns
            if person.id not in turn.about
            and not marks.are_in(f"{turn.question} {_words(turn.search.conditions if turn.search else [])}")
        ]
        for turn in conversation.turns:
            turn.new = turn.new and [each for each in turn.new if each != person.id]
    contents.conversations = [each for each in contents.conversations if each.turns]


def _words(conditions: Iterable[Condition]) -> str:
    return " ".join(f"{each.label} {each.query}" for each in conditions)


class _Marks:
    """What gives a person away: their id, or their family name. A given name alone could be anyone's."""

    def __init__(self, person: Person) -> None:
        words = _WORD.findall(fold(" ".join(name_words(person.name)))) if person.named else []
        self._id, self._words = person.id, set(words)
        self._whole = fold(person.name)
        self._family = {word for word in words[-1:] if len(word) >= _SHORTEST_NAME}

    def are_in(self, text: str) -> bool:
        folded = fold(text)
        return self._id in text or self._whole in folded or not self._family.isdisjoint(_WORD.findall(folded))

    def struck_from(self, text: str) -> str:
        if not self.are_in(text):
            return text
        text = text.replace(self._id, _ERASED)
        return _WORD.sub(lambda word: _ERASED if fold(word[0]) in self._words else word[0], text)
