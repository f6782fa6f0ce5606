"""An advert as required and wished-for conditions, with a record of all that was set aside."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.titles import looks_like_title
from whoknows.query import Node, all_of, any_of
from whoknows.questions.adverts.clauses import clauses
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.exclusions import authors, exclusions, is_byline
from whoknows.questions.adverts.fairness import characteristic_in
from whoknows.questions.adverts.layout import Line, Section, outline
from whoknows.questions.adverts.qualifications import Reading, qualification
from whoknows.questions.adverts.recognition import is_abstract
from whoknows.questions.adverts.topics import topics

_LONGEST_ROLE = 6
_RULES_OUT = re.compile(r"(?i)^(?:no|not|nobody|none|never|excluding|exclude|except|avoid)\b|\bmust not\b")


class Requirement(NamedTuple):
    """One condition, in the advert's own words and as a query. An exclusion is a required `Not`."""

    label: str
    tree: Node
    required: bool = True


class SetAside(NamedTuple):
    """Words that are in no condition. `characteristic` is the protected one that they select by, if that is why."""

    text: str
    characteristic: str | None = None


@dataclass
class Advert:
    """`about` has the sentences that describe the work, by whose meaning equals are ranked. An abstract has no more.

    `duties` and `skipped` count the sentences that are no conditions. `most` is how many people were asked for.
    """

    is_abstract: bool = False
    role: str = ""
    requirements: list[Requirement] = field(default_factory=list)
    about: list[str] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    duties: int = 0
    skipped: int = 0
    most: int | None = None
    lacks_author: bool = False


def compile_advert(text: str) -> Advert:
    """Never fails: what cannot be read is set aside."""
    advert = _abstract(text) if is_abstract(text) else _job_advert(text)
    advert.requirements = list({each.tree: each for each in reversed(advert.requirements)}.values())[::-1]
    return advert


def _abstract(text: str) -> Advert:
    advert = Advert(is_abstract=True)
    wanted = re.search(rf"(?i)\b({NUMBER}) (?:\w+ )?(?:reviewer|referee|examiner|assessor)", text)
    advert.most = int(number_of(wanted[1])) or None if wanted else None
    for line in outline(re.sub(r"(?i)\b(abstract|paper|submission|proposal|manuscript|this):\s", r"\1.\n", text)):
        is_request = has(line.text, "reviewing") and not re.search(r"(?i)\b(?:we|our)\b(?! need)", line.text)
        if (
            not is_request
            and not _RULES_OUT.search(line.text)
            and not re.search(r"(?i)\b(?:please|nobody)\b", line.text)
        ):
            is_label = is_byline(line.text) or tidy(line.text).lower() == "abstract"
            advert.about += [] if is_label else [line.text]
            continue
        found, rest = exclusions(line.text, text, names_people=True)
        advert.requirements += [Requirement(*each) for each in found]
        advert.lacks_author |= any(has(each.label, "authors") for each in found) and not authors(text)
        for piece in map(tidy, re.split(r"[,;]| and | but ", rest)):
            if (characteristic := characteristic_in(piece)) or _RULES_OUT.search(piece):
                advert.set_aside.append(SetAside(piece, characteristic))
    return advert


def _job_advert(text: str) -> Advert:
    advert, duties = Advert(), []
    for at, line in enumerate(outline(text)):
        found, rest = exclusions(line.text, text, names_people=False)
        advert.requirements += [Requirement(*each) for each in found]
        if found and not has(rest, "lead", "credential"):
            continue
        line = line._replace(text=rest)
        if _is_notice(line):
            advert.skipped += 1
            if line.section in (Section.REQUIRED, Section.WISHED) and line.is_item:
                advert.set_aside.append(SetAside(tidy(line.text)))
        elif line.section in (Section.REQUIRED, Section.WISHED):
            _add(advert, line.text, required=line.section is Section.REQUIRED)
        elif _is_duty(line):
            duties.append(line.text)
        else:
            _add_from_prose(advert, line, is_first=at == 0)
    if any(each.required for each in advert.requirements):
        advert.about += duties
        advert.duties = len(duties)
    else:
        for duty in duties:
            _add(advert, duty, required=False)
    return advert


def _is_notice(line: Line) -> bool:
    """Even among the benefits or the contact details, a sentence may say what a candidate must have."""
    if line.section is Section.IGNORED:
        return has(line.text, "notice") or not re.search(r"(?i)\b(?:you|candidates|applicants) must\b", line.text)
    is_listed = line.section in (Section.REQUIRED, Section.WISHED) and line.is_item
    if is_listed and re.match(r"(?i)committed to|.*\b(?:experience|knowledge) (?:of|in|with)", line.text):
        return False
    return has(line.text, "notice") or (
        re.search(r"[$£€₹] ?\d|\S@\S|https?://", line.text) is not None and not is_listed
    )


def _is_duty(line: Line) -> bool:
    asks = re.search(r"(?i)\b(?:must|required|essential|need|(?:will|'ll) (?:also )?(?:have|bring|hold))\b", line.text)
    if line.section is Section.DUTIES:
        return not re.search(r"(?i)\bmust\b", line.text)
    return has(line.text, "duty") and not asks and not has(line.text, "wish") and not has(line.text, "seeking")


def _add_from_prose(advert: Advert, line: Line, *, is_first: bool) -> None:
    """A title, or a sentence such as "We seek a nurse with five years in theatre", or one that only introduces."""
    sought = re.search(rf"(?i){cue('seeking')} (?:an? |two |someone\b|somebody\b)", line.text)
    is_title = line.section is Section.ROLE or (is_first and not sought and not has(line.text, "demand"))
    if sought or is_title:
        role, *rest = re.split(r" (?:with|who) ", line.text[sought.end() if sought else 0 :], maxsplit=1)
        if characteristic := characteristic_in(role):
            advert.set_aside.append(SetAside(tidy(role), characteristic))
        else:
            advert.about.append(role)
        advert.role = advert.role or _role_in(role)
        if rest and (not re.search(r" (?:to|for) ", role) or has(rest[0], "demand")):
            _add(advert, re.sub(r",? to join\b.*", "", rest[0]), required=True)
    elif line.is_item or (
        has(line.text, "demand", "wish") and not re.match(r"(?i)(?:we are|we're|we have|our|founded|with)\b", line.text)
    ):
        _add(advert, line.text, required=True)
    elif characteristic := characteristic_in(line.text):
        advert.set_aside.append(SetAside(tidy(line.text), characteristic))
    else:
        advert.skipped += 1
        advert.about += [] if advert.requirements else [line.text]


def _role_in(text: str) -> str:
    """The longest run of words that is a job title, in the first part of the text that has one."""
    for part in re.split(r"[,(|:–—]| - | (?:to|for|at|in|wanted|needed|required)\b", text):
        written = opening(without(part, "grading"), "subject")[1].removeprefix("experienced ").split()
        runs = (written[at:] for at in range(len(written)) if len(written) - at <= _LONGEST_ROLE)
        if role := next((" ".join(run) for run in runs if looks_like_title(" ".join(run))), None):
            return re.sub(r"(?i)^(?:(?:senior|junior|sr\.?|jr\.?|experienced|full-time|part-time) )+", "", role)
    return ""


def _add(advert: Advert, sentence: str, *, required: bool) -> None:
    for alternatives, is_wish in clauses(sentence):
        said = " or ".join(alternatives)
        if (characteristic := characteristic_in(said)) or _RULES_OUT.search(said):
            advert.set_aside.append(SetAside(said, characteristic))
            continue
        advert.about.append(said)
        readings = [qualification(each) or topics(each, advert.role) for each in alternatives]
        for label, tree in readings[0] if len(readings) == 1 else _either(said, readings):
            is_required = required if is_wish is None else not is_wish
            advert.requirements.append(Requirement(tidy(label[:1].upper() + label[1:]), tree, is_required))


def _either(label: str, readings: list[Reading]) -> Reading:
    return [(label, any_of(all_of(tree for _, tree in reading) for reading in readings))]
