"""Models as their authors published them, in PyTorch. Importing this module takes several seconds."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from sentence_transformers import SentenceTransformer

from whoknows.errors import ModelError
from whoknows.models.network import Array, Network, Role

transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]


class _Encoder(torch.nn.Module):
    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, types: torch.Tensor) -> Any:
        return self.model({"input_ids": ids, "attention_mask": torch.ones_like(ids)})["sentence_embedding"]


class _SpanScorer(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        uses_types = getattr(self.model.config, "type_vocab_size", 0) > 1
        scores = self.model(input_ids=ids, **({"token_type_ids": types} if uses_types else {}))
        return torch.stack([scores.start_logits, scores.end_logits], dim=1)


def has_cuda() -> bool:
    """Whether PyTorch can use an NVIDIA GPU."""
    return torch.cuda.is_available()


def load(role: Role, folder: Path, device: str) -> tuple[torch.nn.Module, Network]:
    """A model as a module from token ids to its output, and as a network that runs that module."""
    try:
        return _load_embedder(folder, device) if role == "embedder" else _load_qa(folder, device)
    except Exception as error:  # A damaged or foreign model fails in any way at all.
        raise ModelError(
            f"The model in {folder} could not be loaded as the {role} on {device} ({error}). "
            "Delete that folder if it is damaged, or name another model."
        ) from error


def _load_embedder(folder: Path, device: str) -> tuple[torch.nn.Module, Network]:
    model = SentenceTransformer(str(folder), device=device, local_files_only=True, model_kwargs=_options(device))
    module = _Encoder(model).eval()
    return module, Network(
        run=_runner(module, device),
        tokenizer=model.tokenizer.backend_tokenizer,
        max_tokens=model.max_seq_length or 512,
        query_prompt=model.prompts.get("query") or "",
        passage_prompt=model.prompts.get("document") or model.prompts.get("passage") or "",
    )


def _load_qa(folder: Path, device: str) -> tuple[torch.nn.Module, Network]:
    model = transformers.AutoModelForQuestionAnswering.from_pretrained(folder, **_options(device))
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder)
    module = _SpanScorer(model).to(device).eval()
    return module, Network(run=_runner(module, device), tokenizer=tokenizer.backend_tokenizer, max_tokens=384)


def _options(device: str) -> dict[str, Any]:
    """A CPU runs weights that are stored in 16 bits several times more slowly, and cannot export them."""
    return {"attn_implementation": "eager", "dtype": torch.float32 if device == "cpu" else "auto"}


def _runner(module: torch.nn.Module, device: str) -> Callable[[Array, Array], Array]:
    def run(ids: Array, types: Array) -> Array:
        with torch.inference_mode():
            output = module(torch.from_numpy(ids).to(device), torch.from_numpy(types).to(device))
        return np.asarray(output.float().cpu())

    return run
