"""Whether a job title that someone holds meets the one that is asked for."""

from collections import defaultdict
from enum import IntEnum
from functools import cache, lru_cache

from whoknows.language.folding import plain_words
from whoknows.language.terms import STOP_WORDS
from whoknows.language.title_parts import Role, is_job_noun, roles, term_of
from whoknows.language.wordlists import table, words

__all__ = [
    "Seniority",
    "has_the_noun",
    "is_freelance",
    "is_job_noun",
    "looks_like_title",
    "same_title",
    "seniority",
    "title_key",
    "title_lookup",
    "title_meets",
    "title_terms",
    "widened_title",
    "without_freelance",
]

_LONGEST_TITLE = 9
_JOINING_WORDS = frozenset({"of", "for", "in", "to", "and", "the", "at", "it", "a", "i", "s"})
_RUNGS = ("trainee", "junior", "senior", "lead", "manager", "director", "vice_president", "chief")
_RANK_TERMS = frozenset(map(term_of, words("titles", *_RUNGS) | {"staff", "executive", "officer", "deputy"}))
_LESSER, _GREATER = {"assistant", "associate", "deputy", "junior"}, {"senior", "executive", "group", "general"}


class Seniority(IntEnum):
    """In rising order, so that "manager or above" is a comparison."""

    TRAINEE = 0
    JUNIOR = 1
    MIDDLE = 2
    SENIOR = 3
    LEAD = 4
    MANAGER = 5
    SENIOR_MANAGER = 6
    DIRECTOR = 7
    SENIOR_DIRECTOR = 8
    VICE_PRESIDENT = 9
    SENIOR_VICE_PRESIDENT = 10
    CHIEF = 11


def title_meets(held: str, asked: str, *, or_above: bool = False) -> bool:
    """Whether the holder has the asked job or a narrower kind of it, or with `or_above` a higher one in that line."""
    or_above = or_above or _asks_for_leaders(asked)
    return any(
        _is_kind_of(role, wanted) or (or_above and _outranks(role, wanted))
        for wanted in _asked(asked)
        for role in _held(held)
    )


def same_title(held: str, asked: str) -> bool:
    """Whether two titles differ only in spelling, abbreviation and word order."""
    return any((role.noun, role.terms) == (each.noun, each.terms) for each in _asked(asked) for role in roles(held))


def has_the_noun(held: str, asked: str) -> bool:
    """Whether a title names the job itself, as "Line Cook" does for a cook and "Chef" does not."""
    return any(role.noun == each.noun for each in _asked(asked) for role in roles(held))


def title_key(title: str) -> str:
    """Equal for titles that are counted together."""
    return " ".join(sorted({f"{role.noun}:{'+'.join(sorted(role.terms))}" for role in roles(title)}))


def title_terms(held: str) -> tuple[str, ...]:
    """The terms under which to index a title."""
    terms = {term for role in _held(held) for term in role.terms}
    return tuple(sorted(terms | {_rung_term(_rung(role)) for role in _held(held)}))


def title_lookup(asked: str, *, or_above: bool = False) -> tuple[tuple[str, ...], ...]:
    """Each title that meets the asked one has all the `title_terms` of one of these groups."""
    groups = [tuple(sorted(role.terms)) for role in _asked(asked)]
    if or_above or _asks_for_leaders(asked):
        for role in _asked(asked):
            line = sorted(_line_of_work(role))
            groups += [(*line, _rung_term(rung)) for rung in Seniority if rung >= _rung(role)]
    return tuple(dict.fromkeys(groups))


def widened_title(asked: str, *, or_above: bool = False) -> tuple[str, ...]:
    """What else counts as the asked title, in plain words."""
    wanted = _asked(asked)
    written = {word.removesuffix("s") for word in plain_words(asked)}
    spelt = [" ".join(role.words).replace("_", " ") for role in wanted]
    others = [each for each in spelt if not {word.removesuffix("s") for word in each.split()} <= written]
    for kinds in _kinds().values():
        others += [" ".join(kind.words).replace("_", " ") for kind, job in kinds if job in wanted]
    others += [f"jobs in {' '.join(field.words)}" for field, job in _fields() if job in wanted]
    if wanted and (or_above or _asks_for_leaders(asked)):
        others += [rung.name.lower().replace("_", " ") for rung in Seniority if rung > _rung(wanted[0])]
    return tuple(dict.fromkeys(others))


def is_freelance(title: str) -> bool:
    """Whether a title says that its holder works on their own account."""
    return any(term_of("freelance") in role.terms for role in roles(title))


def without_freelance(title: str) -> str:
    """What is left of "self-employed plumber" for a title. Of "freelancers", nothing is."""
    written = roles(title)[0].words if is_freelance(title) else title.split()
    return " ".join(word for word in written if term_of(word) != term_of("freelance")).replace("_", " ")


def seniority(title: str) -> Seniority:
    """The highest rung of the jobs in a title."""
    return max(map(_rung, roles(title)), default=Seniority.MIDDLE)


def looks_like_title(phrase: str) -> bool:
    """Whether a phrase is a job title and no more: "Sr. RN, Oncology", but not "worked with nurses"."""
    written = plain_words(phrase)
    if not 0 < len(written) <= _LONGEST_TITLE or (STOP_WORDS - _JOINING_WORDS).intersection(written):
        return False
    return any(role.noun for role in roles(phrase))


def _asks_for_leaders(title: str) -> bool:
    """But a team leader or a shift leader has a job of that name."""
    *field, last = plain_words(title) or [""]
    return last in words("titles", "leaders") and words("titles", "led").isdisjoint(field)


@lru_cache(maxsize=1024)
def _asked(title: str) -> tuple[Role, ...]:
    """Whoever asks for a nurse manager wants a manager: a noun inside the title is not enough."""
    by_words: dict[tuple[str, ...], Role] = {}
    for role in roles(title):
        by_words.setdefault(role.words, role)
    return tuple(by_words.values())


@lru_cache(maxsize=1 << 16)
def _held(title: str) -> tuple[Role, ...]:
    """The title's own jobs, and the wider ones of which they are kinds."""
    found = list(roles(title))
    for role in found:  # The list grows as it is read: a neurosurgeon is a surgeon, and so a physician.
        for kind, job in _kinds().get(role.noun, ()):
            wider = Role(job.noun, role.terms | job.terms, role.words)
            if _is_kind_of(role, kind) and wider not in found:
                found.append(wider)
    for role in roles(title):
        if (role.noun or role.words[-1]) in words("titles", "grades_in_a_field"):
            jobs = (job for field, job in _fields() if _is_in_field(role, field))
            found += [Role(job.noun, role.terms | job.terms, role.words) for job in jobs]
    return tuple(dict.fromkeys(found))


def _is_in_field(role: Role, field: Role) -> bool:
    """The field must be the last that the title names: an audit software manager looks after software."""
    named = [word for word in role.words if word != role.noun and term_of(word) not in _RANK_TERMS]
    return field.terms <= role.terms and tuple(named[-len(field.words) :]) == field.words


def _is_kind_of(role: Role, wanted: Role) -> bool:
    return wanted.noun in ("", role.noun) and wanted.terms <= role.terms


def _outranks(role: Role, wanted: Role) -> bool:
    rung = _rung(role)
    is_same_line = rung >= Seniority.MANAGER or role.noun in (wanted.noun, "lead") or _is_rank(wanted.noun)
    return rung >= _rung(wanted) and is_same_line and _line_of_work(wanted) <= role.terms


def _is_rank(noun: str) -> bool:
    return not noun or term_of(noun) in _RANK_TERMS


def _line_of_work(role: Role) -> frozenset[str]:
    return role.terms - _RANK_TERMS


def _rung(role: Role) -> Seniority:
    said = set(role.words)
    if said & words("titles", "trainee") and not _is_management(role):
        return Seniority.TRAINEE
    if _is_chief(role):
        return Seniority.CHIEF
    for rung in (Seniority.VICE_PRESIDENT, Seniority.DIRECTOR, Seniority.MANAGER):
        if role.noun in words("titles", rung.name.lower()):
            return Seniority(rung - 1 if said & _LESSER else rung + 1 if said & _GREATER else rung)
    if said & words("titles", "lead") or ("staff" in said and role.noun in words("titles", "staff_ranks")):
        return Seniority.JUNIOR if role.noun == "assistant" else Seniority.LEAD
    if "senior" in said:
        return Seniority.SENIOR
    return Seniority.JUNIOR if said & words("titles", "junior") else Seniority.MIDDLE


def _is_management(role: Role) -> bool:
    """A director of student services is no student, but a trainee manager is a trainee."""
    return role.noun in words("titles", "manager", "director", "vice_president") and "trainee" not in role.words


def _is_chief(role: Role) -> bool:
    if role.noun == "officer":
        return "chief" in role.words and {"petty", "warrant"}.isdisjoint(role.words)
    return role.noun in words("titles", "chief") or (role.noun in ("director", "partner") and "managing" in role.words)


def _rung_term(rung: Seniority) -> str:
    return f"rung_{rung.value}"


@cache
def _kinds() -> dict[str, list[tuple[Role, Role]]]:
    """Pairs of a kind and the job that it is a kind of, by the kind's noun."""
    found = defaultdict(list)
    for entry in table("titles")["kinds"]:
        job, kinds = entry.split(">")
        for kind in (roles(each.strip())[0] for each in kinds.split("|")):
            found[kind.noun].append((kind, roles(job.strip())[0]))
    return dict(found)


@cache
def _fields() -> list[tuple[Role, Role]]:
    """Pairs of a field and the job of those who work in it."""
    entries = (entry.split(">") for entry in table("titles")["fields"])
    return [(roles(each.strip())[0], roles(job.strip())[0]) for job, fields in entries for each in fields.split("|")]
