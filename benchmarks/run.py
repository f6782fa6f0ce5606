"""Reproduces the figures in docs/figures.md: python benchmarks/run.py SETS_FOLDER [PART ...]

The parts are answers, peers, speed, scale, kills and load. All of them take about 90 minutes on two cores.
The times on full résumés come from resumes.py, and the share of their words that is read from words.py.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from whoknows import Assistant
from whoknows.settings import silence_telemetry

SETS = ("seeds", "cncf", "talks", "limit", "files", "traps", "reports", "odd-files", "careers", "sourcing", "titles")


def parts(sets, scratch):
    scored = [sets / name for name in SETS]
    return {
        "answers": [["score.py", *scored, "--json"]],
        "peers": [["score.py", *scored[:3], "--json", "--system", peer] for peer in ("plain", "txtai")],
        "speed": [["speed.py", sets / name, scratch] for name in ("cncf", "talks")],
        "scale": [["scale.py", sets, scratch]],
        "kills": [["kills.py", sets, scratch]],
        "load": [["load.py", sets]],
    }


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    silence_telemetry()
    Assistant().download()
    with tempfile.TemporaryDirectory() as scratch:
        commands = parts(Path(sys.argv[1]).resolve(), scratch)
        for part in sys.argv[2:] or commands:
            print(f"# {part}", flush=True)
            for script, *arguments in commands[part]:
                subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)
