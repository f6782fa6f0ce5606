"""Sets aside the everyday words around a condition: "who knows their *way* around Rust?"."""

import re
from collections.abc import Iterator
from functools import cache

from whoknows.language import vocabulary
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import table
from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.query import Lexicon
from whoknows.questions.segments import READY, TERM, Segment, segments
from whoknows.questions.words import POSSESSIVE, Word, content, find, has_any, joined, parts

# A filler, so that the words on either side do not run together.
_GAP = Word("", "etc")
_LONGEST_TERM = 3
_ENDINGS = (("s$", ""), ("es$", ""), ("ie[sd]$", "y"), ("ed$", ""), ("ed$", "e"), (r"(\w)\1ed$", r"\1"), ("ly$", ""))


def is_idle(word: Word) -> bool:
    """Whether a word is in data/idle.toml."""
    roots = (word.low, *(re.sub(ending, root, word.low) for ending, root in _ENDINGS))
    is_listed = word.low in STOP_WORDS or word.low == POSSESSIVE or not _idle_words().isdisjoint(roots)
    return is_listed and not word.is_proper and not terms.is_skill(word.text)


def without_idioms(words: list[Word], lexicon: Lexicon) -> tuple[list[Word], list[str]]:
    """The words that matter, and what was set aside. Inside a description of a need, every word stays."""
    found = segments(words, lexicon)
    idle = [span for at in range(len(found)) for span in _idle_spans(words, found, at, lexicon)]
    dropped = {at for span in idle for at in span}
    rest = [run for each in found if each.tag == TERM and (run := _kept(words, each, dropped))]
    vague = [run for run in rest if not _is_a_name(run, lexicon)]
    has_a_name = len(vague) < len(rest) or any(each.tag == READY for each in found)
    if not has_a_name or len(vague) > 1 or any(len(run) > _LONGEST_TERM for run in vague):
        opening = next((each.start for each in found if each.tag == "people"), 0)
        is_lead_in = dropped.issuperset(
            at for each in found if each.tag == TERM for at in range(each.start, min(each.end, opening))
        )
        idle = [span for span in idle if span.stop <= opening and is_lead_in and rest]
        dropped = {at for span in idle for at in span}
    set_aside = [joined(words[span.start : span.stop]) for span in idle if span and words[span.start].low != POSSESSIVE]
    return [_GAP if at in dropped else word for at, word in enumerate(words)], set_aside


def stated_problem(words: list[Word]) -> str:
    """The need in "Our app is slow. Who could help?", where the request itself says nothing. Else empty."""
    clauses = parts(words)
    start = next((at for at, part in enumerate(clauses) if at and has_any(part[:1], "request_words")), 0)
    told, request = ([word for part in each for word in part] for each in (clauses[:start], clauses[start:]))
    said = [word for word in content(told) if not is_idle(word)]
    asked = [word for word in content(request) if not is_idle(word)]
    points_back = find(request, "forms", "pointing_back") and len(asked) <= 2 and all(map(_is_plain, asked))
    if len(said) < 2 or (asked and not points_back) or find(told, "questions", "people"):
        return ""
    return joined(told) if all(map(_is_plain, said)) else ""


def _is_plain(word: Word) -> bool:
    return not word.is_proper and not terms.is_skill(word.text) and vocabulary.is_english(word.low)


def _idle_spans(words: list[Word], found: list[Segment], at: int, lexicon: Lexicon) -> Iterator[range]:
    segment = found[at]
    run = words[segment.start : segment.end]
    if segment.tag != TERM or not any(map(is_idle, run)):
        return
    if all(map(is_idle, run)):
        if not _is_meant(words, found, at, lexicon):
            yield range(_with_its_preposition(words, found, at), segment.end)
        return
    inner = [place for place, word in enumerate(run) if not is_idle(word)]
    is_deed = run[0].low in listed("forms", "made", "keeps")
    if _is_a_name(run[inner[0] : inner[-1] + 1], lexicon) and not is_deed and not lexicon.is_phrase(joined(run)):
        yield range(segment.start, segment.start + inner[0])
        yield range(segment.start + inner[-1] + 1, segment.end)


def _with_its_preposition(words: list[Word], found: list[Segment], at: int) -> int:
    """Where "on the ground" starts, so that its "on" governs nothing else."""
    before = next((each for each in reversed(found[:at]) if each.tag != "filler"), None)
    is_idiom = before and before.end - before.start == 1 and words[before.start].low in ("on", "in", "for")
    is_cue_next = at + 1 < len(found) and found[at + 1].tag not in ("filler", TERM)
    return before.start if before and is_idiom and is_cue_next else found[at].start


def _is_meant(words: list[Word], found: list[Segment], at: int, lexicon: Lexicon) -> bool:
    """Even an idle word is a condition in "field experience", "Rust and games" and "who made the…"."""
    run = words[found[at].start : found[at].end]
    before, after = (found[each].tag if 0 <= each < len(found) else "" for each in (at - 1, at + 1))
    is_listed = (before in ("and", "or") and after in ("", "?", ".")) or (before == "knows" and after in ("and", "or"))
    has_object = any(each.tag == TERM for each in found[at + 1 : at + 4])
    is_deed = len(run) == 1 and run[0].low in listed("forms", "made", "keeps") and has_object
    verb = next((words[each.end - 1] for each in reversed(found[:at]) if each.tag != "filler"), _GAP)
    is_deed |= verb.low in listed("forms", "made", "keeps")  # "Led a team"
    is_asked = after == "skilled" or before in ("mentions", "likes") or is_listed
    return is_deed or bool(terms.role_in(run)) or (is_asked and lexicon.is_phrase(joined(run)))


def _is_a_name(run: list[Word], lexicon: Lexicon) -> bool:
    text = joined(run)
    if not terms.is_vague(run) or terms.is_language(text) or terms.role_in(run) or lexicon.is_home(text):
        return True
    is_coined = len(run) == 1 and not vocabulary.is_english(run[0].low)
    return is_coined or (run[0].text.istitle() and lexicon.is_employer(text))


def _kept(words: list[Word], segment: Segment, dropped: set[int]) -> list[Word]:
    return [words[at] for at in range(segment.start, segment.end) if at not in dropped]


@cache
def _idle_words() -> frozenset[str]:
    return listed("idle", *table("idle"))
