"""Compiles "the most common skills" and "which employers come up among the nurses?"."""

from dataclasses import replace

from whoknows.language.wordlists import table
from whoknows.questions.query import Form, Lexicon, Query
from whoknows.questions.seeking import seeking
from whoknows.questions.words import Word, find

_TALLIED = dict(entry.split("=") for entry in table("forms")["tallied"])


def tally(words: list[Word], lexicon: Lexicon) -> Query | None:
    """None if the question asks for something else."""
    at = next((at for at, word in enumerate(words) if word.low in _TALLIED), None)
    if at is None or any(word.low == "who" for word in words[:at]):
        return None
    is_asked = at == 1 and words[0].low in ("what", "which") and words[at].low.endswith("s")
    if not is_asked and not find(words, "forms", "commonest"):
        return None
    among = next((each for each in range(at, len(words)) if words[each].low in ("among", "in", "at", "of")), len(words))
    query = seeking([word for word in words[among:] if word.low != "among"], lexicon)
    return replace(query, form=Form.TALLY, attribute=_TALLIED[words[at].low], by_meaning=False)
