"""Tags the spans of a sentence, then joins them into records: a title with its employer, a degree with its school."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, cast

from whoknows.language.crf import Crf, TaggedSpan, tagged_spans
from whoknows.profiles.prose.employers import with_employers_checked
from whoknows.profiles.prose.features import RECORD_PARTS, Setting, span_features, word_features
from whoknows.profiles.prose.phrases import CAPITALISED
from whoknows.profiles.prose.plain_statements import with_plain_statements
from whoknows.profiles.prose.words import ROLE, Word, words_of

SPAN_MODEL = Crf(Path(__file__).parent.parent / "data" / "sentence_spans.crfsuite")
RECORD_MODEL = Crf(Path(__file__).parent.parent / "data" / "sentence_records.crfsuite")

# An "open" job has a start and no stated end, as in "joined Acme in 2019": it lasts unless a later one is named.
State = Literal["now", "past", "open", "pending", "expired"]

_LEAST_CONFIDENCE = 0.5
_TELLING_CLASSES = frozenset(
    {ROLE, "degree", "tongue", "year", "team", "people", "licensed", "credential", "enjoy", "leisure", "school", "rank"}
)
# These tell only beside a name.
_LEADING_CLASSES = frozenset(
    {"work", "join", "leave", "found", "live", "study", "call", "move", "post", "before", "hold", "pursue", "lapse"}
)
_LEADING_WORDS = frozenset({"at", "@", "with", "since", "as", "pass", "student", "candidate"})


class SentencePart(NamedTuple):
    """A tagged stretch of the text, such as a title."""

    label: str
    start: int
    end: int
    text: str
    confidence: float


class PartGroup(NamedTuple):
    """The parts that tell of one job, course of study or credential."""

    state: State
    parts: tuple[SentencePart, ...]

    def labelled(self, label: str) -> list[SentencePart]:
        """Its parts of one kind, in order."""
        return [part for part in self.parts if part.label == label]


class TaggedSentence(NamedTuple):
    """`parts` are all of a text's parts in order, whether or not they are in a record."""

    parts: tuple[SentencePart, ...] = ()
    records: tuple[PartGroup, ...] = ()


def tag_sentence(text: str, name: str, setting: Setting) -> TaggedSentence:
    """What a sentence or a headline says of the person called `name`."""
    words = words_of(text, name)
    if not could_hold_a_fact(words, setting):
        return TaggedSentence()
    spans = tagged_spans(SPAN_MODEL.tag(word_features(words, setting)))
    spans = with_plain_statements([span for span in spans if span.confidence >= _LEAST_CONFIDENCE], words)
    joinable = [span for span in spans if span.label in RECORD_PARTS]
    records = []
    for run in tagged_spans(RECORD_MODEL.tag(span_features(words, joinable, setting))):
        members = with_employers_checked(joinable[run.first : run.stop], words, setting)
        records.append(PartGroup(cast(State, run.label), tuple(_part(text, words, span) for span in members)))
    return TaggedSentence(tuple(_part(text, words, span) for span in spans), tuple(records))


def could_hold_a_fact(words: Sequence[Word], setting: Setting) -> bool:
    """A quick test that spares the models most sentences about what someone did."""
    kinds = {word.traits.kind for word in words}
    if setting != Setting.BODY or not kinds.isdisjoint(_TELLING_CLASSES):
        return True
    spellings = {word.traits.spelling for word in words}
    if not kinds.isdisjoint(("is", "was", "work")) and not spellings.isdisjoint(("a", "an")):
        return True
    if "like" in spellings or ("manage" in kinds and "number" in kinds):
        return True
    has_a_lead = not (kinds.isdisjoint(_LEADING_CLASSES) and spellings.isdisjoint(_LEADING_WORDS))
    return has_a_lead and any(word.traits.shape in CAPITALISED for word in words[1:])


def _part(text: str, words: Sequence[Word], span: TaggedSpan) -> SentencePart:
    start, end = words[span.first].start, words[span.stop - 1].end
    # The model is surer of itself on real text than it has a right to be, having seen only generated text.
    return SentencePart(span.label, start, end, text[start:end], span.confidence**2)
