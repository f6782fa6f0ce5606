"""Phrases that the page and the terminal share, and the library's messages as the page gives them."""

import re
from datetime import datetime

from whoknows.answers.drafts import counted
from whoknows.types import Headline, SyncReport

UNEXPECTED = "Something went wrong in whoknows. Try again, and if it goes on, tell whoever runs it."

_LONGEST_LINE = 80
_REBUILD, _UPDATE = "use Rebuild in the Files tab", "use Update in the Files tab"
_ON_THE_PAGE = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in {
        r"put profiles in a folder and run `whoknows index FOLDER`": "add profiles in the Files tab",
        r"add profiles to the folder and run `whoknows index`": "add profiles in the Files tab",
        r"run `whoknows index[^`]*--rebuild`|add --rebuild": _REBUILD,
        r"run `whoknows index[^`]*`": _UPDATE,
        r"`whoknows index`": "Update in the Files tab",
        r"with `whoknows unforget[^`]*`": "in the Files tab",
        r"`whoknows people`": "the People tab",
        r"connect to the network and run `whoknows download`.*": f"connect to the network, and {_UPDATE}.",
    }.items()
]
_FOR_A_TERMINAL = re.compile(r"`(whoknows|pip|apt|brew)\b|\bpip install\b|\bWHOKNOWS_[A-Z]|(?<![\w-])--[a-z]{3}")
_CLAUSE = re.compile(r"(?<=[.;])\s+")


def for_page(message: str) -> str:
    """A message with its command-line advice turned into the page's own buttons, or else left out."""
    for pattern, words in _ON_THE_PAGE:
        if found := pattern.search(message):
            opens_sentence = message[: found.start()].endswith(". ") or not found.start()
            message = pattern.sub(words[0].upper() + words[1:] if opens_sentence else words, message)
    clauses = _CLAUSE.split(message)
    kept = [clause for clause in clauses if not _FOR_A_TERMINAL.search(clause)]
    if kept == clauses:
        return message
    return f"{' '.join(kept).rstrip(';.')}. Whoever runs this whoknows can change that.".lstrip(". ")


def sync_outcome(report: SyncReport) -> str:
    """A finished sync in one line."""
    changes = {"added": report.added, "updated": report.updated, "removed": report.removed}
    changes["skipped"] = len(report.skipped)
    files = ", ".join(f"{counted(number, 'file')} {change}" for change, number in changes.items() if number)
    return f"{counted(report.people, 'person')} indexed. {files or 'No file has changed'}."


def one_line(headline: Headline) -> str:
    """Such as "Nurse · Mercy Hospital · Leeds"."""
    job = " · ".join(filter(None, [headline.title, headline.employer]))
    return " · ".join(filter(None, [job if headline.current or not job else f"Last: {job}", headline.place]))


def first_line(text: str) -> str:
    """The opening words of a question or an advert, as a name for it."""
    line = next(iter(text.strip().splitlines()), "")
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE].rsplit(maxsplit=1)[0]}…"


def day(moment: datetime) -> str:
    """Such as "3 Mar 2026", in the server's time zone."""
    local = moment.astimezone()
    return f"{local.day} {local:%b %Y}"
