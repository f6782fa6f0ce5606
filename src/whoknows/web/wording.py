"""Phrases that the page and the terminal share."""

from whoknows.types import SyncReport

UNEXPECTED = "Something went wrong in whoknows. The terminal that runs it has the details."


def counted(number: int, one: str, several: str = "") -> str:
    """Such as "1 file" or "1,200 files"."""
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def sync_outcome(report: SyncReport) -> str:
    """A finished sync in one line."""
    changes = {"added": report.added, "updated": report.updated, "removed": report.removed}
    changes["skipped"] = len(report.skipped)
    files = ", ".join(f"{counted(number, 'file')} {change}" for change, number in changes.items() if number)
    return f"{counted(report.people, 'person', 'people')} indexed. {files or 'No file has changed'}."
