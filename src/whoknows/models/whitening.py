"""Whitening: discounts what everyone in a folder shares.

Among thousands of cloud engineers, the "cloud" in a question tells nobody apart. So a query is turned away from the
directions in which the folder's own vectors mostly lie. The catalog's vectors stay as they are.
"""

import numpy as np

from whoknows.models.network import Array

# The more people, the better their spread is known, and the less the correction is damped.
_PEOPLE_FOR_FULL_STRENGTH, _LEAST_DAMPING, _MOST_DAMPING = 1600, 0.25, 100
FEWEST_PASSAGES = 50


def whitening(sample: Array, people: int) -> Array:
    """The matrix that whitens a query, from a sample of the folder's vectors."""
    size = sample.shape[1]
    damping = np.clip((_PEOPLE_FOR_FULL_STRENGTH / people) ** 2, _LEAST_DAMPING, _MOST_DAMPING)
    spread = sample.T @ sample * (size / len(sample))
    return np.linalg.inv(np.eye(size) + spread / damping).astype(np.float32)


def basis(matrix: Array | None) -> Array | None:
    """The square root of that matrix. A graph of vectors multiplied by it finds what a whitened query seeks."""
    if matrix is None:
        return None
    values, directions = np.linalg.eigh(matrix)
    root: Array = (directions * np.sqrt(values)) @ directions.T
    return root


def whitened(query: Array, matrix: Array | None) -> Array:
    """The query as a unit vector, with what is common discounted."""
    if matrix is None:
        return query
    direction: Array = matrix @ query
    return direction / max(float(np.linalg.norm(direction)), 1e-9)
