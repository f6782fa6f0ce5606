"""Fails if a score falls below its floor: python floors.py SETS_FOLDER"""

import sys
import tempfile
from pathlib import Path

from score import score

EVERYWHERE = {"quotes_exact": 1.0, "matches_cited": 0.97}
FLOORS = {
    "careers": {
        "score": 0.97,
        "subjects": 1.0,
        "positions": 0.97,
        "current": 0.97,
        "schools": 0.97,
        "credentials": 0.95,
    },
    "sourcing": {"score": 0.98},
    "titles": {"score": 0.73},
    "reports": {"score": 0.97, "subjects": 1.0},
    "odd-files": {"score": 1.0, "subjects": 1.0, "phrases": 1.0},
    "traps": {"score": 1.0, "subjects": 1.0},
    "seeds": {"score": 0.93, "subjects": 1.0},
    "talks": {"score": 0.96, "subjects": 0.99, "track": 0.81},
    "cncf": {"score": 0.85, "subjects": 0.995},
    "limit": {"score": 0.99},
}


def shortfalls(sets):
    for name, floors in FLOORS.items():
        with tempfile.TemporaryDirectory() as index:
            result = score(sets / name, "whoknows", Path(index))
        print(result, flush=True)
        figures = result | result["kinds"]
        for measure, floor in (floors | EVERYWHERE).items():
            if figures[measure] < floor:
                yield f"{name}: {measure} is {figures[measure]}, below its floor of {floor}"


if __name__ == "__main__":
    sys.exit("\n".join(shortfalls(Path(sys.argv[1]).resolve())) or None)
