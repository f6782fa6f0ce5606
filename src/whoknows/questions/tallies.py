"""Compiles "the most common skills" and "which employers come up among the nurses?"."""

from dataclasses import replace

from whoknows.language.wordlists import table
from whoknows.questions.query import Form, Lexicon, Query
from whoknows.questions.seeking import seeking
from whoknows.questions.words import CLAUSE_ENDS, Word, ends_at, find, phrase_at, without

_TALLIED = dict(entry.split("=") for entry in table("forms")["tallied"])


def tally(words: list[Word], lexicon: Lexicon) -> Query | None:
    """None if the question asks for something else."""
    words = [word for word in words if word.low not in CLAUSE_ENDS]
    attribute, rest = _tallied(words)
    if not attribute:
        return None
    rest = rest[: ends_at(rest, len(rest), "forms", "tally_tail")]
    rest = [word for word in without(rest, "forms", "commonest", "tally_frame") if word.low != "among"]
    query = seeking(rest, lexicon)
    return replace(query, form=Form.TALLY, attribute=attribute, by_meaning=False)


def _tallied(words: list[Word]) -> tuple[str, list[Word]]:
    """What is tallied, if anything, and the other words."""
    lows = [word.low for word in words]
    if lows[:2] in (["where", "are"], ["where", "do"]) and (span := find(words, "questions", "people", "skilled")):
        kind = {"based": "place", "located": "place", "live": "place", "work": "employer"}.get(lows[-1], "")
        return kind * lows[span[0]].endswith(("s", "people")), words[:-1]
    at = next((at for at, low in enumerate(lows) if low in _TALLIED), None)
    if at is None or "who" in lows[:at]:
        return "", words
    is_opened = (at == 1 and lows[0] in ("what", "which")) or phrase_at(words, 0, "questions") == ("count", at)
    is_split = lows[at - 1] in ("each", "per", "by") and at > 0
    is_asked = (is_opened and lows[at].endswith("s")) or is_split or find(words, "forms", "commonest")
    return _TALLIED[lows[at]] * bool(is_asked), [*words[: at - is_split], *words[at + 1 :]]
