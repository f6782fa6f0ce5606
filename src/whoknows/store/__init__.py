"""The index folder: the SQLite catalog, which holds the truth, and the Chroma generations built from it."""
