"""Suggests the word that was meant, for one that nobody has."""

from whoknows.language import vocabulary
from whoknows.language.terms import tokens
from whoknows.retrieval.search.keywords import Keywords
from whoknows.store.snapshot import Snapshot

_MOST_WORDS, _SHORTEST_WITH_TYPO, _SHORTEST_WITH_TWO = 3, 4, 8


def respelled(snapshot: Snapshot, keywords: Keywords, text: str) -> str | None:
    """The text with its one unknown word put right, if anyone has it then."""
    parts = text.split()
    if len(parts) > _MOST_WORDS or "*" in text:
        return None
    for part in parts:
        if part.lower() in vocabulary.known_skills() or keywords.some_statements(part):
            continue
        if (right := _nearest_word(snapshot, part)) and not vocabulary.is_english(part.lower()):
            meant = text.replace(part, right)
            return meant if len(parts) == 1 or keywords.some_statements(meant) else None
    return None


def _nearest_word(snapshot: Snapshot, written: str) -> str | None:
    """The commonest indexed word that is a typo away."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = tokens(written)
    if len(found) != 1 or len(found[0].word) < _SHORTEST_WITH_TYPO:
        return None
    term, word = found[0].term, found[0].word
    reach = 1 if len(term) < _SHORTEST_WITH_TWO else 2
    # A typo can change how much of a word is taken for its ending, so the word is tried as well as its stem.
    known = snapshot.terms_starting(term[0])
    close = (
        process.extract(each, known, scorer=OSA.distance, score_cutoff=reach + 1, limit=20) for each in (term, word)
    )
    for other in sorted(
        dict.fromkeys(each[0] for some in close for each in some), key=snapshot.frequency, reverse=True
    ):
        for row in snapshot.statements_with([[(other,)]], limit=1):
            quoted = snapshot.quote(row).text
            for token in tokens(quoted):
                if token.term == other and 0 < OSA.distance(token.word, word) <= reach:
                    return quoted[token.start : token.end]
    return None
