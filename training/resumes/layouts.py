"""How an entry's parts are ordered, split into lines, separated and styled."""

from dataclasses import dataclass
from itertools import pairwise

from training.resumes.invention import Inventor
from training.resumes.page import PLAIN, Page, Run
from whoknows.profiles.resumes.entries import Part
from whoknows.profiles.resumes.lines import TypeStyle

NOTE = ""  # A part that the taggers should pass over, such as a duration or a grade.
_STYLES = (
    PLAIN,
    PLAIN,
    TypeStyle(bold=True),
    TypeStyle(bold=True),
    TypeStyle(italic=True),
    TypeStyle(1.1, True),
    TypeStyle(0.9),
    TypeStyle(1.2),
)
_SEPARATORS = (" | ", " | ", " | ", ", ", ", ", ", ", " - ", " – ", " — ", " · ", " ", " / ", " / ", ": ", "; ")
_AROUND_DATES = (" ...... ", " | ", " | ", " | ", " | ", " | ", " ", " ", ", ", " - ", " (")
_JOINING_WORDS = {
    (Part.TITLE, Part.EMPLOYER): (
        " at ",
        " at ",
        " at ",
        " @ ",
        " with ",
        " for ",
        " chez ",
        " bei ",
        " en ",
        " presso ",
    ),
    (Part.EMPLOYER, Part.TITLE): (" as ", " - ", ": "),
    (Part.EMPLOYER, Part.PLACE): (", ", ", ", ", ", " (", " in "),
    (Part.SCHOOL, Part.PLACE): (", ", ", ", " ("),
    (Part.DEGREE, Part.SUBJECT): (
        " in ",
        " in ",
        " in ",
        " in ",
        " ",
        " ",
        ", ",
        " : ",
        " (",
        " en ",
        " of ",
        ", Major in ",
    ),
    (Part.DEGREE, Part.SCHOOL): (" from ", " at ", ", "),
    (Part.SUBJECT, Part.SCHOOL): (" from ", " at ", ", "),
    (Part.CREDENTIAL, Part.ISSUER): (" by ", " from ", " (", ", issued by ", ", "),
}
_LABELS = {
    Part.TITLE: "Role|Position|Designation|Job Title|Title",
    Part.EMPLOYER: "Company|Employer|Organization|Company Name|Name of the Organisation",
    Part.PLACE: "Location|Place",
    Part.DATES: "Duration|Period|Dates",
    Part.SCHOOL: "School|University|Institution",
    Part.DEGREE: "Degree|Qualification",
    Part.SUBJECT: "Major|Field of study",
    Part.CREDENTIAL: "Name",
    Part.ISSUER: "Issuer|Issued by",
    NOTE: "Note|Type",
}


@dataclass(frozen=True)
class Layout:
    """`joints` holds what stands before each part but the first: a separator, or a line break."""

    order: tuple[str, ...]
    joints: tuple[str, ...]
    styles: dict[str, TypeStyle]
    in_capitals: frozenset[str]
    labels: dict[str, str]
    bullet: str

    @property
    def outline(self) -> str:
        """The order of the parts and their lines. Whole outlines are held out to measure how the taggers carry over."""
        marks = ["", *("/" if joint == "\n" else " " for joint in self.joints)]
        return "".join(mark + part for mark, part in zip(marks, self.order, strict=True))

    def write(self, page: Page, values: dict[str, list[Run] | str], run_on: str = "") -> None:
        """Adds an entry's heading. A part that it lacks takes its separator with it, but not its line break.

        `run_on` is text that follows on the heading's last line.
        """
        line: list[Run | str] = [self.bullet]
        is_broken = False
        for part, joint in zip(self.order, ("", *self.joints), strict=True):
            is_broken = is_broken or joint == "\n"
            if part not in values:
                continue
            if is_broken and len(line) > 1:
                page.add(*line)
                line = [""]
            before = joint if len(line) > 1 else ""
            line += [before + self.labels.get(part, ""), *self._runs(part, values[part]), ")" * before.endswith("(")]
            is_broken = False
        if len(line) > 1:
            page.add(*line, run_on)

    def _runs(self, part: str, value: list[Run] | str) -> list[Run]:
        runs = [Run(value, part)] if isinstance(value, str) else value
        return [
            Run(run.text.upper() if part in self.in_capitals else run.text, run.label, self.styles[part])
            for run in runs
        ]


def invent_layout(inventor: Inventor, groups: list[list[str]], *, is_run_together: bool = False) -> Layout:
    """A layout for these parts. Those of one group, such as an employer and its place, tend to stay together.

    Where the parts run together, little but a space stands between them, as in a page that has lost its styling.
    """
    random = inventor.random
    groups = random.sample(groups, len(groups))
    order = [part for group in groups for part in group]
    if inventor.chance(0.3):
        order.insert(random.randint(1, len(order) - 1) if len(order) > 1 else 0, order.pop())
    if NOTE in order and inventor.chance(0.4):
        order.remove(NOTE)
        order.insert(random.randint(1, len(order)), NOTE)
    is_form = inventor.chance(0.05)
    line_breaks = 0.9 if is_form else random.choice((0, 0.3, 0.4, 0.5, 0.6, 1))
    usual = random.choice(_SEPARATORS)
    joints = tuple(
        "\n"
        if inventor.chance(line_breaks * (0.5 if second in (Part.PLACE, Part.SUBJECT) else 1))
        else " "
        if is_run_together and second != Part.SUBJECT and inventor.chance(0.6 if second == Part.PLACE else 0.9)
        else _separator(inventor, first, second, usual)
        for first, second in pairwise(order)
    )
    styles = {part: random.choice(_STYLES) if inventor.chance(0.7) else PLAIN for part in order}
    mark = random.choice((": ", " : ", " | ", " - "))
    return Layout(
        tuple(order),
        joints,
        dict.fromkeys(order, styles[order[0]]) if inventor.chance(0.6 if is_run_together else 0.2) else styles,
        frozenset(part for part in order if inventor.chance(0.1)),
        {part: inventor.one_of(_LABELS[part]) + mark for part in order if is_form or inventor.chance(0.01)},
        "- " if inventor.chance(0.07) else "",
    )


def _separator(inventor: Inventor, first: str, second: str, usual: str) -> str:
    choose = inventor.random.choice
    if (first, second) in _JOINING_WORDS and inventor.chance(0.8 if second == Part.SUBJECT else 0.35):
        return choose(_JOINING_WORDS[first, second])
    if second in (Part.DATES, NOTE):
        return choose(_AROUND_DATES)
    if first in (Part.DATES, NOTE):
        return choose((" | ", " | ", " ", " ", ": ", ", "))
    return usual if inventor.chance(0.6) else choose(_SEPARATORS)
