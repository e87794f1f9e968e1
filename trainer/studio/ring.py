"""The latest values of an endless series, in memory that never grows."""

import numpy as np
from numpy.typing import DTypeLike


class Ring:
    """Values keep their place in the series. Those that are too old, or yet to come, read as zeros."""

    def __init__(self, capacity: int, dtype: DTypeLike, *shape: int) -> None:
        self._values = np.zeros((capacity, *shape), dtype)
        self.end = 0

    @property
    def first(self) -> int:
        return max(self.end - len(self._values), 0)

    def write(self, first: int, values: np.ndarray) -> None:
        """Whatever is skipped is zeros."""
        end = first + len(values)
        oldest = end - len(self._values)
        self._values[np.arange(max(self.end, oldest), first) % len(self._values)] = 0
        places = np.arange(max(first, oldest), end)
        self._values[places % len(self._values)] = values[len(values) - len(places) :]
        self.end = max(self.end, end)

    def read(self, first: int, end: int) -> np.ndarray:
        result = np.zeros((max(end - first, 0), *self._values.shape[1:]), self._values.dtype)
        low, high = max(first, self.first), min(end, self.end)
        if low < high:
            result[low - first : high - first] = self._values.take(np.arange(low, high), 0, mode="wrap")
        return result
