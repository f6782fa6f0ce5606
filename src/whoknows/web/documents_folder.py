"""Adds, removes and restores the files of the documents folder. Nothing is deleted until the user says so."""

import filecmp
import hashlib
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from whoknows.errors import Error, InvalidError, UnknownError
from whoknows.types import FolderFile
from whoknows.web.backend import Backend

# A sync passes over a hidden folder.
REMOVED = ".whoknows-removed"
# The profiles that come with whoknows: the start of each one's SHA-256. One that has been edited is the user's.
_SAMPLES = {"e7c7b908fe17e0f8", "9e62e57f6b8c37c6", "7a878d0d3c8ea7ba", "ed47a1af4388ba41"}
_SAMPLE_SIZES = range(2400, 3100)


@dataclass(frozen=True)
class RemovedFile:
    """`batch` names the removal that it was part of."""

    batch: str
    source: str
    removed: datetime


class DocumentsFolder:
    """Files are named by their source, and only those that the folder lists can be reached."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._folder = backend, backend.folder
        self._bin = self._folder / REMOVED

    def files(self) -> list[FolderFile]:
        """What the folder holds now."""
        return self._backend.assistant.files(self._folder)

    def samples(self, files: list[FolderFile]) -> list[str]:
        """Those of these files that came with whoknows."""
        likely = [each.source for each in files if each.size in _SAMPLE_SIZES and "/" not in each.source]
        return [source for source in likely if _digest(self._folder / source) in _SAMPLES]

    def has_samples_alone(self, people: int) -> bool:
        """Whether these few people are all from files that came with whoknows."""
        return people <= len(_SAMPLES) and bool(files := self.files()) and len(self.samples(files)) == len(files)

    def copy_of(self, path: Path) -> str | None:
        """The source of a file that has the same bytes."""
        size = path.stat().st_size
        for file in self.files():
            with suppress(OSError):
                if file.size == size > 0 and filecmp.cmp(path, self._folder / file.source, shallow=False):
                    return file.source
        return None

    def add(self, path: Path, source: str) -> str:
        """Moves a file in under the first free name that is like `source`, which it returns."""
        wanted = self._inside(source)
        wanted.parent.mkdir(parents=True, exist_ok=True)
        claimed = self._claim(wanted)
        shutil.move(path, claimed)
        return claimed.relative_to(self._folder).as_posix()

    def remove(self, sources: Iterable[str]) -> None:
        """Moves files to the hidden folder, from which they can be restored."""
        self._backend.check_writable()
        listed, batch = {each.source for each in self.files()}, self._bin / str(time.time_ns())
        for source in sources:
            if source not in listed:
                raise UnknownError(f"{source} is no longer in the folder.")
            path = self._inside(source)
            with _explained(f"remove {source}"):
                (batch / source).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(path, batch / source)

    def removed(self) -> list[RemovedFile]:
        """The latest first."""
        batches = [each for each in self._bin.glob("*") if each.name.isdecimal()]
        return [
            RemovedFile(batch.name, path.relative_to(batch).as_posix(), datetime.fromtimestamp(_seconds(batch), UTC))
            for batch in sorted(batches, reverse=True)
            for path in sorted(batch.rglob("*"))
            if not path.is_dir()
        ]

    def restore(self, batch: str, source: str) -> None:
        """Puts a removed file back, beside any that has taken its name."""
        self._backend.check_writable()
        if not any((each.batch, each.source) == (batch, source) for each in self.removed()):
            raise UnknownError(f"{source} is no longer among the removed files.")
        with _explained(f"restore {source}"):
            self.add(self._bin / batch / source, source)

    def delete_removed(self) -> None:
        """Deletes the removed files for good."""
        self._backend.check_writable()
        with _explained("delete the removed files"), suppress(FileNotFoundError):
            shutil.rmtree(self._bin)

    def _inside(self, source: str) -> Path:
        path = self._folder / source
        if not path.parent.resolve().is_relative_to(self._folder):
            raise InvalidError(f"{source} is in a linked folder outside the documents folder, so it is left alone.")
        return path

    def _claim(self, wanted: Path) -> Path:
        """Creates an empty file under the first free name, so that two uploads cannot both take it."""
        settings = self._backend.assistant.settings
        configured = {
            path.resolve() for path in (settings.corrections, settings.aliases, settings.organisations) if path
        }
        numbers, path = count(2), wanted
        while True:
            if path not in configured:
                with suppress(FileExistsError):
                    path.touch(exist_ok=False)
                    return path
            path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")


@contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Error(f"Cannot {action}: {error.strerror}.") from error


def _seconds(batch: Path) -> float:
    return int(batch.name) / 1e9


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    except OSError:
        return ""
