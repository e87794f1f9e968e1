"""Finds where one held vowel gives way to another in the same breath, which the network often misses."""

from dataclasses import dataclass

import numpy as np

from vowelscope.features.frames import BANDS
from vowelscope.features.network import FORMANTS


@dataclass(frozen=True)
class JoinFinder:
    """Compares two plateaus of the formants, with a transition between them.

    A diphthong moves all the time, so the step between its plateaus is little more than the drift in each.
    `python -m research.models.joins` fits these numbers.
    """

    plateau_frames: int = 20
    transition_frames: int = 16
    least_step: float = 0.08
    """In log frequency."""
    drift_weight: float = 3.0
    """The step must also exceed the drift so many times."""
    least_band_step: float = 0.35
    """Of the bands' log centres. A formant's estimate can jump in a steady sound, but the bands can't."""

    @property
    def frames(self) -> int:
        return 2 * self.plateau_frames + self.transition_frames

    def frames_since_join(self, rows: np.ndarray) -> int | None:
        """From the latest `frames` of a vowel. None if they are all one vowel."""
        plateaus = np.concatenate([rows[: self.plateau_frames], rows[-self.plateau_frames :]])
        halves = plateaus.reshape(4, -1, rows.shape[1]).mean(axis=1)
        changes = np.diff(halves, axis=0)
        drift, step, later_drift = np.linalg.norm(changes[:, FORMANTS], axis=1).tolist()
        if step <= self.least_step + self.drift_weight * (drift + later_drift):
            return None
        if np.linalg.norm(changes[1, BANDS][::2]) <= self.least_band_step:
            return None
        halfway = halves[1:3, FORMANTS].mean(axis=0)
        return int(np.count_nonzero((rows[:, FORMANTS] - halfway) @ changes[1, FORMANTS] > 0))
