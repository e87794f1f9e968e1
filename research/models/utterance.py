"""A stretch of sound with what the network should say about each of its frames."""

from dataclasses import dataclass

import numpy as np

from vowelscope.features.network import FORMANTS, PITCH, PLACE, SIZE, TARGETS, VOICED, VOWEL
from vowelscope.features.spectrum import STEP


@dataclass
class Utterance:
    samples: np.ndarray
    targets: np.ndarray
    """(frames, TARGETS) in the network's output order, as natural logarithms; NaN where unknown."""
    label: int = -1
    """The index of the vowel in its corpus's set, where there is one."""


def with_pauses(utterance: Utterance, before: int, after: int) -> Utterance:
    """Silence on both sides, in frames, for noise and echoes to fill."""
    spoken = utterance.samples[: len(utterance.targets) * STEP]
    samples = np.pad(spoken, (before * STEP, after * STEP))
    targets = targets_for(samples, vowel=0, voiced=0)
    targets[before : before + len(utterance.targets)] = utterance.targets
    return Utterance(samples, targets, utterance.label)


def targets_for(
    samples: np.ndarray,
    vowel: np.ndarray | float,
    voiced: np.ndarray | float,
    pitch: np.ndarray | float = np.nan,
    formants: np.ndarray | float = np.nan,
    size: float = np.nan,
    scales: np.ndarray | float = np.nan,
) -> np.ndarray:
    """Targets from measurements in Hz. `scales` says how much higher each formant is than a man's."""
    targets = np.empty((len(samples) // STEP, TARGETS))
    targets[:, VOWEL], targets[:, VOICED] = vowel, voiced
    targets[:, PITCH], targets[:, SIZE] = np.log(pitch), np.log(size)
    targets[:, FORMANTS] = np.log(formants)
    targets[:, PLACE] = targets[:, FORMANTS] - np.log(scales)
    targets[targets[:, VOWEL] != 1, SIZE:] = np.nan
    return targets
