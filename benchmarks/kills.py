"""Kills indexing at random moments, with a reader open: python kills.py SETS_FOLDER SCRATCH_FOLDER [KILLS]"""

import json
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from whoknows import Assistant, Settings

# The child says when its imports and models have loaded, so that every kill lands in the work itself.
CHILD = """
import sys, whoknows, chromadb, whoknows.indexing.sync, whoknows.indexing.edits, whoknows.language.places as places
action, index, folder = sys.argv[1:]
assistant = whoknows.Assistant(index, settings=whoknows.Settings(model="fast"))
assistant.search("warm"), places.locate("Oslo"), whoknows.models.tokens.encoding(), print(flush=True)
assistant.sync(folder, rebuild=action == "rebuild") if action in ("sync", "rebuild") else assistant.forget(action)
"""
FILES = 12


def seen(assistant):
    texts = sorted((each.source, assistant.text(each.id)) for each in assistant.documents())
    ranking = [(match.person.name, round(match.score, 2)) for match in assistant.search("compilers", limit=99)]
    return texts, [(each.name, each.sources) for each in assistant.people()], assistant.ask("Linux").total, ranking


def main(sets, scratch, wanted=100):
    chance, settings = random.Random(1), Settings(model="fast")
    talks, folder = sorted((sets / "talks/documents").glob("*.txt")), scratch / "kills-documents"
    folder.mkdir(parents=True)
    for at in range(FILES):
        shutil.copyfile(talks[at], folder / f"{at}.txt")
    reader, tally = Assistant(scratch / "kills-index", settings=settings), Counter()
    reader.sync(folder)
    while tally["kills"] < int(wanted):
        action = chance.choice(["sync", "rebuild", "forget"])
        for at in chance.sample(range(FILES), 2 * (action != "forget")):
            shutil.copyfile(chance.choice(talks), folder / f"{at}.txt")
        argument = chance.choice(reader.people()).id if action == "forget" else action
        with subprocess.Popen(
            [sys.executable, "-c", CHILD, argument, scratch / "kills-index", folder], stdout=subprocess.PIPE
        ) as child:
            child.stdout.readline()
            deadline = time.monotonic() + chance.uniform(0, 0.35)
            while time.monotonic() < deadline and child.poll() is None:
                tally["reads"] += bool(reader.ask("Who is in here?").matches and reader.search("compilers"))
                time.sleep(0.01)
            child.kill()
        tally.update(
            ["kills", f"kills in {action}"] if child.returncode not in (0, 1) else [f"exits with {child.returncode}"]
        )
        reader.sync(folder)
        with Assistant(scratch / "kills-clean", settings=settings) as clean:
            clean.sync(folder)
            tally["differences"] += seen(reader) != seen(clean) or reader.status(check=True).problems != []
        shutil.rmtree(scratch / "kills-clean")
    print(json.dumps(tally))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
