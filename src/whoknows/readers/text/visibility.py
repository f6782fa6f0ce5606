"""What a reader of the page cannot see, which is never evidence."""

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
# In points.
SMALLEST_TYPE = 3
# Out of 255, in red, green or blue.
LEAST_CONTRAST = 18
HIDDEN_TEXT = "it holds hidden text, which was left out"


def blends_in(ink: Colour, background: Colour) -> bool:
    return all(abs(one - other) < LEAST_CONTRAST for one, other in zip(ink, background, strict=True))
