"""Checks on the vectors and labels that the two learners are given."""

import numpy as np
from numpy.typing import ArrayLike


def as_table(X: ArrayLike, dimensions: int | None = None) -> np.ndarray:
    """`X` as finite floats of shape (n, d). A single vector is one row."""
    table = np.array(X, dtype=float, ndmin=2, copy=None)
    if table.ndim != 2 or not table.shape[1] or dimensions not in (None, table.shape[1]):
        raise ValueError(
            f"expected vectors of {dimensions or 'one or more'} numbers, got shape {table.shape}"
        )
    if not np.isfinite(table).all():
        raise ValueError("vectors must not hold NaN or infinity")
    return table


def as_vector(x: ArrayLike, dimensions: int) -> np.ndarray:
    """`x` as finite floats of shape (d,)."""
    return as_table(x, dimensions).reshape(dimensions)


def as_labelled_table(X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Copies of a table with at least one row, and of its labels."""
    table, labels = as_table(X), np.asarray(y)
    if not len(table) or labels.shape != (len(table),):
        raise ValueError("expected at least one vector, and one label for each")
    if labels.dtype.kind not in "iu" or labels.min() < 0:
        raise ValueError("labels must be whole numbers from 0 up")
    return table.copy(), labels.astype(np.intp)
