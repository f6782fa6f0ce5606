"""Where reading and embedding run: in this process, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import starmap
from typing import Any, Protocol, TypeVar

from whoknows.errors import Error
from whoknows.models.machine import cores

T = TypeVar("T")
_PATIENCE_SECONDS = 30


class Workers(Protocol):
    """Runs functions that depend on their arguments alone."""

    size: int

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Starts one call."""

    def result(self, call: Future[T]) -> T:
        """Waits for a call."""

    def each(self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The results of many calls, in order, with only a few in memory at once."""


@contextmanager
def workers(scheduler: str | None) -> Iterator[Workers]:
    """The cluster at this address, or else this machine's cores."""
    chosen = _Cluster(scheduler) if scheduler else _Cores()
    try:
        yield chosen
    finally:
        chosen.close()


class _Cores:
    """Embedding releases the interpreter lock, so it gets threads. Reading does not, so it stays in the caller's."""

    def __init__(self) -> None:
        self.size = cores()
        self._pool = ThreadPoolExecutor(self.size, thread_name_prefix="whoknows-embed")

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._pool.submit(function, *arguments)

    def result(self, call: Future[T]) -> T:
        return call.result()

    def each(self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        return starmap(function, arguments)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class _Cluster:
    """The scheduler runs a lost worker's calls again on another."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise Error('A scheduler needs Dask. In the whoknows folder, run: pip install ".[cluster]"') from error
        self._address = address
        connect: Any = Client  # Dask has no type annotations.
        try:
            self._client = connect(address, timeout=_PATIENCE_SECONDS / 3, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Error(f"Cannot reach the Dask scheduler at {address}. Start it, or leave the setting out.") from error
        self._executor = self._client.get_executor(pure=False)
        self.size = max(1, sum(self._client.nthreads().values()))

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        call: Future[T] = self._executor.submit(function, *arguments)
        return call

    def result(self, call: Future[T]) -> T:
        while True:
            try:
                return call.result(_PATIENCE_SECONDS)
            except TimeoutError:
                if self._client.status != "running" or not self._client.nthreads():
                    raise self._failure("has no workers") from None
            except Error:
                raise
            except Exception as error:
                raise self._failure(f"failed ({error!r:.200})") from error

    def each(self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        running: deque[Future[T]] = deque()
        for each in arguments:
            running.append(self.start(function, *each))
            if len(running) > 2 * self.size:
                yield self.result(running.popleft())
        yield from map(self.result, running)

    def close(self) -> None:
        self._client.close()

    def _failure(self, what: str) -> Error:
        return Error(f"The Dask cluster at {self._address} {what}. Finished work is kept: run `whoknows index` again.")
