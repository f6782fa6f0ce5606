"""Employers from sentences."""

import re
from collections.abc import Iterator

from whoknows.language import dates, names, places, vocabulary
from whoknows.language.folding import fold, plain_words
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import ORGANISATION_WORDS, PROPER_NAME, last_cue, names_at, tense
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Fact, Kind, State

_LEADS = "|".join(
    f"(?P<{name}>{any_of(words('work', name))} )" for name in ("hired", "left", "joined", "owner", "at", "loose")
)
_LEAD = re.compile(
    rf"(?<![\w@])(?:(?i:{_LEADS})|(?P<sign>@)|(?P<ex>[Ee]x-|[Ff]ormer (?=[A-Z]\w+er\b)))"
    r"(?=(?:the |both )?[\w.]*[A-ZÀ-Ž\d.])"
)
_FOLLOWER = re.compile(rf",? (?i:{any_of(words('work', 'follows'))})\b(?! [a-z]+s\b)")
_LAST_NAME = re.compile(rf"(?<![\w-])({PROPER_NAME})$")
_NEW_CLAUSE = re.compile(r"(?i)\b(?:work\w*|employed|and (?:is|am|now)|as an?|before|then|joined)\b")
_NAMES_A_SKILL = re.compile(r" (?:experience|expertise|skills|certif|background)")
_IS_OVER = re.compile(r",? (?:until|before|previously|prior to th|between \d)")
_BEFORE_DATES = re.compile(r"(?:,? (?!and|but)\w+){0,2}[ ,(]*(?:from )?")
_ONE_YEAR = re.compile(rf"(?: as an?(?: [\w-]+){{1,4}}?)?,? (?P<how>in|until) (?:\w+ )?(?P<year>{dates.YEAR.pattern})")
_OPENING_YEAR = re.compile(rf"(?P<how>In) (?:\w+ )?(?P<year>{dates.YEAR.pattern}),? (?:\w+ ){{1,3}}")
_BETWEEN_YEARS = re.compile(rf",? between ({dates.YEAR.pattern}) and ({dates.YEAR.pattern})")
_HAS_WORKED = re.compile(r"(?:\bhas|\bhave|['’]ve) worked\b[^,;]*$")
_LOOKS_BACK = re.compile(r"\b(?:experience|career|background|roles|positions|(?<!I )(?<!to )work)\b[^,]*$")
_WORKS_AS = re.compile(r"\bwork\w* as an? [^,;]*$")
_PAST_WORK = re.compile(r"(?i)\b(?:previous|prior|past|earlier) (?:work|roles?|jobs?|experience) at $")
_EVENTS = words("cues", "events")
_LEARNERS = ("student", "candidate")


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The employers that a sentence says its subject has or had."""
    text, span = piece.text, (piece.start, piece.end)
    for lead in _LEAD.finditer(text):
        listed = list(names_at(text, lead.end()))
        if not listed or not _is_about_work(lead, listed[0][0]):
            continue
        for name, end in listed:
            if _can_employ(name, text[end:], is_certain=lead.lastgroup in ("at", "sign", "hired", "ex")):
                yield Fact(Kind.EMPLOYER, name, *span, _state(lead, text[end:]), str(_tenure(lead, text[end:])))
    for follower in _FOLLOWER.finditer(text):
        named = _LAST_NAME.search(text, max(0, follower.start() - 60), follower.start())
        # "Managing partner" is a title and "Acme partner" a job.
        is_name = named and (follower[0].startswith(",") or not vocabulary.is_english(fold(named[1].split()[0])))
        if named and is_name and _can_employ(named[1], "", is_certain=False):
            is_over = tense(text[: named.start()]) == State.PAST
            yield Fact(Kind.EMPLOYER, named[1], *span, State.PAST if is_over else State.CURRENT)


def _is_about_work(lead: re.Match[str], name: str) -> bool:
    before = lead.string[: lead.start()]
    last_word = (plain_words(before[-30:]) or [""])[-1]
    follows_role = names.is_role(last_word) and last_word not in _LEARNERS
    is_a_job = _WORKS_AS.search(before[-80:]) and lead[0] == "for " and " " not in name
    if lead.lastgroup == "loose" and not (follows_role and (is_a_job or _is_named_like_an_employer(name, lead[0]))):
        return False
    if "part of" in lead[0] and lead.string.startswith("the ", lead.end()):
        return False  # "The Acme team" is as often a community's.
    is_denied = any(start <= lead.start() < end for start, end in denied_spans(lead.string))
    if is_denied or last_cue(before[-80:], "others"):
        return False
    return lead.lastgroup != "at" or follows_role or last_cue(_NEW_CLAUSE.split(before)[-1], "study", "visit") is None


def _is_named_like_an_employer(name: str, lead: str) -> bool:
    """As in "advocate with Acme" and "professor in the Department of Law", but not "expert in Kubernetes"."""
    parts = plain_words(name)
    is_organisation = len(parts) > 1 and not ORGANISATION_WORDS.isdisjoint([parts[0], parts[-1]])
    return is_organisation or (lead == "with " and len(parts) <= 2)


def _can_employ(name: str, after: str, is_certain: bool) -> bool:
    parts = plain_words(name)
    is_event = not _EVENTS.isdisjoint(parts) or re.search(r"[a-z]Conf?\b", name) or dates.YEAR.search(name)
    if not parts or is_event or parts[0] in STOP_WORDS - {"the"} or names.is_role(parts[-1]):
        return False
    is_skill = fold(name) in vocabulary.known_skills() or _NAMES_A_SKILL.match(after)
    return is_certain or not (is_skill or places.is_place(name))


def _period_opening(after: str) -> dates.Period | None:
    return next((each for each in dates.periods(after[:60]) if _BEFORE_DATES.fullmatch(after[: each.start])), None)


def _tenure(lead: re.Match[str], after: str) -> dates.Tenure:
    if period := _period_opening(after):
        return dates.Tenure.of(period)
    if between := _BETWEEN_YEARS.match(after):
        return dates.Tenure(int(between[1]), int(between[2]))
    if not (dated := _ONE_YEAR.match(after) or _OPENING_YEAR.fullmatch(lead.string, 0, lead.start())):
        return dates.Tenure(None, None)
    year = int(dated["year"])
    if dated["how"] == "until" or lead.lastgroup == "left":
        return dates.Tenure(None, year)
    return dates.Tenure(year, None)


def _state(lead: re.Match[str], after: str) -> State:
    if lead.lastgroup in ("left", "ex") or _IS_OVER.match(after):
        return State.PAST
    if period := _period_opening(after):
        return State.PAST if period.last else State.CURRENT
    before = lead.string[: lead.end()]
    if _PAST_WORK.search(before[-40:]):
        return State.PAST
    # Whoever joined Acme, or "has worked at Acme for ten years", may well be there still.
    if lead.lastgroup == "joined" or (_HAS_WORKED.search(before) and re.match(r" for (?!a )", after)):
        return State.UNDATED
    state = tense(before)
    is_headline = not lead.start() or any(map(names.is_role, plain_words(before)[-5:]))
    if state != State.PAST and not is_headline and _LOOKS_BACK.search(lead.string, 0, lead.start()):
        return State.UNDATED
    return State.CURRENT if state == State.UNDATED and is_headline else state
