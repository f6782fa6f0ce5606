"""Indexes and questions a large generated folder: python scale.py SETS_FOLDER SCRATCH_FOLDER [PEOPLE ...]

Each generated person takes the company, location, projects and languages of one cncf row, a first name and a surname
from two others, and a bio as long as that row's, of sentences drawn from all cncf bios. A serial number in each bio's
sentences keeps passages distinct, so repeats spare next to no embedding. There are 100 people to a CSV file.
"""

import csv
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import score
from speed import seconds

from whoknows import Assistant, Settings
from whoknows.models.model_registry import ModelRegistry
from whoknows.models.whitening import whitened
from whoknows.retrieval.search.neighbours import NearestVectors, scan
from whoknows.store.catalog import Catalog
from whoknows.store.chroma import Chroma
from whoknows.store.folder import IndexFolder

PEOPLE_IN_A_FILE = 100
SETTINGS = Settings(model="fast")


def generate(sets, folder, people):
    with (sets / "cncf/documents/people.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    bios = [re.split(r"(?<=[.!?])\s+", re.sub("<[^>]+>", " ", row["bio"]).strip()) for row in rows]
    sentences, chance = [each for bio in bios for each in bio], random.Random(1)
    folder.mkdir(parents=True)
    for first in range(0, people, PEOPLE_IN_A_FILE):
        with (folder / f"{first:06}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            for serial in range(first, min(people, first + PEOPLE_IN_A_FILE)):
                row = rows[serial % len(rows)]
                drawn = chance.sample(sentences, len(bios[serial % len(rows)]))
                name = f"{chance.choice(rows)['name'].split()[0]} {chance.choice(rows)['name'].split()[-1]}"
                bio = " ".join(f"{each.rstrip('.')} ({serial})." for each in drawn)
                # The real people come first, so that the set's questions about them still have answers.
                writer.writerow(row if serial < len(rows) else row | {"name": name, "bio": bio})


def peak_mb():
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def build(folder):
    reached, memory = {}, {}

    def note(step):
        reached.setdefault(step.stage, time.perf_counter())
        memory.setdefault(step.stage, peak_mb())

    with Assistant(folder / "index", settings=SETTINGS) as assistant:
        started = time.perf_counter()
        report = assistant.sync(folder / "documents", progress=note)
        ended = time.perf_counter()
        return {
            "people": report.people,
            "passages": assistant.status().passages,
            "embedded": report.embedded,
            "index_s": round(ended - started, 1),
            "keywords_s": round(reached["models"] - started, 1),
            "chroma_s": round(ended - reached["linking"], 1),
            "indexing_mb": peak_mb(),
            "before_chroma_mb": memory["linking"],
            "disk_mb": round(sum(file.stat().st_size for file in (folder / "index").rglob("*")) / 1e6),
        }


def milliseconds(assistant, cases):
    for case in cases:
        context = None
        for turn in case["turns"]:
            started = time.perf_counter()
            context = assistant.ask(turn, context=context).context
            yield 1000 * (time.perf_counter() - started)


def serve(folder, sets):
    import whoknows.web.server  # noqa: F401  The web app's own memory counts too.

    cases = score.cases_in(sets / "cncf")
    with Assistant(folder / "index", settings=SETTINGS) as assistant:
        # The first round also pays for loading models and for reading the index off the disk.
        first, second = (list(milliseconds(assistant, cases)) for _ in range(2))
        assistant.facets()
    result = {
        "first_median_ms": round(statistics.median(first), 1),
        "median_ms": round(statistics.median(second), 1),
        "p95_ms": round(statistics.quantiles(second, n=20)[-1]),
        "serving_mb": peak_mb(),
    }
    questions = [case["turns"][0] for case in cases + score.cases_in(sets / "talks") if "ranked" in case]
    return result | recall(IndexFolder(folder / "index"), questions)


def recall(index, questions):
    """Chroma's hundred nearest against an exact scan's, for the sets' questions by meaning."""
    nearest, found = NearestVectors(Chroma(index, SETTINGS)), []
    with Catalog(index.catalog).snapshot() as snapshot:
        embedder = ModelRegistry(SETTINGS.device, SETTINGS.cache, SETTINGS.reader_model).embedder(snapshot.state.model)
        for query in embedder.queries(questions):
            direction, notes = whitened(query, snapshot.vectors.square("whitening")), []
            found.append(
                len(set(nearest.nearest(snapshot, direction, 100, notes)) & set(scan(snapshot, direction, 100)))
            )
            assert not notes, "Chroma was not used"
    return {"recall": round(statistics.fmean(found) / 100, 3)}


def change(folder):
    file = folder / "documents" / "000000.csv"
    file.write_text(
        file.read_text(encoding="utf-8").replace("<p>", f"<p>Edited at {time.time()}. ", 1), encoding="utf-8"
    )
    with Assistant(folder / "index", settings=SETTINGS) as assistant:
        return {"change_s": round(seconds(assistant.sync, folder / "documents"), 2)}


def main(sets, scratch, sizes):
    for people in sizes or (3035, 10_000, 100_000):
        folder, result = scratch / f"scale-{people}", {}
        generate(sets, folder / "documents", int(people))
        for step in ("build", "serve", "change"):  # A process each, so that peak memory is that step's own.
            run = subprocess.run([sys.executable, __file__, sets, folder, step], check=True, stdout=subprocess.PIPE)
            result |= json.loads(run.stdout)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    sets, scratch, rest = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    steps = {"build": lambda: build(scratch), "serve": lambda: serve(scratch, sets), "change": lambda: change(scratch)}
    print(json.dumps(steps[rest[0]]())) if rest and rest[0] in steps else main(sets, scratch, rest)
