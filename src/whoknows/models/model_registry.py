"""Loads each model once for the whole process, on first use."""

import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from whoknows.errors import ModelError
from whoknows.models import hub, presets, tokens
from whoknows.models.machine import cores, resolve_device
from whoknows.types import OnProgress, Progress

if TYPE_CHECKING:
    from whoknows.models.embedder import Embedder
    from whoknows.models.extractive_qa import ExtractiveQA
    from whoknows.models.network import Network, Role

_loading = {"embedder": threading.Lock(), "qa": threading.Lock()}


@dataclass(frozen=True)
class ModelVersion:
    """One exact embedding model. Vectors from different versions are never compared.

    The prefixes, where set, take the place of the prompts that the model declares.
    """

    name: str
    fingerprint: str
    query_prefix: str | None = None
    passage_prefix: str | None = None

    @classmethod
    def installed(cls, name: str) -> "ModelVersion":
        """The version of `name` on this machine, which is downloaded if there is none."""
        local = Path(name).expanduser()
        return cls(str(local.resolve()) if local.is_dir() else name, hub.fingerprint(hub.model_folder(name)))


@dataclass(frozen=True)
class ModelRegistry:
    """Where and how models run. It is a plain value, so it can be sent to a worker."""

    device: str
    cache: Path
    qa_model: str

    def embedder(self, version: ModelVersion) -> "Embedder":
        """The embedder of exactly this version."""
        with _loading["embedder"]:
            return _embedder(self, version)

    def qa(self) -> "ExtractiveQA":
        """The extractive QA model."""
        with _loading["qa"]:
            return _qa(self)

    def has_gpu(self) -> bool:
        """Whether models run on a GPU."""
        return resolve_device(self.device) != "cpu"

    def prepare(self, role: "Role", name: str) -> None:
        """Downloads and exports a model without loading it, so that later use is quick and needs no network."""
        from whoknows.models import engines

        folder = hub.model_folder(name)
        if not self.has_gpu() and not hub.static_part(folder):
            engines.exported(role, folder, self.cache)

    def prepare_all(self, model: str | None, progress: OnProgress) -> None:
        """Prepares the tokenizer, the QA model, and the named embedder or else both presets."""
        embedders = [presets.model_named(name) for name in ([model] if model else presets.PRESETS)]
        wanted: list[tuple[Role, str]] = [("qa", self.qa_model), *(("embedder", name) for name in embedders)]
        tokens.encoding()
        for done, (role, name) in enumerate(wanted):
            progress(Progress("models", done, len(wanted), name))
            self.prepare(role, name)
        progress(Progress("models", len(wanted), len(wanted)))


@lru_cache(maxsize=2)
def _embedder(models: ModelRegistry, version: ModelVersion) -> "Embedder":
    from whoknows.models.embedder import Embedder

    network = _network(models, "embedder", version.name, version.fingerprint)
    query, passage = version.query_prefix or network.query_prompt, version.passage_prefix or network.passage_prompt
    return Embedder(replace(network, query_prompt=query, passage_prompt=passage))


@lru_cache(maxsize=2)
def _qa(models: ModelRegistry) -> "ExtractiveQA":
    from whoknows.models.extractive_qa import ExtractiveQA

    return ExtractiveQA(_network(models, "qa", models.qa_model, None))


def _network(models: ModelRegistry, role: "Role", name: str, fingerprint: str | None) -> "Network":
    from whoknows.models import engines

    folder = hub.model_folder(name)
    if fingerprint and hub.fingerprint(folder) != fingerprint:
        raise ModelError(f"The model in {folder} is not the one that built the index. Run `whoknows index`.")
    # Passages are embedded side by side, one to a core; the QA model has one long input at a time.
    return engines.load(role, folder, models.device, models.cache, threads=1 if role == "embedder" else cores())
