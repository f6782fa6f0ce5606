"""Builds the clauses of a question about who fits, in one pass over its segments."""

from dataclasses import dataclass, field, replace

from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.query import EMPLOYMENT, TOPICS, Clause, Condition, Lexicon, Relation
from whoknows.questions.segments import READY, TERM, Segment, segments
from whoknows.questions.words import Word, joined

_GOVERNING = {
    *("knows", "mentions", "likes", "about", "works_at", "worked_at", "left", "based_in", "studied_at", "speaks"),
    *("is_a", "at", "in", "from", "for"),
}
_PREPOSITIONS = ("at", "in", "from", "for")
_TENSES = {"now": Relation.WORKS_AT, "before": Relation.LEFT, "ever": Relation.WORKED_AT}
_ALSO_THINGS = (
    "driver",
    "controller",
    "operator",
    "manager",
    "editor",
    "reader",
    "worker",
    "head",
    "lead",
    "assistant",
    "planner",
    "interpreter",
)
_TRADES = ("engineer", "developer", "specialist", "programmer")


@dataclass
class Placed:
    """A condition, the words that it came from, and how it joins the one before: "and", "or", "," or not at all."""

    condition: Condition
    link: str
    cue_start: int
    start: int
    end: int
    depth: int = 0


@dataclass
class Parsed:
    """`is_loose` says that the asker described a subject ("who could talk about…") rather than named a skill."""

    placed: list[Placed] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    is_count: bool = False
    is_loose: bool = False


def parse_conditions(words: list[Word], lexicon: Lexicon) -> Parsed:
    """The conditions among the words, in order."""
    return _Pass(words, lexicon).run()


def clauses(placed: list[Placed]) -> tuple[Clause, ...]:
    """Groups conditions so that one of each group must hold. "Or" binds tighter than "and", brackets aside."""
    links = [each.link for each in placed]
    for at in range(len(links) - 2, 0, -1):
        is_same_list = placed[at].condition.relation == placed[at - 1].condition.relation
        if links[at] == "," and links[at + 1] == "or" and is_same_list:
            links[at] = "or"
    # Each unit is a condition or a bracket, itself as clauses.
    units: list[tuple[str, list[Clause]]] = []
    at = 0
    while at < len(placed):
        end = at + 1
        while placed[at].depth and end < len(placed) and placed[end].depth == placed[at].depth:
            end += 1
        inside = [replace(each, depth=0) for each in placed[at:end]]
        units.append((links[at], list(clauses(inside)) if end > at + 1 else [(placed[at].condition,)]))
        at = end
    groups: list[list[Clause]] = []
    for link, unit in units:
        # "Not A or B" is neither.
        if groups and link == "or" and not (unit[0][0].negated and groups[-1][-1][-1].negated):
            groups[-1] = [(*left, *right) for left in groups[-1] for right in unit][:64]
        else:
            groups.append(unit)
    return tuple(dict.fromkeys(clause for group in groups for clause in group))


class _Pass:
    """A cue governs the runs after it until another replaces it, and so does a negation."""

    def __init__(self, words: list[Word], lexicon: Lexicon) -> None:
        self._words, self._lexicon, self._segments = words, lexicon, segments(words, lexicon)
        self._parsed = Parsed()
        self._cue, self._cue_start, self._is_cue_used = "", 0, False
        self._link, self._negation, self._is_negation_used = "", "", False
        self._tense: Relation | None = None
        self._verb = ""
        self._brackets, self._depth = 0, 0

    def run(self) -> Parsed:
        for at, segment in enumerate(self._segments):
            if segment.tag == TERM:
                self._term(at)
            elif segment.tag == READY and segment.condition:
                self._place([segment.condition], segment)
            elif segment.tag in _GOVERNING:
                self._govern(segment)
            else:
                self._mark(at)
        self._end_of_clause()
        return self._parsed

    def _govern(self, segment: Segment) -> None:
        is_pending = self._cue and not self._is_cue_used
        # In "has worked at" the last cue counts, but in "good in" and "can speak with" the first does.
        is_weak = segment.tag in ("in", "for") or self._text(segment) in ("with", "on")
        self._parsed.is_loose |= segment.tag == "about"
        if is_pending and is_weak and self._cue not in _PREPOSITIONS:
            return
        if self._is_negation_used and (self._link or not is_weak):
            self._negation = ""
        self._cue, self._is_cue_used = segment.tag, False
        self._cue_start = self._cue_start if is_pending else segment.start

    def _mark(self, at: int) -> None:
        segment = self._segments[at]
        tag = segment.tag
        if tag in ("not", "except"):
            self._negation, self._is_negation_used = self._text(segment), False
            self._cue = "except" if self._text(segment).startswith("outside") else self._cue
        elif tag in ("and", "or", ","):
            self._link = tag if tag != "," or not self._link else self._link
        elif tag in ("but", ".", "?", "!", ":"):
            self._end_of_clause()
        elif tag in _TENSES:
            self._tense = _TENSES[tag]
        elif tag in "()":
            self._brackets += 1
            self._depth = self._brackets if tag == "(" else 0
        elif tag == "people" and self._parsed.placed and self._is_cue_used:
            self._cue, self._negation = "", "" if self._is_negation_used else self._negation
        elif tag == "seniority":
            self._place([Condition(Relation.ROLE, self._text(segment))], segment, uses_cue=False)
        elif tag == "skilled" and self._stands_alone(at):
            self._role(self._words[segment.start : segment.end], segment)
        self._parsed.is_count |= tag == "count"

    def _end_of_clause(self) -> None:
        """A tense that is left over belongs to the last employer: "at Acme now", "at Acme but has since left"."""
        tense = Relation.LEFT if self._cue == "left" and not self._is_cue_used else self._tense
        last = next((each for each in reversed(self._parsed.placed) if each.condition.relation in EMPLOYMENT), None)
        is_negation_pending = bool(self._negation) and not self._is_negation_used
        if last and tense:
            is_over = is_negation_pending and tense != Relation.WORKED_AT
            last.condition = replace(last.condition, relation=Relation.LEFT if is_over else tense)
        elif is_negation_pending:
            self._parsed.unplaced.append(self._negation)
        self._link, self._negation, self._tense = "and", "", None

    def _term(self, at: int) -> None:
        segment = self._segments[at]
        run = self._words[segment.start : segment.end]
        following = self._segments[at + 1] if at + 1 < len(self._segments) else Segment("", 0, 0)
        previous = self._parsed.placed[-1] if self._parsed.placed else None
        if self._is_bare_verb(at, run):
            self._verb = run[0].low
            return
        if (
            previous
            and previous.condition.relation == Relation.DEGREE
            and not self._link
            and self._degree(previous, run, segment)
        ):
            return
        # "Acme employees" and "Oslo based" stand on their own, whatever came before.
        is_marked = following.tag in ("employees", "alumni", "graduates") or self._text(following) == "based"
        cue = "" if is_marked and self._cue != "left" else self._cue
        # "Experts in Japan" are in Japan.
        if (
            cue == "knows"
            and self._words[segment.start - 1].low == "in"
            and self._lexicon.is_home(joined(run))
            and not terms.is_skill(joined(run))
        ):
            cue = "based_in"
        relation = terms.relation_of(run, cue, following.tag, self._lexicon)
        # "Make the site work for beginners" names no employer.
        is_doubtful = self._is_cue_used or (
            relation in EMPLOYMENT and previous and previous.condition.is_vague and not self._link
        )
        if is_doubtful and relation not in TOPICS and self._is_not_one(relation, run):
            relation = Relation.KNOWS
        if relation in TOPICS:
            self._topic(relation, run, at, following)
            return
        if relation in EMPLOYMENT:
            inherited = previous.condition.relation if previous and self._is_cue_used else relation
            relation = (
                Relation.LEFT if cue == "left" else self._tense or (inherited if inherited in EMPLOYMENT else relation)
            )
        if relation == Relation.LEFT and terms.role_in(run):
            self._role(run, segment)
        else:
            self._place([Condition(relation, joined(run))], segment)

    def _topic(self, relation: Relation, run: list[Word], at: int, following: Segment) -> None:
        segment = self._segments[at]
        has_subject = self._follows_subject(at) and len(run) > 1 and terms.is_verb(run[0])
        is_trade = following.tag == "skilled" and self._text(following).removesuffix("s") in _TRADES
        is_thing = terms.role_in(run) in _ALSO_THINGS and self._cue != "is_a" and not self._lexicon.is_role(joined(run))
        if (
            terms.role_in(run)
            and not is_thing
            and relation != Relation.LIKES
            and self._cue not in ("about", "mentions")
            and not has_subject
            and len(run) < 5
        ):
            self._role(run, segment)
        elif is_trade and terms.is_vague(run) and len(run) < 3:
            self._role(self._words[segment.start : following.end], replace(segment, end=following.end))
        else:
            run, padding = (run, []) if has_subject else terms.trimmed(run, self._lexicon)
            self._parsed.unplaced += [joined(padding)] * bool(padding)
            found = terms.topic(relation, run, self._follows_subject(at))
            self._place([replace(each, detail=each.detail or self._verb) for each in found], segment)

    def _role(self, run: list[Word], segment: Segment) -> None:
        condition = Condition(Relation.ROLE, joined(run), detail=terms.role_in(run), is_vague=len(run) > 1)
        self._place([condition], segment)

    def _degree(self, previous: Placed, run: list[Word], segment: Segment) -> bool:
        """ "A PhD in chemistry", "an MBA from Quay College"."""
        if self._cue == "in" and not self._is_cue_used and not self._lexicon.is_place(joined(run)):
            previous.condition, previous.end = replace(previous.condition, text=joined(run)), segment.end
            self._is_cue_used = True
            return True
        if self._cue == "from" and not self._is_cue_used:
            self._cue = "studied_at"
        return False

    def _place(self, conditions: list[Condition], segment: Segment, uses_cue: bool = True) -> None:
        cue_start = self._cue_start if self._cue and not self._is_cue_used else segment.start
        for count, condition in enumerate(conditions):
            negated = replace(condition, negated=bool(self._negation))
            link = "and" if count else self._link
            self._parsed.placed.append(Placed(negated, link, cue_start, segment.start, segment.end, self._depth))
        self._link, self._verb, self._is_negation_used = "", "", True
        self._is_cue_used |= uses_cue
        if conditions[0].relation in EMPLOYMENT:
            self._tense = None

    def _is_not_one(self, relation: Relation, run: list[Word]) -> bool:
        """In "based in Oslo and Rust", the cue does not carry over."""
        text = joined(run)
        if relation == Relation.BASED_IN:
            return not self._lexicon.is_place(text)
        return (
            not self._lexicon.is_employer(text)
            and (terms.is_skill(text) or terms.is_vague(run) or (self._is_cue_used and not self._link))
            and relation != Relation.SPEAKS
        )

    def _is_bare_verb(self, at: int, run: list[Word]) -> bool:
        """The verb in "who founded the…" or "who is in charge of…", which a cue parts from its object."""
        later = [segment.tag for segment in self._segments[at + 1 : at + 4]]
        is_deed = run[0].low in listed("forms", "made", "keeps") and not run[0].is_proper
        return (
            len(run) == 1
            and TERM in later
            and (is_deed or (self._follows_subject(at) and terms.is_verb(run[0]) and later[0] == "filler"))
        )

    def _follows_subject(self, at: int) -> bool:
        before = [self._text(segment) for segment in self._segments[:at] if segment.tag not in _TENSES]
        return bool(before) and (
            before[-1] in ("who", "that", "them", "anyone") or before[-2:] in (["who", "has"], ["who", "is"])
        )

    def _stands_alone(self, at: int) -> bool:
        """ "Engineers" is a role in "how many engineers are there?", and only a word for people in "engineers at Acme"."""
        is_trade = self._text(self._segments[at]).removesuffix("s") in _TRADES
        is_all = not any(segment.tag in (TERM, READY) for segment in self._segments)
        return is_trade and (is_all or (at > 0 and self._segments[at - 1].tag == "is_a"))

    def _text(self, segment: Segment) -> str:
        return " ".join(word.low for word in self._words[segment.start : segment.end])
