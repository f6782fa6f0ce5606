"""Academic degrees by level."""

import re
from collections.abc import Iterator

# Two-letter forms are also states and products (MA, MS Office), so they count only before "in", "from" or the like.
_IN_A_SUBJECT = r"(?= (?:in|from|degrees?|and [BM])\b| ?\(Hons)"
_FACULTY = "(?:sci|art|eng|fine|law|public|tech|bus|edu|comp|inf|phil)"
_DEGREES = {
    "phd": r"(?i:ph\.? ?d|d\.? ?phil|(?<!post-)(?<!post )doctorate|doctoral degree|doctor of philosophy)",
    "mba": r"(?i:e?mba|m\.b\.a|masters? (?:of|in) business administration)",
    "master": rf"(?i:master['’]s|masters|master(?= (?:of {_FACULTY}|degree|in )))"
    rf"|(?i:m\.? ?sc|m\.?eng|m\.?tech|m\.?phil|mres)|MPH|MFA|MSN|MCA|LL\.M|M\.[SA]\b|(?:M[SA]|LLM){_IN_A_SUBJECT}",
    "bachelor": r"(?i:bachelor(?:['’]?s)?|b\.? ?sc|b\.?eng|b\.?tech|undergraduate degree)"
    rf"|BFA|BSN|BCA|LL\.?B|B\.[SAE]\b|B[SAE]{_IN_A_SUBJECT}",
    "medical": rf"MBBS|MB ?ChB|M\.D|MD{_IN_A_SUBJECT}|(?i:doctor of medicine|medical degree)",
    "law": rf"J\.D|JD{_IN_A_SUBJECT}|(?i:juris doctor|law degree)",
}
_SHORT_FORMS = {"master": "MS|MA|LLM", "bachelor": "BS|BA|BE", "medical": "MD", "law": "JD"}
ANY_LEVEL = "any"
_UNSPECIFIED = re.compile(r"\b[Dd]egree(?=s? (?:in|from) (?!which|\d))s?")
LEVEL_NAMES = {
    ANY_LEVEL: "a degree",
    "phd": "a PhD",
    "mba": "an MBA",
    "master": "a master's degree",
    "bachelor": "a bachelor's degree",
    "medical": "a medical degree",
    "law": "a law degree",
}


def _compile(patterns: dict[str, str]) -> re.Pattern[str]:
    choices = "|".join(f"(?P<{level}>{pattern})" for level, pattern in patterns.items())
    return re.compile(rf"\b(?=[BDEJLMPUbdejlmpu])(?:{choices})s?(?!\w)")


_IN_PROSE = _compile(_DEGREES)
_IN_EDUCATION = _compile(_DEGREES | {level: f"{_DEGREES[level]}|{short}" for level, short in _SHORT_FORMS.items()})


def unspecified_degrees(text: str) -> Iterator[tuple[str, int, int]]:
    """Like `degrees`, for "a degree in physics", which names no level."""
    for match in _UNSPECIFIED.finditer(text):
        if not any(degrees(text[max(0, match.start() - 40) : match.end()], about_education=True)):
            yield ANY_LEVEL, *match.span()


def degrees(text: str, *, about_education: bool = False) -> Iterator[tuple[str, int, int]]:
    """The level and span of each degree named."""
    for match in (_IN_EDUCATION if about_education else _IN_PROSE).finditer(text):
        is_state = (
            len(match[0]) == 2 and text[: match.start()].endswith(", ") and not text[match.end() :][:3].strip(" ")
        )
        if not is_state:
            yield str(match.lastgroup), *match.span()
