"""Indexes folders of invented people, large and small."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random

from training.meaning.people import Person, bio, invented, resume
from training.meaning.trades import Trade
from whoknows import Assistant, Settings

# How each folder is written, the one field that its people share if any, and the sizes at which it is asked.
_FOLDERS = [
    (resume, "", (300, 80, 30, 10, 3)),
    (bio, "", (1200, 250, 60, 15, 4)),
    (bio, "technology", (500, 100, 20, 5)),
    (resume, "business", (25, 6)),
]
_SHARE_OF_TRADES = 0.7


def folders(preset: str, trades: list[Trade], root: Path) -> Iterator[tuple[Assistant, list[Person]]]:
    """Each smaller folder is a part of the last, so that nothing is embedded twice."""
    for seed, (write, field, sizes) in enumerate(_FOLDERS):
        random = Random(seed)
        possible = [trade for trade in trades if field in ("", trade.field)]
        people = invented(random, write, random.sample(possible, round(_SHARE_OF_TRADES * len(possible))), sizes[0])
        documents = root / f"documents-{seed}"
        with Assistant(root / f"index-{seed}", settings=Settings(model=preset)) as assistant:
            # A folder of the largest size gets `best` only on request.
            for size in sizes[1:] if preset == "best" and len(sizes) > 2 else sizes:
                shutil.rmtree(documents, ignore_errors=True)
                documents.mkdir()
                for person in people[:size]:
                    (documents / f"{person.name}.txt").write_text(person.text, encoding="utf-8")
                assistant.sync(documents)
                yield assistant, people[:size]
