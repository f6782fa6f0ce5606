"""A résumé that is being written, with the label of every line and span."""

from dataclasses import dataclass, field
from typing import NamedTuple

from whoknows.profiles.resumes.lines import TypeStyle
from whoknows.readers.content import Block, Content, Heading

PLAIN = TypeStyle()


class Run(NamedTuple):
    """A stretch of a line. `label` is the part of an entry that it gives, if any."""

    text: str
    label: str = ""
    style: TypeStyle = PLAIN


@dataclass
class Page:
    """`has_styles` is false for plain text. `section` labels the lines that are added next."""

    has_styles: bool
    section: str = ""
    text: str = ""
    blocks: list[Block] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    line_labels: dict[int, str] = field(default_factory=dict)
    spans: list[tuple[int, int, str]] = field(default_factory=list)
    positions: list[tuple[str, str]] = field(default_factory=list)

    def add(self, *runs: Run | str, label: str = "") -> None:
        """Adds one line."""
        start = len(self.text)
        styled = [Run(run) if isinstance(run, str) else run for run in runs]
        for run in styled:
            span = (len(self.text), len(self.text) + len(run.text))
            self.text += run.text
            if run.label:
                self.spans.append((*span, run.label))
            if self.has_styles:
                self.blocks.append(Block(*span, *run.style))
        self.line_labels[start] = label or self.section
        styles = [run.style for run in styled if any(map(str.isalnum, run.text))]
        if self.has_styles and styles and all(style.size > 1.08 for style in styles):
            self.headings.append(Heading(start, len(self.text), 2 if styles[0].size > 1.25 else 3))
        elif self.has_styles and styles and all(style.bold for style in styles):
            self.headings.append(Heading(start, len(self.text), 6))
        self.text += "\n"

    def gap(self) -> None:
        """Leaves a blank line."""
        if not self.text.endswith("\n\n"):
            self.text += "\n"

    def content(self) -> Content:
        """The page as a reader would hand it on."""
        return Content(self.text, tuple(self.headings), blocks=tuple(self.blocks))
