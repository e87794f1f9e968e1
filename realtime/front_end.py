"""The front end that goes with a model: built from the model's description of it, or the built-in one."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from vowelscope.features import spectrum
from vowelscope.features.bands import BAND_HZ, Bands
from vowelscope.features.frames import FeatureExtractor
from vowelscope.features.network import Network, Shape
from vowelscope.learning.measurements import POINTS
from vowelscope.learning.model import Analysis
from vowelscope.realtime.speech_gate import Evidence

_FIXED = {
    "spectrum": {
        "rate": spectrum.RATE,
        "step": spectrum.STEP,
        "window": spectrum.WINDOW,
        "channels": len(spectrum.CHANNEL_HZ),
        "inputs": spectrum.INPUTS,
    },
    "points": list(POINTS),
}
"""The parts of a description that must be as in this release."""
_FARTHEST_BACK, _LONGEST_DELAY = 100, 30
"""Limits in steps and frames, far above any real network's. A damaged file could otherwise fill memory."""


def describe(shape: Shape, evidence: Evidence, weights: Mapping[str, np.ndarray]) -> Analysis:
    """A newly trained network and its gate, with the rest of this release's front end."""
    fingerprint = hashlib.sha256(weights["output.weight"].astype("<f4").tobytes()).hexdigest()[:8]
    chosen = {"network": asdict(shape), "bands": BAND_HZ, "evidence": asdict(evidence)}
    return Analysis(fingerprint, _FIXED | chosen, weights)


@cache
def built_in_analysis() -> Analysis:
    with (resources.files("vowelscope.features") / "network.npz").open("rb") as file:
        weights = dict(np.load(file))
    shape, evidence = (json.loads(str(weights.pop(name))) for name in ("shape", "evidence"))
    return describe(Shape(**shape), Evidence(**evidence), weights)


def without_weights(analysis: Analysis) -> Analysis:
    """For a model that is rebuilt with the built-in network, and so needn't carry a copy."""
    return replace(analysis, weights=None)


def extractor_for(analysis: Analysis) -> FeatureExtractor:
    """Raises ValueError if the description doesn't fit the weights, or this release."""
    return FeatureExtractor(*_parts(analysis))


def shape_of(analysis: Analysis) -> Shape:
    return Shape(**analysis.description["network"])


def evidence_for(analysis: Analysis) -> Evidence:
    return Evidence(**{name: float(value) for name, value in analysis.description["evidence"].items()})


@lru_cache(maxsize=8)
def _parts(analysis: Analysis) -> tuple[Network, Bands]:
    described, weights = analysis.description, analysis.weights
    if weights is None and analysis.fingerprint == built_in_analysis().fingerprint:
        return _parts(built_in_analysis())
    shape = shape_of(analysis)
    if weights is None or any(described[part] != fixed for part, fixed in _FIXED.items()):
        raise ValueError("another front end")
    blocks = sum(name.startswith("join") for name in weights) // 2
    if (
        len(shape.look_backs) != blocks
        or max(shape.look_backs) > _FARTHEST_BACK
        or shape.delay > _LONGEST_DELAY
        or shape.stride * spectrum.INPUTS != len(weights["input.weight"])
    ):
        raise ValueError("another shape")
    return Network(shape, weights), Bands(described["bands"])
