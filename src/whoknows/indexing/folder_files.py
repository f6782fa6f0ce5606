"""The files that a sync would look at, for a front end to show."""

from contextlib import suppress
from pathlib import Path

from whoknows.indexing.listing import list_folder
from whoknows.types import FolderFile


def folder_files(folder: Path, corrections: Path) -> list[FolderFile]:
    """In order of source. A missing folder has none."""
    found = []
    for file in list_folder(folder, corrections) if folder.is_dir() else []:
        modified = 0
        with suppress(OSError):
            modified = file.path.stat().st_mtime_ns
        found.append(FolderFile(file.source, file.size, modified))
    return found
