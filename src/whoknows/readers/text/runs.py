"""Makes lines of a word processor's paragraph, which is a series of runs in different type."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from whoknows.readers.text.cleaning import with_plain_bullet
from whoknows.readers.text.lines import Line, Phrase
from whoknows.readers.text.tables import tabbed
from whoknows.readers.text.visibility import SMALLEST_TYPE, Backdrop, Colour, blends_in


@dataclass(frozen=True, slots=True)
class Style:
    """Formatting. None means that it is inherited."""

    size: float | None = None
    bold: bool | None = None
    level: int | None = None
    is_item: bool | None = None
    hidden: bool | None = None
    italic: bool | None = None
    colour: Colour | Backdrop | None = None
    backdrop: Colour | Backdrop | None = None

    @property
    def is_seen(self) -> bool:
        is_tiny = self.size is not None and self.size < SMALLEST_TYPE
        return not (
            self.hidden or is_tiny or (isinstance(self.colour, tuple) and blends_in(self.colour, self.backdrop))
        )

    def over(self, base: "Style") -> "Style":
        """This style, with what it leaves open taken from `base`."""
        return Style(
            self.size or base.size,
            base.bold if self.bold is None else self.bold,
            base.level if self.level is None else self.level,
            base.is_item if self.is_item is None else self.is_item,
            base.hidden if self.hidden is None else self.hidden,
            base.italic if self.italic is None else self.italic,
            self.colour or base.colour,
            self.backdrop or base.backdrop,
        )


Run = tuple[str, Style]


def paragraph_lines(runs: Iterable[Run], paragraph: Style) -> list[Line]:
    """One line, or more if the runs hold line breaks. An empty paragraph is a gap."""
    broken: list[list[Run]] = [[]]
    hides_text = False
    for text, style in runs:
        if not style.is_seen and text.strip():
            hides_text |= any(map(str.isalpha, text))
        elif not style.hidden:
            first, *others = text.split("\n")
            broken[-1].append((first, style))
            broken += [[(other, style)] for other in others]
    lines = [_line(line_runs, paragraph.level or 0) for line_runs in broken]
    lines[0].hides_text = hides_text
    if paragraph.is_item and not paragraph.level and lines[0].text:
        lines[0].text = f"- {lines[0].text.removeprefix('- ')}"
    return lines


def _line(runs: list[Run], level: int) -> Line:
    inked = [(text, style) for text, style in runs if text.strip()]
    if not inked:
        return Line("")
    _, main_style = max(inked, key=lambda run: len(run[0]))
    text = tabbed(with_plain_bullet("".join(text for text, _ in runs)))
    return Line(
        text, level, main_style.size or 0, all(style.bold for _, style in inked), phrases=tuple(phrases_of(runs))
    )


def phrases_of(runs: list[Run]) -> Iterator[Phrase]:
    """A phrase ends at a tab, or where the type changes."""
    for (size, bold, italic), same in groupby(
        runs, lambda run: (run[1].size or 0, bool(run[1].bold), bool(run[1].italic))
    ):
        yield from (Phrase(part, size, bold, italic) for part in "".join(text for text, _ in same).split("\t"))
