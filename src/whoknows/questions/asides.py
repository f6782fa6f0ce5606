"""Tells small talk from conditions. What is set aside is reported, so that the asker can object."""

from whoknows.language import vocabulary
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.conditions import Placed
from whoknows.questions.idioms import is_idle
from whoknows.questions.query import TOPICS, Lexicon
from whoknows.questions.words import CLAUSE_ENDS, Word, content, find, has_any, joined, parts, phrase_at, split, without

_PEOPLE = ("people", "skilled", "speakers")
_DOERS = ("ers", "ors", "ists", "ians")


def without_courtesies(words: list[Word]) -> list[Word]:
    """The question itself, out of "might I ask where…" or "am I right in thinking that…"."""
    words = without(words, "forms", "courtesies")
    if span := find(words, "forms", "confirming"):
        return [*words[: span[0]], *split("whether"), *words[span[1] :]]
    opening = phrase_at(words, 0, "forms", "asks_for_telling")[1]
    return words[opening:] if has_any(words[opening:][:1], "open_questions") else words


def without_asides(words: list[Word]) -> tuple[list[Word], list[str]]:
    """The request, and the clauses around it that are about the asker or state a purpose ("for a panel")."""
    found = [_without_closer(part) for part in parts(words)]
    # In "Our queries are slow. Who could help?" no request stands on its own, and so nothing is an aside.
    last = max(
        (at for at, part in enumerate(found) if _asks(part) and not all(map(is_idle, content(part)))), default=None
    )
    kept, asides = [], []
    for at, part in enumerate(found):
        is_apart = last is not None and (at < last or (at > last and found[at - 1][-1].low != ","))
        is_own_sentence = at != last and part[-1].low in (".", "!")
        is_chat = has_any(part, "asker") and (is_own_sentence or not _asks(part)) and not has_any(part, "wanting")
        is_a_wish = find(part, "forms", "optional") and any(map(content, found[:at])) and found[at - 1][-1].low != ":"
        cut = 0 if (is_apart and is_chat) or is_a_wish else _purpose_at(part)
        opening = _after_opening_purpose(part[:cut])
        asides += [joined(part[:opening])] * bool(opening)
        asides += [joined(part[cut:])] * bool(content(part[cut:]))
        kept += part[opening:cut]
    return kept, asides


def strays(words: list[Word], placed: list[Placed], lexicon: Lexicon) -> list[Placed]:
    """Words that were taken for conditions, but lead up to the request or are tacked on after it."""
    before = _preamble(words, placed)
    rest = [each for each in placed if each not in before]
    is_alone = len(rest) > 1 and sum(each.condition.is_vague for each in rest) == 1
    return before + rest[-1:] * (is_alone and _is_tacked_on(words, rest[-2], rest[-1], lexicon))


def _preamble(words: list[Word], placed: list[Placed]) -> list[Placed]:
    opening = next((at for at in range(len(words)) if _opens_request(words, at)), 0)
    early = [each for each in placed if each.end <= opening and each.condition.relation in TOPICS]
    if any(_describes_them(words, each, placed) for each in early):
        return []
    everyday = [each for each in early if _is_everyday(words, each)]
    is_about_the_asker = has_any(words[:opening], "asker") and not has_any(words[:opening], "wanting")
    if any(each.start >= opening for each in placed):
        is_one_need = has_any(words[:opening], "wanting") and all(each.condition.is_vague for each in placed)
        return early if is_about_the_asker else [] if is_one_need else everyday
    # "I would be happy with Hadoop, who do we have?": the names are the request.
    has_a_name = any(each not in everyday and not each.condition.is_vague for each in placed)
    chatter = [
        each
        for each in early
        if each in everyday or (is_about_the_asker and has_any(words[each.start : each.end], "purposes"))
    ]
    return [each for each in chatter if each in everyday or len(chatter) < len(placed)] if has_a_name else []


def _opens_request(words: list[Word], at: int) -> bool:
    return has_any(words[at : at + 1], "request_words") or phrase_at(words, at, "questions")[0] == "count"


def _is_everyday(words: list[Word], placed: Placed) -> bool:
    run = words[placed.start : placed.end]
    is_plain = placed.condition.is_vague and not _has_names(run) and all(vocabulary.is_english(w.low) for w in run)
    return placed.condition.relation in TOPICS and not placed.condition.negated and (is_plain or has_any(run, "dates"))


def _describes_them(words: list[Word], each: Placed, placed: list[Placed]) -> bool:
    """As "welding" does in "welding or brazing people who…", and "beekeepers" in "any beekeepers who…"."""
    end = each.end
    if words[end - 1].low.endswith(_DOERS) and words[end].low == "who":
        return True
    for other in placed:
        end = other.end if other.start == end + 1 and other.link else end
    return not has_any(words[end : end + 1], "request_words") and phrase_at(words, end, "questions")[0] in _PEOPLE


def _is_tacked_on(words: list[Word], previous: Placed, last: Placed, lexicon: Lexicon) -> bool:
    """As in "…and is free next week", or "…, if possible"."""
    if not _is_everyday(words, last) or previous.end <= last.cue_start < last.start:
        return False
    between = [word.low for word in words[previous.end : last.start]]
    if "is" in between or "are" in between:
        return not lexicon.is_mentioned(last.condition.text)
    is_listed = "and" in between or "or" in between or between == [","]
    is_labelled = phrase_at(words, last.end, "questions")[0] in _PEOPLE
    return bool(between) and between[0] in CLAUSE_ENDS and not is_listed and not is_labelled


def _without_closer(part: list[Word]) -> list[Word]:
    """Nothing is asked of people by "who fits?" or "who should I invite?"."""
    rest = content(part)
    is_closer = len(rest) == 1 and has_any(rest, "closers") and has_any(part, "request_words")
    return [word for word in part if word not in rest] if is_closer else part


def _asks(part: list[Word]) -> bool:
    return any(phrase_at(part, at, "questions")[0] in (*_PEOPLE, "count") for at in range(len(part)))


def _has_names(part: list[Word]) -> bool:
    named = (word for word in part if word.is_proper or terms.is_skill(word.text))
    return any(word.low not in STOP_WORDS and word.low not in listed("forms", "dates") for word in named)


def _after_opening_purpose(part: list[Word]) -> int:
    """Where the request begins in "for our spring workshop I need…"."""
    if len(part) < 3 or part[0].low != "for" or not has_any(part[1:2], "determiners"):
        return 0
    ends = (at for at in range(3, len(part)) if part[at].low in ("i", "we", "who", ","))
    return next(ends, 0)


def _purpose_at(part: list[Word]) -> int:
    """Where a closing "for our summer workshop" or "for their analysis" begins, or else the end."""
    for at in range(1, len(part) - 2):
        tail = part[at:]
        opens = tail[0].low == "for" and has_any(tail[1:2], "determiners")
        is_their_use = tail[0].low == "for" and tail[1].low == "their" and _has_names(part[at - 1 : at])
        is_purpose = is_their_use or (opens and has_any(tail, "purposes"))
        if is_purpose and not _has_names(tail) and not _asks(tail) and content(part[:at]):
            return at
    return len(part)
