"""Lists the files of a documents folder."""

import os
import stat
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whoknows.errors import Error
from whoknows.indexing.corrections import FILE_NAME
from whoknows.store.dating import stored_month
from whoknows.store.folder import is_index_entry

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_COARSEST_CLOCK_NS = 2_000_000_000


@dataclass(frozen=True, slots=True)
class Listed:
    """A file, or something that stands in the way of one. An empty `stamp` cannot vouch that the file is unchanged."""

    source: str
    path: Path
    size: int = 0
    stamp: str = ""
    problem: str | None = None
    modified: int = 0


def is_ignored(name: str) -> bool:
    """Hidden files, Office's lock files and the index itself."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES or is_index_entry(name)


def list_folder(folder: Path, corrections: Path) -> list[Listed]:
    """Everything under the folder but the corrections file, in order of source."""
    if not folder.is_dir():
        what = "is a file, not a folder" if folder.exists() else "does not exist"
        raise Error(f"{folder} {what}. Name the folder that holds the profiles. The index is unchanged.")
    found, waiting = [], [(folder, "", frozenset([folder.resolve()]))]
    while waiting:
        path, prefix, ancestors = waiting.pop()
        try:
            entries = list(_entries(path, prefix))
        except OSError as error:
            if path == folder:
                raise Error(f"Cannot list {folder}: {error.strerror}. The index is unchanged.") from error
            found.append(Listed(prefix.rstrip("/"), path, problem=f"the folder cannot be listed: {error.strerror}"))
            continue
        for entry, is_folder in entries:
            if not is_folder:
                found += [entry] * (entry.path != corrections)
            elif (real := entry.path.resolve()) in ancestors or any(real in each.parents for each in ancestors):
                found.append(Listed(entry.source, entry.path, problem="it is a link back to a folder above it"))
            else:
                waiting.append((entry.path, f"{entry.source}/", ancestors | {real}))
    return sorted(found, key=lambda each: each.source)


def _entries(folder: Path, prefix: str) -> Iterator[tuple[Listed, bool]]:
    for path in folder.iterdir():
        if is_ignored(path.name):
            continue
        source = prefix + os.fsencode(path.name).decode("utf-8", "backslashreplace")
        try:
            status = path.stat()
        except OSError as error:
            yield Listed(source, path, problem=f"it cannot be opened: {error.strerror}"), False
            continue
        # A file written this instant could change again without its times changing.
        is_settled = abs(time.time_ns() - status.st_mtime_ns) > _COARSEST_CLOCK_NS
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" * is_settled
        problem = None if stat.S_ISREG(status.st_mode) else "it is not a regular file"
        if path.name == FILE_NAME:
            problem = "these corrections are not the ones in use: copy their entries over, or set WHOKNOWS_CORRECTIONS"
        yield (
            Listed(source, path, status.st_size, stamp, problem, stored_month(status.st_mtime)),
            stat.S_ISDIR(status.st_mode),
        )
