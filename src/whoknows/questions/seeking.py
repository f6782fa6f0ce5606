"""Compiles a question about who fits: a list, a count, or a need in the asker's own words."""

from dataclasses import replace

from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.conditions import Parsed, Placed, clauses, parse_conditions
from whoknows.questions.query import TOPICS, Condition, Form, Lexicon, Query, Relation
from whoknows.questions.segments import TERM, segments
from whoknows.questions.words import Word, content, find, joined, phrase_at

_CLAUSE_ENDS = (".", "?", "!", ",", ":", ";")
_LONGEST_TERM = 3


def seeking(words: list[Word], lexicon: Lexicon) -> Query:
    """The query for a question that names no person."""
    words, asides = _without_asides(words, lexicon)
    parsed = parse_conditions(words, lexicon)
    placed, unplaced = parsed.placed, [*asides, *parsed.unplaced]
    for each in placed if parsed.is_loose else ():
        # A subject such as "the GNU toolchain" is more than the name in it.
        if (
            any(word.islower() and not terms.is_skill(word) for word in each.condition.text.split()[1:])
            and each.condition.relation in TOPICS
        ):
            each.condition = replace(each.condition, is_vague=True)
    soft = [each for each in placed if _is_soft(each.condition) or _is_a_verb(words, each)]
    need = _need(words, soft, [each for each in placed if each not in soft])
    is_description = _is_description(words, soft, parsed)
    if is_description:
        # Whether "without" or "not" is a filter cannot be told inside a description.
        unplaced += [word.text for word in need if word.low in listed("questions", "not")]
        described = Condition(Relation.DESCRIBES, joined(need), is_vague=True)
        placed = [replace(soft[0], condition=described, link="and"), *(each for each in placed if each not in soft)]
    is_bare = all(each.condition.relation == Relation.MENTIONS and each.cue_start == each.start for each in placed)
    is_vague = any(each.condition.is_vague and not each.condition.negated for each in placed)
    return Query(
        Form.COUNT if parsed.is_count and not _counts_inside(words, soft) else Form.LIST,
        clauses(placed),
        text=joined(need),
        by_meaning=is_description or (is_vague and (parsed.is_loose or is_bare or bool(asides))),
        is_loose=parsed.is_loose,
        unplaced=tuple(dict.fromkeys(unplaced)),
    )


def _is_soft(condition: Condition) -> bool:
    """A soft condition may be part of a description. The others filter in any case."""
    if condition.relation == Relation.ROLE:
        return condition.is_vague
    is_firm_name = terms.is_skill(condition.text) or (condition.negated and not condition.is_vague)
    return condition.relation in TOPICS and not is_firm_name


def _is_a_verb(words: list[Word], placed: Placed) -> bool:
    """The "go" in "things that go wrong" is not the language."""
    return placed.condition.text in listed("terms", "homographs") and words[placed.start - 1].low in ("that", "to")


def _is_description(words: list[Word], soft: list[Placed], parsed: Parsed) -> bool:
    """A list of terms is joined by "and", "or" and commas. A description is joined by grammar."""
    vague = [each for each in soft if each.condition.is_vague]
    if any(each.end - each.start > _LONGEST_TERM + bool(each.condition.detail) for each in vague):
        return True
    glued = [
        (left, right)
        for left, right in zip(soft, soft[1:], strict=False)
        if not right.link and (left in vague or right in vague)
    ]
    between = {word.low for left, right in glued for word in words[left.end : right.start]}
    is_role_with_skill = len(glued) == 1 and (
        glued[0][0].condition.relation == Relation.ROLE or glued[0][1].condition.negated
    )
    if is_role_with_skill and len(soft) == 2:
        return False
    is_two_conditions = not between.isdisjoint(listed("questions", "people") | {"with", "has", "have", "know", "knows"})
    is_one_phrase = any(left in vague and right in vague for left, right in glued) and not is_two_conditions
    has_grammar = not between.isdisjoint(listed("forms", "describing") - {"who"})
    return len(glued) > 1 or is_one_phrase or (bool(glued) and (parsed.is_loose or has_grammar))


def _need(words: list[Word], soft: list[Placed], firm: list[Placed]) -> list[Word]:
    """The words from the first soft condition to the last, without the frame around them or the filters among them."""
    if not soft:
        return []
    start = soft[0].start
    start -= next((back for back in (1, 2) if start >= back and words[start - back].low == soft[0].condition.detail), 0)
    filters = {
        at
        for each in firm
        if each.condition.relation not in TOPICS or each.condition.negated
        for at in range(each.cue_start, each.end)
    }
    return [word for at, word in enumerate(words[: soft[-1].end]) if at >= start and at not in filters]


def _counts_inside(words: list[Word], soft: list[Placed]) -> bool:
    """ "Someone who measures how much power it draws" is not a count."""
    return (
        bool(soft)
        and not find(words[: soft[0].start], "questions", "count")
        and any(word.low == "how" for word in words[soft[0].start : soft[-1].end])
    )


def _without_asides(words: list[Word], lexicon: Lexicon) -> tuple[list[Word], list[str]]:
    """Sets aside small talk around the request, and a purpose such as "for a panel"."""
    parts, start = [], 0
    for at, word in enumerate(words):
        if word.low in _CLAUSE_ENDS or at + 1 == len(words):
            parts.append(words[start : at + 1])
            start = at + 1
    requests = [at for at, part in enumerate(parts) if _asks(part) and content(part)]
    kept, asides = [], []
    for at, part in enumerate(parts):
        is_apart = requests and (at < requests[-1] or (at > requests[-1] and parts[at - 1][-1].low != ","))
        is_chat = (
            not _has_names(part)
            and not _asks(part)
            and any(word.low in ("i", "we", "my", "our", "it", "am") for word in part)
        )
        purpose = 0 if is_apart and is_chat else _purpose_at(part, lexicon)
        asides += [joined(part[purpose:])] * bool(content(part[purpose:]))
        kept += part[:purpose]
    return kept, asides


def _asks(part: list[Word]) -> bool:
    return any(
        phrase_at(part, at, "questions")[0] in ("people", "count", "skilled", "speakers") for at in range(len(part))
    )


def _has_names(part: list[Word]) -> bool:
    return any(word.is_proper or terms.is_skill(word.text) for word in part if word.low not in STOP_WORDS)


def _purpose_at(part: list[Word], lexicon: Lexicon) -> int:
    """Where a closing "for our summer workshop" begins, or else the end."""
    for at in range(1, len(part) - 2):
        tail = [word for word in part[at:] if word.low not in _CLAUSE_ENDS]
        is_purpose = tail[:1] and tail[0].low == "for" and tail[1:2] and tail[1].low in ("a", "an", "our", "my", "the")
        names_purpose = any(word.low in listed("forms", "purposes") for word in tail)
        if (
            is_purpose
            and names_purpose
            and not _has_names(tail)
            and not _asks(tail)
            and any(s.tag == TERM for s in segments(part[:at], lexicon))
        ):
            return at
    return len(part)
