"""Cuts a question into cues and the runs of words between them."""

import re
from dataclasses import dataclass

from whoknows.language.degrees import ANY_LEVEL, degrees
from whoknows.language.numbers import NUMBER, number_of
from whoknows.questions.query import NO_MOST_YEARS, Condition, Lexicon, Relation
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, joined, phrase_at

TERM, READY = "term", "ready"
_YEARS = re.compile(
    r"(?:(?P<above>more than|over|above|>)|(?P<below>less than|fewer than|under|below|<)"
    r"|(?P<up_to>at most|up to|no more than|max)"
    r"|at least|minimum of|minimum|min\.?|no less than|>=|between|about|around)? ?"
    rf"(?P<number>{NUMBER}|a(?= decade))(?: ?(?:-|–|to|and) ?(?P<upper>{NUMBER}))? ?(?:\+|plus|or more)? ?"
    r"(?P<unit>years?|yrs?|yoe|y|decades?)\b\+?(?: 's)?(?: (?:or more|plus|minimum|and up|\+))?"
    r"(?: (?:of )?(?:(?:work|working|professional|industry|total|overall) )?(?:experience|exp)\b"
    r"| in the (?:industry|field|business)\b)?"
)
_LONGEST_YEARS, _LONGEST_ALIAS = 12, 5
_INSIDE_A_TERM = ("of", "de")


@dataclass(frozen=True)
class Segment:
    """`tag` is a list of data/questions.toml, a punctuation mark, TERM, or READY for a finished `condition`."""

    tag: str
    start: int
    end: int
    condition: Condition | None = None


def segments(words: list[Word], lexicon: Lexicon) -> list[Segment]:
    """The segments, in order, covering every word."""
    found: list[Segment] = []
    at = 0
    while at < len(words):
        previous = found[-1].tag if found else "."
        segment = _alias(words, at, lexicon) or _years(words, at) or _degree(words, at) or _cue(words, at, previous)
        if segment.tag == TERM == previous:
            segment = Segment(TERM, found.pop().start, segment.end)
        found.append(segment)
        at = segment.end
    return found


def _alias(words: list[Word], at: int, lexicon: Lexicon) -> Segment | None:
    """An alias such as "infrastructure as code" is one term, though "as" is a cue."""
    for end in range(min(len(words), at + _LONGEST_ALIAS), at + 1, -1):
        if lexicon.is_alias([word.low for word in words[at:end]]):
            return Segment(TERM, at, end)
    return None


def _cue(words: list[Word], at: int, previous: str) -> Segment:
    low = words[at].low
    if low in PUNCTUATION:
        return Segment(low, at, at + 1)
    tag, size = phrase_at(words, at, "questions")
    if tag == "studies_for" and not any(_degree(words, each) for each in range(at + size, len(words))[:2]):
        tag = "knows"
    is_noun = tag == "request" and previous in (TERM, "knows", "about", "in", "and", "or")
    if is_noun or (previous == TERM and size <= 1 and _continues_a_term(words, at, tag)):
        return Segment(TERM, at, at + 1)
    return Segment(tag or {"is": "is", POSSESSIVE: "filler"}.get(low, TERM), at, at + max(1, size))


def _continues_a_term(words: list[Word], at: int, tag: str) -> bool:
    """Whether a cue stands inside a term, as in "Centre for Ageing" and "end user support"."""
    if words[at].low == POSSESSIVE:
        return True
    if at + 1 == len(words) or words[at + 1].low in PUNCTUATION:
        return False
    following = words[at + 1]
    is_term_next = not phrase_at(words, at + 1, "questions")[1] and following.low != "is"
    if words[at].low in ("for", "&", "the", "to"):
        return following.is_proper and words[at - 1].is_proper and (words[at].low != "&" or following.text.istitle())
    if words[at].low in _INSIDE_A_TERM:
        return is_term_next or following.low == "the"
    return (
        tag == "skilled"
        and words[at].low in ("user", "developer", "experience", "training")
        and is_term_next
        and not following.is_proper
        and not following.low.endswith(("ing", "ed"))
    )


def _years(words: list[Word], at: int) -> Segment | None:
    ahead = " ".join(word.low for word in words[at : at + _LONGEST_YEARS])
    match = _YEARS.match(ahead) if "y" in ahead or "decade" in ahead else None
    if match is None or match[0].startswith(" ") or ahead[match.end() :].startswith(" ago"):
        return None
    scale = 10 if match["unit"].startswith("decade") else 1
    number = number_of(match["number"]) * scale
    least, most = number, number_of(match["upper"]) * scale if match["upper"] else NO_MOST_YEARS
    if match["below"] or match["up_to"]:
        least, most = 0, number - 0.01 * bool(match["below"])
    end = at + len(match[0].split())
    condition = Condition(Relation.YEARS, joined(words[at:end]), least=least + 0.01 * bool(match["above"]), most=most)
    return Segment(READY, at, end, condition)


def _degree(words: list[Word], at: int) -> Segment | None:
    ahead = " ".join(word.text for word in words[at : at + 5])
    is_ambiguous = words[at].low in ("ms", "ma", "be") or (words[at].low == "llm" and words[at - 1].low != "an")
    level, start, end = next(degrees(ahead, about_education=not is_ambiguous), ("", 1, 0))
    if start and words[at].low in ("degree", "degrees") and phrase_at(words, at, "questions")[0] != "studied_at":
        level, start, end = ANY_LEVEL, 0, len(words[at].text)
    if start:
        return None
    size = len(ahead[:end].split())
    following = words[at + size].low if at + size < len(words) else ""
    is_a_model = words[at].low == "llm" and following not in ("", "in", "from", "degree", *PUNCTUATION)
    if is_a_model or following.removesuffix("s") in ("student", "candidate", "researcher", "supervisor"):
        return None
    size += following in ("degree", "degrees")
    return Segment(READY, at, at + size, Condition(Relation.DEGREE, "", detail=level))
