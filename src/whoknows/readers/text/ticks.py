"""Tick boxes and yes-or-no answers. What is not ticked is not claimed."""

import re

TICKED, UNTICKED = "☒", "☐"
_BOX = re.compile("([☐☑☒])")
_TICKS = frozenset({"✓", "✔", "✔️", "✅", "☑", "☒", "√"})
_YES = _TICKS | {"yes", "y", "true", "x", "ja", "oui", "sí", "sì", "si", "sim", "wahr", "vrai"}
_NO = frozenset(
    {"no", "n", "false", "✗", "✘", "×", "❌", "✖", "☐", "nein", "non", "nee", "não", "falsch", "faux"}
    | {"not yet", "no experience"}
)
_NOTHING = re.compile(r"0(?:[.,]0+)?(?: ?(?:%|/ ?\d+|years?|yrs?)| ?[-–=:] .*)?|none|never|nil")


def answer_in(value: str) -> bool | None:
    """What a cell says, if it is a yes, a no or a level of nought."""
    word = value.lower().rstrip(".")
    if word in _YES:
        return True
    return False if word in _NO or _NOTHING.fullmatch(word) else None


def is_tick(value: str) -> bool:
    return value in _TICKS


def as_answered(value: str) -> str:
    """One spelling for all the ways to say yes and no. A level stays as it was written."""
    answer = answer_in(value)
    return value if answer is None or _NOTHING.fullmatch(value.lower()) else "yes" if answer else "no"


def ticked_only(line: str) -> str:
    """A line without its boxes, and without the choices that are not ticked. It may come out empty."""
    if not _BOX.search(line):
        return line
    bullet = "- " if line.startswith("- ") else ""
    parts = [part.strip(" |,;") for part in _BOX.split(line.removeprefix(bullet))]
    texts, ticks = parts[0::2], [box != UNTICKED for box in parts[1::2]]
    if texts[-1]:
        question, choices = texts[0], list(zip(texts[1:], ticks, strict=True))
    else:
        question, _, texts[0] = texts[0].rpartition(": ")
        choices = _boxes_after(texts, ticks)
    chosen = ", ".join(text for text, is_ticked in choices if is_ticked and text)
    if not chosen:
        return ""
    return f"{bullet}{question.rstrip(':?')}: {chosen}" if question else bullet + chosen


def _boxes_after(texts: list[str], ticks: list[bool]) -> list[tuple[str, bool]]:
    """Several boxes after one choice are its levels."""
    choices: list[tuple[str, bool]] = []
    for text, is_ticked in zip(texts, ticks, strict=False):
        if text or not choices:
            choices.append((text.rstrip(":"), is_ticked))
        else:
            choices[-1] = (choices[-1][0], choices[-1][1] or is_ticked)
    return choices
