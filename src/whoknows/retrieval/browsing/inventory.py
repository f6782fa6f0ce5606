"""What an index holds."""

from pathlib import Path

from whoknows.retrieval.search.caveats import embedded_passages
from whoknows.store.database import FORMAT
from whoknows.store.snapshot import Snapshot
from whoknows.types import IndexStatus


def status(snapshot: Snapshot, index: Path, problems: list[str] | None) -> IndexStatus:
    """The counts as of one commit."""
    return IndexStatus(
        index=str(index),
        folder=snapshot.state.folder,
        format=FORMAT,
        model=snapshot.state.model.name if snapshot.state.model else None,
        files=snapshot.count("files"),
        documents=snapshot.count("documents"),
        people=snapshot.count("people"),
        passages=snapshot.count("passages"),
        embedded=embedded_passages(snapshot),
        skipped=list(snapshot.skipped()),
        problems=problems,
        notes=snapshot.notes(),
    )
