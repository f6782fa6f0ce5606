"""Values as they are written in query text."""

import re

from whoknows.query.bounds import Bounds

_PLAIN = re.compile(r"[\w.#*](?:[\w.#*+/'@-]|&(?!&))*")
STRAY_STAR = re.compile(r"(?<![\w*])\*")
_RESERVED = re.compile(r"and|or|not|prefer|atleast|andnot|near(/.*)?|w/\d+|\*", re.IGNORECASE)


def quoted(value: str) -> str:
    """A value as one token: bare if that is unambiguous, and else in quotes."""
    if _PLAIN.fullmatch(value) and not _RESERVED.fullmatch(value) and not STRAY_STAR.search(value):
        return value
    return '"' + re.sub(r'["“”„\\]', r"\\\g<0>", value) + '"'


def unquoted(phrase: str) -> str:
    """The value inside a pair of quotes."""
    return re.sub(r'\\(["“”„\\])', r"\1", phrase[1:-1])


def either(values: tuple[str, ...]) -> str:
    """One value, or a bracketed OR of several."""
    return quoted(values[0]) if len(values) == 1 else f"({' OR '.join(map(quoted, values))})"


def valued(**values: tuple[str, ...]) -> list[str]:
    """Qualifiers such as `title:nurse`, for each name that has values."""
    return [f"{name}:{either(each)}" for name, each in values.items() if each]


def bounded(**bounds: Bounds) -> list[str]:
    """Qualifiers such as `years>=3`."""
    return [f"{name}{bound}" for name, each in bounds.items() for bound in each]


def flagged(**flags: bool) -> list[str]:
    """Qualifiers such as `former`, for each flag that is set."""
    return [name for name, is_set in flags.items() if is_set]


def bracketed(qualifiers: list[str]) -> str:
    """Qualifiers in square brackets, or nothing if there are none."""
    return f"[{', '.join(qualifiers)}]" if qualifiers else ""
