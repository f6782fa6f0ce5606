"""What a reader of the page cannot see, which is never evidence."""

import re
from enum import Enum

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
# In points.
SMALLEST_TYPE = 3
# Out of 255, in red, green or blue.
LEAST_CONTRAST = 18
HIDDEN_TEXT = "it holds hidden text, which was left out"
_HEX = re.compile(r"#?([0-9a-fA-F]{6})")


class Backdrop(Enum):
    """A picture or a shape may lie behind the text. Text of any colour is then taken to show."""

    UNKNOWN = "unknown"


def blends_in(ink: Colour | None, background: Colour | Backdrop | None) -> bool:
    if ink is None or not isinstance(background, tuple):
        return False
    return all(abs(one - other) < LEAST_CONTRAST for one, other in zip(ink, background, strict=True))


def hex_colour(text: str | None) -> Colour | None:
    """None for anything else, such as "auto" and "transparent"."""
    digits = _HEX.fullmatch(text or "")
    if digits is None:
        return None
    red, green, blue = bytes.fromhex(digits[1])
    return red, green, blue
