"""The two embedding presets, and which one a folder gets."""

MOST_PASSAGES_FOR_BEST = 3000
PRESETS = {"best": "sentence-transformers/all-mpnet-base-v2", "fast": "sentence-transformers/all-MiniLM-L6-v2"}


def model_named(name: str) -> str:
    """The model that a setting names: a preset's, or else the hub model or folder itself."""
    return PRESETS.get(name, name)


def preset_of(model: str) -> str | None:
    """The preset whose model this is, if any."""
    return next((name for name, each in PRESETS.items() if each == model), None)


def default_model(passages: int, has_gpu: bool) -> str:
    """`best` takes several times as long to index, so a large folder gets it only with a GPU."""
    return PRESETS["best" if has_gpu or passages <= MOST_PASSAGES_FOR_BEST else "fast"]
