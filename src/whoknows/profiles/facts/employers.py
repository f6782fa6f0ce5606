"""Employers from sentences."""

import re
from collections.abc import Iterator

from whoknows.language import dates, names, places, vocabulary
from whoknows.language.degrees import degrees
from whoknows.language.folding import fold, plain_words
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.job_years import tenure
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
_IS_A_SITE = re.compile(r" (?:site|office|campus|branch|plant|depot|factory)\b")
_READS = re.compile(r"\bread [\w ]{3,40} $")
_IS_OVER = re.compile(r",? (?:until|before|previously|prior to th|between \d)")
_BEFORE_DATES = re.compile(r"(?:,? (?!and|but)\w+){0,2}[ ,(]*(?:from )?")
_HAS_WORKED = re.compile(r"(?:\bhas|\bhave|['’]ve) worked\b[^,;]*$")
_LOOKS_BACK = re.compile(r"\b(?:experience|career|background|roles|positions|(?<!I )(?<!to )work)\b[^,]*$")
_WORKS_AS = re.compile(r"\bwork\w* as an? [^,;]*$")
_PAST_WORK = re.compile(r"(?i)\b(?:previous|prior|past|earlier) (?:work|roles?|jobs?|experience) at $")
_EVENTS = words("cues", "events")
_LEARNERS = ("student", "candidate")


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The employers that a sentence says its subject has or had."""
    text, span = piece.text, (piece.start, piece.end)
    named = list(_named(text))
    for at, (lead, name, end) in enumerate(named):
        # What dates a job stands between its name and the next job's, or else opens the sentence.
        later = next((each for each, _, _ in named[at:] if each is not lead), None)
        before = text[: lead.start()] if lead is named[0][0] else ""
        years = str(tenure(before, text[end : later and later.start()], has_left=lead.lastgroup == "left"))
        old, _, new = name.partition(" for ")
        if lead.lastgroup == "left" and new and plain_words(old)[-1] not in ORGANISATION_WORDS:
            yield Fact(Kind.EMPLOYER, old, *span, State.PAST, years)
            yield Fact(Kind.EMPLOYER, new, *span, State.UNDATED, str(tenure(before, text[end:], has_left=False)))
        else:
            yield Fact(Kind.EMPLOYER, name, *span, _state(lead, text[end:]), years)
    for follower in _FOLLOWER.finditer(text):
        firm = _LAST_NAME.search(text, max(0, follower.start() - 60), follower.start())
        # "Managing partner" is a title and "Acme partner" a job.
        is_name = firm and (follower[0].startswith(",") or not vocabulary.is_english(fold(firm[1].split()[0])))
        if firm and is_name and _can_employ(firm[1], "", is_certain=False):
            is_over = tense(text[: firm.start()]) == State.PAST
            yield Fact(Kind.EMPLOYER, firm[1], *span, State.PAST if is_over else State.CURRENT)


def _named(text: str) -> Iterator[tuple[re.Match[str], str, int]]:
    """Each employer's name, with the words that lead up to it and where it ends."""
    for lead in _LEAD.finditer(text):
        listed = list(names_at(text, lead.end()))
        if listed and _is_about_work(lead, listed[0][0]):
            is_certain = lead.lastgroup in ("at", "sign", "hired", "ex")
            yield from ((lead, name, end) for name, end in listed if _can_employ(name, text[end:], is_certain))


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
    if is_denied or last_cue(before[-80:], "others") or _READS.search(before[-50:]):
        return False
    if lead.lastgroup != "at" or follows_role:
        return True
    clause = _NEW_CLAUSE.split(before)[-1]
    return last_cue(clause, "study", "visit") is None and not any(degrees(clause))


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
    if _IS_A_SITE.match(after) and places.is_place(name):
        return False
    is_skill = fold(name) in vocabulary.known_skills() or _NAMES_A_SKILL.match(after)
    return is_certain or not (is_skill or places.is_place(name))


def _state(lead: re.Match[str], after: str) -> State:
    if lead.lastgroup in ("left", "ex") or _IS_OVER.match(after):
        return State.PAST
    for period in dates.periods(after[:60]):
        if _BEFORE_DATES.fullmatch(after[: period.start]):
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
