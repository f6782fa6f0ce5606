"""Where reading and embedding run: on this machine's cores, or on a Dask cluster."""

import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from whoknows.errors import Error
from whoknows.models.machine import cores

T = TypeVar("T")
_PATIENCE_SECONDS = 30
_MOST_SECONDS_ALONE, _MOST_SECONDS_COUNTED = 0.6, 0.2
# Calls sent to each process at once, and results that may wait for an earlier one.
_QUEUED, _MOST_HELD_BACK = 3, 24


class Workers(Protocol):
    """Runs functions that depend on their arguments alone."""

    size: int

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Starts one call."""

    def result(self, call: Future[T]) -> T:
        """Waits for a call."""

    def each(
        self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], is_much: bool = False
    ) -> Iterator[T]:
        """The results of many calls, in order, with only a few in memory at once. `is_much` foretells long work."""


@contextmanager
def workers(scheduler: str | None) -> Iterator[Workers]:
    """The cluster at this address, or else this machine's cores."""
    chosen = _Cluster(scheduler) if scheduler else _Cores()
    try:
        yield chosen
    finally:
        chosen.close()


class _Cores:
    """Embedding releases the interpreter lock, so it gets threads. Reading does not, so it gets processes.

    They take a second or two to start, so the caller's process reads too, and a small update is read there alone.
    """

    def __init__(self) -> None:
        self.size = cores()
        self._threads = ThreadPoolExecutor(self.size, thread_name_prefix="whoknows-embed")
        self._processes: Executor | None = None
        self._seconds_here = 0.0

    def start(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._threads.submit(function, *arguments)

    def result(self, call: Future[T]) -> T:
        try:
            return call.result()
        except BrokenExecutor as error:
            raise Error(
                "A process that was reading files died, perhaps for lack of memory. "
                "Finished work is kept: run `whoknows index` again."
            ) from error

    def each(
        self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], is_much: bool = False
    ) -> Iterator[T]:
        calls: deque[Future[T]] = deque()
        for each in arguments:
            if self._has_room(sum(not call.done() for call in calls), is_much):
                calls.append(self._pool().submit(function, *each))
            else:
                calls.append(self._run_here(function, each))
            while calls and (calls[0].done() or len(calls) > _MOST_HELD_BACK + _QUEUED * self.size):
                yield self.result(calls.popleft())
        yield from map(self.result, calls)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        if self._processes:
            self._processes.shutdown()

    def _has_room(self, unfinished: int, is_much: bool) -> bool:
        is_worth_starting = is_much or self._seconds_here > _MOST_SECONDS_ALONE
        return is_worth_starting and unfinished < _QUEUED * (self.size - 1)

    def _run_here(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> Future[T]:
        call: Future[T] = Future()
        began = time.thread_time()
        call.set_result(function(*arguments))
        # The first call loads the word lists and the taggers, and one slow file is no sign of more.
        self._seconds_here += min(time.thread_time() - began, _MOST_SECONDS_COUNTED)
        return call

    def _pool(self) -> Executor:
        """Unlike the standard library's processes, loky's neither fork nor run the caller's script again."""
        if self._processes is None:
            from loky import ProcessPoolExecutor

            # One that has loaded OCR is taken to leak memory, and is replaced. No work is lost.
            warnings.filterwarnings("ignore", "A worker was restarted", UserWarning, "loky")
            # With a time-out, they end by themselves if this process is killed.
            self._processes = ProcessPoolExecutor(self.size - 1, timeout=_PATIENCE_SECONDS, initializer=_ignore_ctrl_c)
        return self._processes


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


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

    def each(
        self, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], is_much: bool = False
    ) -> Iterator[T]:
        calls: deque[Future[T]] = deque()
        for each in arguments:
            calls.append(self.start(function, *each))
            if len(calls) > _QUEUED * self.size:
                yield self.result(calls.popleft())
        yield from map(self.result, calls)

    def close(self) -> None:
        self._client.close()

    def _failure(self, what: str) -> Error:
        return Error(f"The Dask cluster at {self._address} {what}. Finished work is kept: run `whoknows index` again.")
