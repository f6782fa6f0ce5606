"""Opens a catalog: its format check, its settings, its recorded state and what its failures mean."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from whoknows.errors import BusyError, Error, NoIndexError
from whoknows.models.model_registry import ModelVersion

FORMAT = 2
_NEW_TABLES = "-- New in format 2."
_OLDEST_SQLITE = (3, 35)
_UNLOCKED = "win32-none" if os.name == "nt" else "unix-none"
_APPLICATION_ID = 0x57484F4B  # "WHOK"


class DamagedError(Error):
    """The catalog is corrupt, and only a rebuild can replace it."""


class UnwritableError(Error):
    """The disk is full or failing, or the folder is read-only."""


@dataclass(frozen=True)
class Generation:
    """A finished Chroma collection of all vectors up to id `newest`. `url` is None if it is in the index folder."""

    name: str
    newest: int
    size: int
    url: str | None = None
    checksum: str = ""


@dataclass(frozen=True)
class State:
    """What a catalog records about itself. `revision` changes with every commit.

    `servers` may hold its vectors, and `unerased_servers` those of erased people too. `erasures_file` is the
    corrections file that keeps erased people out, and `erasure_checks` are of its entries. `index` is where the index
    was when `folder` was recorded. A provisional model gives way to a better one once it has embedded everything.
    """

    identity: str = ""
    revision: str = ""
    folder: str | None = None
    pipeline: dict[str, str] = field(default_factory=dict)
    model: ModelVersion | None = None
    generation: Generation | None = None
    servers: list[str] = field(default_factory=list)
    unerased_servers: list[str] = field(default_factory=list)
    erasures_file: str | None = None
    is_embedded: bool = False
    is_erasing: bool = False
    index: str | None = None
    erasure_checks: list[str] = field(default_factory=list)
    is_model_provisional: bool = False

    def to_json(self) -> str:
        """The form that is stored."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "State":
        """The inverse of `to_json`."""
        values = json.loads(text)
        model, generation = values.pop("model"), values.pop("generation")
        return cls(**values, model=model and ModelVersion(**model), generation=generation and Generation(**generation))


def connect(path: Path, *, create: bool = False) -> sqlite3.Connection:
    """A connection in autocommit mode. A catalog that is newer, or not ours, is refused before anything is written."""
    _check_sqlite()
    if not create and not path.is_file():
        raise no_index(path)
    if not path.exists():
        with suppress(OSError):  # SQLite then reports the cause. Its log copies these permissions.
            path.touch(0o600)
    with explained(path):
        connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        try:
            _check_format(connection, path, create)
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000"
            )
        except BaseException:
            connection.close()
            raise
    return connection


def connect_without_writing(path: Path) -> sqlite3.Connection:
    """For a full disk or a read-only mount, where SQLite cannot make the file that its connections share."""
    has_log = log_of(path).exists() and log_of(path).stat().st_size > 0
    address = f"{path.as_uri()}?{'mode=ro&vfs=' + _UNLOCKED if has_log else 'immutable=1'}"
    with explained(path), ExitStack() as on_failure:
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        on_failure.callback(connection.close)
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY")
        if connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
            with closing(connection) as older:
                connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
                older.backup(connection)
        _check_format(connection, path, create=False)
        on_failure.pop_all()
    return connection


def log_of(path: Path) -> Path:
    """The write-ahead log of a catalog."""
    return path.with_name(f"{path.name}-wal")


def read_state(connection: sqlite3.Connection) -> str:
    """The stored form of the catalog's `State`."""
    row = connection.execute("SELECT value FROM meta WHERE key = 'state'").fetchone()
    return str(row[0]) if row else State().to_json()


def no_index(path: Path) -> NoIndexError:
    """The error for a question put to an index that holds nothing yet."""
    return NoIndexError(
        f"There is no index in {path.parent} yet. Put profiles in a folder and run `whoknows index FOLDER`."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's failures into errors that say what to do."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedError(
                f"The index {path} is damaged ({error}). Run `whoknows index FOLDER --rebuild`."
            ) from error
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise BusyError(f"Another program is holding the index {path}. Try again when it ends.") from error
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            advice = "Check that the disk has space and that the folder is yours, then try again. Nothing is lost."
            raise UnwritableError(f"Cannot use the index {path}: {error}. {advice}") from error
        raise


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Error(
            f"whoknows needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use a Python from python.org, uv or conda-forge, which brings its own."
        )


def _check_format(connection: sqlite3.Connection, path: Path, create: bool) -> None:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables and not application:
        if not create:
            raise no_index(path)
        # Large pages hold several vectors each; the default would waste a quarter of the file.
        connection.executescript(
            f"PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN; {_schema()}"
            f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
        )
    elif application != _APPLICATION_ID:
        raise Error(f"{path} is a database that whoknows did not write. Move it, or choose another index folder.")
    elif version > FORMAT:
        raise Error(
            f"The index in {path.parent} has format {version}, from a newer whoknows; this one reads format {FORMAT}. "
            "Upgrade whoknows, or choose another index folder."
        )
    elif version < FORMAT:
        _migrate(connection)


def _migrate(connection: sqlite3.Connection) -> None:
    from whoknows.store.migration import migrate

    connection.executescript("PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
    # Another process may have done it while this one waited for the lock.
    if connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
        migrate(connection, _schema().partition(_NEW_TABLES)[2])
        connection.execute(f"PRAGMA user_version = {FORMAT}")
    connection.execute("COMMIT")


def _schema() -> str:
    return (Path(__file__).parent / "schema.sql").read_text(encoding="utf-8")
