"""Finds a model on disk, downloading it from the model hub only if it is not there."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from whoknows.errors import ModelError
from whoknows.settings import silence_telemetry

_CONFIGURATION = ["*.json", "*.txt", "*.model"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]
_WEIGHT_FORMATS = ("*.safetensors", "*pytorch_model.bin")


def model_folder(name: str) -> Path:
    """The folder of a hub model, or `name` itself if that is a folder."""
    local = Path(name).expanduser()
    if local.is_dir():
        if not _is_whole_model(local):
            raise ModelError(f"{local} is not a whole model: it needs config.json, a tokenizer and weights.")
        return local
    return _fetch(name, [[*_CONFIGURATION, weights] for weights in _WEIGHT_FORMATS], _is_whole_model)


def files_folder(name: str, files: list[str]) -> Path:
    """The folder that holds some files of a hub repository."""
    return _fetch(name, [files], lambda folder: all((folder / file).is_file() for file in files))


def fingerprint(folder: Path) -> str:
    """Differs between models, and between versions of one model, but not between machines."""
    digest = hashlib.sha256()
    for path in sorted(path for kind in (*_WEIGHT_FORMATS, "config.json") for path in folder.rglob(kind)):
        size = path.stat().st_size
        with path.open("rb") as file:
            # Training moves every weight, so samples tell models apart without reading hundreds of megabytes.
            for offset in range(0, size, max(4096, size // 64)):
                file.seek(offset)
                digest.update(file.read(4096))
    return digest.hexdigest()[:16]


def static_part(folder: Path) -> Path | None:
    """The folder of the token vectors, if this is a static-embedding model."""
    return next((folder / each["path"] for each in _modules(folder) if each["type"].endswith("StaticEmbedding")), None)


def _modules(folder: Path) -> list[dict[str, str]]:
    listing = folder / "modules.json"
    return list(json.loads(listing.read_text(encoding="utf-8"))) if listing.is_file() else []


def _is_whole_model(folder: Path) -> bool:
    if part := static_part(folder):
        return (part / "tokenizer.json").is_file() and (part / "model.safetensors").is_file()
    if not (folder / "config.json").is_file() or not any(folder.glob("tokenizer*.json")):
        return False
    needed = [module["path"] for module in _modules(folder) if not module["type"].endswith("Normalize")]
    has_weights = any(any(folder.glob(weights)) for weights in _WEIGHT_FORMATS)
    return has_weights and all((folder / path / "config.json").is_file() for path in needed)


def _fetch(name: str, choices: list[list[str]], is_whole: Callable[[Path], bool]) -> Path:
    silence_telemetry()
    from huggingface_hub import snapshot_download

    cause = "some of its files are missing"
    # The cache comes first: even for a cached model, asking a hub that is down takes over a minute.
    for cached_only in (True, False):
        for patterns in choices:
            try:
                found = snapshot_download(
                    name, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES, local_files_only=cached_only
                )
            except Exception as error:  # The hub's client raises from three HTTP libraries, with no common root.
                cause = str(error).strip().partition("\n")[0][:200]
                break
            if is_whole(Path(found)):
                return Path(found)
    raise ModelError(
        f"{name} is not on this machine, and could not be downloaded from huggingface.co ({cause}). "
        "Connect to the network and run `whoknows download`, or run that on another machine and copy its "
        "Hugging Face cache (~/.cache/huggingface) here."
    )
