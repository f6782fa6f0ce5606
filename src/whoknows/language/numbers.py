"""Small numbers, in digits or in words."""

from whoknows.language.wordlists import any_of

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_VALUES = {word: value for value, word in enumerate(_UNITS.split(), start=1)}
_VALUES |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
NUMBER = rf"(?:[0-9]{{1,2}}(?:\.[0-9])?|{any_of(_VALUES)}(?:-{any_of(_VALUES)})?)"


def number_of(text: str) -> float:
    """The value of a match of NUMBER. "A", as in "a decade", is one."""
    return float(text) if text[0].isdigit() else sum(_VALUES.get(word, 1) for word in text.lower().split("-"))


def spelled(count: int) -> str:
    """A count in words if it is under ten, and else in digits."""
    return _UNITS.split()[count - 1] if 0 < count < 10 else f"{count:,}"
