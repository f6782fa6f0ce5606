"""Who holds a certification, licence or clearance."""

from functools import lru_cache

from whoknows.facts import CredentialFact
from whoknows.language.terms import STOP_WORDS, stem, stems, tokens
from whoknows.language.wordlists import words
from whoknows.query import Certified
from whoknows.retrieval.keywords import occurrences
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.skills import other_spellings
from whoknows.retrieval.strength import Doubt

_HELD, _NOT_HELD = stems(words("evidence", "held")), stems(words("evidence", "not_held"))
_DOUBTS = {"held": Doubt.HELD, "pending": Doubt.PENDING, "expired": Doubt.EXPIRED}
_REACH_OF_A_CUE, _SHORTEST_INITIALISM = 4, 2


def with_credential(sources: Sources, wanted: Certified) -> Evidence:
    """By its name, its initials or its issuer; or else by a sentence that says that it is held."""
    evidence = Evidence(widened=other_spellings(sources, wanted.credential))
    spellings = sources.aliases.spellings(wanted.credential)
    for stated in sources.snapshot.facts.everyones(CredentialFact):
        if any(_is_called(stated.fact.name, stated.fact.issuer, spelling) for spelling in spellings):
            evidence.judge(stated, None if stated.fact.state == wanted.state else _DOUBTS[stated.fact.state])
    judged = evidence.hits.keys() | evidence.near.keys()
    phrases = sources.keywords.phrases(wanted.credential)
    for row in sources.keywords.statements(wanted.credential):
        if row.person in judged:
            continue
        terms = row.terms.split()
        around = {
            term
            for run in occurrences(terms, phrases)
            for term in terms[max(0, run.start - _REACH_OF_A_CUE) : run.stop + 1]
        }
        if wanted.state == "held" and around & _HELD and _NOT_HELD.isdisjoint(terms):
            evidence.add([row])
        else:
            evidence.add_near(Doubt.ONLY_MENTIONED, [row])
    return evidence


def _is_called(name: str, issuer: str, asked: str) -> bool:
    wanted = _terms(asked) - _HELD
    if wanted and wanted <= _terms(name) | _terms(issuer):
        return True
    return _joined(asked) in _initials(name) or _joined(name) in _initials(asked)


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
