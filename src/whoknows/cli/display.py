"""Lays results out for the terminal."""

from whoknows.answers.markdown import NOT_STATED, citations, display_name, location
from whoknows.cli.terminal import show
from whoknows.types import Answer, IndexStatus, Match, Quote, Skipped, SyncReport


def answer(found: Answer) -> None:
    """An answer, with its numbered quotes."""
    numbers = citations(found)
    show(f"Read as: {found.reading}", dim=True)
    show(found.summary, bold=True)
    for tally in found.tallies:
        show(f"{tally.people:>7,}  {tally.value}")
    for column, match in enumerate(found.matches):
        _person(match, numbers)
        for row in found.grid:
            cell, value = row.cells[column], row.values[column] if row.values else None
            show(f"  {row.label}: {value or ''}{NOT_STATED * (cell is None)}")
            if cell and cell not in match.quotes:
                _quote(cell, f"    [{numbers[cell]}]")
            elif cell:
                show(f"    [{numbers[cell]}]", dim=True)
    if found.related and found.status != "unclear":
        show("\nRelated, but not counted", bold=True)
    for place, match in enumerate(found.related, start=1):
        _person(match, numbers, f"{place}. " * (found.status == "unclear"))
    if found.notes:
        show("\n" + "\n".join(found.notes), dim=True)


def ranking(matches: list[Match]) -> None:
    """Search results, with their scores."""
    for match in matches:
        show(f"{match.score:.3f}  {display_name(match)}", bold=True)
        for quote in match.quotes[:1]:
            _quote(quote, "      ")


def sync_report(report: SyncReport) -> None:
    """What a sync did."""
    files = ", ".join(f"{getattr(report, each):,} {each}" for each in ("added", "updated", "removed", "unchanged"))
    show(f"People: {report.people:,}. Files: {files}, {len(report.skipped):,} skipped.", bold=True)
    if report.model:
        show(f"Passages embedded: {report.embedded:,}, with {report.model}.")
    _skipped(report.skipped)
    for note in report.notes:
        show(note)


def status(found: IndexStatus) -> None:
    """What an index holds."""
    rows = {
        "Index": f"{found.index} (format {found.format})",
        "Folder": found.folder,
        "Model": found.model or "none yet",
        "People": f"{found.people:,}",
        "Documents": f"{found.documents:,}",
        "Files": f"{found.files:,}, of which {len(found.skipped):,} skipped",
        "Passages": f"{found.passages:,}, of which {found.embedded:,} searchable by meaning",
    }
    for label, value in rows.items():
        show(f"{label:<10} {value}")
    _skipped(found.skipped)
    for note in found.notes:
        show(note)
    if found.problems is not None:
        show("\n".join(found.problems) or "The catalog, the keyword index and the vector index agree.", bold=True)


def _person(match: Match, numbers: dict[Quote, int], prefix: str = "") -> None:
    show(f"\n{prefix}{display_name(match)}", bold=True)
    if remark := match.reason or match.why:
        show(f"  {remark}", dim=True)
    for quote in match.quotes:
        _quote(quote, f"  [{numbers[quote]}]")


def _quote(quote: Quote, prefix: str) -> None:
    if quote.correction:
        show(f"{prefix} Your correction: {quote.correction}")
    else:
        show(f"{prefix} “{' '.join(quote.text.split())}” ({location(quote)})")


def _skipped(files: list[Skipped]) -> None:
    for file in files:
        show(f"Skipped {file.source}: {file.reason}")
