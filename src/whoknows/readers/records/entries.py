"""Writes nested values as text: a job, degree or skill as a few lines, and anything else on one."""

import re
from collections.abc import Iterator

from whoknows.language.labels import label_key
from whoknows.readers.records.columns import column_for
from whoknows.readers.text.cleaning import clean_lines

# The keys that fill each part of an entry's first line, in order of preference.
_ROLE = ("position", "jobtitle", "title", "role", "rolename")
_DEGREE = ("studytype", "degree", "course", "qualification")
_AREA = ("area", "fieldofstudy", "field", "major", "subject")
_NAME = ("name", "language", "skill")
_BODY = ("company", "companyname", "employer", "organization", "organisation", "institution", "school", "university")
_START = ("startdate", "datestart", "start", "from", "startyear")
_END = ("enddate", "dateend", "end", "to", "endyear")
_DATE = ("date", "dates", "year", "years", "period", "releasedate")
_LEVEL = ("level", "fluency", "proficiency")
_KEYWORDS = ("keywords", "items", "skills")
_PROSE = frozenset({"summary", "description", "reference", "text", "details"})
_BULLETS = frozenset({"highlights", "achievements", "responsibilities", "bullets"})
_DECORATION = frozenset({"icon", "iconpack", "logo", "companylogo", "image", "color", "percent"})
_LINKS = ("url", "link")
_DAY = re.compile(r"(\d{4}-\d\d)-\d\d(?:[T ].*)?")


def as_text(value: object) -> str:
    """Any value as the text of one field. Lists are joined by semicolons."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(filter(None, map(as_text, value)))
    if isinstance(value, dict):
        return _mapping_as_text(value)
    return str(value).strip()


def entry_lines(entry: object, section: str | None) -> Iterator[str]:
    """A first line such as "Position, Company, 2013-12 – present", and then the entry's details."""
    if not isinstance(entry, dict):
        yield from clean_lines(as_text(entry))
        return
    rest = {label_key(str(key)): (str(key), value) for key, value in entry.items() if not str(key).startswith("@")}
    if first_line := " ".join(clean_lines(_take_first_line(rest, section))):
        yield first_line
    for key, (label, value) in rest.items():
        if key in _BULLETS and isinstance(value, list):
            yield from (f"- {line.removeprefix('- ')}" for item in value for line in clean_lines(as_text(item)))
        elif key in _PROSE:
            yield from clean_lines(as_text(value))
        elif key not in _DECORATION and (text := as_text(value)):
            # In brackets, a job's location or a referee's email is not mistaken for a field of the person's own.
            yield f"({column_for(label, {}).source}: {' '.join(clean_lines(text))})"


def _take_first_line(rest: dict[str, tuple[str, object]], section: str | None) -> str:
    """Removes from `rest` the keys that it uses."""

    def take(keys: tuple[str, ...]) -> str:
        return next((text for key in keys if key in rest and (text := as_text(rest.pop(key)[1]))), "")

    degree = " in ".join(filter(None, (take(_DEGREE), take(_AREA))))
    start, end = _month(take(_START)), _month(take(_END))
    dates = f"{start} – {end or 'present'}" if start else end or take(_DATE)
    line = ", ".join(filter(None, (take(_ROLE), degree, take(_NAME), take(_BODY), dates)))
    if level := take(_LEVEL):
        line = f"{line} ({level})"
    if section in ("skills", "interests") and (keywords := take(_KEYWORDS)):
        line = f"{line}: {keywords}" if line else keywords
    return line


def _month(date: str) -> str:
    day = _DAY.fullmatch(date)
    return day[1] if day else date


def _mapping_as_text(mapping: dict[object, object]) -> str:
    texts = {
        str(key): text
        for key, value in mapping.items()
        if not str(key).startswith("@") and label_key(str(key)) not in _DECORATION and (text := as_text(value))
    }
    link = next((texts.pop(key) for key in _LINKS if key in texts), "").removeprefix("mailto:")
    name = texts.pop("name", "")
    details = ", ".join(f"{key}: {text}" for key, text in texts.items())
    if name:
        return f"{name} ({details})" if details else name
    return ", ".join(filter(None, (details, link)))
