"""Finds an index's documents again after the two have been moved or copied together."""

import os
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from whoknows.store.database import State

_FILES_TRIED, _LEVELS_TRIED = 20, 3


def relocated(state: State, index: Path, db: sqlite3.Connection) -> State:
    """The state, with the paths that it has as seen from where the index is now."""
    if state.folder is None or state.index == str(index):
        return state
    old = Path(state.folder)
    candidates = _same_way_from(index, state.index, old) if state.index else _nearby(index, old)
    folder = next((each for each in candidates if holds_known_files(each, db)), old)
    return replace(with_folder(state, folder), index=str(index))


def with_folder(state: State, folder: Path) -> State:
    """The state of an index whose documents have moved, and their corrections with them."""
    erasures = state.erasures_file
    if erasures and state.folder and Path(erasures).is_relative_to(state.folder):
        erasures = str(folder / Path(erasures).relative_to(state.folder))
    return replace(state, folder=str(folder), erasures_file=erasures)


def holds_known_files(folder: Path, db: sqlite3.Connection) -> bool:
    """Whether at least half of a sample of the catalog's files are in a folder."""
    sources = [row[0] for row in db.execute("SELECT source FROM files ORDER BY digest LIMIT ?", (_FILES_TRIED,))]
    # Unlike Path's, these tests do not raise for a folder that may not be entered.
    return os.path.isdir(folder) and 2 * sum(os.path.exists(folder / each) for each in sources) >= len(sources)  # noqa: PTH110, PTH112


def _same_way_from(index: Path, old_index: str, old_folder: Path) -> Iterator[Path]:
    if old_folder.drive == Path(old_index).drive:
        yield (index / os.path.relpath(old_folder, old_index)).resolve()


def _nearby(index: Path, old_folder: Path) -> Iterator[Path]:
    """Format 1 did not record where its index was, so look beside it for the end of the old path."""
    for parent in index.parents[:_LEVELS_TRIED]:
        if old_folder.is_relative_to(parent) and parent == index.parent:
            return
        for size in range(1, min(_LEVELS_TRIED + 1, len(old_folder.parts))):
            yield parent.joinpath(*old_folder.parts[-size:])
