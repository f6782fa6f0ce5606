"""People's names: tidying, comparing and recognising them."""

import re

from whoknows.language import vocabulary
from whoknows.language.folding import fold, plain_words
from whoknows.language.wordlists import words

TITLES = words("names", "titles")
PARTICLES = words("names", "particles")
_CREDENTIALS = words("names", "credentials")
_ROLES = words("names", "roles")
_NOT_ROLES = words("names", "not_roles")
_ALSO_NAMES = words("names", "also_names")
_OF_ORGANISATIONS = words("names", "schools", "organisations")
_NEVER_IN_A_NAME = words("names", "schools", "organisations", "furniture") - {"tu", "to", "co", "you"}

_PRONOUNS = re.compile(r"[(\[]?\b(?:she|he|they)/(?:her|him|them|they)\w*(?:/\w+)?[)\]]?", re.I)
_ADDRESS = re.compile(r"[(<]?(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+[)>]?")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[\"“][^\"“”]*[\"”]| - .*")
_STYLE = re.compile(r"The (?:R[a-z]*t |Very )?|H(?:is|er) Honou?r ")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.\-\u0900-\u0dff])*")
_UNSPACED_NAME = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,5}")
LONGEST_NAME = 100


def tidy(written: str) -> str:
    """A name for display: "Dr LEE, Ann, PhD (she/her)" becomes "Ann Lee"."""
    text = _ADDRESS.sub("", _PRONOUNS.sub("", written[:LONGEST_NAME]))
    first, *others = (_without_honours(part.split()) for part in text.split(","))
    parts = [first, *(part for part in others if part and not all(map(_is_credential, part)))]
    if len(parts) == 2 and _bare(parts[1][0]) not in ("jr", "sr"):
        parts.reverse()
    name = [word for part in parts for word in part]
    shouting = all(word.isupper() for word in name)
    cased = (word.title() if word.isupper() and (shouting or _is_spelt_out(word)) else word for word in name)
    return " ".join(cased).replace("i\u0307", "i")  # A Turkish İ in lower case has a second dot.


def name_words(name: str) -> list[str]:
    """The folded words by which someone may be asked for, nicknames included."""
    return plain_words(name.replace("'", "").replace("’", ""))


def name_key(name: str) -> str:
    """Equal for names that differ only in order, case, accents, initials or a nickname."""
    every = name_words(_ASIDE.sub("", name)) or name_words(name)
    spelt_out = [word for word in every if len(word) > 1]
    return " ".join(sorted(spelt_out if len(spelt_out) > 1 else every))


def initials(name: str) -> frozenset[str]:
    """The words of a name that are single letters."""
    return frozenset(word for word in name_words(name) if len(word) == 1)


def is_role(word: str) -> bool:
    """Whether a folded word can end a job title."""
    if word in _ROLES or word.endswith(("ologist", "iatrist", "ographer", "ician")):
        return True
    return (
        len(word) > 7
        and word.endswith("ist")
        and not word.endswith(("quist", "christ"))
        and word not in _NOT_ROLES
        and vocabulary.is_english(word)
    )


def marks_an_organisation(word: str) -> bool:
    """Whether a folded word, such as "ltd" or "college", makes a name an organisation's."""
    return word in _OF_ORGANISATIONS


def rules_out_a_name(word: str) -> bool:
    """Whether a folded word belongs to a job title, an organisation or a heading, and to no person."""
    is_roles = word.endswith("s") and word[:-1] in _ROLES and len(word) > 8
    return word not in _ALSO_NAMES and (word in _NEVER_IN_A_NAME or is_role(word) or is_roles)


def has_name_shape(name: str) -> bool:
    """Whether a tidy name could be a person's, going by its letters and by words that rule it out."""
    parts = _ASIDE.sub("", name).split()
    if _UNSPACED_NAME.search(name) and not any(map(str.isupper, name)):
        return _UNSPACED_NAME.fullmatch("".join(parts)) is not None
    if not 1 <= len(parts) <= 6 or not all(_NAME_WORD.fullmatch(part) for part in parts):
        return False
    if any(part[0].islower() and not _is_particle(part) for part in parts) or parts[-1].islower():
        return False
    folded = plain_words(" ".join(part for part in parts if not _is_particle(part)))
    others = [word for word in folded if word not in _ALSO_NAMES]
    if len(others) < len(folded) and (len(folded) == 1 or any(map(vocabulary.is_common, others))):
        return False
    if parts[-1].endswith(".") and len(parts[-1]) > 3:
        return False
    return any(len(word) > 1 for word in others) and not any(map(rules_out_a_name, others))


def _bare(word: str) -> str:
    return fold(word).replace(".", "").strip("()")


def _is_spelt_out(word: str) -> bool:
    """LEE is a name in capitals; JP and J.R. are initials."""
    return len(word) > 2 and "." not in word


def _is_particle(word: str) -> bool:
    return word[0].islower() and re.split(r"['’-]", fold(word))[0] in PARTICLES | {"d", "l"}


def _is_credential(word: str) -> bool:
    """Ma and Ba are names; MA and BA are degrees."""
    return _bare(word) in _CREDENTIALS and (len(_bare(word)) > 3 or not word.istitle() or "." in word)


def _without_honours(name: list[str]) -> list[str]:
    style = _STYLE.match(" ".join(name))
    if style and any(_bare(word) in TITLES for word in name[style[0].count(" ") : -1][:1]):
        name = name[style[0].count(" ") :]
    while len(name) > 1 and all(_bare(part) in TITLES for part in name[0].split("-")):
        name = name[1:]
    while len(name) > 2 and _is_credential(name[-1]) and (len(name[-1]) > 2 or not name[0].isupper()):
        name = name[:-1]
    return name
