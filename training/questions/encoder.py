"""The network in torch: all-MiniLM-L6-v2 (Apache-2.0), with each word's features as further input, and our heads."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import BertModel

from whoknows.questions.network import MOST_FEATURES, MOST_PIECES

BASE = "sentence-transformers/all-MiniLM-L6-v2"
# Sixteen levels fit a bell curve best when they lie about a third of its deviation apart.
_LEVELS, _STEP = 16, 0.34


class Encoder(nn.Module):
    """The pieces' vectors are not trained, so words that no example has keep their place among the rest."""

    def __init__(self, base: str, features: int, labels: int) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(base, add_pooling_layer=False)
        embeddings = self.bert.embeddings
        self.pieces = _Packed(embeddings.word_embeddings.weight.detach())
        positions = embeddings.position_embeddings.weight.detach()[:MOST_PIECES].clone()
        embeddings.position_embeddings = nn.Embedding.from_pretrained(positions, freeze=False)
        self.features = nn.Embedding(features + 1, self.bert.config.hidden_size, padding_idx=0)
        nn.init.zeros_(self.features.weight)
        self.heads = nn.Sequential(nn.Dropout(0.1), nn.Linear(self.bert.config.hidden_size, labels))

    def forward(self, pieces: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        """Every label's score at every piece."""
        vectors = self.pieces(pieces) + self.features(features).sum(dim=2)
        return self.heads(self.bert(inputs_embeds=vectors, attention_mask=mask).last_hidden_state)

    def load(self, path: Path) -> None:
        """Takes over the weights of an exported graph, to go on from them."""
        graph = onnx.load(path).graph
        arrays = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
        weights = {name: arrays[name] for name in self.state_dict() if name in arrays}
        for node in (node for node in graph.node if node.op_type == "MatMulInteger"):
            # The export names a matrix by a number, and its layer "/heads/heads.1/MatMul_quant".
            layer = ".".join(node.name.split("/")[1:-1]).replace("heads.heads", "heads")
            matrix = node.input[1].removesuffix("_quantized")
            levels = arrays[f"{matrix}_quantized"].float() - arrays[f"{matrix}_zero_point"]
            weights[f"{layer}.weight"] = (levels * arrays[f"{matrix}_scale"]).T
        self.load_state_dict(self.state_dict() | weights)

    def export(self, path: Path) -> None:
        """Writes the graph that ships, with weights of eight bits."""
        self.eval().cpu()
        example = torch.ones(1, 9, dtype=torch.long), torch.zeros(1, 9, MOST_FEATURES, dtype=torch.long)
        with tempfile.TemporaryDirectory() as folder:
            full = Path(folder) / "float32.onnx"
            axes = {"pieces": {1: "length"}, "features": {1: "length"}}
            torch.onnx.export(
                self, example, str(full), input_names=list(axes), dynamic_axes=axes, opset_version=17, dynamo=False
            )
            quantize_dynamic(full, path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


class _Packed(nn.Module):
    """A table of vectors with four bits to a number, since it would otherwise be half of the file."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        mean = vectors.mean(dim=0)
        steps = (vectors - mean).std(dim=1, keepdim=True) * _STEP
        high, low = ((vectors - mean) / steps + (_LEVELS - 1) / 2).round().clamp(0, _LEVELS - 1).chunk(2, dim=1)
        self.register_buffer("pairs", (high * _LEVELS + low).to(torch.uint8))
        self.register_buffer("steps", steps)
        self.register_buffer("mean", mean)

    def forward(self, pieces: Tensor) -> Tensor:
        pairs = self.pairs[pieces].float()
        high = torch.floor(pairs / _LEVELS)
        return (torch.cat([high, pairs - high * _LEVELS], dim=2) - (_LEVELS - 1) / 2) * self.steps[pieces] + self.mean
