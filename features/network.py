"""A small causal network that measures each frame; `research/models/` trains it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

# The columns of its output. These seven are log odds: that the frame is in a vowel, that a vowel starts
# at it, that it is human speech, that its vowel is reduced, that it is nasal, and that the lips are closed
# or rounded.
VOWEL, ONSET, SPEECH, REDUCED, NASAL, LIPS_CLOSED, LIPS_ROUNDED = range(7)
TIMBRE = slice(7, 23)
"""Features learned for telling the vowels of many languages apart, whatever the consonants around them."""
SETTLED = TIMBRE.stop
"""The columns before this one are estimated again when `Shape.delay` more frames have been heard."""
VOICED, PITCH, SIZE = range(SETTLED, SETTLED + 3)
"""`VOICED` is log odds. From `PITCH` on, all columns are natural logarithms."""
FORMANTS = slice(SIZE + 1, SIZE + 4)
"""Estimates of F1–F3, which `features.formants` refines."""
PLACE = slice(FORMANTS.stop, FORMANTS.stop + 3)
"""F1–F3 as they would be in an average man's voice."""
OUTPUTS = PLACE.stop


@dataclass(frozen=True)
class Shape:
    """The network's architecture, as far as the weights don't show it."""

    look_backs: tuple[int, ...]
    """Each residual block's dilation: it sees its own step, and the one so many before."""
    delay: int
    """The look-ahead of the settled outputs, in frames."""
    normalised: bool
    """Whether each block's input is divided by its root mean square."""
    stride: int = 1
    """Frames in each step, both in and out."""
    knows_nose_and_lips: bool = False
    """False for the networks in older trained sets, whose columns for nasality and lips are empty."""

    @property
    def steps_waited(self) -> int:
        return self.delay // self.stride


class _Layer:
    """A linear layer with 8-bit weights and inputs, so that its result is the same for any block size or
    processor.

    The integers are held as float32, for which BLAS is fast everywhere. That is exact while a sum stays under
    2**24, which it does for up to 1,040 inputs.
    """

    def __init__(self, weight: np.ndarray, bias: np.ndarray) -> None:
        whole, steps = _quantised(weight.T.astype(np.float32))
        self._whole, self._steps = np.ascontiguousarray(whole.T), steps.T.copy()
        self._bias = bias.astype(np.float32)[None]  # As a row, which spares a live block the broadcasting.

    def __call__(self, values: np.ndarray, rectified: bool = False) -> np.ndarray:
        whole, steps = _quantised(values)
        result = whole @ self._whole
        result *= steps
        result *= self._steps
        result += self._bias
        return np.maximum(result, 0, out=result) if rectified else result


def _quantised(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row as integers from -127 to 127, and the scale that turns them back."""
    steps = np.maximum.reduce(np.abs(rows), 1, keepdims=True, initial=1e-20) / 127
    whole = rows / steps
    return np.rint(whole, out=whole), steps


class Network:
    def __init__(self, shape: Shape, weights: Mapping[str, np.ndarray]) -> None:
        self.shape, self.width = shape, len(weights["output.weight"])
        names = [name.removesuffix(".bias") for name in weights if name.endswith(".bias")]
        self.layers = {name: _Layer(weights[f"{name}.weight"], weights[f"{name}.bias"]) for name in names}

    def normalised(self, state: np.ndarray) -> np.ndarray:
        if self.shape.normalised:
            return state / np.sqrt(np.vecdot(state, state) / self.width + 1e-5)[:, None]
        return state


class NetworkStream:
    """Runs a network over successive blocks. Silent steps are skipped, and later steps see zeros for them."""

    def __init__(self, network: Network) -> None:
        self._network = network
        reaches = (*network.shape.look_backs, network.shape.steps_waited)
        self._histories = [np.zeros((reach, network.width), np.float32) for reach in reaches]

    def push(self, inputs: np.ndarray, audible: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's outputs, and the settled columns of the frame `Shape.delay` before it.

        `audible` covers a whole number of steps, and `inputs` has a row for each of its true entries.
        """
        stride = self._network.shape.stride
        by_step = audible.reshape(-1, stride)
        steps = np.logical_or.reduce(by_step, axis=1)
        rows = by_step[steps].ravel()
        stacked = np.zeros((len(rows), inputs.shape[1]), np.float32)
        stacked[rows] = inputs
        outputs, settled = self._run(stacked.reshape(-1, stride * inputs.shape[1]), steps)
        return outputs.reshape(-1, OUTPUTS)[rows], settled.reshape(-1, SETTLED)[rows]

    def _run(self, inputs: np.ndarray, audible: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        network, layers = self._network, self._network.layers
        state = layers["narrow"](layers["input"](inputs, rectified=True))
        for block in range(len(network.shape.look_backs)):
            joined = self._with_earlier(block, network.normalised(state), audible)
            state += layers[f"mix{block}"](layers[f"join{block}"](joined, rectified=True))
        last = network.normalised(state)
        return layers["output"](last), layers["settled"](self._with_earlier(-1, last, audible))

    def _with_earlier(self, block: int, values: np.ndarray, audible: np.ndarray) -> np.ndarray:
        count, whole = len(audible), values
        if len(values) < count:
            whole = np.zeros((count, self._network.width), np.float32)
            whole[audible] = values
        timeline = np.concatenate([self._histories[block], whole])
        self._histories[block] = timeline[count:]
        return np.concatenate([values, timeline[:count] if whole is values else timeline[:count][audible]], 1)
