"""Many clients ask the HTTP API at once, while the command line rebuilds the index again and again.

    python benchmarks/load.py SETS_FOLDER [--seconds 60] [--clients 16] [--pause 0] [--rest 0]

Prints one line of JSON. An answer is wrong if its status, total, value, people or their order differ from the answer
to the same question before the load began. Exits 1 if there was an error or a wrong answer.
`server_mb` is the server's memory as the load begins, and after each tenth of the time.

The run lasts longer than asked if the first rebuild does, so that it always covers the switch to a new index.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Literal

import httpx
import psutil

WHOKNOWS = [sys.executable, "-m", "whoknows"]
Gist = tuple[str, int, str | None, list[str]]


@dataclass(frozen=True)
class Request:
    """One question under load."""

    question: str
    outcome: Literal["right", "wrong", "error"]
    seconds: float


@contextmanager
def serving(site: list[str], log: Path) -> Iterator[tuple[str, psutil.Process]]:
    """A server on a free loopback port, whose opening sync has ended. Yields its URL and its process."""
    with log.open("w") as output:
        server = subprocess.Popen([*WHOKNOWS, "serve", *site, "--port", "0"], stdout=output, stderr=output)
    try:
        while server.poll() is None:
            url = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())
            if url and httpx.get(f"{url[0]}/healthz", timeout=60, trust_env=False).json()["ready"]:
                yield url[0], psutil.Process(server.pid)
                return
            time.sleep(0.5)
        sys.exit(f"The server stopped: {log.read_text()}")
    finally:
        server.terminate()
        server.wait()


def connect(url: str) -> httpx.Client:
    """One client's connection."""
    return httpx.Client(base_url=url, timeout=60, trust_env=False)


def gist(http: httpx.Client, question: str) -> Gist:
    """What must not change in an answer. Scores may, slightly."""
    answer = http.post("/api/v1/ask", json={"question": question}).raise_for_status().json()
    return answer["status"], answer["total"], answer["value"], [match["person"]["id"] for match in answer["matches"]]


def keep_asking(url: str, expected: dict[str, Gist], first: int, pause: float, stop: threading.Event) -> list[Request]:
    """Goes round the questions, from the `first` one."""
    requests = []
    with connect(url) as http:
        for question in islice(cycle(expected), first, None):
            if stop.wait(pause):
                break
            start = time.monotonic()
            outcome: Literal["right", "wrong", "error"]
            try:
                outcome = "right" if gist(http, question) == expected[question] else "wrong"
            except httpx.HTTPError:
                outcome = "error"
            requests.append(Request(question, outcome, time.monotonic() - start))
    return requests


def keep_rebuilding(site: list[str], deadline: float, rest: float) -> int:
    """Returns how many rebuilds ended. Any but the first is cut off at the deadline."""
    finished = 0
    command = [*WHOKNOWS, "index", *site, "--rebuild"]
    while (left := deadline - time.monotonic()) > 0:
        try:
            rebuild = subprocess.run(command, capture_output=True, timeout=left if finished else None)
        except subprocess.TimeoutExpired:
            break
        if rebuild.returncode:
            sys.exit(f"A rebuild failed: {rebuild.stderr.decode()}")
        finished += 1
        time.sleep(max(0, min(rest, deadline - time.monotonic())))
    return finished


def keep_weighing(server: psutil.Process, every: float, stop: threading.Event) -> list[int]:
    """The server's resident megabytes, from the start to the stop."""
    megabytes = [server.memory_info().rss // 1_000_000]
    while not stop.is_set():
        stop.wait(every)
        megabytes.append(server.memory_info().rss // 1_000_000)
    return megabytes


def measure(
    url: str, server: psutil.Process, site: list[str], questions: list[str], options: argparse.Namespace
) -> dict[str, object]:
    """The figures of one run."""
    seconds, clients = options.seconds, options.clients
    with connect(url) as http:
        expected = {question: gist(http, question) for question in questions}
    start, stop = time.monotonic(), threading.Event()
    with ThreadPoolExecutor(clients + 1) as pool:
        weighing = pool.submit(keep_weighing, server, seconds / 10, stop)
        firsts = (client * len(expected) // clients for client in range(clients))
        asking = [pool.submit(keep_asking, url, expected, first, options.pause, stop) for first in firsts]
        try:
            rebuilds = keep_rebuilding(site, start + seconds, options.rest)
        finally:
            stop.set()
        requests = [request for client in asking for request in client.result()]
    elapsed, outcomes = time.monotonic() - start, Counter(request.outcome for request in requests)
    percentiles = statistics.quantiles([request.seconds for request in requests], n=100, method="inclusive")
    return {
        "clients": clients,
        "seconds": round(elapsed, 1),
        "rebuilds_finished": rebuilds,
        "requests": len(requests),
        "errors": outcomes["error"],
        "wrong": outcomes["wrong"],
        "rate": round(len(requests) / elapsed, 1),
        "median_ms": round(percentiles[49] * 1000),
        "p95_ms": round(percentiles[94] * 1000),
        "server_mb": weighing.result(),
        "failed_questions": sorted({request.question for request in requests if request.outcome != "right"}),
    }


def main() -> None:
    """Runs on the cncf set, with the first turn of each of its questions."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, metavar="SETS_FOLDER")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--pause", type=float, default=0, help="seconds that a client waits before each question")
    parser.add_argument("--rest", type=float, default=0, help="seconds between one rebuild and the next")
    arguments = parser.parse_args()
    lines = (arguments.sets / "cncf" / "questions.jsonl").read_text(encoding="utf-8").splitlines()
    questions = [json.loads(line)["turns"][0] for line in lines]
    os.environ.pop("WHOKNOWS_TOKEN", None)
    with tempfile.TemporaryDirectory() as scratch:
        site = [str(arguments.sets / "cncf" / "documents"), "--index", str(Path(scratch, "index"))]
        with serving(site, Path(scratch, "server.log")) as (url, server):
            figures = measure(url, server, site, questions, arguments)
    print(json.dumps(figures))
    sys.exit(1 if figures["failed_questions"] else 0)


if __name__ == "__main__":
    main()
