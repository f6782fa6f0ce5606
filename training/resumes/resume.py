"""Writes a whole résumé: its heading, and its sections in any order."""

from random import Random

from training.resumes.invention import Inventor
from training.resumes.jobs import JobWriter
from training.resumes.layouts import NOTE, invent_layout
from training.resumes.page import PLAIN, Page, Run
from whoknows.profiles.resumes.entries import Part
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import TypeStyle
from whoknows.profiles.resumes.sections import HEADING

_HOW_OFTEN = (
    (Topic.SUMMARY, 0.5), (Topic.EXPERIENCE, 0.97), (Topic.EXPERIENCE, 0.1), (Topic.EDUCATION, 0.92),
    (Topic.SKILLS, 0.75), (Topic.CREDENTIALS, 0.5), (Topic.OTHER, 0.5), (Topic.OTHER, 0.2), (Topic.LANGUAGES, 0.3),
    (Topic.VOLUNTEERING, 0.12), (Topic.INTERESTS, 0.15), (Topic.CONTACT, 0.3), (Topic.REFERENCES, 0.1),
)  # fmt: skip
_UNHEADED = {Topic.SUMMARY: 0.4, Topic.CONTACT: 1.0, Topic.EXPERIENCE: 0.15}
_AMONG_DEGREES = "Certified {title}|{field} {field} Certification|{field} License|{known} Certification ({known})"
_HEADING_STYLES = (
    PLAIN,
    TypeStyle(bold=True),
    TypeStyle(1.2),
    TypeStyle(1.3, True),
    TypeStyle(1.5),
    TypeStyle(1.1, True),
)


def invent_resume(seed: int, held_out: bool | None = None) -> Page:
    """The same seed gives the same résumé. `held_out` chooses among the layouts of jobs."""
    return _Writer(Inventor(Random(seed)), held_out).write()


class _Writer:
    def __init__(self, inventor: Inventor, held_out: bool | None) -> None:
        self.inventor = inventor
        self.page = Page(has_styles=inventor.chance(0.6))
        self.job_writer = JobWriter(inventor, self.page, held_out)
        self.heading_style = inventor.random.choice(_HEADING_STYLES)
        self.in_capitals, self.colon = inventor.chance(0.5), ":" if inventor.chance(0.12) else ""
        self.has_headings = inventor.chance(0.975)

    def write(self) -> Page:
        inventor = self.inventor
        topics = [topic for topic, share in _HOW_OFTEN if inventor.chance(share)]
        topics.sort(key=lambda topic, order=tuple(topics): order.index(topic) + inventor.random.gauss(0, 2))
        # A sidebar may be read before the name.
        name_at = inventor.random.randint(0, len(topics) // 2) if inventor.chance(0.1) else 0
        for at, topic in enumerate(topics):
            if at == name_at:
                self._name()
            self.page.section = topic
            if topic in (Topic.SKILLS, Topic.LANGUAGES, Topic.INTERESTS, Topic.CREDENTIALS) and inventor.chance(0.12):
                self._in_one_line(topic)
                continue
            if self.has_headings and not inventor.chance(_UNHEADED.get(topic, 0) * (1 if at == name_at else 0.3)):
                self._heading(topic)
            if not (self.has_headings and topic != Topic.EXPERIENCE and inventor.chance(0.02)):
                getattr(self, topic)()
            if topic == Topic.SKILLS and inventor.chance(0.15):
                self._subsection(inventor.random.choice((Topic.CREDENTIALS, Topic.LANGUAGES)))
            if self.job_writer.has_gaps:
                self.page.gap()
        return self.page

    def _heading(self, topic: Topic) -> None:
        text = self.inventor.pick(f"headings.{topic}")
        text = (text.upper() if self.in_capitals else text) + self.colon
        # Type sizes are misread, and authors are not consistent.
        style = PLAIN if self.inventor.chance(0.05) else self.heading_style
        self.page.add(Run(text.title() if self.inventor.chance(0.03) else text, style=style), label=HEADING + topic)

    def _subsection(self, topic: Topic) -> None:
        self.page.section = topic
        if self.inventor.chance(0.5):
            self._in_one_line(topic)
        else:
            self.page.add(
                Run(self.inventor.pick(f"headings.{topic}"), style=TypeStyle(bold=True)), label=HEADING + topic
            )
            getattr(self, topic)()

    def _in_one_line(self, topic: Topic) -> None:
        inventor = self.inventor
        label = {Topic.CREDENTIALS: "Certifications|Licenses|Clearance"}.get(topic, topic.title())
        self.page.add(inventor.one_of(label), inventor.one_of(": |: | ¦ "), *self._list(topic))

    def _list(self, topic: Topic) -> list[Run]:
        inventor = self.inventor
        separator = inventor.one_of(", |, | ¦ | ¦ | · |; ")
        runs = []
        for _ in range(inventor.random.randint(1, 5)):
            runs += [Run(separator), Run(self._item(topic), Part.CREDENTIAL if topic == Topic.CREDENTIALS else "")]
        return runs[1:]

    def _item(self, topic: Topic) -> str:
        inventor = self.inventor
        if topic == Topic.LANGUAGES:
            return inventor.pick("languages") + inventor.one_of("| (%)|: %| - %| ¦ %").replace(
                "%", inventor.pick("levels")
            )
        if topic == Topic.SKILLS:
            return inventor.one_of(
                "{tool}|{tool}|{tool}|{field}|{field} {field}|{field} planning|Team player|{tool} (5 years)"
            )
        return inventor.pick("credentials" if topic == Topic.CREDENTIALS else "hobbies")

    def _name(self) -> None:
        inventor, page = self.inventor, self.page
        page.section = Topic.CONTACT
        if inventor.chance(0.06):
            page.add(inventor.one_of("Curriculum Vitae|RESUME|Lebenslauf"))
        name = inventor.person() + (inventor.one_of(", {known}|, PhD|, {known}, MBA") if inventor.chance(0.1) else "")
        if inventor.chance(0.93):
            page.add(Run(name.upper() if inventor.chance(0.3) else name, style=TypeStyle(2.0, inventor.chance(0.5))))
        if inventor.chance(0.5):
            headline = inventor.one_of("{title}|{title}|{title}|{title} at {employer}|{title} ¦ {field} ¦ {tool}")
            page.add(Run(headline.upper() if inventor.chance(0.3) else headline, style=self.heading_style))
        if inventor.chance(0.8):
            self.contact()

    def contact(self) -> None:
        inventor = self.inventor
        street = inventor.one_of(
            "|||12 {name} Street, |4410 {city} Ave, Apt 3, |8 rue {name}, 75011 |{name}weg 5, 20095 "
            "|Flat 2, {noun} Road, |77 N. {noun} Dr. ¦ "
        )
        home = [
            inventor.one_of("||||Address: |Location: |Based in |Wohnort: |Adresse ¦ ") + street,
            Run(inventor.place(), Part.PLACE),
            inventor.one_of("||| 45402| LS1 4AB| - 560001|, (US)| US"),
        ]
        others = (
            "ab@example.org|Email: cd@example.com|(555) 010-2233|Phone: +44 20 7946 0000|555-0142|github.com/ab"
            "|linkedin.com/in/cd|LinkedIn|{name}.dev|Date of birth: 4 May 1988|Nationality: Irish"
            "|Place of birth: {city}|Born 1990 in {city}|Willing to relocate to {city}|Driving licence: B"
        )
        items = [[inventor.one_of(others)] for _ in range(inventor.random.randint(1, 3))]
        if inventor.chance(0.85):
            items.insert(inventor.random.randint(0, len(items)), home)
        separator = inventor.one_of("\n|\n|\n| ¦ | ¦ | · | • | ")
        if separator == "\n":
            bullet = inventor.one_of("|||- ")
            for item in items:
                self.page.add(bullet, *item)
        else:
            self.page.add(*[run for item in items for run in (separator, *item)][1:])

    def summary(self) -> None:
        inventor = self.inventor
        for _ in range(inventor.random.randint(1, 3)):
            opening = (
                "{title} with 9 years of experience in {field} and {field}."
                "|Seeking a position as {title} where I can grow.|{sentence}."
                "|Currently a {title} at {employer}, and a graduate of {school}.|- {sentence}|{title}"
            )
            self.page.add(inventor.one_of(opening) + inventor.one_of("| {sentence}."))

    def experience(self) -> None:
        self.job_writer.write(self.inventor.random.choice((1, 2, 2, 3, 3, 4, 5)))

    def volunteering(self) -> None:
        paid = list(self.page.positions)
        self.job_writer.write(self.inventor.random.randint(1, 2))
        self.page.positions = paid

    def education(self) -> None:
        inventor = self.inventor
        groups = [
            [Part.DEGREE, Part.SUBJECT],
            [Part.SCHOOL, Part.PLACE] if inventor.chance(0.5) else [Part.SCHOOL],
            [Part.DATES, NOTE] if inventor.chance(0.3) else [Part.DATES],
        ]
        if inventor.chance(0.1):
            groups[0].reverse()
        if self.job_writer.is_blank:
            groups[1] = [Part.SCHOOL, Part.PLACE]
        layout = invent_layout(inventor, groups, is_run_together=self.job_writer.is_run_together)
        runs_on = inventor.chance(0.6 if self.job_writer.is_run_together else 0.05)
        for _ in range(inventor.random.choice((1, 1, 2, 2, 3))):
            single = [Run(inventor.one_of("||||Expected |Graduated |Class of ")), Run(inventor.date(), Part.DATES)]
            values = {
                Part.DEGREE: inventor.pick("degrees"),
                Part.SUBJECT: inventor.subject(),
                Part.SCHOOL: inventor.school(),
                Part.PLACE: inventor.one_of("City , State|City , State|City , State , USA|City , India|State|City")
                if self.job_writer.is_blank
                else inventor.place(),
                Part.DATES: inventor.dates() if inventor.chance(0.55) else single,
                NOTE: inventor.one_of("GPA: 3.6|3.8 GPA|81%|cum laude|4 years|8 mois|in progress|First Class"),
            }
            missing = {Part.DEGREE: 0.08, Part.SUBJECT: 0.15, Part.DATES: 0.12, Part.SCHOOL: 0.02, Part.PLACE: 0.1}
            if inventor.chance(0.05):
                values[Part.DEGREE] = [Run(inventor.one_of(_AMONG_DEGREES), Part.CREDENTIAL)]
                del values[Part.SUBJECT]
            run_on = (
                " " + inventor.one_of(inventor.pick("study_notes").replace("|", "¦") + "|{field} {field}|GPA: 3.4")
                if runs_on
                else ""
            )
            layout.write(
                self.page,
                {part: value for part, value in values.items() if not inventor.chance(missing.get(part, 0))},
                run_on,
            )
            for _ in range(inventor.random.choice((0, 0, 0, 1, 2))):
                self.page.add(inventor.one_of("|- ") + inventor.pick("study_notes"))
        if inventor.chance(0.12):
            self.page.add(
                Run(
                    inventor.one_of(
                        "Certified {title}|{known} Certification|Licensed {occupation}|Certified {title} ({known})"
                    ),
                    Part.CREDENTIAL,
                ),
                inventor.one_of("|, {date}"),
            )

    def credentials(self) -> None:
        inventor = self.inventor
        if inventor.chance(0.25):
            self.page.add(*self._list(Topic.CREDENTIALS))
            return
        extras = [
            part for part, share in ((Part.ISSUER, 0.6), (Part.DATES, 0.6), (NOTE, 0.3)) if inventor.chance(share)
        ]
        groups = (
            [[Part.CREDENTIAL, *extras]]
            if inventor.chance(0.65)
            else [[Part.CREDENTIAL], *([part] for part in extras if part)]
        )
        layout = invent_layout(inventor, groups, is_run_together=inventor.chance(0.1))
        for _ in range(inventor.random.randint(1, 4)):
            when = [
                Run(inventor.one_of("||||Issued |Expires |valid until ")),
                Run(inventor.date() if inventor.chance(0.85) else inventor.dates(), Part.DATES),
            ]
            values = {Part.ISSUER: inventor.pick("issuers"), Part.DATES: when, NOTE: inventor.pick("credential_notes")}
            kept = {part: value for part, value in values.items() if inventor.chance(0.9 if part else 0.5)}
            layout.write(self.page, {Part.CREDENTIAL: inventor.pick("credentials"), **kept})
            if inventor.chance(0.06):
                self.page.add(inventor.sentence())

    def skills(self) -> None:
        inventor = self.inventor
        form = inventor.random.choice(("items", "lists", "labelled", "grouped"))
        bullet = inventor.one_of("|- ")
        for _ in range(inventor.random.randint(1, 5)):
            group = inventor.one_of(
                "{field}|Languages|Tools|Frameworks|Databases|Software|Leadership|Programming Languages|Other"
            )
            if form == "grouped":
                self.page.add(Run(group, style=TypeStyle(bold=True)))
            if form == "items":
                self.page.add(bullet, self._item(Topic.SKILLS) if inventor.chance(0.8) else inventor.sentence())
            else:
                self.page.add(bullet, f"{group}: " if form == "labelled" else "", *self._list(Topic.SKILLS))

    def languages(self) -> None:
        is_stacked = self.inventor.chance(0.2)
        for _ in range(self.inventor.random.randint(1, 3)):
            self.page.add(self.inventor.pick("languages") if is_stacked else self._item(Topic.LANGUAGES))
            if is_stacked:
                self.page.add(self.inventor.pick("levels"))

    def interests(self) -> None:
        self.page.add(*self._list(Topic.INTERESTS))

    def references(self) -> None:
        for _ in range(self.inventor.random.randint(1, 4)):
            self.page.add(
                self.inventor.one_of(
                    "Available on request|{person}|{person}, {title}, {employer}|{title}, {employer}|ef@example.org"
                )
            )

    def other(self) -> None:
        inventor = self.inventor
        bullet = inventor.one_of("||- ")
        if self.has_headings and inventor.chance(0.4):
            self.job_writer.projects(inventor.random.randint(1, 4))
            return
        for _ in range(inventor.random.randint(1, 3)):
            self.page.add(bullet, inventor.pick("other_entries"))
            if inventor.chance(0.4):
                self.page.add("- ", inventor.sentence())
