"""Chroma, embedded or on a server. It gets ids and vectors, never text.

Embedded Chroma survives neither a crash nor a second process while it writes, so a collection is written once, as a
generation that nobody reads until it is finished and checked.
"""

import sqlite3
import threading
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from whoknows.errors import Error
from whoknows.settings import Settings
from whoknows.store.chroma_import import import_chroma
from whoknows.store.database import Generation
from whoknows.store.folder import IndexFolder

if TYPE_CHECKING:
    from whoknows.models.network import Array

T = TypeVar("T")
_GRAPH = {"space": "ip", "ef_construction": 64, "max_neighbors": 16}
_LOCAL_COLLECTION = "passages"
_FIRST_SLOTS = 100
# Chroma Cloud's quotas: 300 records written or returned by a call, and collections listed 100 at a time.
_SERVER_BATCH, MOST_SERVER_RESULTS, _PAGE = 250, 300, 100
_opening = threading.Lock()


class ChromaError(Error):
    """Chroma failed or did not answer. The catalog still has every vector."""


class Chroma:
    """The generations of one index."""

    def __init__(self, folder: IndexFolder, settings: Settings) -> None:
        self._folder, self._settings = folder, settings

    def build(self, identity: str, batches: Iterable[tuple[list[int], "Array"]], size: int) -> Generation:
        """Writes a new generation of `size` vectors, on the configured server if there is one."""
        url, newest = self._settings.chroma_url, 0
        name = f"whoknows-{identity if url else 'vectors'}-{uuid.uuid4().hex}"
        if url is None:
            self._call(None, (self._folder.path / name).mkdir, 0o700)
        with self._client(name, url) as client:
            # Flushed exactly once, with the last vector, so that opening it finds no log to replay.
            graph = _GRAPH | ({} if url else {"sync_threshold": max(2, size)})
            # A larger graph needs a wider search to find the same share of the true neighbours.
            graph["ef_search"] = max(800, round(3 * size**0.5))
            collection = self._call(
                url,
                lambda: client.create_collection(
                    name if url else _LOCAL_COLLECTION, configuration={"hnsw": graph}, embedding_function=None
                ),
            )
            for ids, vectors in batches:
                step = _SERVER_BATCH if url else len(ids)
                for at in range(0, len(ids), step):
                    self._call(url, collection.add, [str(key) for key in ids[at : at + step]], vectors[at : at + step])
                newest = ids[-1]
                if size == 1 and url is None:  # A lone vector is never flushed. No passage has the id 0.
                    self._call(None, collection.add, ["0"], -vectors)
        if url is None:
            _blank_unused_slots(self._folder.path / name, max(2, size))
        return Generation(name, newest, size, url, "" if url else self._checksum(name))

    def is_intact(self, generation: Generation) -> bool:
        """Whether the generation is as it was built. For a folder, this does not load Chroma."""
        if generation.url is None:
            own_database = self._folder.path / generation.name / "chroma.sqlite3"
            return self._checksum(generation.name) == generation.checksum and _looks_whole(own_database)
        with self._client(generation.name, generation.url) as client:
            found = [each for each in self._collections(client, generation.url) if each.name == generation.name]
            return bool(found) and self._call(generation.url, found[0].count) == generation.size

    def open(self, generation: Generation) -> "Neighbours":
        """Opens a finished generation for searching."""
        name, url = generation.name, generation.url
        if url is None and not self.is_intact(generation):
            raise ChromaError(
                f"The vector index {self._folder.path / name} is damaged or missing. `whoknows index` refills it."
            )
        client = self._connect(name, url)
        try:
            collection = self._call(
                url, lambda: client.get_collection(name if url else _LOCAL_COLLECTION, embedding_function=None)
            )
        except ChromaError:
            client.close()
            raise
        return Neighbours(client, lambda **query: self._call(url, lambda: collection.query(**query)))

    def remove_folders(self, keep: Generation | None) -> bool:
        """Deletes every other generation in the index folder. False if one is still there."""
        stale = [name for name in self._folder.generations() if keep is None or name != keep.name]
        return [name for name in stale if not self._folder.remove_generation(name)] == []

    def remove_collections(self, url: str, identity: str, keep: Generation | None) -> None:
        """Deletes every other generation of this index from a server."""
        with self._client("", url) as client:
            for collection in self._collections(client, url):
                if collection.name.startswith(f"whoknows-{identity}-") and (
                    keep is None or collection.name != keep.name
                ):
                    self._call(url, client.delete_collection, collection.name)

    def _collections(self, client: Any, url: str) -> list[Any]:
        """All of them. A server may give fewer than were asked for, so only an empty page is the last."""
        found: list[Any] = []
        while page := self._call(url, client.list_collections, _PAGE, len(found)):
            found += page
        return found

    @contextmanager
    def _client(self, name: str, url: str | None) -> Iterator[Any]:
        client = self._connect(name, url)
        try:
            yield client
        finally:
            client.close()

    def _connect(self, name: str, url: str | None) -> Any:
        chromadb, settings = import_chroma(), self._settings
        options = chromadb.config.Settings.model_construct(anonymized_telemetry=False)  # It reads no environment.
        if url is None:
            with _opening:  # Chroma's registry of open folders is not thread-safe.
                return self._call(None, chromadb.PersistentClient, str(self._folder.path / name), options)
        if urlsplit(url).scheme not in ("http", "https"):
            raise ChromaError(f"WHOKNOWS_CHROMA_URL is {url}, but must start with http:// or https://.")
        if settings.chroma_ca:
            options.chroma_server_ssl_verify = str(settings.chroma_ca)
        # The headers are secrets of the configured server, and go to no other.
        headers = {key: value.get_secret_value() for key, value in settings.chroma_headers.items()}
        return self._call(
            url,
            lambda: chromadb.HttpClient(
                url,
                ssl=url.startswith("https"),
                headers=headers if url == settings.chroma_url else None,
                settings=options,
                tenant=settings.chroma_tenant,
                database=settings.chroma_database,
            ),
        )

    def _call(self, url: str | None, function: Callable[..., T], *arguments: object) -> T:
        try:
            return _within(self._settings.chroma_timeout, function, *arguments) if url else function(*arguments)
        except TimeoutError:
            raise ChromaError(
                f"The Chroma server at {url} did not answer in {self._settings.chroma_timeout:g} s."
            ) from None
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Chroma's Rust core is not an Exception.
            where = f"The Chroma server at {url}" if url else f"Chroma, in {self._folder.path},"
            raise ChromaError(f"{where} failed: {str(error).rstrip('.?!')[:200]}.") from error

    def _checksum(self, name: str) -> str:
        folder, checksum = self._folder.path / name, 0
        try:
            for path in sorted(folder.glob("*/*")):
                with path.open("rb") as file:
                    while block := file.read(1 << 20):
                        checksum = zlib.crc32(block, checksum)
        except OSError:
            return "unreadable"
        return f"{checksum:08x}"


class Neighbours:
    """An open generation. Safe to share between threads; it closes when the last of them lets go of it."""

    def __init__(self, client: Any, query: Callable[..., Any]) -> None:
        self._client, self._query = client, query

    def __del__(self) -> None:
        self._client.close()

    def nearest(self, vectors: "Array", limit: int) -> list[list[int]]:
        """The ids of the nearest vectors to each of these. A server takes a `limit` up to `MOST_SERVER_RESULTS`."""
        step = max(1, MOST_SERVER_RESULTS // limit)
        replies = (
            self._query(query_embeddings=vectors[at : at + step], n_results=limit, include=[])
            for at in range(0, len(vectors), step)
        )
        return [[int(key) for key in ids] for reply in replies for ids in reply["ids"]]


def _blank_unused_slots(folder: Path, size: int) -> None:
    """Chroma writes its first hundred slots from uninitialised memory, which may hold an erased person's data."""
    for path in (*folder.glob("*/data_level0.bin"), *folder.glob("*/length.bin")) if size < _FIRST_SLOTS else ():
        data = path.read_bytes()
        path.write_bytes(data[: size * len(data) // _FIRST_SLOTS].ljust(len(data), b"\0"))


def _looks_whole(database: Path) -> bool:
    """Searches write to Chroma's own database, so it has no checksum. Its schema and collection must still read."""
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute("SELECT 1 FROM collections, segments").fetchone() is not None
    except sqlite3.Error:
        return False


def _within(seconds: float, function: Callable[..., T], *arguments: object) -> T:
    """Chroma's client has no time-out, so the call runs in a thread that can be left behind."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(function(*arguments))
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)
