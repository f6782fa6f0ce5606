"""Fingerprints everything that shapes the index, so that a change to any of it has the files read again."""

import hashlib
from functools import cache
from pathlib import Path

import Stemmer

from whoknows import readers
from whoknows.indexing.analysis import Analyst

_PACKAGE = Path(__file__).parent.parent
_CODE = {
    "the readers": ("readers",),
    "the word rules": ("language", "store/fact_terms.py"),
    "the rules for subjects, facts and passages": ("profiles", "facts.py", "models/tokens.py", "store/dating.py"),
}
CORRECTIONS = "the corrections"


def pipeline(analyst: Analyst) -> dict[str, str]:
    """A fingerprint for each stage, by a name that can be shown to the user."""
    return {stage: _of_code(paths) for stage, paths in _CODE.items()} | {
        "the stemmer": str(Stemmer.version()),
        "the settings for reading": _hash(repr((analyst.options, readers.ocr_installed())).encode()),
        CORRECTIONS: analyst.corrections.digest,
    }


@cache
def _of_code(paths: tuple[str, ...]) -> str:
    """Of the source itself: a version number would depend on someone remembering to raise it."""
    roots = [_PACKAGE / path for path in paths]
    files = sorted(file for root in roots for file in (root, *root.rglob("*")) if _is_source(file))
    return _hash(b"".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files))


def _is_source(file: Path) -> bool:
    """Code, word lists and trained models alike."""
    return file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
