"""The grammar of a question about who fits: what governs, negates and joins each run of words."""

from dataclasses import dataclass, field, replace

from whoknows.language.wordlists import words as listed
from whoknows.questions.query import Condition, Lexicon
from whoknows.questions.segments import READY, TERM, Segment, segments
from whoknows.questions.terms import TRADES, is_verb
from whoknows.questions.words import CLAUSE_ENDS, Word

_PREPOSITIONS = ("at", "in", "work_in", "from", "for", "is_with")
_RELATIONS = ("works_at", "worked_at", "left", "based_in", "studied_at", "studies_for", "speaks", "is_a")
_GOVERNING = ("knows", "mentions", "likes", "about", *_RELATIONS, *_PREPOSITIONS)
_TENSES = ("now", "before", "ever")


@dataclass(frozen=True)
class Slot:
    """A run of words, with tags from data/questions.toml for what stands around it.

    `link` joins it to the slot before: "and", "or", "," or nothing. An inherited cue has governed an earlier slot too.
    Slots inside one pair of brackets share a `bracket` number. `ready` is set for years and degrees.
    """

    segment: Segment
    run: list[Word]
    cue: str
    cue_start: int
    is_cue_inherited: bool
    word_before: str
    follower: str
    follower_words: list[Word]
    link: str
    negated: bool
    tense: str
    verb: str
    follows_subject: bool
    bracket: int
    ready: Condition | None


@dataclass
class Sentence:
    """`is_loose` says that the asker described a subject ("who could talk about…") rather than named a skill."""

    slots: list[Slot] = field(default_factory=list)
    dangling_negations: list[str] = field(default_factory=list)
    is_count: bool = False
    is_loose: bool = False


def sentence(words: list[Word], lexicon: Lexicon) -> Sentence:
    """The slots among the words, in order."""
    return _Pass(words, segments(words, lexicon)).run()


class _Pass:
    """A cue governs the runs after it until another replaces it, and so does a negation."""

    def __init__(self, words: list[Word], found: list[Segment]) -> None:
        self._words, self._segments = words, found
        self._sentence = Sentence()
        self._cue, self._cue_start, self._is_cue_used = "", 0, False
        self._negation, self._is_negation_used = "", False
        self._link = self._tense = self._verb = ""
        self._bracket, self._is_any_more = 0, False

    def run(self) -> Sentence:
        for at, segment in enumerate(self._segments):
            if segment.tag == TERM and self._is_bare_verb(at):
                self._verb = self._text(at)
            elif segment.tag in (TERM, READY, "seniority") or self._is_lone_trade(at):
                self._add_slot(at)
            elif segment.tag in _GOVERNING:
                self._govern(at)
            else:
                self._mark(at)
        self._end_clause()
        return self._sentence

    def _govern(self, at: int) -> None:
        segment = self._segments[at]
        is_pending = bool(self._cue) and not self._is_cue_used
        is_weak = segment.tag in ("in", "for") or self._text(at) in ("with", "on")
        self._sentence.is_loose |= segment.tag == "about"
        # In "has worked at" the last cue counts, but in "can speak on" and "former employees of" the first does.
        if is_pending and ((is_weak and self._cue not in _PREPOSITIONS) or self._cue == "left"):
            return
        if self._is_negation_used and self._link != "or" and (self._link or not is_weak):
            self._negation = ""
        self._cue, self._is_cue_used = segment.tag, False
        self._cue_start = self._cue_start if is_pending else segment.start

    def _mark(self, at: int) -> None:
        tag = self._segments[at].tag
        if self._is_postfix_no(at):
            self._sentence.slots[-1] = replace(self._sentence.slots[-1], negated=True)
        elif tag in ("not", "except"):
            self._negation, self._is_negation_used = self._text(at), False
            if self._negation.startswith("outside"):
                self._cue, self._is_cue_used = "in", False
        elif tag in ("and", "or") or (tag == "," and not self._link):
            self._link = tag
        elif tag in ("but", ".", "?", "!", ":"):
            self._end_clause()
        elif tag in _TENSES:
            self._tense, self._is_any_more = tag, self._text(at) in ("anymore", "any more")
        elif tag in ("(", ")"):
            self._bracket = at + 1 if tag == "(" else 0
        elif tag == "count" and self._cue == "is_a":
            self._cue = ""  # "What is our headcount in…"
        elif tag == "people" and self._is_cue_used:
            self._cue, self._negation = "", "" if self._is_negation_used else self._negation
        self._sentence.is_count |= tag == "count"

    def _end_clause(self) -> None:
        """A tense that is left over goes to the slots before it: "at Acme now", "was at Acme but has left"."""
        tense = "before" if self._cue == "left" and not self._is_cue_used else self._tense
        is_negation_dangling = bool(self._negation) and not self._is_negation_used
        slots = self._sentence.slots
        if self._is_any_more and slots and slots[-1].negated and slots[-1].cue in ("works_at", "at", "is_with"):
            slots[-1] = replace(slots[-1], negated=False, tense="before")  # "Does not work at Acme any more"
        elif tense and slots:
            tense = "before" if is_negation_dangling and tense != "ever" else tense
            slots[:] = [replace(slot, tense=slot.tense or tense) for slot in slots]
        elif is_negation_dangling:
            self._sentence.dangling_negations.append(self._negation)
        self._link, self._negation, self._tense, self._is_any_more = "and", "", "", False

    def _add_slot(self, at: int) -> None:
        segment = self._segments[at]
        follower = self._segments[at + 1] if at + 1 < len(self._segments) else Segment("", 0, 0)
        is_fresh = bool(self._cue) and not self._is_cue_used
        self._sentence.slots.append(
            Slot(
                segment=segment,
                run=self._words[segment.start : segment.end],
                cue=self._cue,
                cue_start=self._cue_start if is_fresh else segment.start,
                is_cue_inherited=bool(self._cue) and not is_fresh,
                word_before=self._words[segment.start - 1].low if segment.start else "",
                follower=follower.tag,
                follower_words=self._words[follower.start : follower.end],
                link=self._link,
                negated=bool(self._negation),
                tense=self._tense,
                verb=self._verb,
                follows_subject=self._follows_subject(at),
                bracket=self._bracket,
                ready=segment.condition,
            )
        )
        self._link, self._verb, self._is_negation_used = "", "", True
        if segment.tag != "seniority":
            self._is_cue_used, self._tense = True, ""

    def _is_postfix_no(self, at: int) -> bool:
        """As in "Rust yes, Go no"."""
        is_last = all(each.tag in CLAUSE_ENDS for each in self._segments[at + 1 : at + 2])
        slots = self._sentence.slots
        return self._text(at) == "no" and is_last and bool(slots) and slots[-1].segment == self._segments[at - 1]

    def _is_bare_verb(self, at: int) -> bool:
        """The verb in "who founded the…", "funded by…" or "who is in charge of…", which a cue parts from its object."""
        segment, later = self._segments[at], [each.tag for each in self._segments[at + 1 : at + 4]]
        word = self._words[segment.start]
        if segment.end - segment.start > 1 or TERM not in later or word.is_proper:
            return False
        following = self._words[segment.end : segment.end + 3]
        is_passive = word.low.endswith("ed") and following[0].low == "by" and any(each.is_proper for each in following)
        is_deed = is_passive or word.low in listed("forms", "made", "keeps")
        return is_deed or (self._follows_subject(at) and is_verb(word) and later[0] == "filler")

    def _follows_subject(self, at: int) -> bool:
        before = [self._text(each) for each in range(max(0, at - 4), at) if self._segments[each].tag not in _TENSES]
        return before[-1:] in (["who"], ["that"], ["them"], ["anyone"]) or before[-2:] in (
            ["who", "has"],
            ["who", "is"],
        )

    def _is_lone_trade(self, at: int) -> bool:
        """Engineers have a role in "how many engineers are there?", and are just people in "engineers at Acme"."""
        if self._segments[at].tag != "skilled" or self._text(at).removesuffix("s") not in TRADES:
            return False
        is_all = not any(segment.tag in (TERM, READY) for segment in self._segments)
        return is_all or (at > 0 and self._segments[at - 1].tag == "is_a")

    def _text(self, at: int) -> str:
        return " ".join(word.low for word in self._words[self._segments[at].start : self._segments[at].end])
