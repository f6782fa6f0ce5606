"""Lists the files of a documents folder."""

import hashlib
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
    """A file, or something that stands in the way of one. `times` are its size and times when it was listed.

    `stamp` is the same, or empty if they cannot vouch that the file is unchanged.
    """

    source: str
    path: Path
    size: int = 0
    stamp: str = ""
    problem: str | None = None
    modified: int = 0
    times: str = ""

    @property
    def has_changed(self) -> bool:
        """Whether the file was written to or replaced since it was listed."""
        return _times(self.path.stat()) != self.times

    def again(self) -> "Listed":
        """The file as it is now."""
        return _listed(self.source, self.path, self.path.stat())


def digest_of(file: Listed) -> str:
    """Of the file's bytes."""
    with file.path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def is_ignored(name: str) -> bool:
    """Hidden files, Office's lock files and the index itself."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES or is_index_entry(name)


def list_folder(folder: Path, corrections: Path | None = None) -> list[Listed]:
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
                if entry.path != corrections:
                    found.append(entry)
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
        yield _listed(source, path, status), stat.S_ISDIR(status.st_mode)


def _listed(source: str, path: Path, status: os.stat_result) -> Listed:
    # A file written this instant could change again without its times changing.
    is_settled = abs(time.time_ns() - status.st_mtime_ns) > _COARSEST_CLOCK_NS
    problem = None if stat.S_ISREG(status.st_mode) else "it is not a regular file"
    if path.name == FILE_NAME:
        problem = "these corrections are not the ones in use: copy their entries over, or set WHOKNOWS_CORRECTIONS"
    times = _times(status)
    stamp = times if is_settled else ""
    return Listed(source, path, status.st_size, stamp, problem, stored_month(status.st_mtime), times)


def _times(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
