"""Finds the people of a talk notice, a team page or a staff list."""

import re
from collections import defaultdict

from whoknows.language import names
from whoknows.language.folding import plain_words
from whoknows.language.labels import field_of, label_key
from whoknows.profiles.candidates import leading_name, oddness, sentence_subject
from whoknows.profiles.outline import Line

_BYLINE = re.compile(r"(?i:(?:a (?:talk|lecture|seminar|workshop) |presented |given )?by|with|featuring) (.{2,300})")
_WHEN = re.compile(r"\b\d\d?[:.]\d\d\b|\b\d\d? ?[ap]m\b")
_BETWEEN_PEOPLE = re.compile(r"; ?|,? (?:and|&) ")
# After a dash it runs to a semicolon, or to the next name that has a dash of its own.
_AFFILIATION = re.compile(
    r" \([^()]*\)(?=[,;]|$| and | & )| [–—|-] .*?(?=;|$|(?:,| and| &) (?:[A-Z][\w.'’-]* ){2,4}[–—-] )"
)
_MODERATES = re.compile(r"(?i)\((?:host|chair|moderator)\)|[,–—-] (?:host|moderator)$")
_NOT_A_ROSTER = ("experience", "education", "skills", "certifications", "references", "bystander", "interests", "other")


def speakers(lines: list[Line]) -> list[str]:
    """The people whom a notice announces, by a label, a byline or a heading such as "Speakers"."""
    found: list[str] = []
    headed: list[str] = []
    is_notice = any(line.section in ("abstract", "bio") or _WHEN.search(line.text, 0, 200) for line in lines)
    has_speakers = any(line.field == "speaker" and line.value for line in lines)
    openings = " ".join(" ".join(plain_words(line.text[:60])) for line in lines if not line.label)
    for position, line in enumerate(lines):
        # An evening of several talks has a byline under each title.
        is_under_a_title = position > 0 and lines[position - 1].level > 0
        may_be_byline = (position < 5 or is_under_a_title) and is_notice and line.is_headline
        byline = _BYLINE.fullmatch(line.text) if may_be_byline else None
        if _labels_speakers(line, is_notice) and not (line.field == "author" and has_speakers):
            found += _listed(line.value, openings, is_plural=line.label.lower().endswith("s"))
        elif byline and (is_under_a_title or not found) and (line.text[0].islower() or byline[1][0].isupper()):
            found += _listed(byline[1], openings, is_plural=False)
        elif line.opens_section and re.fullmatch(r"speakers?|presenters?|panel\w*", label_key(line.text)):
            headed += _under_heading(lines, position)
    return _distinct(found or headed or _speaker_column(lines, openings))


def members(lines: list[Line]) -> list[str]:
    """The people of a page that presents several in one pattern: as headings, as list items or as paragraphs."""
    by_pattern = defaultdict(list)
    # On a page that is headed by a name, the list under "Students" is of that person's students.
    owner = leading_name(lines[0]) if lines and lines[0].level else None
    is_personal = owner is not None and " " in owner and oddness(owner) <= 1
    by_role: list[str] = []
    heading: Line | None = None
    for position, line in enumerate(lines):
        above, heading = heading, line if line.level else heading
        if (line.section in _NOT_A_ROSTER and not line.level) or _MODERATES.search(line.text[:200]):
            continue
        if above and not is_personal and (name := leading_name(line)) and _is_under_a_role_heading(name, line, above):
            by_role.append(name)
        if (name := sentence_subject(line)) and " " in name and oddness(name) <= 1:
            by_pattern["paragraph"].append(name)
        elif (name := leading_name(line)) and (
            by_role[-1:] == [name] or _is_presented(name, line, lines[position + 1 : position + 4])
        ):
            by_pattern[f"entry {line.level} {line.is_bullet}"].append(name)
    # Once a heading presents one person, the headings beside it that look like names present others.
    for level in {line.level for line in lines if line.level > 1 and by_pattern[f"entry {line.level} False"]}:
        beside = (leading_name(line) for line in lines if line.level == level and line.section not in _NOT_A_ROSTER)
        by_pattern[f"entry {level} False"] += [name for name in beside if name and " " in name and oddness(name) < 1]
    by_pattern["table"] = _name_column(lines)
    patterns = [found for found in map(_distinct, by_pattern.values()) if len(found) > 1]
    # A group's head is often presented in a pattern of their own.
    patterns += [by_role] * bool(patterns)
    return _distinct([name for found in patterns for name in found])


def _speaker_column(lines: list[Line], openings: str) -> list[str]:
    """The names under "Speaker" in a programme's table."""
    rows = [line.text.split(" | ") for line in lines if " | " in line.text]
    for at, header in enumerate(rows):
        if column := next((place for place, cell in enumerate(header) if field_of(cell) == "speaker"), 0):
            cells = (row[column] for row in rows[at + 1 :] if len(row) == len(header))
            return [name for cell in cells for name in _listed(cell, openings, False) if names.has_name_shape(name)]
    return []


def _name_column(lines: list[Line]) -> list[str]:
    """The names in a table of three columns or more, if one column holds a name in nearly every row."""
    rows = [
        line.text.split(" | ") for line in lines if line.text.count(" | ") > 1 and line.section not in _NOT_A_ROSTER
    ]
    if sum(bool(field_of(row[0])) for row in rows) > 1:
        return []  # A form, with a label at the start of each row.
    rows = [row for row in rows if len(row) == len(rows[len(rows) // 2])]
    columns = (
        [name for name in map(names.tidy, column) if " " in name and names.has_name_shape(name)]
        for column in zip(*rows, strict=True)
    )
    best = min(
        (found for found in columns if len(found) >= max(2, 0.9 * (len(rows) - 1))),
        key=lambda found: sum(map(oddness, found)) / len(found),
        default=[],
    )
    return best if sum(map(oddness, best)) < len(best) else []


def _labels_speakers(line: Line, is_notice: bool) -> bool:
    """On a résumé, "Lecturer: Quay College" is a job and "Authors: …" a publication."""
    is_certain = label_key(line.label).endswith(("speaker", "speakers", "presenter", "presenters"))
    is_labelled = (
        line.field in ("speaker", "author")
        and line.label != "From"
        and bool(line.value)
        and line.section not in _NOT_A_ROSTER
    )
    return is_labelled and (is_certain or is_notice)


def _listed(text: str, openings: str, is_plural: bool) -> list[str]:
    """The names in "Dr Ann Lee, Reader in Law, Quay College and Bo Chen (Acme)"."""
    found: list[str] = []
    groups = _BETWEEN_PEOPLE.split(_AFFILIATION.sub("", text[:1000]))
    for group in groups:
        parts = [names.tidy(part) for part in re.split(r", ?| (?:of|from|at) (?=[A-Zt])", group)]
        if len(parts) == 2 and " " not in parts[0] and " " not in parts[1] and "," in group:
            parts = [names.tidy(group)]
        for position, name in enumerate(filter(None, parts)):
            is_named_again = " ".join(plain_words(name)) in openings and len(name.split()) <= 6
            is_shapely = names.has_name_shape(name)
            if position == 0:
                fits = is_shapely or (len(name.split()) <= 5 and (not found or (is_named_again and "," not in text)))
            else:
                is_in_list = is_plural or (len(groups) > 1 and group is not groups[-1])
                fits = is_shapely and " " in name and oddness(name) <= 1 and is_in_list
            found += [name] * (fits and name.upper() not in ("TBA", "TBC", "TBD"))
    return found


def _under_heading(lines: list[Line], position: int) -> list[str]:
    below = []
    for line in lines[position + 1 :]:
        if line.opens_section or line.section != lines[position].section:
            break
        below.append(line)
    if below and below[0].level:
        headings = [line for line in below if line.level == below[0].level and not _MODERATES.search(line.text)]
        return [leading_name(line) or names.tidy(line.text) for line in headings if line.is_headline]
    first = (leading_name(below[0]) or sentence_subject(below[0])) if below else None
    return members(below) or ([first] if first else [])


def _is_under_a_role_heading(name: str, line: Line, above: Line) -> bool:
    """As under "Postdoctoral Fellows"."""
    is_an_item = above.level < line.level or (not line.level and line.is_headline and above.text.lower().endswith("s"))
    is_heading_of_group = is_an_item and above.section not in _NOT_A_ROSTER
    roles = (names.is_role(word.removesuffix("s")) for word in plain_words(above.text)[-1:])
    return is_heading_of_group and any(roles) and " " in name and oddness(name) <= 1


def _is_presented(name: str, line: Line, below: list[Line]) -> bool:
    """Whether a role, an address or a sentence about them follows the name."""
    if line.section in _NOT_A_ROSTER or oddness(name) > (2 if line.section == "team" and line.level else 1):
        return False
    parts = set(names.name_words(name))
    after = [word for word in plain_words(line.text[:200]) if word not in parts]
    near = after + [word for each in below[:1] for word in plain_words(each.text[:120])]
    is_described = any(parts.intersection(plain_words(each.text[:40])[:2]) and not each.is_headline for each in below)
    has_role = any(map(names.is_role, near)) or "@" in line.text
    if " " not in name and name.isascii():
        return bool(line.level) and has_role and is_described
    return has_role or is_described or line.field == "name" or (line.section == "team" and line.level > 0)


def _distinct(found: list[str]) -> list[str]:
    return list({names.name_key(name): name for name in reversed(found) if names.name_key(name)}.values())[::-1]
