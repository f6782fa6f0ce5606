"""The two embedding presets, and which one a folder gets."""

from dataclasses import dataclass

MOST_PASSAGES_FOR_BEST = 2500


@dataclass(frozen=True)
class Preset:
    """An embedding model. A person fits a need by meaning if their score reaches `cutoff`."""

    model: str
    cutoff: float


PRESETS = {
    "best": Preset("sentence-transformers/all-mpnet-base-v2", cutoff=0.2),
    "fast": Preset("sentence-transformers/all-MiniLM-L6-v2", cutoff=0.2),
}


def model_named(name: str) -> str:
    """The model that a setting names: a preset's, or else the hub model or folder itself."""
    return PRESETS[name].model if name in PRESETS else name


def default_model(passages: int, has_gpu: bool) -> str:
    """`best` takes several times as long to index, so a large folder gets it only with a GPU."""
    return PRESETS["best" if has_gpu or passages <= MOST_PASSAGES_FOR_BEST else "fast"].model


def cutoff_for(model: str) -> float:
    """A model that is not a preset has not been calibrated, and borrows the cut-off of `best`."""
    return next((preset for preset in PRESETS.values() if preset.model == model), PRESETS["best"]).cutoff
