"""Times whoknows on full résumés, beside the plain stack, and prints each figure with its target.

    python benchmarks/resumes.py SETS_FOLDER RESUMES_FOLDER [--rounds 1] [--size 240] [--skip-all]

Samples are spread evenly over the résumés, in order of path. Every index is built in a process of its own, with the
default model. The plain stack is handed the résumés' text, and loads its model before the clock starts.
"""

import argparse
import json
import multiprocessing
import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil
import score
from speed import PLAIN_PROCESS, QUESTION, seconds, whole_process

from whoknows import Assistant
from whoknows.settings import silence_telemetry

SMALLER_BY = (10, 4, 3, 2)
QUESTIONS = (
    "Who knows QuickBooks?",
    "Who knows SQL and Excel but not Java?",
    "Who has used Salesforce or SAP?",
    "Who has at least 5 years of payroll experience?",
    "Who has used AutoCAD since 2012?",
    "Who has more than 15 years of experience?",
    "Who is currently an accountant?",
    "Who used to be a teacher?",
    "Who has been a sales manager for at least 3 years?",
    "Find project managers with a master's degree",
    "Who has a degree in finance or economics?",
    "Who holds a CPR certification?",
    "Who speaks Spanish and knows PowerPoint?",
    "Who has led a team of 10 or more?",
    "Consultants who know Oracle, ideally with an MBA",
    "Who knows at least two of Photoshop, Illustrator and InDesign?",
    "How many engineers have a bachelor's degree?",
    "How many people know Excel but have never been a manager?",
)


class SearchableError(Exception):
    """Ends a sync that has only the improving of its vectors left."""


def index_ours(index, documents):
    """The seconds until keyword questions are answered, and until everything is searchable."""
    reached = {}

    def note(progress):
        reached.setdefault(progress.stage, time.perf_counter())
        if progress.stage == "improving":
            raise SearchableError

    started = time.perf_counter()
    with Assistant(index) as assistant, suppress(SearchableError):
        assistant.sync(documents, progress=note)
    # Reading has been committed when the models are prepared.
    return {"keywords": reached["models"] - started, "index": time.perf_counter() - started}


def index_plain(index, labelled):
    return {"index": seconds(score.open_system("plain", index, labelled).sync, labelled / "documents")}


def median_question(name, index, labelled):
    """Each question is asked once, after another has opened the index."""
    system = score.open_system(name, index, labelled)
    system.ask(QUESTION)
    return {"question": 1000 * statistics.median(seconds(system.ask, each) for each in QUESTIONS)}


def alone(work, *arguments):
    """Runs in a fresh process. Adds the peak memory of that process together with its children."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        call, peak = pool.submit(work, *arguments), 0
        while wait([call], timeout=0.25).not_done:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in psutil.Process().children(recursive=True)))
        figures = call.result() | {"megabytes": peak / 1e6}
    print(
        work.__name__,
        Path(arguments[-2]).name,
        {name: round(each, 1) for name, each in figures.items()},
        file=sys.stderr,
    )
    return figures


def sample(files, size, folder):
    folder.mkdir(parents=True)
    for at in range(size):
        file = files[at * len(files) // size]
        shutil.copy2(file, folder / f"{at}-{file.name}")
    return folder


def as_text(index, labelled):
    """Writes an index's documents as a set that the plain stack can read."""
    (labelled / "documents").mkdir(parents=True)
    with Assistant(index) as assistant:
        subjects = {f"{each.id}.txt": [each.source] for each in assistant.documents()}
        for name in subjects:
            (labelled / "documents" / name).write_text(assistant.text(name.removesuffix(".txt")), encoding="utf-8")
    (labelled / "subjects.json").write_text(json.dumps(subjects), encoding="utf-8")
    return labelled


def one_round(cncf, files, size, scratch):
    """The systems take turns, so that a slow spell of the machine falls on both."""
    ours, plain = scratch / "ours", scratch / "plain"
    runs = {"ours": alone(index_ours, ours, sample(files, size, scratch / "resumes"))}
    text = as_text(ours, scratch / "text")
    runs["plain"] = alone(index_plain, plain, text)
    runs["ours"]["question"] = alone(median_question, "whoknows", ours, text)["question"]
    runs["plain"]["question"] = alone(median_question, "plain", plain, text)["question"]
    runs["ours"]["process"] = whole_process("-m", "whoknows", "ask", "Who knows Excel?", "--index", ours)
    runs["plain"]["process"] = whole_process("-c", PLAIN_PROCESS, plain)
    runs["ours, cncf"] = alone(index_ours, scratch / "ours-cncf", cncf / "documents")
    runs["plain, cncf"] = alone(index_plain, scratch / "plain-cncf", cncf)
    for by in SMALLER_BY:
        runs[by] = alone(index_ours, scratch / f"ours-{by}", sample(files, size // by, scratch / f"resumes-{by}"))
    return runs


def ratio_row(work, theirs, ours, unit, target):
    ratio = theirs / ours
    return work, f"{theirs:.3g} {unit}", f"{ours:.3g} {unit}", f"{ratio:.2f}×", f"{target}×", ratio >= target


def rows(median, size):
    ours, plain = median["ours"], median["plain"]
    yield ratio_row(f"Full index of {size} résumés, against plain", plain["index"], ours["index"], "s", 1.5)
    cncf = (median[name]["index"] for name in ("plain, cncf", "ours, cncf"))
    yield ratio_row("Full index of cncf, against plain", *cncf, "s", 2)
    yield ratio_row("Lists and logic, median, against plain", plain["question"], ours["question"], "ms", 2)
    yield ratio_row("Whole `whoknows ask` process, against plain", plain["process"], ours["process"], "s", 10)
    yield ratio_row("Until keywords are answered, against our full index", ours["index"], ours["keywords"], "s", 3)
    times = [*(median[by]["index"] for by in SMALLER_BY), ours["index"]]
    work = f"Until {', '.join(str(size // by) for by in SMALLER_BY)} and {size} résumés are fully searchable"
    yield work, "", ", ".join(f"{each:.1f}" for each in times) + " s", "", "rising", times == sorted(times)


def rows_for_all(everything, count, sampled, size):
    ratio, megabytes = everything["index"] / sampled, everything["megabytes"]
    times = f"{sampled:.0f} s", f"{everything['index']:.0f} s"
    yield f"All {count:,} résumés, against our {size}", *times, f"{ratio:.1f}×", "at most 12×", ratio <= 12
    yield f"All {count:,} résumés, peak memory", "", f"{megabytes:,.0f} MB", "", "under 1,500 MB", megabytes < 1500


def show(table):
    for *cells, is_met in table:
        print("|", " | ".join([*cells, "yes" if is_met else "no"]), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path)
    parser.add_argument("resumes", type=Path, help="a folder of résumés, with any subfolders")
    parser.add_argument("--rounds", type=int, default=1, help="each figure is the median of so many")
    parser.add_argument("--size", type=int, default=240)
    parser.add_argument("--skip-all", action="store_true", help="leave out the one run over every résumé")
    options = parser.parse_args()
    files = sorted(file for file in options.resumes.rglob("*") if file.is_file())
    if not max(SMALLER_BY) <= options.size <= len(files):
        parser.error(f"--size must lie between {max(SMALLER_BY)} and the {len(files)} files in {options.resumes}")
    silence_telemetry()
    Assistant().download()
    with tempfile.TemporaryDirectory() as scratch:
        cncf = options.sets.resolve() / "cncf"
        rounds = [one_round(cncf, files, options.size, Path(scratch, str(at))) for at in range(options.rounds)]
        median = {
            name: {figure: statistics.median(each[name][figure] for each in rounds) for figure in figures}
            for name, figures in rounds[0].items()
        }
        print("| Work | Compared with | whoknows | Ratio | Target | Met |\n|---|---|---|---|---|---|")
        show(rows(median, options.size))
        if not options.skip_all:
            everything = alone(index_ours, Path(scratch, "all"), options.resumes)
            show(rows_for_all(everything, len(files), median["ours"]["index"], options.size))


if __name__ == "__main__":
    main()
