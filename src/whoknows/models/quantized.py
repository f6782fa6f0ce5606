"""Runs an int8 export with onnxruntime."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from whoknows.models.network import Array, Network

GRAPH, TOKENIZER, DETAILS = "model.onnx", "tokenizer.json", "details.json"
UNFIT = 3  # The exit status of an export that can never work for its model.


def load(folder: Path, threads: int) -> Network:
    """Opens an export. `threads` is how many cores one run may use."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # Idle threads would otherwise burn a core for a while after every run.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # On a CPU, the fused layer normalisation is slower than the two steps that it replaces.
    session = onnxruntime.InferenceSession(
        str(folder / GRAPH), options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
    uses_types = len(session.get_inputs()) > 1

    def run(ids: Array, types: Array) -> Array:
        return np.asarray(session.run(None, {"ids": ids, "types": types} if uses_types else {"ids": ids})[0])

    details = json.loads((folder / DETAILS).read_text(encoding="utf-8"))
    return Network(run=run, tokenizer=Tokenizer.from_file(str(folder / TOKENIZER)), quantized=True, **details)
