"""Fine-tunes the network, on a GPU if there is one."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from training.questions.encoder import Encoder
from training.questions.examples import HEADS, Example
from whoknows.questions.network import GRAPH, LABELS, MODEL, MOST_FEATURES, numbered

_PASSES, _PIECES_IN_A_BATCH, _MOST_IN_A_BATCH = 2, 4096, 256
_RATE, _RATE_OF_NEW_WEIGHTS, _PACE_WHEN_RESUMING = 1.5e-4, 1e-3, 0.7
# How often a word's features, and a piece itself, are hidden, so that the network leans on neither alone.
_HIDDEN_FEATURES, _HIDDEN_PIECES, _MASK = 0.15, 0.02, 103
_SMOOTHING, _NO_TARGET = 0.01, -100
# Every word has a tag, and those would otherwise drown the few other labels.
_WEIGHT_OF_TAGS = 0.5


class _Batch(NamedTuple):
    pieces: Tensor
    features: Tensor
    targets: Tensor


def fit(examples: Sequence[Example], base: str, folder: Path, *, resumes: bool = False) -> None:
    """Writes the graph and its labels. If it `resumes`, it makes one gentler pass from the network that ships."""
    torch.manual_seed(0)
    random, device = Random(0), "cuda" if torch.cuda.is_available() else "cpu"
    features = sorted({name for example in examples for names in example.window.features for name in names})
    if resumes:
        features = json.loads((MODEL / LABELS).read_text(encoding="utf-8"))["features"]
    batches = _batches(examples, features, random, device)
    encoder = Encoder(base, len(features), sum(map(len, HEADS.values())))
    if resumes:
        encoder.load(MODEL / GRAPH)
    encoder.to(device).train()
    passes, pace = (1, _PACE_WHEN_RESUMING) if resumes else (_PASSES, 1)
    new = [*encoder.features.parameters(), *encoder.heads.parameters()]
    groups = [{"params": encoder.bert.parameters()}, {"params": new, "lr": pace * _RATE_OF_NEW_WEIGHTS}]
    optimiser = torch.optim.AdamW(groups, pace * _RATE, fused=True)
    steps = passes * len(batches)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 15, steps)
    for batch in tqdm([each for _ in range(passes) for each in random.sample(batches, len(batches))]):
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            loss = _loss(encoder, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    folder.mkdir(parents=True, exist_ok=True)
    encoder.export(folder / GRAPH)
    (folder / LABELS).write_text(json.dumps({"features": features, "heads": HEADS}, indent=1) + "\n", encoding="utf-8")


def _loss(encoder: Encoder, batch: _Batch) -> Tensor:
    mask = batch.pieces > 0
    chances = torch.rand(2, *mask.shape, device=mask.device)
    pieces = batch.pieces.masked_fill(chances[0] < _HIDDEN_PIECES, _MASK)
    features = batch.features * (chances[1] > _HIDDEN_FEATURES)[..., None]
    scores = encoder(pieces, features, mask).float().flatten(0, 1).split([len(each) for each in HEADS.values()], dim=1)
    losses = [
        cross_entropy(of_head, targets, ignore_index=_NO_TARGET, reduction="sum", label_smoothing=_SMOOTHING)
        * (_WEIGHT_OF_TAGS if head == "tag" else 1)
        for head, of_head, targets in zip(HEADS, scores, batch.targets.flatten(1), strict=True)
    ]
    return torch.stack(losses).sum() / _MOST_IN_A_BATCH


def _batches(examples: Sequence[Example], features: list[str], random: Random, device: str) -> list[_Batch]:
    """Questions of about one length go together, so that little is padding."""
    numbers = {name: number for number, name in enumerate(features, start=1)}
    row_of = cache(lambda names: numbered(names, numbers))
    waiting = sorted(examples, key=lambda example: len(example.window.pieces) + random.uniform(0, 8))
    batches = []
    while waiting:
        size = min(_MOST_IN_A_BATCH, _PIECES_IN_A_BATCH // len(waiting[-1].window.pieces))
        some, waiting[-size:] = waiting[-size:], []
        shape = len(some), max(len(example.window.pieces) for example in some)
        pieces, rows = np.zeros(shape, np.int64), np.zeros((*shape, MOST_FEATURES), np.int64)
        targets = np.full((len(HEADS), *shape), _NO_TARGET)
        for at, (window, wanted) in enumerate(some):
            pieces[at, : len(window.pieces)] = window.pieces
            rows[at, : len(window.pieces)] = [row_of(tuple(names)) for names in window.features]
            places, heads, labels = zip(*wanted, strict=True)
            targets[heads, at, places] = labels
        batches.append(_Batch(*(torch.from_numpy(each).to(device) for each in (pieces, rows, targets))))
    return batches
