"""Groups a sentence's words into phrases, each with what it looks like and what leads up to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from whoknows import language
from whoknows.language import places, vocabulary
from whoknows.language.folding import fold
from whoknows.language.wordlists import name_lines
from whoknows.profiles.prose.words import MARK, ROLE, SELF, SMALL_CLASSES, Word

CAPITALISED = frozenset({"title", "proper", "initials", "capitals", "camel", "coined"})
_VERBS = frozenset(
    {"work", "join", "leave", "found", "become", "start", "spend", "move", "manage", "teach", "guide", "hold", "pursue"}
    | {"lapse", "study", "wish", "visit", "deal", "make", "focus", "live", "origin", "speak", "enjoy", "call"}
)
# Nouns that also say what the rest of the clause is about.
_GOVERNORS = _VERBS | {"is", "was", "experience", "post", "degree", "learner", "amateur", "credential", "leisure", ROLE}
_NAME_LINKS = frozenset({"of", "&", "de", "del", "di", "du", "da", "la", "van", "der", "fur"})
_TELLING_CLASSES = ("school", "legal", "event", "degree", "licensed", "credential", "community", "tongue")
_LIST_MARKS = frozenset({",", "and", "or", "/", "&"})
_NOT_LEADS = frozenset({"the", "both", "also"})


@dataclass(slots=True)
class Chunk:
    """A name, a run of other content words, a verb or one small word: the words from `first` up to `stop`.

    `lead` is the small word before it and `anchor` the look of the phrase before that: "at" and "role" for the last
    phrase of "a nurse at Acme". A later item of a list has those of the first. `governor` is the class of the last verb
    or telling noun before it, `ahead` that of the next, and `subject` says whom the clause is about.
    """

    first: int
    stop: int
    look: str
    lead: str = "^"
    anchor: str = "^"
    anchors_lead: str = "^"
    anchors_anchor: str = "^"
    governor: str = "^"
    verb: str = "^"
    ahead: str = "$"
    subject: str = "none"
    is_listed: bool = False

    @property
    def is_name(self) -> bool:
        """Whether it is a run of capitalised words."""
        return self.look.startswith("Name")

    @property
    def is_small(self) -> bool:
        """Whether it is one small word or a mark."""
        return self.look.startswith("=")


def phrases_of(words: Sequence[Word]) -> list[Chunk]:
    """The phrases in order. Every word is in one."""
    found = [Chunk(first, stop, _look(words, first, stop)) for first, stop in _runs(words)]
    _find_leads(found, words)
    _find_governors(found, words)
    _find_subjects(found, words)
    return found


def _sort(words: Sequence[Word], at: int) -> str:
    """Neighbours of one sort make a phrase, unless the sort is "alone"."""
    traits = words[at].traits
    is_capitalised = traits.shape in CAPITALISED
    opens = at == 0 or words[at - 1].text == "\n"
    if traits.kind == SELF:
        return SELF
    if traits.kind in SMALL_CLASSES or traits.kind in ("number", "date", "month", "year"):
        return "alone"
    if opens and traits.shape == "title" and not _is_capitalised(words, at + 1):
        is_capitalised = at + 1 == len(words) or words[at + 1].text in ("\n", "|", ",")
    if is_capitalised:
        return "name"
    return "alone" if traits.kind in _VERBS and not _is_before_a_role(words, at) else "plain"


def _is_capitalised(words: Sequence[Word], at: int) -> bool:
    return at < len(words) and words[at].traits.shape in CAPITALISED and words[at].traits.kind not in SMALL_CLASSES


def _is_before_a_role(words: Sequence[Word], at: int) -> bool:
    """As in "research engineer" and "a design lead", where the verb is a noun."""
    return words[at].traits.ending != "ed" and at + 1 < len(words) and words[at + 1].traits.kind == ROLE


def _runs(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    sorts = [_sort(words, at) for at in range(len(words))]
    for at in range(1, len(words) - 1):
        is_between_names = sorts[at - 1] == sorts[at + 1] == "name"
        # "Bank of Leeds" is one name, and "Founder of Acme" is two.
        follows_a_person = words[at - 1].traits.kind in (ROLE, "manage", "amateur")
        if is_between_names and fold(words[at].text) in _NAME_LINKS and not follows_a_person:
            sorts[at] = "name"
    first = 0
    for at in range(1, len(words) + 1):
        if at == len(words) or sorts[at] != sorts[first] or sorts[at] == "alone":
            yield first, at
            first = at


def _look(words: Sequence[Word], first: int, stop: int) -> str:
    last = words[stop - 1].traits
    if last.kind in SMALL_CLASSES:
        return f"={last.spelling}"
    if _sort(words, first) != "name":
        return ROLE if _ends_in_a_role(words, first, stop) else last.kind
    if _ends_in_a_role(words, first, stop):
        return "NameLicensed" if words[first].traits.kind == "licensed" else "NameRole"
    kinds = {word.traits.kind for word in words[first:stop]}
    telling = next((kind for kind in _TELLING_CLASSES if kind in kinds), None)
    if telling or last.kind in ("firm", "amateur", "learner", "team", "region"):
        return f"Name{telling or last.kind}"
    return f"Name{_gazetteer(' '.join(word.text for word in words[first:stop]))}"


def _ends_in_a_role(words: Sequence[Word], first: int, stop: int) -> bool:
    last = words[stop - 1]
    is_a_head = last.text.lower() in ("lead", "head") and (stop - first > 1 or last.text.istitle())
    return last.traits.kind == ROLE or is_a_head


@cache
def well_known_organisations() -> frozenset[str]:
    """Their names, as they are usually written."""
    table = name_lines(Path(language.__file__).parent / "data" / "organisations.txt", "the installation")
    return frozenset(name for equal, narrower in table for name in (*equal, *narrower))


@lru_cache(maxsize=1 << 14)
def _gazetteer(name: str) -> str:
    if fold(name) in vocabulary.known_skills() or name.endswith("Ops"):
        return "skill"
    if name.endswith(("Con", "Conf")):
        return "event"
    if name in well_known_organisations():
        return "firm"
    return "place" if places.is_place(name) else ""


def _find_leads(phrases: list[Chunk], words: Sequence[Word]) -> None:
    lead, anchor = "^", "^"
    marks: list[str] = []
    previous: Chunk | None = None
    for phrase in phrases:
        phrase.lead, phrase.anchor = lead, anchor
        if phrase.is_small:
            spelling = words[phrase.first].traits.spelling
            if spelling not in _NOT_LEADS:
                lead = f"{lead}-a" if spelling in ("a", "an") else spelling
                marks.append(spelling)
            continue
        if previous:
            phrase.anchors_lead, phrase.anchors_anchor = previous.lead, previous.anchor
        if previous and marks and _LIST_MARKS.issuperset(marks) and previous.is_name == phrase.is_name:
            phrase.lead, phrase.anchor, phrase.is_listed = previous.lead, previous.anchor, True
            phrase.anchors_lead, phrase.anchors_anchor = previous.anchors_lead, previous.anchors_anchor
        elif previous and not marks and previous.look in ("plain", "praise", "rank", "Name", "Nameskill"):
            phrase.lead, phrase.anchor = f"{previous.lead.removesuffix('+')}+", previous.anchor
        lead, anchor, marks, previous = "-", phrase.look, [], phrase


def _governing_class(phrase: Chunk, words: Sequence[Word]) -> str | None:
    kind = ROLE if phrase.look in (ROLE, "NameRole") else words[phrase.stop - 1].traits.kind
    if phrase.is_name and kind in _VERBS:
        return None
    return kind if kind in _GOVERNORS and words[phrase.first].text not in ("'s", "’s") else None


def _find_governors(phrases: list[Chunk], words: Sequence[Word]) -> None:
    classes = [_governing_class(phrase, words) for phrase in phrases]
    governor = verb = "^"
    for phrase, kind in zip(phrases, classes, strict=True):
        phrase.governor, phrase.verb = governor, verb
        governor = kind or governor
        verb = kind if kind and (kind in _VERBS or kind in ("is", "was")) else verb
    ahead = "$"
    for phrase, kind in zip(reversed(phrases), reversed(classes), strict=True):
        phrase.ahead = ahead
        ahead = kind or ahead


def _find_subjects(phrases: list[Chunk], words: Sequence[Word]) -> None:
    """Once a relative, a stranger, a wish or a denial comes up, what follows is not so of the subject."""
    subject = "none"
    for at, phrase in enumerate(phrases):
        traits = words[phrase.stop - 1].traits
        phrase.subject = subject
        if traits.kind == SELF or traits.spelling in ("i", "he", "she"):
            subject = SELF
        elif traits.kind in ("relative", "not", "wish", "will") and not phrase.is_name:
            subject = traits.kind
        elif traits.spelling in ("but", ";", "nl", "|") or (traits.kind == "now" and subject != "relative"):
            subject = SELF if subject != "none" else subject
        elif traits.spelling == "who" and subject == SELF:
            subject = "stranger" if phrase.lead in (",", "-") and phrase.governor != ROLE else SELF
        elif subject != "relative" and _is_a_stranger(phrases, at, words):
            subject = "stranger"


def _is_a_stranger(phrases: list[Chunk], at: int, words: Sequence[Word]) -> bool:
    """Somebody else's full name, before a verb or after "by" or a title."""
    phrase = phrases[at]
    first = words[phrase.first].traits
    if phrase.look != "Name" or phrase.stop - phrase.first < 2 or (at and phrases[at - 1].look == SELF):
        return False
    following = words[phrase.stop].traits.kind if phrase.stop < len(words) else MARK
    is_supervisor = phrase.lead == "by" and phrase.governor in ("manage", "guide", "visit")
    return first.kind == "honorific" or is_supervisor or (at == 0 and following in ("is", "was", "has", "work"))
