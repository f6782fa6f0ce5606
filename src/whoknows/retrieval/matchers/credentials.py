"""Who holds a certification, licence or clearance."""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import takewhile

from whoknows.facts import CredentialFact
from whoknows.language.aliases import Aliases
from whoknows.language.terms import STOP_WORDS, stem, stems, tokens
from whoknows.language.vocabulary import is_tool
from whoknows.language.wordlists import words
from whoknows.query import Certified
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.skills import other_spellings
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.retrieval.search.keywords import occurrences

_HELD, _NOT_HELD = stems(words("evidence", "held")), stems(words("evidence", "not_held"))
_HOLDING = stems(words("evidence", "holding"))
_DOUBTS = {"held": Doubt.HELD, "pending": Doubt.PENDING, "expired": Doubt.EXPIRED}
_ENDS_OF_A_NAME = STOP_WORDS | {"_"}
_PREPOSITIONS = ("in", "on", "at", "for", "to", "with")
_BEING, _OF_CREDENTIALS = ("am", "is", "as"), stems(("certifications", "credentials", "certs"))
_REACH_OF_A_CUE, _REACH_OF_A_DENIAL, _SHORTEST_INITIALISM = 4, 8, 2
_TELLING_INITIALS = 4


class _Fit(IntEnum):
    NOT = 0
    PERHAPS = 1
    SURELY = 2


def with_credential(sources: Sources, wanted: Certified) -> Evidence:
    """By its name, its initials or its issuer; or else by a sentence that says that it is held."""
    evidence = Evidence(widened=other_spellings(sources, wanted.credential))
    # "An RN licence" is asked for as "RN" too.
    bare = " ".join(word for word in wanted.credential.split() if stem(word.lower()) not in _HELD) or wanted.credential
    spellings = [each for text in (wanted.credential, bare) for each in sources.aliases.spellings(text)]

    @cache
    def fit(name: str, issuer: str) -> _Fit:
        return max(_fit(name, issuer, spelling, sources.aliases) for spelling in spellings)

    every = sources.snapshot.facts.everyones(CredentialFact)
    owners = {each.person for each in every if fit(each.fact.name, each.fact.issuer)}
    for career in sources.careers_of(owners).values():
        for each in career.credentials:
            if found := fit(each.fact.name, each.fact.issuer):
                doubt = Doubt.UNSURE if found is _Fit.PERHAPS else None
                evidence.judge(each, doubt if each.fact.state == wanted.state else _DOUBTS[each.fact.state])
    settled = evidence.hits.keys() | {person for person, near in evidence.near.items() if near.doubt != Doubt.UNSURE}
    # Initials that someone lists as a credential, or that the aliases spell out.
    is_known = not is_tool(bare) and any(each.isupper() for each in spellings) and (bool(owners) or len(spellings) > 2)
    named = set(sources.keywords.statements(wanted.credential))
    for row in (row for row in sources.keywords.statements(bare) if row.person not in settled):
        terms = row.terms.split()
        runs = occurrences(terms, sources.keywords.phrases(bare))
        if any(_says_held(terms, run, is_known) for run in runs):
            if wanted.state == "held":
                evidence.add([row])
            else:
                evidence.add_near(Doubt.HELD, [row])
        elif row in named:
            stands_alone = any(len(run) == len(terms) for run in runs)
            evidence.add_near(Doubt.UNSURE if stands_alone else Doubt.ONLY_MENTIONED, [row])
    return evidence


def _says_held(terms: list[str], run: range, is_known: bool) -> bool:
    """Whether a cue stands in the same item of a list as the credential, and none against it nearby."""
    before, after = terms[: run.start][::-1], terms[run.stop :]
    if _NOT_HELD.intersection(before[:_REACH_OF_A_DENIAL] + after[:_REACH_OF_A_DENIAL]):
        return False
    if is_known and (_is_what_they_are(before, terms[run.start : run.stop], after) or _is_in_a_list_of_them(before)):
        return True
    leading = list(takewhile(lambda term: term != "_", before[:_REACH_OF_A_CUE]))
    trailing = takewhile(lambda term: term == "and" or term not in _ENDS_OF_A_NAME, after[:_REACH_OF_A_CUE])
    # "Actively took part in teaching" has the stem of "active", but not beside the name.
    beside = takewhile(lambda term: term not in _PREPOSITIONS, leading)
    return bool(_HELD.intersection(trailing) or _HELD.intersection(leading) or _HOLDING.intersection(beside))


def _is_what_they_are(before: list[str], name: list[str], after: list[str]) -> bool:
    """As in "I am a CPA" or "Ann Lee, CPA, is…", but not "is a CPA firm". `before` runs backwards."""
    lead = [term for term in before[:2] if term not in ("a", "an")][:1]
    is_whole = bool(_HELD.intersection(name)) or (after[0] in _ENDS_OF_A_NAME if after else bool(before))
    is_a_further_one = before[:2] == ["a", "and"] and any(term in _BEING for term in before)
    return is_whole and bool(before or after) and (is_a_further_one or all(term in _BEING for term in lead))


def _is_in_a_list_of_them(before: list[str]) -> bool:
    """As in "her certifications include PMP, CPA and CISA"."""
    return before[:1] in (["_"], ["and"]) and not _OF_CREDENTIALS.isdisjoint(before)


def _fit(name: str, issuer: str, asked: str, aliases: Aliases) -> _Fit:
    """A few initials prove nothing: a Certified Phlebotomy Assistant is no CPA."""
    wanted = _terms(asked) - _HELD
    if wanted and wanted <= _terms(name) | _terms(issuer):
        return _Fit.SURELY
    short = asked if _joined(asked) in _initials(name) else name if _joined(name) in _initials(asked) else ""
    if not short or len(aliases.spellings(short)) > 1:
        return _Fit.NOT
    return _Fit.SURELY if len(_joined(short)) >= _TELLING_INITIALS else _Fit.PERHAPS


@lru_cache(maxsize=4096)
def _terms(text: str) -> frozenset[str]:
    return frozenset(stem(token.word) for token in tokens(text) if token.word not in STOP_WORDS)


@lru_cache(maxsize=4096)
def _joined(text: str) -> str:
    return "".join(token.word for token in tokens(text))


@lru_cache(maxsize=4096)
def _initials(name: str) -> frozenset[str]:
    """With and without a closing word such as "License"."""
    kept = [token for token in tokens(name.partition("(")[0]) if token.word not in STOP_WORDS]
    letters = "".join(token.word[0] for token in kept)
    forms = {letters, letters[:-1]} if kept and kept[-1].term in _HELD else {letters}
    return frozenset(form for form in forms if len(form) >= _SHORTEST_INITIALISM)
