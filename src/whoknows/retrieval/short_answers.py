"""Short answers that the extractive reader picks out of one person's text."""

import re
from dataclasses import dataclass

from whoknows.answers.findings import Basis
from whoknows.language import places
from whoknows.language.aliases import Aliases
from whoknows.language.name_finder import NameFinder
from whoknows.language.terms import STOP_WORDS, content_terms, tokens
from whoknows.models.model_registry import ModelRegistry
from whoknows.profiles.records import Zone
from whoknows.questions.personal import SOMEONE
from whoknows.questions.query import Query
from whoknows.questions.terms import is_skill
from whoknows.store.snapshot import Located, Snapshot

MOST_WORDS = 15
_MOST_CHARACTERS = 900
# The least margin over "no answer", in logits. The reader's own threshold of 0 rejects many right answers in terse
# text, so it is lowered as far as the question's words are found. A fact that extraction missed is probably absent.
_IF_ALL_WORDS_FOUND, _IF_HALF_FOUND, _OTHERWISE, _FOR_A_MISSED_FACT = -16.0, -6.0, -1.0, 5.0
_ONE_PRONOUN = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_ALWAYS_EXTRACTED = ("degree", "language", "years")
_NAMED_THINGS = ("employer", "past_employer", "school")


@dataclass(frozen=True)
class Stated:
    """A short answer with the spans that state it."""

    value: str
    spans: list[Located]
    basis: Basis


@dataclass(frozen=True)
class _Sentence:
    """`asked` are the question's words that it holds."""

    span: Located
    text: str
    asked: frozenset[str]
    is_shared: bool


def read_answer(
    snapshot: Snapshot, aliases: Aliases, models: ModelRegistry, query: Query, person: int
) -> Stated | None:
    """None unless the reader is sure enough."""
    if query.attribute in _ALWAYS_EXTRACTED and not query.qualifiers:
        return None
    wanted = {
        word: {each[0] for each in aliases.phrases(word) if len(each) == 1} | set(content_terms(word))
        for word in query.qualifiers
    }
    sentences = []
    for row in snapshot.statements_of([person]):
        text = snapshot.quote(row).text
        terms = {token.term for token in tokens(text)}
        asked = frozenset(word for word, forms in wanted.items() if not forms.isdisjoint(terms))
        sentences.append(_Sentence(row, text, asked, row.zone == Zone.SHARED))
    chosen = _likeliest(sentences)
    picked = _pick(models, query, chosen)
    if picked is None:
        return None
    value, sentence, margin = picked
    found = {word for each in chosen for word in each.asked}
    is_own_name = NameFinder([snapshot.people([person])[person].name]).spans(value) == [(0, len(value))]
    is_echo = set(content_terms(value)) <= set().union(*wanted.values()) or is_own_name
    if is_echo or len(value.split()) > MOST_WORDS or margin < _least_margin(query, len(found), bool(sentence.asked)):
        return None
    return Stated(value, [sentence.span], Basis.READER) if _is_of_its_kind(query.attribute, value) else None


def _likeliest(sentences: list[_Sentence]) -> list[_Sentence]:
    """One pass of the reader's worth: the sentences with the question's rarer words, and those below them."""
    weights = {
        word: 1 / sum(word in each.asked for each in sentences) for word in {w for s in sentences for w in s.asked}
    }
    own = [sum(weights[word] for word in each.asked) for each in sentences]

    def score(at: int) -> float:
        around = range(max(0, at - 5), min(len(own), at + 2))
        return sum(0.6 ** abs(at - other) * own[other] for other in around) + 0.01 * (not sentences[at].is_shared)

    chosen, room = [], _MOST_CHARACTERS * (1 if weights else 3)
    for at in sorted(range(len(sentences)), key=score, reverse=True):
        if room > 0:
            chosen.append(at)
            room -= len(sentences[at].text)
    return [sentences[at] for at in sorted(chosen)]


def _pick(models: ModelRegistry, query: Query, sentences: list[_Sentence]) -> tuple[str, _Sentence, float] | None:
    # The text is all about one person, and a résumé never repeats their name, so the question goes without it.
    # One pronoun stands for everyone, in the text too: the reader would not take "she" for the "he" who is asked about.
    question = re.sub(rf" of {SOMEONE.text}$", "", query.asked).replace(f"{SOMEONE.text}'s", "the")
    question = question.replace(SOMEONE.text, "he").removeprefix("and ")
    texts = [_ONE_PRONOUN.sub(_as_he, each.text) + "." * (not each.text.endswith(".")) + " " for each in sentences]
    reading = models.qa().answer(f"{question[:1].upper()}{question[1:]}?", "".join(texts))
    start = reading.start if reading else -1
    for sentence, text in zip(sentences, texts, strict=True):
        if reading and 0 <= start < len(text):
            return sentence.text[start : start + reading.end - reading.start].strip(" .,;:"), sentence, reading.margin
        start -= len(text)
    return None


def _as_he(pronoun: re.Match[str]) -> str:
    """Of the same length, so that offsets still hold."""
    return {"She": " He", "she": " he", "Her": "His", "her": "his"}[pronoun[0]]


def _least_margin(query: Query, words_found: int, is_beside_one: bool) -> float:
    if not query.qualifiers:
        return _FOR_A_MISSED_FACT if query.attribute else _OTHERWISE
    if words_found == len(query.qualifiers) and is_beside_one and not query.attribute:
        return _IF_ALL_WORDS_FOUND
    return _IF_HALF_FOUND if 2 * words_found >= len(query.qualifiers) else _OTHERWISE


def _is_of_its_kind(attribute: str, value: str) -> bool:
    if attribute == "place":
        return places.locate(value) is not None
    if attribute not in _NAMED_THINGS:
        return True
    # Asked where someone works, the reader readily offers what they work with.
    parts = [word.strip(",") for word in value.split() if word not in STOP_WORDS]
    is_a_name = 2 * sum(map(str.islower, parts)) < len(parts)
    return is_a_name and not any(map(is_skill, parts[:1])) and not places.area_codes(value)
