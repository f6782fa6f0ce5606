"""Whom a name, a pronoun or "the second one" stands for."""

import re
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from whoknows.language.names import name_words, tidy
from whoknows.language.wordlists import table
from whoknows.questions.amounts import numeral
from whoknows.questions.conversation import Conversation
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.utterance import NAME, Utterance

if TYPE_CHECKING:
    from nicknames import NickNamer

_PLACES = {word: at for at, word in enumerate(table("phrasing")["ordinal"][:10])}
_PLACES |= {"last": -1, "latter": -1, "former": 0, "top": 0}
_NUMBERED = re.compile(r"([1-9][0-9]?)(?:st|nd|rd|th)")
_AFTER_AN_ORDINAL = ("one", "person", "candidate", "result", "match", "guy", "applicant", "name")
_VERBS = ("work", "live", "study", "know", "do", "speak", "have", "based", "go")
_LONGEST_NAME = 5


class Referent(NamedTuple):
    """The words from `first` up to `stop`. Several `people` may share a name, and nobody may have it."""

    first: int
    stop: int
    people: tuple[str, ...]
    is_name: bool = True
    is_plural: bool = False


def people_named(name: str, lexicon: Lexicon) -> set[str]:
    """Those who have all these words in their names; or else with a nickname for one; or else with a typo in one."""
    written = name_words(tidy(name)) or name_words(name)
    words = [word for word in written if len(word) > 1] or written
    exact = [lexicon.named(word) for word in words]
    for lookup in (lexicon.named, partial(_by_nickname, lexicon), lexicon.nearly_named):
        for at, word in enumerate(words):
            if found := lookup(word).intersection(*exact[:at], *exact[at + 1 :]):
                return found
    return set()


def full_names(utterance: Utterance, lexicon: Lexicon) -> list[Referent]:
    """Each run of two or more words that are all in one person's name, and each file's number that stands for one."""
    named = {first for name, first, _ in utterance.names if name == NAME}
    found: list[Referent] = []
    for first in sorted(named):
        if found and first < found[-1].stop:
            continue
        for stop in range(min(first + _LONGEST_NAME, len(utterance)), first + 1, -1):
            if stop - 1 in named and not any(word.is_mark for word in utterance.words[first:stop]):
                words = name_words(utterance.slice(first, stop))
                if people := set.intersection(*map(lexicon.named, words)):
                    found.append(Referent(first, stop, tuple(sorted(people))))
                    break
        if (
            (key := utterance.keys[first]).isdigit()
            and len(key) > len("2000")
            and not (found and first < found[-1].stop)
        ):
            found.append(Referent(first, first + 1, tuple(sorted(lexicon.named(key)))))
    return found


def pointers(utterance: Utterance, conversation: Conversation) -> list[Referent]:
    """The ordinals, or else the first pronoun."""
    listed = conversation.choices or conversation.listed
    if found := [each for at in range(len(utterance)) if (each := _ordinal(utterance, at, listed))]:
        return found
    pronouns = [(cue, first, stop) for cue, first, stop in utterance.cue_phrases if cue in ("singular", "plural")]
    if not pronouns:
        return []
    cue, first, stop = min(pronouns, key=lambda phrase: (phrase[1], -phrase[2]))
    return [Referent(first, stop, conversation.focus, is_name=False, is_plural=cue == "plural")]


def _ordinal(utterance: Utterance, at: int, listed: tuple[str, ...]) -> Referent | None:
    key, before, after = utterance.key(at), utterance.key(at - 1), utterance.key(at + 1)
    is_bare = sum(not word.is_mark for word in utterance.words) == 1
    if numbered := _NUMBERED.fullmatch(key):
        place = int(numbered[1]) - 1
    elif before in ("#", "number") or is_bare:
        place = int(numeral(key) or 0) - 1 if numeral(key) else _PLACES.get(key, -2)
    else:
        place = _PLACES.get(key, -2)
    first = at - (before in ("the", "#", "number"))
    if place < -1:
        return None
    if after in _AFTER_AN_ORDINAL:
        return Referent(first, at + 2, listed[place:][:1], is_name=False)
    if not listed or not (first < at or is_bare):
        return None
    if place == 0 and (count := numeral(after)) and not utterance.is_content(at + 2):
        return Referent(first, at + 2, listed[: int(count)], is_name=False, is_plural=True)
    stands_alone = not utterance.is_content(at + 1) or after in _VERBS
    return Referent(first, at + 1, listed[place:][:1], is_name=False) if stands_alone else None


def _by_nickname(lexicon: Lexicon, word: str) -> set[str]:
    others = _nicknames().canonicals_of(word) | _nicknames().nicknames_of(word)
    return {person for other in others for person in lexicon.named(other)}


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
