"""Times whoknows beside the peers on one set: python speed.py SET_FOLDER SCRATCH_FOLDER"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import score

LOOKUPS = ("find", "logic", "relation", "count")
ROUNDS = 3
QUESTION = "Who knows Rust?"
PLAIN_PROCESS = f"import sys, pathlib, peers; peers.Plain(pathlib.Path(sys.argv[1]), dict()).ask({QUESTION!r})"


def seconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_ms(system, folder, kinds):
    """Of the questions of these kinds, with everyone listed, after one question has loaded the models."""
    questions = [case["turns"][0] for case in score.cases_in(folder) if case["kind"] in kinds]
    system.ask(questions[0], limit=None)
    return 1000 * statistics.median(seconds(system.ask, each, limit=None) for each in questions)


def whole_process(*command):
    options = {"check": True, "capture_output": True, "cwd": Path(__file__).parent}
    return statistics.median(seconds(subprocess.run, [sys.executable, *command], **options) for _ in range(3))


def measure(name, folder, scratch):
    """Runs in a process of its own for each system. The peers load their models before the clock starts."""
    index, documents = scratch / f"{name}-{folder.name}", folder / "documents"
    system, reached = score.open_system(name, index, folder), {}
    options = (
        {"progress": lambda step: reached.setdefault(step.stage, time.perf_counter())} if name == "whoknows" else {}
    )
    started = time.perf_counter()
    result = {"index_s": seconds(system.sync, documents, **options)}
    if name == "whoknows":
        result["keywords_s"] = reached["models"] - started  # Reading has been committed by then.
        result["unchanged_s"] = statistics.median(seconds(system.sync, documents) for _ in range(3))
    if name != "txtai":
        result["lookup_ms"] = median_ms(system, folder, LOOKUPS)
        result["meaning_ms"] = median_ms(system, folder, ("meaning",))
        asking = ("-m", "whoknows", "ask", QUESTION, "--index") if name == "whoknows" else ("-c", PLAIN_PROCESS)
        result["process_s"] = whole_process(*asking, index)
    if name != "plain":
        result["fact_ms"] = median_ms(system, folder, ("fact",))
    return result


def compare(folder, scratch):
    def run(name, turn):
        command = [sys.executable, __file__, folder, scratch / f"round-{turn}", name]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()[-1])

    # The systems take turns, so that a slow spell of the machine falls on all of them.
    rounds = [[run(name, turn) for name in ("whoknows", "plain", "txtai")] for turn in range(ROUNDS)]
    ours, plain, txtai = (
        {figure: statistics.median(each[figure] for each in runs) for figure in runs[0]}
        for runs in zip(*rounds, strict=True)
    )
    pairs = {
        "full index, s": (plain["index_s"], ours["index_s"]),
        "keywords answered, s": (plain["index_s"], ours["keywords_s"]),
        "lookups, ms": (plain["lookup_ms"], ours["lookup_ms"]),
        "by meaning, ms": (plain["meaning_ms"], ours["meaning_ms"]),
        "facts, ms": (txtai["fact_ms"], ours["fact_ms"]),
        "whole process, s": (plain["process_s"], ours["process_s"]),
        "nothing changed, s": (ours["index_s"], ours["unchanged_s"]),
    }
    for work, (peer, own) in pairs.items():
        print(
            json.dumps(
                {
                    "set": folder.name,
                    "work": work,
                    "peer": round(peer, 3),
                    "whoknows": round(own, 3),
                    "ratio": round(peer / own, 2),
                }
            )
        )


if __name__ == "__main__":
    paths = [Path(each).resolve() for each in sys.argv[1:3]]
    print(json.dumps(measure(sys.argv[3], *paths))) if len(sys.argv) > 3 else compare(*paths)
