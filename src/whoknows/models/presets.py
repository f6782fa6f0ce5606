"""The two embedding presets, and which one a folder gets."""

import math
from dataclasses import dataclass

MOST_PASSAGES_FOR_BEST = 3000


@dataclass(frozen=True)
class Preset:
    """An embedding model. `cutoff` is the cosine from which a passage fits a need, in a folder of 100 passages."""

    model: str
    cutoff: float
    rise: float


PRESETS = {
    "best": Preset("sentence-transformers/all-mpnet-base-v2", cutoff=0.225, rise=0.07),
    "fast": Preset("sentence-transformers/all-MiniLM-L6-v2", cutoff=0.22, rise=0.06),
}


def model_named(name: str) -> str:
    """The model that a setting names: a preset's, or else the hub model or folder itself."""
    return PRESETS[name].model if name in PRESETS else name


def default_model(passages: int, has_gpu: bool) -> str:
    """`best` takes several times as long to index, so a large folder gets it only with a GPU."""
    return PRESETS["best" if has_gpu or passages <= MOST_PASSAGES_FOR_BEST else "fast"].model


def cutoff(model: str, passages: int) -> float:
    """It rises with the folder, as the best chance resemblance does. Another model borrows the figure of `best`."""
    preset = next((each for each in PRESETS.values() if each.model == model), PRESETS["best"])
    return preset.cutoff + preset.rise * math.log10(min(10_000, max(30, passages)) / 100)
