"""What the network is told about each word besides its spelling: its case, and the lists that have it."""

from whoknows.questions.amounts import is_year, numeral
from whoknows.questions.utterance import Utterance


def word_features(utterance: Utterance) -> list[list[str]]:
    """For each word: its shape, its places in known names, and its classes of phrasing."""
    names, shapes = _places_in_names(utterance), _shapes(utterance)
    return [list(dict.fromkeys([shapes[at], *names[at], *utterance.cues[at]])) for at in range(len(utterance))]


def _places_in_names(utterance: Utterance) -> list[list[str]]:
    """A name that lies inside a longer one, as "York" does in "New York Times", is marked as such."""
    places: list[list[str]] = [[] for _ in utterance.words]
    covered: dict[int, int] = {}
    for name, first, stop in sorted(utterance.names, key=lambda mark: mark[1] - mark[2]):
        is_inside_a_longer = all(covered.get(at, 0) > stop - first for at in range(first, stop))
        for at in range(first, stop):
            position = "whole" if stop - first == 1 else "start" if at == first else "rest"
            places[at].append(f"{'inner' if is_inside_a_longer else position} {name}")
            covered.setdefault(at, stop - first)
    return places


def _shapes(utterance: Utterance) -> list[str]:
    """A capital means little where every word has one, and so does its lack where none has."""
    texts = [word.text for word in utterance.words if word.text[0].isalpha()]
    has_case = any(map(str.islower, texts)) and not all(map(str.islower, texts))
    shapes = []
    for at, word in enumerate(utterance.words):
        text = word.text
        if numeral(word.key) is not None:
            shapes.append("2000" if is_year(word.key) else "9")
        elif word.is_mark:
            shapes.append(".")
        elif text.removesuffix("s").isupper() and len(text) > 1 and not utterance.text.isupper():
            shapes.append("AA" if text.isupper() else "AAs")
        elif not has_case:
            shapes.append("?")
        else:
            shapes.append("Aa" if utterance.is_capitalised(at) else "a" if text.islower() else "^a")
    return shapes
