"""A grid of conditions and people, for an advert or for any other list of conditions."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.answers.drafts import about_stale, about_unread, counted, draft
from whoknows.answers.turn import Reply, Turn
from whoknows.answers.values import length
from whoknows.query import Prefer
from whoknows.query.parts import wanted_leaves
from whoknows.questions.adverts import Requirement
from whoknows.retrieval.citing import MOST_RELATED, Cited, matches, quotes
from whoknows.retrieval.lists.hit_list import MOST_REMEMBERED
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.retrieval.screening.candidates import Candidate, Screening, is_firm
from whoknows.retrieval.screening.cells import Cell, Judge
from whoknows.store.snapshot import Snapshot
from whoknows.types import Condition, Match, Row, Status

_MOST_QUOTES = 6
_DOUBTS = {
    Doubt.UNSURE: "unclear in the document",
    Doubt.UNDATED: "no dates stated",
    Doubt.NO_LEVEL: "no level stated",
    Doubt.NO_NUMBER: "no number stated",
    Doubt.BROADER_TITLE: "a broader title",
    Doubt.SIMILAR_TITLE: "a similar title",
    Doubt.SCATTERED: "the words, but apart",
    Doubt.PART_OF_ANOTHER: "only part of those jobs",
    Doubt.ONLY_MENTIONED: "mentioned in passing",
    Doubt.BY_MEANING: "close in meaning",
}


def grid_reply(
    turn: Turn, requirements: Sequence[Requirement], found: Screening, reading: str, notes: Sequence[str]
) -> Reply:
    """A row for each condition but the exclusions, and a column for each candidate who is shown."""
    snapshot, rows = turn.snapshot, [each for each in requirements if not is_firm(each)]
    shown, others = found.candidates[: turn.most_shown], found.others[:MOST_RELATED]
    people = [each.person for each in (*shown, *others)]
    cells = [Judge(turn.evaluator, each.tree, people).cells(each.label) for each in rows]
    cited = _matches(snapshot, rows, [*shown, *others], cells)
    notes = [*notes, *about_stale(turn, people[: len(shown)]), *about_unread(turn)]
    status: Status = "answered" if found.candidates else "not_found"
    answer = replace(
        draft(turn, status, reading, _summary(snapshot, rows, found.candidates, len(shown)), notes),
        total=len(found.candidates),
        matches=cited[: len(shown)],
        related=[replace(match, reason=match.why, why="") for match in cited[len(shown) :]],
        grid=[
            row_of(snapshot, each.label, row[: len(shown)], required=each.required)
            for each, row in zip(rows, cells, strict=True)
            if shown
        ],
        terms=list(dict.fromkeys(name for each in rows for leaf in wanted_leaves(each.tree) for name in leaf.names)),
        suggestions=["Compare the first two"] if len(shown) > 1 else [],
        query=str(found.query),
        conditions=[Condition(label, str(tree if firm else Prefer(tree)), firm) for label, tree, firm in requirements],
    )
    ids = snapshot.ids_of([each.person for each in found.candidates[:MOST_REMEMBERED]])
    return Reply(answer, ids, turn.request)


def row_of(snapshot: Snapshot, label: str, cells: Sequence[Cell | None], *, required: bool = True) -> Row:
    """Only a cell that is met is among the row's `cells`."""
    cited = [quotes(snapshot, cell.spans, _MOST_QUOTES) if cell else [] for cell in cells]
    firsts = [(each[0] if each else None, _is_met(cell)) for each, cell in zip(cited, cells, strict=True)]
    return Row(
        label,
        cells=[quote if is_met else None for quote, is_met in firsts],
        values=[_value(cell) if cell else None for cell in cells],
        possible=[None if is_met else quote for quote, is_met in firsts],
        required=required,
        quotes=cited,
    )


def _matches(
    snapshot: Snapshot, rows: Sequence[Requirement], people: Sequence[Candidate], cells: list[list[Cell | None]]
) -> list[Match]:
    columns = [[row[at] for row in cells] for at in range(len(people))]
    best_first = [sorted(filter(None, column), key=lambda cell: not _is_met(cell)) for column in columns]
    cited = [
        Cited(each.person, each.score, [span for cell in own for span in cell.spans[:1]])
        for each, own in zip(people, best_first, strict=True)
    ]
    return [
        replace(
            match,
            why=_why(rows, each, column),
            missing=[row.label for row, cell in zip(rows, column, strict=True) if row.required and not _is_met(cell)],
        )
        for match, each, column in zip(matches(snapshot, cited), people, columns, strict=True)
    ]


def _why(rows: Sequence[Requirement], candidate: Candidate, column: Sequence[Cell | None]) -> str:
    required = sum(row.required for row in rows)
    parts = [f"{candidate.required} of {required} required"] if required else []
    if len(rows) > required:
        parts.append(f"{candidate.wishes} of {len(rows) - required} wished for")
    if possible := sum(1 for cell in column if cell and cell.doubt):
        parts.append(f"{possible} more possible")
    return f"meets {', '.join(parts)}" if parts else "close in meaning"


def _summary(snapshot: Snapshot, rows: Sequence[Requirement], candidates: Sequence[Candidate], shown: int) -> str:
    required, out_of = sum(row.required for row in rows), counted(snapshot.count("people"), "person")
    if not candidates:
        return f"Not found: out of {out_of}, nobody is stated to fit."
    showing = f" Showing the first {shown:,} of {len(candidates):,}." if shown < len(candidates) else ""
    if not required:
        verb = "comes" if len(candidates) == 1 else "come"
        return f"{len(candidates):,} of {out_of} {verb} close, the closest first.{showing}"
    every = {1: "the required condition", 2: "both required conditions"}.get(
        required, f"all {required} required conditions"
    )
    if full := sum(each.required == required for each in candidates):
        rest = " Those who meet most of them follow." if full < len(candidates) else ""
        return f"{full:,} of {out_of} {'meets' if full == 1 else 'meet'} {every}.{rest}{showing}"
    best = f"The best meets {candidates[0].required}." if candidates[0].required else "The closest come first."
    return f"Out of {out_of}, nobody is stated to meet {every}. {best}{showing}"


def _value(cell: Cell) -> str | None:
    if cell.doubt:
        return _DOUBTS[cell.doubt]
    return length(cell.months) if cell.months else None


def _is_met(cell: Cell | None) -> bool:
    return cell is not None and cell.doubt is None
