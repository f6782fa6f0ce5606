"""A shortlist as one page that needs no other file, to send to someone who has no whoknows."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from whoknows.assistant import Assistant
from whoknows.language.folding import fold
from whoknows.notebook import Shortlist
from whoknows.types import Profile
from whoknows.web.grids import highlighter, requirements_grid
from whoknows.web.rendering import render

_REMOVED = "[removed]"
_WORD = re.compile(r"[^\W\d_]+")
_FEWEST_DIGITS = 7
_ADDRESS = re.compile(
    r"""[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+
    | (?:https?://|www\.)\S+ | \b[\w-]{1,63}(?:\.[a-z]{2,})+/[\w~@]\S*
    | (?<![\w.])@\w{2,}
    | \b\d{1,5}[A-Za-z]?,?\ (?:[A-Z][\w.'-]*\ ){1,3}
      (?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Court|Ct|Close|Way|Place|Terrace)\b\.?""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\+?\(?\d[\d ().-]{5,20}\d")
_DATES = re.compile(r"(?:(?:\d\d?[./-])?(?:19|20)\d\d(?:[.-]\d\d)?[ ().-]*)+")


def report(assistant: Assistant, shortlist: Shortlist, *, anonymous: bool) -> str:
    """The requirements grid, and each person's career, quotes and note."""
    notes = shortlist.notes()
    headlines = assistant.headlines(list(notes))
    profiles = [assistant.profile(each.person.id) for each in headlines]
    ids = [each.person.id for each in profiles]
    labels = [f"Candidate {number}" for number in range(1, len(ids) + 1)]
    grid = requirements_grid(assistant, shortlist.requirements, ids)
    return render(
        "report",
        shortlist=shortlist,
        names=labels if anonymous else [each.person.name for each in profiles],
        profiles=profiles,
        headlines=headlines,
        notes=notes,
        grid=grid.rows,
        spans=highlighter(assistant, grid.terms),
        anonymous=anonymous,
        shown=anonymiser(profiles) if anonymous else str,
        today=datetime.now(UTC),
    )


def anonymiser(profiles: Sequence[Profile]) -> Callable[[str], str]:
    """Strikes these people's names from a text, and anyone's email, link, telephone number or street address."""
    named = [each.person.name for each in profiles if each.person.named]
    words = {word for name in named for word in _WORD.findall(fold(name)) if len(word) > 1}
    contacts = sorted({contact.address for each in profiles for contact in each.contacts}, key=len, reverse=True)

    def struck(text: str) -> str:
        for contact in contacts:
            text = text.replace(contact, _REMOVED)
        text = _ADDRESS.sub(_REMOVED, text)
        text = _NUMBER.sub(lambda found: _REMOVED if _is_telephone(found[0]) else found[0], text)
        text = _WORD.sub(lambda found: _REMOVED if fold(found[0]) in words else found[0], text)
        return re.sub(r"\[removed\](?:[ -]\[removed\])+", _REMOVED, text)

    return struck


def _is_telephone(number: str) -> bool:
    return sum(map(str.isdigit, number)) >= _FEWEST_DIGITS and not _DATES.fullmatch(number.lstrip("("))
