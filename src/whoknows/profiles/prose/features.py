"""What the two models see: each word in its context, and each tagged span in its sentence."""

from collections.abc import Sequence
from enum import StrEnum

from whoknows.language.crf import TaggedSpan
from whoknows.profiles.prose.phrases import Chunk, phrases_of
from whoknows.profiles.prose.words import ROLE, SMALL_CLASSES, Word

_EDGE = "$"
_TENSE_CLASSES = frozenset({"is", "was", "has", "now", "since", "until", "before", "after", "will", "not"})
_DEEDS = frozenset(
    {"work", "join", "leave", "found", "become", "start", "spend", "move", "manage", "teach", "hold", "pursue"}
    | {"lapse", "study", "wish", "make", "experience", "post", "learner", "guide", "focus"}
)
# A word of one of these classes tells what any part of its sentence may be.
_TOPICS = frozenset({"year", "degree", "credential", "enjoy", "leisure", "study", "school", "live"})
_FAMILIES = {"title": "job", "employer": "job", "alias": "job", "credential": "credential", "issuer": "credential"}
_FAMILIES |= {"degree": "study", "subject": "study", "school": "study", "began": "date", "ended": "date"}
RECORD_PARTS = frozenset(_FAMILIES)


class Setting(StrEnum):
    """Where a text stands, which decides what a bare phrase means."""

    BODY = "body"
    OPENING = "opening"  # The first sentences of a bio or a summary, where "Nurse with…" is about the subject.
    HEADLINE = "headline"  # The short lines under a name.
    EDUCATION = "education"  # The value of a field such as "Degree".


def word_features(words: Sequence[Word], setting: Setting) -> list[list[str]]:
    """For the model that tags spans."""
    spelt = [_EDGE, _EDGE, *(word.traits.spelling or word.traits.kind for word in words), _EDGE, _EDGE]
    kinds = [_EDGE, _EDGE, *(_coarse(word) for word in words), _EDGE, _EDGE]
    phrases = phrases_of(words)
    found = []
    topics = sorted(_TOPICS.intersection(word.traits.kind for word in words)) or ["none"]
    for number, phrase in enumerate(phrases):
        shared = _phrase_features(phrases, number, setting)
        shared += [f"t {topic} {phrase.is_name}" for topic in topics if not phrase.is_small]
        for at in range(phrase.first, phrase.stop):
            traits, here = words[at].traits, at + 2
            kind, before, after = kinds[here], kinds[here - 1], kinds[here + 1]
            place = ("first" if at == phrase.first else "inner") + ("last" if at == phrase.stop - 1 else "")
            found.append(
                [
                    *shared,
                    f"w {spelt[here]}",
                    f"k {traits.kind}",
                    f"s {traits.shape} {traits.ending}",
                    f"w- {spelt[here - 1]}",
                    f"w+ {spelt[here + 1]}",
                    f"k-- {kinds[here - 2]} {before}",
                    f"k++ {after} {kinds[here + 2]}",
                    f"k- {before} {kind}",
                    f"k+ {kind} {after}",
                    f"p {place} {phrase.look}",
                    f"pk {place} {traits.kind} {traits.ending}",
                    f"pl {place} {phrase.lead} {traits.shape}",
                    f"kg {traits.kind} {phrase.governor}",
                    f"r {_distance_to_a_role(words, at)} {traits.kind}",
                ]
            )
    return found


def span_features(words: Sequence[Word], spans: Sequence[TaggedSpan], setting: Setting) -> list[list[str]]:
    """For the model that joins spans into records and says whether each still holds."""
    cues = [_tense_cue(word) for word in words]
    found = []
    for number, span in enumerate(spans):
        previous = spans[number - 1] if number else None
        following = spans[number + 1] if number + 1 < len(spans) else None
        family = _FAMILIES[span.label]
        start, stop = previous.stop if previous else 0, following.first if following else len(words)
        gap = [_coarse(word) for word in words[start : span.first]]
        pair = f"{previous.label if previous else '^'} {span.label}"
        earlier = ["^", "^", "^", *filter(None, cues[: span.first])]
        later = [*filter(None, cues[span.stop : stop]), _EDGE]
        next_words = " ".join(_coarse(word) for word in words[span.stop : span.stop + 2])
        found.append(
            [
                f"pair {pair}",
                f"pair- {spans[number - 2].label if number > 1 else '^'} {pair}",
                f"pair+ {pair} {following.label if following else _EDGE}",
                f"gap {pair} {' '.join(gap) if len(gap) < 4 else 'long'}",
                f"gap+ {pair} {gap[-1:]} {following.label if following else _EDGE}",
                f"gap- {pair} {gap[:2]}",
                f"set {family} {setting} {earlier[-1] == '^'}",
                f"cue {family} {earlier[-1]}",
                f"cue1 {family} {[*earlier[3:], '^'][0]} {earlier[-1]}",
                f"cue++ {family} {earlier[-1]} {next(filter(None, cues[span.stop :]), _EDGE)}",
                f"cue2 {family} {earlier[-2]} {earlier[-1]}",
                f"cue3 {family} {earlier[-3]} {earlier[-2]} {earlier[-1]}",
                f"cue- {family} {earlier[-2]}",
                f"cue+ {family} {later[0]}",
                f"cues {family} {earlier[-1]} {later[0]}",
                f"next {span.label} {next_words}",
                f"now {family} {earlier[-1]} {'now' in cues[span.stop :]}",
                *(f"in {pair} {kind}" for kind in dict.fromkeys(gap)),
                *(f"new {family} {cue}" for cue in dict.fromkeys(cues[start : span.first]) if cue),
                *(f"own {family} {word.traits.kind}" for word in words[span.first : span.stop]),
            ]
        )
    return found


def _phrase_features(phrases: list[Chunk], number: int, setting: Setting) -> list[str]:
    phrase = phrases[number]
    look, lead = phrase.look, phrase.lead
    after, beyond = (phrases[at].look if at < len(phrases) else _EDGE for at in (number + 1, number + 2))
    if phrase.is_small:
        return [f"ms {look} {phrase.anchor} {after}", f"mg {look} {phrase.governor}", f"mb {look} {after} {beyond}"]
    sort = "Name" if phrase.is_name else "plain"
    return [
        f"la {sort} {lead} {phrase.anchor}",
        f"lg {sort} {lead} {phrase.governor}",
        f"lv {sort} {lead} {phrase.verb} {phrase.governor}",
        f"ll {look} {lead}",
        f"kgl {look} {lead} {phrase.governor}",
        f"kv {look} {phrase.verb}",
        f"ka {look} {after}",
        f"kb {sort} {after} {beyond}",
        f"lh {sort} {lead} {phrase.ahead} {phrase.governor == '^'}",
        f"su {phrase.subject}",
        f"lead {sort} {lead}",
        f"ll- {sort} {lead} {phrase.anchors_lead} {phrase.verb}",
        f"la- {sort} {lead} {phrase.anchor} {phrase.anchors_anchor}",
        f"lka {look} {lead} {phrase.anchor}",
        f"li {phrase.is_listed} {look} {after in ('=,', '=and')}",
        f"se {setting} {look} {lead}",
        f"sa {setting} {sort} {phrase.anchor} {lead}",
        f"sn {setting} {look} {after} {phrase.governor == '^'}",
    ]


def _coarse(word: Word) -> str:
    traits = word.traits
    if traits.kind in SMALL_CLASSES and traits.kind not in ("pronoun", "possessive", "is", "before", "now"):
        return {"an": "a", "have": "has", "'ve": "has"}.get(traits.spelling, traits.spelling)
    return traits.shape if traits.kind == "plain" else traits.kind


def _distance_to_a_role(words: Sequence[Word], at: int) -> str:
    """Whether the words from here on make a job title, as those of "site reliability engineer" do."""
    for distance, word in enumerate(words[at : at + 5]):
        if word.traits.kind == ROLE:
            return "at" if distance == 0 else "before"
        if word.traits.kind in SMALL_CLASSES:
            break
    return "none"


def _tense_cue(word: Word) -> str:
    traits = word.traits
    if traits.kind in _TENSE_CLASSES:
        is_telling = traits.spelling in ("been", "had", "before", "prior", "recently", "'s")
        return traits.spelling if is_telling else traits.kind
    is_a_verb = traits.kind in _DEEDS and (word.text.islower() or word.start == 0)
    return f"{traits.kind}-{traits.ending.replace('s', '')}" if is_a_verb else ""
