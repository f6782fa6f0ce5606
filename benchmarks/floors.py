"""Fails if a score falls below its floor: python floors.py SETS_FOLDER"""

import sys
import tempfile
from pathlib import Path

from score import score

EVERYWHERE = {"quotes_exact": 1.0, "matches_cited": 0.97}
FLOORS = {
    "seeds": {"score": 0.93, "subjects": 1.0},
    "talks": {"score": 0.96, "subjects": 0.98, "track": 0.82},
    "cncf": {"score": 0.87, "subjects": 0.995},
    "limit": {"score": 0.98},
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
