"""Chooses how a model runs: as a cached int8 export on the CPU, else as the original in PyTorch."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from whoknows.errors import ModelError
from whoknows.models import hub, quantized, static
from whoknows.models.machine import resolve_device
from whoknows.models.network import Network, Role

_EXPORT_FORMAT = 1
_FOLDER_NAMES = {"embedder": "embedder", "qa": "reader"}  # As in existing caches.


def load(role: Role, folder: Path, device: str, cache_folder: Path, threads: int) -> Network:
    """The fastest trustworthy form of the model in `folder`."""
    if part := hub.static_part(folder):
        return static.load(part)
    device = resolve_device(device)
    if device == "cpu" and (export := exported(role, folder, cache_folder)):
        try:
            return quantized.load(export, threads)
        except Exception as error:  # onnxruntime's errors share no root.
            raise ModelError(f"The export in {export} is damaged ({error}). Delete that folder.") from error
    from whoknows.models import originals

    return originals.load(role, folder, device)[1]


def exported(role: Role, folder: Path, cache_folder: Path) -> Path | None:
    """The folder of the model's export, which is made on first use. None if the model does not export."""
    target = cache_folder / f"{_FOLDER_NAMES[role]}-{hub.fingerprint(folder)}-v{_EXPORT_FORMAT}"
    refusal = target.with_suffix(".refused")
    if not target.exists() and not refusal.exists():
        try:
            cache_folder.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.exists() and not refusal.exists():
                    _export(role, folder, target, refusal)
        except OSError:
            return None  # A read-only or full cache costs speed, not answers.
    return target if target.exists() else None


def _export(role: Role, folder: Path, target: Path, refusal: Path) -> None:
    for abandoned in target.parent.glob(f"{target.name}.draft-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = target.with_suffix(f".draft-{os.getpid()}")
    draft.mkdir()
    try:
        command = [sys.executable, "-m", "whoknows.models.export", role, str(folder), str(draft)]
        run = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=False)
        if run.returncode == 0:
            draft.rename(target)
        elif run.returncode == quantized.UNFIT:
            refusal.write_bytes(run.stdout)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
