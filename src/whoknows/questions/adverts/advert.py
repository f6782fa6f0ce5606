"""An advert as required and wished-for conditions, with a record of all that was set aside."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.titles import looks_like_title
from whoknows.query import Node, all_of, any_of
from whoknows.questions.adverts.clauses import clauses
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.exclusions import authors, exclusions, is_byline
from whoknows.questions.adverts.fairness import characteristic_in
from whoknows.questions.adverts.kinds import Judged, Kind, judged
from whoknows.questions.adverts.layout import Section, outline
from whoknows.questions.adverts.qualifications import Reading, qualification
from whoknows.questions.adverts.recognition import is_abstract
from whoknows.questions.adverts.topics import topics
from whoknows.questions.request import Requirement

_LONGEST_ROLE, _LONGEST_NOTICE = 6, 4
_WORTH_A_NOTE = 0.2
_ASKING = (Section.REQUIRED, Section.WISHED)
_UNLESS_ASKED = {Section.DUTIES: Kind.DUTY, Section.IGNORED: Kind.OTHER}
_RULES_OUT = re.compile(r"(?i)^(?:no|not|nobody|none|never|excluding|exclude|except|avoid)\b|\bmust not\b")


class SetAside(NamedTuple):
    """Words that are in no condition. `characteristic` is the protected one that they select by, if that is why."""

    text: str
    characteristic: str | None = None


@dataclass
class Advert:
    """`about` has the sentences that describe the work, by whose meaning equals are ranked. An abstract has no more.

    `duties` and `skipped` count the sentences that are no conditions. `most` is how many people were asked for.
    `unchecked` are words of a requirement that its condition leaves out, such as "advanced".
    """

    is_abstract: bool = False
    role: str = ""
    requirements: list[Requirement] = field(default_factory=list)
    about: list[str] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    duties: int = 0
    skipped: int = 0
    most: int | None = None
    lacks_author: bool = False


def compile_advert(text: str) -> Advert:
    """Never fails: what cannot be read is set aside."""
    advert = _abstract(text) if is_abstract(text) else _job_advert(text)
    once: dict[Node, Requirement] = {}
    for each in advert.requirements:
        if each.tree not in once or each.required > once[each.tree].required:
            once[each.tree] = each
    advert.requirements = list(once.values())
    return advert


def _abstract(text: str) -> Advert:
    advert = Advert(is_abstract=True)
    wanted = re.search(rf"(?i)\b({NUMBER}) (?:\w+ ){{0,2}}(?:reviewer|referee|examiner|assessor)", text)
    advert.most = int(number_of(wanted[1])) or None if wanted else None
    for line in outline(re.sub(r"(?i)\b(abstract|paper|submission|proposal|manuscript|this):\s", r"\1.\n", text)):
        sentence = f"{line.label}: {line.text}" if line.label else line.text
        found, rest = exclusions(sentence, text, names_people=_is_request(sentence))
        if not _is_request(sentence) and (not found or has(sentence, "scholarly")):
            is_label = is_byline(sentence) or tidy(sentence).lower() == "abstract"
            advert.about += [] if is_label else [sentence]
            continue
        advert.requirements += [Requirement(*each) for each in found]
        advert.lacks_author |= any(has(each.label, "authors") for each in found) and not authors(text)
        for piece in map(tidy, re.split(r"[,;(]| and | but ", rest)):
            if (characteristic := characteristic_in(piece)) or _RULES_OUT.search(piece):
                advert.set_aside.append(SetAside(piece, characteristic))
    return advert


def _is_request(sentence: str) -> bool:
    """Whether a sentence beside an abstract is the asker's own."""
    is_of_reviewing = has(sentence, "reviewing") and not re.search(r"(?i)\b(?:we|our)\b(?! need| want)", sentence)
    return is_of_reviewing or bool(_RULES_OUT.search(sentence) or re.search(r"(?i)\b(?:please|nobody)\b", sentence))


def _job_advert(text: str) -> Advert:
    advert, duties = Advert(), []
    for each in _as_one_list(_with_first_lines_listed(judged(outline(text)))):
        found, rest = exclusions(each.line.text, text, names_people=False)
        advert.requirements += [Requirement(*exclusion) for exclusion in found]
        if found and not has(rest, "lead", "credential"):
            continue
        match _kind(each):
            case Kind.REQUIREMENT:
                _add(advert, rest, required=each.line.section is not Section.WISHED or not _is_under_it(each))
            case Kind.TITLE:
                _add_title(advert, rest)
            case Kind.DUTY if not characteristic_in(rest):
                duties.append(rest)
                _note_if_doubtful(advert, each)
            case Kind.OTHER | Kind.DUTY:
                _skip(advert, each)
    if any(each.required for each in advert.requirements):
        advert.about += duties
        advert.duties = len(duties)
    else:
        for duty in duties:
            _add(advert, duty, required=False)
    return advert


def _with_first_lines_listed(lines: list[Judged]) -> list[Judged]:
    """What comes right under a heading that asks is its first item, even with no bullet."""
    return lines[:1] + [
        each._replace(line=each.line._replace(is_item=True))
        if before.line.is_heading and each.line.section in _ASKING and each.line.is_alone
        else each
        for before, each in pairwise(lines)
    ]


def _as_one_list(lines: list[Judged]) -> list[Judged]:
    """With no heading to part them, a duty among listed requirements is one more: "Operates Kubernetes clusters"."""
    kinds = [each.kind for each in lines if each.line.is_item and not each.line.label]
    if any(each.kind is Kind.HEADING for each in lines) or kinds.count(Kind.DUTY) >= kinds.count(Kind.REQUIREMENT):
        return lines
    return [
        each._replace(kind=Kind.REQUIREMENT) if each.line.is_item and each.kind is Kind.DUTY else each for each in lines
    ]


def _kind(each: Judged) -> Kind:
    """The model decides, unless the advert's own layout leaves no doubt."""
    line = each.line
    if line.is_heading:
        return Kind.HEADING
    if line.section is Section.ROLE:
        return Kind.TITLE
    if re.match(rf"{cue('referring')} (?:is|are)\b", line.text, re.I):
        return Kind.OTHER
    if re.match(cue("asking"), line.text, re.I) and line.section is not Section.IGNORED:
        return Kind.REQUIREMENT
    if line.is_item and line.label and line.section is Section.IGNORED:
        return Kind.REQUIREMENT if re.search(r"(?i)\bmust\b", line.text) else Kind.OTHER
    if (
        re.match(cue("doing"), line.text, re.I)
        and not has(line.text, "obligation", "wish")
        and _is_an_action(line.text)
    ):
        return Kind.DUTY
    if line.label and line.section is Section.OPEN and each.kind is Kind.REQUIREMENT and not has(line.text, "demand"):
        return Kind.DUTY
    if each.kind in (Kind.OTHER, Kind.DUTY) and line.section not in _UNLESS_ASKED and _plainly_asks(line.text):
        return Kind.REQUIREMENT
    is_listed = line.is_item and line.is_attached and line.section in _ASKING
    is_of_the_list = each.kind is not Kind.HEADING and not (each.kind is Kind.OTHER and has(line.text, "perk"))
    if is_listed and (line.label or is_of_the_list) and not has(line.text, "notice"):
        return Kind.REQUIREMENT
    if each.kind is Kind.REQUIREMENT and line.is_attached and not has(line.text, "demand", "wish"):
        return (
            _UNLESS_ASKED.get(line.section, each.kind) if line.is_item or line.section is Section.IGNORED else each.kind
        )
    return each.kind


def _plainly_asks(sentence: str) -> bool:
    """A list of wishes, or experience that is not the employer's own."""
    if has(sentence, "notice", "equality") or re.search(r"(?i)\b(?:we|our|us|gain|offers?)\b", sentence):
        return False
    return bool(re.search(rf"(?i){cue('wish')}: |\bexperience\b", sentence))


def _is_an_action(sentence: str) -> bool:
    """What follows "you will": "be servicing lifts" is, and "be a qualified nurse" or "bring" is not."""
    rest = re.sub(rf"(?i)^{cue('doing')} (?:also )?", "", sentence)
    return (
        bool(re.match(r"be (?!willing)\w+ing\b", rest))
        or not opening(rest, "subject", "lead", "grading", "speaking")[0]
    )


def _is_under_it(each: Judged) -> bool:
    """A paragraph that follows the list of wishes is not part of that list."""
    return each.line.is_attached or each.line.is_item or not has(each.line.text, "obligation")


def _skip(advert: Advert, each: Judged) -> None:
    said = tidy(f"{each.line.label}: {each.line.text}")
    if not has(said, "equality") and (characteristic := characteristic_in(said)):
        advert.set_aside.append(SetAside(said, characteristic))
    elif not _note_if_doubtful(advert, each):
        advert.skipped += 1


def _note_if_doubtful(advert: Advert, each: Judged) -> bool:
    """A line that may be a requirement after all is named, so that none is lost in silence."""
    line = each.line
    is_doubtful = (each.asks >= _WORTH_A_NOTE and not line.label) or (line.is_attached and line.section in _ASKING)
    if is_doubtful:
        advert.set_aside.append(SetAside(tidy(line.text)))
    return is_doubtful


def _add_title(advert: Advert, sentence: str) -> None:
    """A title, or a sentence such as "We seek a nurse with five years in theatre"."""
    sought = re.search(rf"(?i)(?:{cue('seeking')}:?|\bas) (?:an? |two |someone\b|somebody\b|(?=[A-Z]))", sentence)
    named = sentence[sought.end() :] if sought and _role_in(sentence[sought.end() :]) else sentence
    role, *rest = re.split(r" (?:with|who) ", named, maxsplit=1)
    if characteristic := characteristic_in(role):
        advert.set_aside.append(SetAside(tidy(role), characteristic))
    else:
        advert.about.append(role)
    advert.role = advert.role or _role_in(role)
    if rest and (not re.search(r" (?:to|for) ", role) or has(rest[0], "demand") or re.search(r"\byears?\b", rest[0])):
        _add(advert, re.sub(r",? to join\b.*", "", rest[0]), required=True)


def _role_in(text: str) -> str:
    """The longest run of words that is a job title, in the first part of the text that has one."""
    for part in re.split(rf"[,(|/:–—!]| - | (?:to|for|at|in|with|wanted|needed|required|{NUMBER})\b", text):
        written = tidy(opening(without(part, "grading"), "subject")[1]).split()
        runs = (written[at:] for at in range(len(written)) if len(written) - at <= _LONGEST_ROLE)
        if role := next((" ".join(run) for run in runs if looks_like_title(" ".join(run))), None):
            return opening(role, "rank")[1] or role
    return ""


def _add(advert: Advert, sentence: str, *, required: bool) -> None:
    for alternatives, is_wish in clauses(sentence):
        said = " or ".join(alternatives)
        if (characteristic := characteristic_in(said)) or _RULES_OUT.search(said):
            advert.set_aside.append(SetAside(said, characteristic))
            continue
        if has(said, "notice") and not has(said, "demand", "credential") and len(said.split()) <= _LONGEST_NOTICE:
            advert.set_aside.append(SetAside(said))
            continue
        advert.about.append(said)
        readings = [qualification(each) or topics(each, advert.role) for each in alternatives]
        reading = readings[0] if len(readings) == 1 else _either(said, readings)
        for label, tree in reading:
            is_required = required if is_wish is None else not is_wish
            advert.requirements.append(Requirement(_as_a_label(label), tree, is_required))
        labels = " ".join(label for label, _ in reading).lower()
        provisos = re.findall(rf"(?i){cue('grading')}|{cue('after_a_credential', 'purpose')}.*", said)
        advert.unchecked += [each for each in provisos if " ".join(each.lower().split()[:2]) not in labels]


def _either(label: str, readings: list[Reading]) -> Reading:
    return [(label, any_of(all_of(tree for _, tree in reading) for reading in readings))]


def _as_a_label(text: str) -> str:
    """With a capital, though "iOS" stays as it is."""
    label = tidy(re.sub(r"^(?:(?:with|in|of|to|for|the) )+", "", text))
    return label[:1].upper() + label[1:] if label.partition(" ")[0].islower() else label
