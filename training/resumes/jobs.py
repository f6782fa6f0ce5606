"""Writes a section of jobs."""

import re
import textwrap
import zlib
from dataclasses import replace

from training.resumes.invention import Inventor
from training.resumes.layouts import NOTE, Layout, invent_layout
from training.resumes.page import PLAIN, Page, Run
from whoknows.profiles.resumes.entries import Part
from whoknows.profiles.resumes.lines import TypeStyle

_COLUMN_HEADS = {Part.TITLE: "Position", Part.EMPLOYER: "Organisation", Part.PLACE: "Location", Part.DATES: "From | To"}

_INITIALS = {"T": Part.TITLE, "E": Part.EMPLOYER, "P": Part.PLACE, "D": Part.DATES}
# The layouts that most people choose, which chance alone would make too rare.
_USUAL = (
    "T | D\nE | P", "E | P\nT | D", "E | D\nT | P", "T | P\nE | D", "E, P | D\nT", "T | D\nE, P", "T, E | D",
    "D | T, E, P", "T, E, P | D", "E | T\nD | P", "T\nE\nD | P", "E\nT\nD\nP", "E, T | D", "E - T | D", "T, E\nD",
    "T | E | D", "D | E, P\nT", "D | T\nE, P", "E | D\nT", "T | D\nE", "T\nE | D | P", "T at E | D", "T, E, D",
    "E / T\nD, P", "T / E | D", "E | T | D", "T\nE, P\nD", "E\nD\nT", "T @ E\nD",
    "T - E | D", "E | T | P | D", "T\nD\nE", "T, E (D",
)  # fmt: skip


def is_held_out(layout: Layout) -> bool:
    """One outline in five."""
    return zlib.crc32(layout.outline.encode()) % 5 == 0


def job_layout(inventor: Inventor, held_out: bool | None, is_run_together: bool = False) -> Layout:
    """A layout from among those that are held out, from the rest, or with None from all."""
    while True:
        groups = [
            [Part.TITLE],
            [Part.EMPLOYER, Part.PLACE] if inventor.chance(0.6) else [Part.EMPLOYER],
            [Part.DATES, NOTE] if inventor.chance(0.2) else [Part.DATES],
        ]
        layout = invent_layout(inventor, groups, is_run_together=is_run_together)
        if not is_run_together and inventor.chance(0.3):
            layout = _usual(inventor, layout)
        if held_out in (None, is_held_out(layout)):
            return layout


def _usual(inventor: Inventor, layout: Layout) -> Layout:
    _, *pieces = re.split("([TEPD])", inventor.random.choice(_USUAL))
    order = tuple(_INITIALS[letter] for letter in pieces[::2])
    styles = {part: layout.styles.get(part, PLAIN) for part in order}
    return replace(layout, order=order, joints=tuple(pieces[1:-1:2]), styles=styles, labels={})


def _labelled(value: list[Run] | str) -> str:
    return value if isinstance(value, str) else next(run.text for run in value if run.label)


class JobWriter:
    """One résumé's habits, which all of its jobs share."""

    def __init__(self, inventor: Inventor, page: Page, held_out: bool | None) -> None:
        self.inventor, self.page = inventor, page
        self.is_run_together = inventor.chance(0.14)
        self.layout = job_layout(inventor, held_out, self.is_run_together)
        choose = inventor.random.choice
        self.bullet = choose(("- ", "- ", "- ", "", ""))
        self.full_stop = choose(("", "."))
        self.ends_heading = inventor.chance(0.15)
        self.body_lines = choose(((0,), (0, 1), (1, 2), (1, 2, 3), (1, 2, 3), (2, 4)))
        self.subheading = inventor.pick("subheadings") if inventor.chance(0.15) else ""
        self.width = choose((45, 90, 999, 999, 999))
        self.has_gaps = inventor.chance(0.5)
        self.place_form = inventor.random.random()
        self.casing = choose((str,) * 10 + (str.lower, str.capitalize, str.capitalize))
        self.describes_firms = choose((0.03, 0.03, 0.03, 0.03, 0.7))
        self.firm_note = inventor.one_of("departments|firm_notes|firm_sentences")
        self.note_style = choose(
            (PLAIN, TypeStyle(italic=True), TypeStyle(0.8, italic=True), TypeStyle(0.9), TypeStyle(bold=True))
        )
        self.names_mentors = choose((0.01,) * 15 + (0.8,))
        self.dates_come_last = inventor.chance(0.04)
        # An export leaves its separator where a field was empty.
        self.ends_employer = choose((0,) * 24 + (0.7,))
        self.year = 2025
        self.is_undated = inventor.chance(0.03)
        self.splits_dates = inventor.chance(0.04)
        # A template whose fields were never filled in, or were blanked to hide them.
        self.is_blank = inventor.chance(0.4 if self.is_run_together else 0.02)
        self.note = choose(("2 years 3 months|1 yr 8 mos|11 months|4 ans 2 mois", "", ""))

    def write(self, count: int) -> None:
        self.year = 2025
        if all(joint == " | " for joint in self.layout.joints) and self.inventor.chance(0.5):
            self.page.add(" | ".join(_COLUMN_HEADS.get(part, "Type") for part in self.layout.order))
        for _ in range(count):
            roll = self.inventor.random.random()
            if roll < 0.12:
                self._promotions()
            elif roll < 0.15:
                self._sentence()
            elif roll < 0.16:
                self.page.add(
                    self.inventor.one_of("Career break|Parental leave|Sabbatical|Travelling") + " | 2014 - 2015"
                )
            else:
                self._job()
            if self.has_gaps:
                self.page.gap()

    def projects(self, count: int) -> None:
        """Entries that are laid out like the jobs, and are none."""
        self.year = 2025
        for _ in range(count):
            values = self._values() | {Part.EMPLOYER: self.inventor.one_of("{name}|{noun} {field} System|{noun} Club")}
            if self.inventor.chance(0.6):
                values[Part.TITLE] = self.inventor.one_of(
                    "{tool}, {tool}|Personal project|{noun} Award|{field} {field}"
                )
            self.layout.write(self.page, values)
            self._body()

    def _job(self) -> None:
        inventor = self.inventor
        values = self._values()
        for part, share in ((Part.PLACE, 0.1), (Part.DATES, 1 if self.is_undated else 0.03), (Part.TITLE, 0.02)):
            if inventor.chance(share):
                del values[part]
        is_split = self.splits_dates and Part.DATES in values
        if is_split:
            values[Part.DATES] = inventor.one_of("2012|May 2012 -")
        if Part.TITLE in values and inventor.chance(self.names_mentors):
            values[Part.TITLE] = [Run(values[Part.TITLE], Part.TITLE), Run(inventor.pick("mentors"))]
        last_dates = values.pop(Part.DATES, "") if self.dates_come_last else ""
        layout = job_layout(inventor, is_held_out(self.layout)) if inventor.chance(0.04) else self.layout
        runs_on = inventor.chance(0.2 if self.is_run_together else 0.02)
        layout.write(
            self.page,
            values,
            f" {inventor.sentence()}. {inventor.sentence()}." if runs_on else self.full_stop * self.ends_heading,
        )
        if is_split:
            self.page.add(Run(inventor.one_of("2015|Present"), Part.DATES))
        self._record(values, values)
        if inventor.chance(self.describes_firms):
            name = _labelled(values[Part.EMPLOYER])
            self.page.add(Run(inventor.pick(self.firm_note).replace("%", name), style=self.note_style))
        self._body()
        if last_dates:
            self.page.add(Run(last_dates, Part.DATES))

    def _promotions(self) -> None:
        """The employer stands once, above several posts."""
        count, firm = self.inventor.random.choice((2, 2, 3)), self._values()
        self.year += 2
        firm[Part.DATES] = f"{self.year - 2 * count} - {self.year}"
        has_own_dates, names_units = self.inventor.chance(0.4), self.inventor.chance(0.1)
        kept = (Part.EMPLOYER, Part.PLACE, Part.DATES if has_own_dates else NOTE)
        self.layout.write(self.page, {part: value for part, value in firm.items() if part in kept})
        if self.inventor.chance(0.2):
            self.page.add(self.inventor.fill("A {field} firm that serves clients across the region."))
        for _ in range(count):
            post = {part: value for part, value in self._values().items() if part in (Part.TITLE, Part.DATES)}
            unit = [Run(post[Part.TITLE], Part.TITLE), Run(", " + self.inventor.pick("departments"))]
            self.layout.write(self.page, post | {Part.TITLE: unit} if names_units else post)
            self._record(post, firm)
            if self.inventor.chance(0.7):
                self._body()

    def _sentence(self) -> None:
        inventor, values = self.inventor, self._values()
        title, employer, dates = (
            Run(values[Part.TITLE], Part.TITLE),
            values[Part.EMPLOYER],
            Run(inventor.dates(), Part.DATES),
        )
        verb, at = (
            inventor.one_of("Worked|Working|Currently working|I worked"),
            inventor.one_of(" at | with | for | in "),
        )
        forms = (
            (f"{verb} as ", inventor.one_of("|a "), title, at, *employer, " from ", dates, "."),
            (verb, at, *employer, " as ", inventor.one_of("|a "), title, " (", dates, ")"),
            (title, ", ", *employer, " (", dates, inventor.one_of("). |): |) - "), inventor.sentence(), "."),
            (dates, ": ", title, " at ", *employer, ". ", inventor.sentence(), "."),
        )
        self.page.add(self.bullet, *inventor.random.choice(forms))
        self._record(values, values)

    def _values(self) -> dict:
        inventor = self.inventor
        employer = [
            Run(
                inventor.one_of("Company Name|Company Name|Employer Name") if self.is_blank else inventor.employer(),
                Part.EMPLOYER,
            )
        ]
        if inventor.chance(0.04):
            cue = inventor.one_of("formerly|acquired by|now|previously|now part of|a subsidiary of|fka|merged with")
            employer += [Run(f" ({cue} "), Run(inventor.employer(), Part.OTHER_NAME), Run(")")]
        elif inventor.chance(0.05):
            employer.insert(0, Run(inventor.pick("departments") + ", "))
        elif inventor.chance(0.12):
            employer.append(
                Run(
                    inventor.one_of(
                        f", with Prof. {{person}}| (Advisor: {{person}})| ¦ {{tool}}, {{tool}}, {{tool}}"
                        f"| (Client: {{employer}})| (via {{employer}})|, {inventor.pick('departments')}| · Full-time"
                        f"| (backed by {{name}} & {{name}})| ({{initials}} S21)"
                        f"| (Contract)| ({{field}} startup, 40 staff)| (Remote)|, a {{field}} platform for small firms"
                        f"| ¦ www.example.com| (example.org)|, 14 {{name}} Road"
                    )
                )
            )
        title = inventor.title()
        if inventor.chance(self.ends_employer):
            employer.append(Run(" -"))
        return {
            Part.TITLE: self.casing(title),
            Part.EMPLOYER: employer,
            Part.PLACE: inventor.one_of("City , State|City , State|City , State|City, State|State|City")
            if self.is_blank
            else inventor.place(self.place_form),
            Part.DATES: self._dates(),
            NOTE: inventor.one_of(self.note) or inventor.pick("contracts"),
        }

    def _dates(self) -> str:
        """Each job ends as the one above it began."""
        self.year -= 2
        if self.inventor.chance(0.88):
            return f"{self.year} - {self.year + 2}"
        return self.inventor.one_of("|May |Oct. |03/") + str(self.year) + self.inventor.one_of("| –")

    def _record(self, post: dict, firm: dict) -> None:
        employer = "" if self.is_blank else _labelled(firm[Part.EMPLOYER])
        self.page.positions.append((_labelled(post.get(Part.TITLE, "")), employer))

    def _body(self) -> None:
        inventor, page = self.inventor, self.page
        count = inventor.random.choice(self.body_lines)
        if count and inventor.chance(0.12):
            page.add(inventor.pick("asides"))
        if count and self.subheading:
            page.add(Run(self.subheading, style=TypeStyle(bold=len(self.subheading) % 2 == 0)))
        for _ in range(count):
            text = inventor.pick("asides") if inventor.chance(0.2) else inventor.sentence() + self.full_stop
            style = self.note_style if ":" in text else PLAIN
            for line in textwrap.wrap(self.bullet + text, self.width):
                page.add(Run(line, style=style))
