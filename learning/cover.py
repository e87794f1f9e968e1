"""The geometry of Grocholewski's steps 1-4, computed in blocks so that memory stays linear."""

from collections.abc import Iterator

import numpy as np

_BLOCK = 2**18  # distances held at once
_STRICTLY = 1 - 1e-6  # A factor, so that "nearer" means nearer by more than rounding could explain


def squared_norms(vectors: np.ndarray) -> np.ndarray:
    return np.vecdot(vectors, vectors)


def squared_distances(rows: np.ndarray, columns: np.ndarray, norms: np.ndarray | None = None) -> np.ndarray:
    """Squared Euclidean distances (n, m), good to about eight digits, and 0 between equal vectors.

    `norms` are the columns' `squared_norms`, if they are known.
    """
    row_norms = squared_norms(rows)[:, None]
    distances = (-2 * rows) @ columns.T
    distances += row_norms
    distances += squared_norms(columns) if norms is None else norms
    # The expansion loses precision on close pairs, so those few are measured directly.
    if len(close := (distances <= 1e-6 * row_norms).ravel().nonzero()[0]):
        row, column = np.divmod(close, len(columns))
        distances[row, column] = ((rows[row] - columns[column]) ** 2).sum(axis=1)
    return distances


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of rows whose distances to all columns fit in one block. There is always one."""
    step = max(1, _BLOCK // max(columns, 1))
    return (slice(start, start + step) for start in range(0, max(rows, 1), step))


def nearest(
    rows: np.ndarray, columns: np.ndarray, norms: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, its nearest column and their squared distance, which is infinite if there is none."""
    indices, least = np.zeros(len(rows), dtype=np.intp), np.full(len(rows), np.inf)
    if len(columns):
        for block in blocks(len(rows), len(columns)):
            distances = squared_distances(rows[block], columns, norms)
            indices[block], least[block] = distances.argmin(axis=1), distances.min(axis=1)
    return indices, least


def can_represent(distances: np.ndarray, clearances: np.ndarray) -> np.ndarray:
    """Step 1: a representative is nearer to an object than any other class is, or equal to it.

    An object's clearance is its squared distance to the nearest object of another class.
    """
    return distances <= _STRICTLY * clearances


def choose_representatives(vectors: np.ndarray, clearances: np.ndarray) -> np.ndarray:
    """Steps 2-4 for one class, a greedy set cover. Returns the index of each object's representative."""

    def tally(objects: np.ndarray) -> np.ndarray:
        """How many of `objects` each vector can represent."""
        counts = np.zeros(len(vectors), dtype=np.intp)
        for block in blocks(len(objects), len(vectors)):
            distances = squared_distances(vectors[objects[block]], vectors)
            counts += can_represent(distances, clearances[objects[block], None]).sum(axis=0)
        return counts

    owners = np.arange(len(vectors))
    if len(vectors) == 1:  # as it mostly is while adapting
        return owners
    waiting = owners.copy()
    powers = tally(waiting)
    while len(waiting) and powers.max() > 1:  # whoever is left then represents itself
        best = powers.argmax()
        distances = squared_distances(vectors[best, None], vectors[waiting])[0]
        represented = can_represent(distances, clearances[waiting])
        owners[waiting[represented]] = best
        powers -= tally(waiting[represented])
        powers[best] = 0
        waiting = waiting[~represented]
    return owners
