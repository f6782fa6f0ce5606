"""The index folder: what whoknows keeps in it, and the lock that admits one writer."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from whoknows.errors import BusyError, Error

_GENERATION = re.compile(r"whoknows-vectors-[0-9a-f]{32}")
_OWN_ENTRY = re.compile(rf"whoknows(?:-next)?\.sqlite(?:-wal|-shm|-journal)?|whoknows\.lock|{_GENERATION.pattern}")


@dataclass(frozen=True)
class IndexFolder:
    """The folder may hold other things too. Only names that whoknows gives are ever deleted."""

    path: Path

    @property
    def catalog(self) -> Path:
        """The catalog that answers questions."""
        return self.path / "whoknows.sqlite"

    @property
    def next_catalog(self) -> Path:
        """The catalog that a rebuild is filling."""
        return self.path / "whoknows-next.sqlite"

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the writer's lock, which the operating system releases if the process dies."""
        from filelock import FileLock, Timeout

        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # A folder with other things in it, such as a home or a temporary folder, is not ours to lock up.
            if all(is_index_entry(entry.name) or entry.name.startswith(".") for entry in self.path.iterdir()):
                self.path.chmod(0o700)
            lock = FileLock(self.path / "whoknows.lock", blocking=False)
            lock.acquire()
        except Timeout:
            raise BusyError(f"Another update of the index in {self.path} is running. Try again when it ends.") from None
        except OSError as error:
            raise Error(f"Cannot write the index in {self.path}: {error.strerror}. Choose another folder.") from error
        try:
            yield
        finally:
            lock.release()

    def generations(self) -> list[str]:
        """The names of the Chroma folders."""
        return [entry.name for entry in self.path.iterdir() if _GENERATION.fullmatch(entry.name)]

    def remove_generation(self, name: str) -> bool:
        """False if it could not be removed: Windows refuses while another process has it open."""
        shutil.rmtree(self.path / name, ignore_errors=True)
        return not (self.path / name).exists()


def is_index_entry(name: str) -> bool:
    """Whether a file or folder of this name is part of an index."""
    return name.startswith("whoknows") and _OWN_ENTRY.fullmatch(name) is not None


def remove_database(path: Path) -> None:
    """Deletes a catalog with its log."""
    try:
        for suffix in ("-wal", "-shm", "-journal", ""):
            path.with_name(path.name + suffix).unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot replace {path}: {error.strerror}. Close any program that has it open.") from error
