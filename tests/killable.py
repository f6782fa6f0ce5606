"""Runs a sync, a rebuild or an erasure, and is killed outright at one step of it.

python killable.py ACTION INDEX FOLDER STEP CALL     ACTION is sync, rebuild, or a name to forget
"""

import os
import signal
import sys

from whoknows import Assistant
from whoknows.indexing import corrections_file, embedding, updating
from whoknows.store.chroma import Chroma
from whoknows.store.folder import IndexFolder
from whoknows.store.vector_table import VectorTable
from whoknows.store.writer import Writer

STEPS = {
    "document stored": (Writer, "add_document"),
    "committed": (Writer, "commit"),
    "vectors stored": (VectorTable, "add"),
    "chroma called": (Chroma, "_call"),
    "generation built": (Chroma, "build"),
    "catalog copied": (Writer, "copy_over"),
    "generation removed": (IndexFolder, "remove_generation"),
    "corrections saved": (corrections_file, "save"),
    "scrubbed": (Writer, "scrub"),
}


def die_after(step, call):
    owner, name = STEPS[step]
    original, calls = getattr(owner, name), []

    def counted(*arguments, **options):
        result = original(*arguments, **options)
        calls.append(step)
        if len(calls) == call:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return result

    setattr(owner, name, counted)


def act(action, index, folder):
    with Assistant(index) as assistant:
        if action in ("sync", "rebuild"):
            assistant.sync(folder, rebuild=action == "rebuild")
        else:
            assistant.forget(action)


if __name__ == "__main__":
    # Commits by the clock would make "the third commit" depend on the machine's speed.
    updating._SECONDS_BETWEEN_COMMITS = embedding._SECONDS_BETWEEN_COMMITS = float("inf")
    die_after(sys.argv[4], int(sys.argv[5]))
    act(*sys.argv[1:4])
