"""Exports a model to int8 ONNX and checks it: `python -m whoknows.models.export ROLE MODEL TARGET`.

It runs as a process of its own, so that the application never pays for PyTorch's start-up time and memory.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from whoknows.errors import ModelError
from whoknows.models import originals, quantized
from whoknows.models.network import Network, Role

_LEAST_COSINE = 0.97
_FEED_FORWARD = re.compile(r"\d/output/dense/MatMul")
# Of different lengths, because a faulty trace works only for the length that it was made with.
_SAMPLES = (
    ("Where is the workshop?", "The workshop is in Ghent."),
    ("What did she study?", "She studied marine biology, then spent six years restoring oyster reefs for a charity."),
    ("How many beds?", "He manages a ward of 28 beds. " + "Most patients there are recovering from surgery. " * 12),
)


def export(role: Role, source: Path, target: Path) -> None:
    """Writes the export into `target`. Raises if it does not behave like the original."""
    module, original = originals.load(role, source, "cpu")
    example = torch.tensor([original.tokenizer.encode(*_SAMPLES[1]).ids])
    full = target / "float32.onnx"
    torch.onnx.export(
        module,
        (example, torch.zeros_like(example)),
        str(full),
        input_names=["ids", "types"],
        dynamic_axes={"ids": {1: "tokens"}, "types": {1: "tokens"}},
        opset_version=17,
        dynamo=False,
    )
    original.tokenizer.save(str(target / quantized.TOKENIZER))
    details = {name: getattr(original, name) for name in ("max_tokens", "query_prompt", "passage_prompt")}
    (target / quantized.DETAILS).write_text(json.dumps(details), encoding="utf-8")
    # Some models have outliers in their feed-forward layers that int8 cannot hold. Those layers then stay in float32.
    feed_forward = [node.name for node in onnx.load(full).graph.node if _FEED_FORWARD.search(node.name)]
    for kept in ([], feed_forward):
        graph = target / quantized.GRAPH
        quantize_dynamic(
            full, graph, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_exclude=kept
        )
        if (cosine := likeness(original, quantized.load(target, threads=1))) >= _LEAST_COSINE:
            full.unlink()
            return
    raise ModelError(f"The export differs from the original (cosine {cosine:.2f}).")


def likeness(original: Network, exported: Network) -> float:
    """The lowest cosine between the two networks' outputs."""
    cosines = []
    for sample in _SAMPLES:
        wanted, found = (each.apply([each.tokenizer.encode(*sample)]).ravel() for each in (original, exported))
        cosines.append(wanted @ found / (np.linalg.norm(wanted) * np.linalg.norm(found)))
    return float(np.min(cosines))


if __name__ == "__main__":
    try:
        export("embedder" if sys.argv[1] == "embedder" else "qa", Path(sys.argv[2]), Path(sys.argv[3]))
    except (OSError, MemoryError):
        raise  # The machine's fault, not the model's: the next run tries again.
    except Exception as error:
        print(error)
        sys.exit(quantized.UNFIT)
