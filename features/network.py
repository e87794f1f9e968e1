"""A small causal network that reads formants, pitch and voice size from spectra; `training/` makes it."""

import hashlib
from collections.abc import Mapping
from functools import cache
from importlib import resources

import numpy as np

# The columns of its output. The first two are log odds; the next eight are natural logarithms.
VOWEL, VOICED, PITCH, SIZE = range(4)
FORMANTS = slice(4, 7)
PLACE = slice(7, 10)
"""F1–F3 as they would be in an average man's voice."""
TARGETS = PLACE.stop
TIMBRE = slice(TARGETS, TARGETS + 6)
"""Further features of the envelope, learned for telling vowels apart."""
LOOK_BACKS = (1, 2, 4, 8, 16)
"""Each block joins a frame to the one this many before it; together they see 320 ms."""
_HISTORY = max(LOOK_BACKS)


class Network:
    """The weights, as doubles: then results agree however many frames are computed at once."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.stored = dict(weights)
        self._weights = {name: array.astype(np.float64) for name, array in self.stored.items()}
        self.width = len(self._weights["output.weight"])
        self.fingerprint = hashlib.sha256(self._weights["output.weight"].astype("<f4").tobytes()).hexdigest()[
            :8
        ]

    def layer(self, name: str, values: np.ndarray, rectified: bool = False) -> np.ndarray:
        result = values @ self._weights[f"{name}.weight"]
        result += self._weights[f"{name}.bias"]
        return np.maximum(result, 0, out=result) if rectified else result


@cache
def built_in_network() -> Network:
    with (resources.files(__package__) / "network.npz").open("rb") as file:
        return Network(np.load(file))


class NetworkStream:
    """Runs a network over successive blocks. Silent frames cost nothing, and look like zeros later."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._histories = [np.zeros((_HISTORY, network.width)) for _ in LOOK_BACKS]

    def push(self, inputs: np.ndarray, audible: np.ndarray) -> np.ndarray:
        """The outputs for `inputs`, which has a row for each true entry of `audible`."""
        layer = self._network.layer
        rows = np.flatnonzero(audible) + _HISTORY
        state = layer("narrow", layer("input", inputs, rectified=True))
        for block, look_back in enumerate(LOOK_BACKS):
            timeline = np.zeros((_HISTORY + len(audible), self._network.width))
            timeline[:_HISTORY], timeline[rows] = self._histories[block], state
            self._histories[block] = timeline[-_HISTORY:]
            joined = np.concatenate([state, timeline[rows - look_back]], axis=1)
            state += layer(f"mix{block}", layer(f"join{block}", joined, rectified=True))
        return layer("output", state)
