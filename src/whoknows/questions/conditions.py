"""Decides what each slot of a question is a condition of, from its cues and from what the index knows."""

from dataclasses import dataclass, replace

from whoknows.language import vocabulary
from whoknows.language.places import area_codes
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions import study, terms
from whoknows.questions.query import DEGREES, EMPLOYMENT, Condition, Lexicon, Relation
from whoknows.questions.segments import READY
from whoknows.questions.slots import Slot
from whoknows.questions.words import Word, has_any, joined

_BY_CUE = {
    "works_at": Relation.WORKS_AT,
    "worked_at": Relation.WORKED_AT,
    "left": Relation.LEFT,
    "based_in": Relation.BASED_IN,
    "studied_at": Relation.STUDIED_AT,
}
_TOPIC_BY_CUE = {"mentions": Relation.MENTIONS, "likes": Relation.LIKES}
_BY_TENSE = {"now": Relation.WORKS_AT, "before": Relation.LEFT, "ever": Relation.WORKED_AT}
_LONGEST_ROLE, _MOST_PADDING = 4, 3


@dataclass(frozen=True)
class Placed:
    """A condition, and where its cue and its own words stand in the question. See `Slot` for the rest."""

    condition: Condition
    link: str
    cue_start: int
    start: int
    end: int
    bracket: int


def conditions(slots: list[Slot], lexicon: Lexicon) -> tuple[list[Placed], list[str]]:
    """The conditions in order, and the words that were trimmed off them."""
    placed: list[Placed] = []
    trimmings = []
    for slot in slots:
        previous = placed[-1].condition if placed else None
        if previous and (degree := study.joined_with(previous, placed[-1].end == slot.segment.start, slot, lexicon)):
            placed[-1] = replace(placed[-1], condition=degree, end=slot.segment.end)
            continue
        run, padding = _trimmed(slot, lexicon)
        trimmings += [joined(padding)] * bool(padding)
        for count, condition in enumerate(_Reading(replace(slot, run=run), previous, lexicon).conditions()):
            start, end = slot.segment.start, slot.segment.end
            end += len(slot.follower_words) * (len(condition.text) > len(joined(slot.run)))
            negated = replace(condition, negated=slot.negated)
            placed.append(Placed(negated, "and" if count else slot.link, slot.cue_start, start, end, slot.bracket))
    return placed, trimmings


def _trimmed(slot: Slot, lexicon: Lexicon) -> tuple[list[Word], list[Word]]:
    """Splits everyday words off a name, as in "Rust inside out", unless the documents have them together."""
    run = terms.without_category(slot.run)
    names = [word for word in run if word.is_proper or terms.is_skill(word.text)]
    others = [word for word in run if word not in names]
    if not names or not 0 < len(others) <= _MOST_PADDING or _starts_with_verb(slot) or terms.role_in(run):
        return run, []
    is_padding = all(word.low.endswith("ly") or vocabulary.is_common(word.low) for word in others)
    is_one_name = all(word.low in STOP_WORDS or not word.low.isalpha() for word in others)
    return (names, others) if is_padding and not is_one_name and not lexicon.is_mentioned(joined(run)) else (run, [])


def _asks_for_a_certificate(slot: Slot) -> bool:
    return joined(slot.follower_words).lower().removesuffix("s") in listed("forms", "certified")


def _starts_with_verb(slot: Slot) -> bool:
    return slot.follows_subject and len(slot.run) > 1 and terms.is_verb(slot.run[0])


class _Reading:
    """One slot, read as a relation if it can be one, else as a role, else as a topic."""

    def __init__(self, slot: Slot, previous: Condition | None, lexicon: Lexicon) -> None:
        self._slot, self._previous, self._lexicon = slot, previous, lexicon
        self._text = joined(slot.run)

    def conditions(self) -> list[Condition]:
        slot = self._slot
        if ready := study.degree_in(slot, self._previous, self._lexicon) or slot.ready:
            return [ready]
        if slot.segment.tag == "seniority":
            return [Condition(Relation.ROLE, self._text)]
        if slot.follower == READY and study.is_alma_mater(self._text, slot.follower_words, self._lexicon):
            return [Condition(Relation.STUDIED_AT, self._text)]
        relation = self._by_follower() or self._by_cue() or self._by_preposition()
        if relation and not (relation == Relation.LEFT and terms.role_in(slot.run)):
            return [Condition(self._in_tense(relation) if relation in EMPLOYMENT else relation, self._text)]
        firm = joined(slot.run[:-1])
        if relation and firm and self._lexicon.is_employer(firm):  # "Former Acme journalists"
            title = Condition(Relation.PAST_OR_PRESENT_ROLE, slot.run[-1].text, detail=terms.role_in(slot.run))
            return [Condition(relation, firm), title]
        role = self._role()
        return [role] if role else self._topics()

    def _by_follower(self) -> Relation | None:
        """As in "Acme employees", "Oslo based" and "Welsh speakers"."""
        slot, text = self._slot, self._text
        if terms.is_language(text) and (slot.cue in ("speaks", "knows", "in", "") or "speak" in slot.follower):
            return Relation.SPEAKS
        is_workforce = (
            has_any(slot.follower_words, "workforce") and not terms.is_skill(text) and self._lexicon.is_employer(text)
        )
        if slot.follower == "employees" or is_workforce:
            return Relation.LEFT if slot.cue == "left" else Relation.WORKS_AT
        if slot.follower == "alumni" and not terms.is_school(text) and self._lexicon.is_employer(text):
            return Relation.STUDIED_AT if self._lexicon.is_school(text) else Relation.LEFT
        # As in "has Acme on their CV but has moved on".
        is_past = slot.tense == "before" and slot.cue in ("", "knows")
        if is_past and not terms.is_skill(text) and not terms.is_vague(slot.run) and self._lexicon.is_employer(text):
            return Relation.LEFT
        if slot.follower in ("alumni", "graduates"):
            return Relation.STUDIED_AT
        is_based = joined(slot.follower_words).lower() == "based" and not terms.is_skill(text)
        return Relation.BASED_IN if is_based and self._lexicon.is_place(text) else None

    def _by_cue(self) -> Relation | None:
        slot, text, lexicon = self._slot, self._text, self._lexicon
        relation = _BY_CUE.get(slot.cue)
        if slot.cue == "speaks":
            return Relation.SPEAKS if slot.run[0].is_proper and not lexicon.is_mentioned(text) else None
        # In "based in Oslo and Rust", the cue does not carry over.
        if relation == Relation.BASED_IN and slot.is_cue_inherited:
            return relation if lexicon.is_place(text) else None
        # Nor does "make the site work for beginners" name an employer.
        continues_a_need = self._previous is not None and self._previous.is_vague and not slot.link
        if relation and (slot.is_cue_inherited or continues_a_need) and not lexicon.is_employer(text):
            is_name = not terms.is_skill(text) and not terms.is_vague(slot.run)
            return relation if is_name and (slot.link or not slot.is_cue_inherited) else None
        return relation

    def _by_preposition(self) -> Relation | None:
        slot, text, lexicon = self._slot, self._text, self._lexicon
        first = slot.run[0]
        if self._is_where_the_degree_is_from():
            return Relation.STUDIED_AT
        is_in_a_name = slot.cue == "work_in" and (first.is_proper or not vocabulary.is_english(first.low))
        if (
            (slot.cue in ("at", "from", "is_with") or is_in_a_name)
            and not self._names_a_place()
            and lexicon.is_employer(text)
        ):
            is_everyday = slot.cue != "at" and not first.is_proper and vocabulary.is_common(first.low)
            return (
                None
                if is_everyday or (slot.cue in ("is_with", "work_in") and terms.is_skill(text))
                else Relation.WORKS_AT
            )
        if terms.is_skill(text):
            return None
        if self._names_a_place():
            return Relation.BASED_IN
        is_name = first.is_proper or (slot.cue == "at" and len(slot.run) == 1 and not vocabulary.is_english(first.low))
        return Relation.WORKS_AT if slot.cue in ("at", "from") and is_name else None

    def _is_where_the_degree_is_from(self) -> bool:
        """As in "a PhD from Leiden" and "a degree at Imperial", but not "a PhD from Norway" or "PhDs at Acme"."""
        slot, text, lexicon = self._slot, self._text, self._lexicon
        if slot.cue not in ("at", "from") or slot.link or not self._previous or self._previous.relation not in DEGREES:
            return False
        is_school = terms.is_school(text) or lexicon.is_school(text)
        return is_school or not (lexicon.is_employer(text) or area_codes(text))

    def _names_a_place(self) -> bool:
        slot, text = self._slot, self._text
        if slot.cue == "knows":  # "Experts in Japan" are in Japan.
            return slot.word_before == "in" and self._lexicon.is_home(text)
        is_everyday = len(slot.run) == 1 and not slot.run[0].is_proper and vocabulary.is_common(slot.run[0].low)
        return slot.cue in ("in", "work_in", "from") and (
            self._lexicon.is_home if is_everyday else self._lexicon.is_place
        )(text)

    def _in_tense(self, relation: Relation) -> Relation:
        slot, previous = self._slot, self._previous
        if relation == Relation.LEFT or (slot.tense == "now" and relation == Relation.WORKED_AT):
            return relation
        inherits = slot.is_cue_inherited and previous is not None and previous.relation in EMPLOYMENT
        return _BY_TENSE.get(slot.tense) or (previous.relation if previous and inherits else relation)

    def _role(self) -> Condition | None:
        slot, run = self._slot, self._slot.run
        follower = joined(slot.follower_words).lower().removesuffix("s")
        if slot.follower == "skilled" and follower in terms.TRADES and terms.is_vague(run) and len(run) < 3:
            run = run + slot.follower_words
        role = terms.role_in(run)
        if (
            not role
            or len(run) > _LONGEST_ROLE
            or slot.cue in ("about", "mentions", "likes")
            or _starts_with_verb(slot)
        ):
            return None
        # Graphics drivers and package managers are not people.
        if role in listed("forms", "also_things") and slot.cue != "is_a" and not self._lexicon.is_role(joined(run)):
            return None
        relation = (
            Relation.PAST_OR_PRESENT_ROLE if slot.tense in ("ever", "before") or slot.cue == "left" else Relation.ROLE
        )
        return Condition(relation, joined(run), detail=role, is_vague=len(run) > 1)

    def _topics(self) -> list[Condition]:
        """Usually one, but "rust kafka" is two."""
        slot = self._slot
        verb, run = (slot.run[0].low, slot.run[1:]) if _starts_with_verb(slot) else (slot.verb, slot.run)
        # Many more people use AWS than are certified in it.
        verb = verb or "certified" * (terms.is_skill(self._text) and _asks_for_a_certificate(slot))
        is_bare = not slot.cue and not verb and slot.follower != "skilled"
        relation = _TOPIC_BY_CUE.get(slot.cue, Relation.MENTIONS if is_bare else Relation.KNOWS)
        parts = [[word] for word in run] if all(terms.is_skill(word.text) for word in run) else [run]
        return [Condition(relation, joined(part), detail=verb, is_vague=terms.is_vague(part)) for part in parts]
