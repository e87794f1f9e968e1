"""Brings a trained set of an earlier format to the next. Each number here is as that format had it."""

import math
from typing import Any

import numpy as np

_BANDS_1 = [
    [120, 230, 800, 1100],
    [650, 950, 2400, 2900],
    [350, 600, 1200, 1600],
    [950, 1250, 1800, 2200],
    [1500, 1900, 2900, 3300],
]
_ANALYSIS_1 = {
    "spectrum": {"rate": 16000, "step": 160, "window": 640, "channels": 96, "inputs": 139},
    "network": {"look_backs": [1, 2, 4, 8, 16], "delay": 0, "normalised": False},
    "bands": _BANDS_1,
    "evidence": {
        "faintest": -0.7,
        "after_speech": -0.7,
        "alone": 0,
        "clear": 2.5,
        "brevity": 7,
        "shrillness": 2,
        "jumpiness": 1.5,
        "vowel_weight": 0,
        "stiffness": 0,
        "hoarseness": 0,
        "emphasis": 0,
    },
    "points": [0.2, 0.5, 0.8],
}
_SETTINGS_1 = {
    "guard": {"alpha": 0.5, "shrinkage": 0.5, "outer": 0.9999, "margin": 1.0, "memory": 40},
    "matcher": {"rule": "power", "capacity": 40, "sharpness": 6.0},
    "prior_count": 5,
    "gaussian_weight": 0.6,
    "matcher_weight": 0.25,
    "shared": 0.4,
    "particular": 0.45,
    "fleeting": 0.35,
    "caution_in_words": 1,
    "most_spoken_share": 0.8,
    "still_travel": 0.05,
    "least_confidence": 0.25,
    "farthest": 12.0,
}


def _from_format_1(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Format 1 had no description of its front end, and 6 timbre features for today's 16.

    Its network had no delay and fewer outputs. The added ones say that every vowel is speech, that none is
    reduced, and that none starts inside another.
    """
    header |= {"analysis": _ANALYSIS_1, "settings": _SETTINGS_1}
    header["vowel_set"]["reduced"] = None

    def widened(array: np.ndarray, axis: int) -> np.ndarray:
        return np.insert(array, np.repeat([54, 60, 66], 10), 0, axis)

    arrays["means"] = widened(arrays["means"], 1)
    arrays["covariance"] = widened(widened(arrays["covariance"], 0), 1)
    for index in range(len(header["experts"])):
        arrays[f"{index}/projection"] = widened(arrays[f"{index}/projection"], 0)
        arrays[f"{index}/counts"] = np.full(len(arrays["means"]), 5)

    nothing = 16
    columns = [0, nothing, 0, nothing, *range(10, 16), *[nothing] * 10, *range(1, 10)]
    weight = np.insert(arrays["network/output.weight"], nothing, 0, 1)[:, columns]
    bias = np.insert(arrays["network/output.bias"], nothing, 0)[columns]
    bias[[1, 3]] = -10
    arrays |= {"network/output.weight": weight, "network/output.bias": bias}
    arrays["network/settled.weight"] = np.concatenate([weight, 0 * weight])[:, :20]
    arrays["network/settled.bias"] = bias[:20]


_EVIDENCE_2 = {
    "surest_frame": 6,
    "shrill_from": math.log(440),
    "shrill_to": math.log(560),
    "jumpy_from": 0.01,
    "jumpy_to": 0.025,
    "stiff_from": 0.0005,
    "stiff_to": 0.00025,
    "phrase_frames": 100,
    "closure_frames": 50,
    "release_share": 0.25,
}
_SETTINGS_KEPT_FROM_2 = (
    "guard",
    "matcher",
    "gaussian_weight",
    "matcher_weight",
    "least_confidence",
    "farthest",
)


def _from_format_2(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Format 2 had fixed numbers in its speech gate, and experts with styles.

    Its vectors lacked the nine peaks at their end, and its network had no outputs for nasality and lips.
    """
    analysis, settings = header["analysis"], header["settings"]
    # Its evidence came out about twice as large as true log odds. Halving all of it changes no answer.
    evidence = {"speech_weight": 1} | analysis["evidence"]
    halved = {name: value if name == "emphasis" else value / 2 for name, value in evidence.items()}
    header["analysis"] = analysis | {"evidence": _EVIDENCE_2 | halved}
    header["settings"] = {name: settings[name] for name in _SETTINGS_KEPT_FROM_2} | {"child_size": 1.215}
    with_spoken = {front_end for front_end, _, style in header["experts"] if style == "spoken"}
    for index, (front_end, voice, style) in enumerate(header["experts"]):
        shares = {
            "most_spoken_share": settings["most_spoken_share"] * (front_end in with_spoken),
            "still_travel": settings["still_travel"],
        }
        header["experts"][index] = front_end, voice, {"spoken": style == "spoken"} | shares
        arrays[f"{index}/projection"] = np.pad(arrays[f"{index}/projection"], ((0, 9), (0, 0)))

    # The network's formants, which come first, stand in for the peaks.
    columns = [*range(len(arrays["covariance"])), *range(9)]
    arrays["means"], arrays["covariance"] = (
        arrays["means"][:, columns],
        arrays["covariance"][np.ix_(columns, columns)],
    )

    for layer, width in [("output", 29), ("settled", 20)]:
        for name in arrays.keys() & {f"network/{layer}.weight", f"network/{layer}.bias"}:
            places = np.repeat(np.arange(4, arrays[name].shape[-1], width), 3)
            arrays[name] = np.insert(arrays[name], places, 0, axis=-1)


MIGRATIONS = [_from_format_1, _from_format_2]
"""Each changes a header and its arrays in place."""
