"""Employers and job titles from sentences."""

import re
from collections.abc import Iterator

from whoknows.language import dates, names, places, vocabulary
from whoknows.language.folding import fold, plain_words
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words
from whoknows.profiles.facts.phrases import ORGANISATION_WORDS, PROPER_NAME, last_cue, names_at, tense
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Fact, Kind, State

_LEADS_TO_EMPLOYER = re.compile(
    r"(?:\b(?:(?P<at>[Aa]t|(?<=[Tt]eam )(?:inside|within))|(?P<joined>[Jj]oin(?:ed|ing)|[Ff]ounded|(?:[Mm]oved|[Mm]oving|returned) to)"
    r"|(?P<left>[Ll]eft|[Ll]eaving|retired from|[Ff]ormerly (?:of|with)|[Pp]reviously (?:of|with))"
    r"|(?P<hired>[Ww]ork(?:s|ed|ing)? for|(?:[Ee]mployed|[Hh]ired) (?:by|with)|(?:been|is|am|now|currently|years) with)"
    r"|(?P<owner>(?i:founder|ceo|cto|coo|owner|president|employee|managing director) of)"
    r"|(?P<loose>for|with|in|of|from)) |(?P<sign>(?<= )@ ?)|(?P<ex>\b[Ee]x-|\b[Ff]ormer (?=[A-Z]\w+er\b)))"
    r"(?=(?:the |both )?[\w.]*[A-ZÀ-Ž\d.])"
)
_LEADS_TO_TITLE = re.compile(
    r"^\W*|(?:\b(?:is|am|was|as|[Aa]s|been|became|[Cc]urrently|now|then|formerly)|['’]m),? "
    r"(?:(?:currently|now|also|previously|presently) )?"
)
_TITLE_WORD = re.compile(r"([\w&+./'’-]*\w)( ?)")
_TITLE_END = re.compile(rf" (?:of|in|for) (?:(?=[A-Z]){PROPER_NAME}|[a-z]+(?: [a-z]+)?(?= at |[.,]))")
_BEFORE_DATES = re.compile(r"(?:,? (?!and|but)\w+){0,2}[ ,(]*(?:from |between )?")
_FOLLOWS_EMPLOYER = re.compile(rf"({PROPER_NAME}) (?:employee|partner|staff member)\b(?! [a-z])")
_EVENTS = words("cues", "events")
_ARTICLES = ("a", "an", "the")
_LONGEST_TITLE = 8


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The jobs that a sentence says its subject has or had."""
    if piece.line.section == "education" or (piece.line.section == "experience" and piece.line.is_headline):
        return
    for name, state in _employers(piece.text):
        yield Fact(Kind.EMPLOYER, name, piece.start, piece.end, state)
    text = (
        piece.anonymous.partition(":")[2] if piece.line.label and piece.start == piece.line.start else piece.anonymous
    )
    for title, state in _titles(text) if piece.line.section in (None, "bio", "summary", "team") else ():
        yield Fact(Kind.TITLE, title, piece.start, piece.end, state)


def _employers(text: str) -> Iterator[tuple[str, State]]:
    for lead in _LEADS_TO_EMPLOYER.finditer(text):
        before = text[: lead.start()]
        listed = list(names_at(text, lead.end()))
        if not listed or not _is_about_work(lead, before, listed[0][0]):
            continue
        for name, end in listed:
            if _can_employ(name, text[end:], is_certain=lead.lastgroup in ("at", "hired", "ex")):
                yield name, _state(lead, before, text[end:])
    for match in (
        _FOLLOWS_EMPLOYER.finditer(text) if " partner" in text or " employee" in text or " staff m" in text else ()
    ):
        if _can_employ(match[1], "", is_certain=False) and not vocabulary.is_english(fold(match[1].split()[0])):
            yield match[1], State.PAST if tense(text[: match.start()]) == State.PAST else State.CURRENT


def _is_about_work(lead: re.Match[str], before: str, name: str) -> bool:
    recent = plain_words(before[-70:])
    if lead.lastgroup == "loose":
        # "Advocate with Acme" and "professor in the Department of Law", but not "expert in Kubernetes".
        is_organisation = not ORGANISATION_WORDS.isdisjoint(plain_words(name)[-1:] + plain_words(name)[:1])
        follows_role = bool(recent) and names.is_role(recent[-1]) and recent[-1] not in ("student", "candidate")
        is_named_employer = lead[0] == "with " and len(name.split()) <= 2
        if not follows_role or not (
            is_named_employer or (is_organisation and (lead[0] != "of " and len(name.split()) > 1))
        ):
            return False
    if last_cue(before[-80:], "others") or any(start <= len(before) < end for start, end in denied_spans(lead.string)):
        return False
    if lead.lastgroup != "at" or (recent and names.is_role(recent[-1]) and recent[-1] not in ("student", "candidate")):
        return True
    clause = re.split(r"(?i)\b(?:work\w*|employed|and (?:is|am|now)|as an?|before|then|joined)\b", before)[-1]
    return last_cue(clause, "study", "visit") is None


def _can_employ(name: str, after: str, is_certain: bool) -> bool:
    parts = plain_words(name)
    is_skill = fold(name) in vocabulary.known_skills() or re.match(
        r" (?:experience|expertise|skills|certif|background)", after
    )
    is_event = not _EVENTS.isdisjoint(parts) or re.search(r"[a-z]Con(?:f)?\b", name) or dates.YEAR.search(name)
    if not parts or is_event or parts[0] in STOP_WORDS - {"the"} or names.is_role(parts[-1]):
        return False
    return is_certain or not (is_skill or places.is_place(name))


def _state(lead: re.Match[str], before: str, after: str) -> State:
    if lead.lastgroup in ("left", "ex") or re.match(r",? (?:until|before|previously|between \d)", after):
        return State.PAST
    if period := next(
        (each for each in dates.periods(after[:60]) if _BEFORE_DATES.fullmatch(after[: each.start])), None
    ):
        return State.PAST if period.last else State.CURRENT
    if lead.lastgroup == "joined":
        return State.UNDATED
    if re.search(r"\b(?:has|have|'ve|’ve) worked\b[^,;]*$", before + lead[0]) and re.match(r" for (?!a )", after):
        return State.UNDATED  # "Has worked at Acme for ten years" may well be still there.
    state = tense(before + lead[0])
    is_headline = any(map(names.is_role, plain_words(before + lead[0])[-5:])) or not before
    if re.search(r"\b(?:experience|career|background|roles|positions|work)\b[^,]*$", before) and not is_headline:
        return state if state == State.PAST or re.search(r"\b(?:I|to) work\b", before) else State.UNDATED
    return State.CURRENT if state == State.UNDATED and is_headline else state


def _titles(text: str) -> Iterator[tuple[str, State]]:
    for lead in _LEADS_TO_TITLE.finditer(text):
        before = text[: lead.end()]
        title = _title_at(text, lead.end())
        if title and not last_cue(before[-60:], "others") and not re.search(r"\bsuch as $|\bwell as $", before):
            yield (
                title,
                State.PAST if tense(before) == State.PAST or title.lower().startswith("former") else State.CURRENT,
            )


def _title_at(text: str, start: int) -> str:
    """The noun phrase at `start`, if a role ends it: "a senior nurse and clinical lead", "Head of Research"."""
    position, end = start, 0
    for count in range(_LONGEST_TITLE):
        match = _TITLE_WORD.match(text, position)
        if match is None:
            break
        word = fold(match[1])
        if count == 0 and word in _ARTICLES:
            start = match.end()
        elif (word in STOP_WORDS and word not in ("and", "it")) or (end and word.endswith("ing")):
            break
        elif names.is_role(re.split("[-/]", word)[-1]):
            end = match.end(1)
        elif (
            count == 0
            and word.endswith(("ed", "s"))
            and word
            not in (
                "experienced",
                "seasoned",
                "certified",
                "devops",
                "systems",
                "kubernetes",
                "registered",
                "chartered",
                "qualified",
                "distinguished",
                "advanced",
                "licensed",
                "embedded",
                "applied",
            )
        ):
            break  # "Mentored a junior engineer" is a deed, not a title.
        position = match.end() + 2 * text.startswith("& ", match.end())
    tail = _TITLE_END.match(text, end) if end else None
    takes_tail = tail and re.search(
        r"(?i)(?:head|director|professor|vp|president|lecturer|reader|member|dean)$", text[:end]
    )
    return text[start : tail.end() if tail and takes_tail else end]
