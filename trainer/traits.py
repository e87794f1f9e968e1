"""What tells vowels apart and the map doesn't show: a glide, length, the lips, the nose and r-colouring."""

import math
from typing import Literal

import numpy as np

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.vowel_map import Sound

TraitAdvice = Literal["glide", "steady", "longer", "shorter", "round", "spread", "r", "no_r", "nose", "mouth"]

_LEAST_SHARE = 0.12
"""Of a sound's probability, which must go to vowels that have the target's trait."""
_LEAST_GLIDE_SHARE = 0.07
"""The same for a diphthong's own probability. Quick words flatten a glide."""
_LEAST_TRAVEL = 0.2
"""The share of a diphthong's usual movement that an unhurried one must make."""
_HURRIED = (0.22, 0.42)
"""Seconds. Under the second a glide is flattened, and under the first it may be gone."""
_R_COLOURED_F3 = 2000
_SPREAD_F2 = 1700
"""Hz, in a man's voice. Farther back, an unrounded vowel has neutral lips."""
_TILDE = "\u0303"


class Traits:
    """Each is a truth value for every vowel of the set."""

    def __init__(self, vowel_set: VowelSet, courses: np.ndarray) -> None:
        vowels = vowel_set.vowels
        self._travels = courses[:, -1] - courses[:, 0]
        self.glides = np.array([vowel.glide is not None for vowel in vowels])
        self.rounded = np.array([vowel.rounded for vowel in vowels])
        self.nasal = np.array([_TILDE in vowel.ipa for vowel in vowels])
        self._spread = ~self.rounded & [vowel.formants[1] > _SPREAD_F2 for vowel in vowels]
        self._r_coloured = np.array([vowel.formants[2] < _R_COLOURED_F3 for vowel in vowels])
        self._long = np.array([bool(vowel_set.long_from) and vowel.ipa.endswith("ː") for vowel in vowels])
        self._advice: list[tuple[np.ndarray, TraitAdvice, TraitAdvice]] = [
            (self.glides, "glide", "steady"),
            (self._long, "longer", "shorter"),
            (self._r_coloured, "r", "no_r"),
            (self.nasal, "nose", "mouth"),
        ]

    def differ(self, one: int, other: int) -> bool:
        return any(trait[one] != trait[other] for trait, *_ in self._advice)

    def contrast(self, target: int, other: int) -> TraitAdvice:
        """What turns the other vowel into the target, where the map doesn't part them."""
        for trait, having, lacking in self._advice:
            if trait[target] != trait[other]:
                return having if trait[target] else lacking
        return "glide"

    def distances(self, sound: Sound, target: int) -> dict[TraitAdvice, float]:
        """How wrong each trait is, under the advice that mends it. 1 is the edge of a hit."""
        if self.glides[target]:
            return {} if sound.travel is None else {"glide": self._stillness(sound, sound.travel, target)}
        # Until a vowel ends, neither its glide nor its length is known.
        known = self._advice[2:] if sound.travel is None else self._advice
        return {
            having if trait[target] else lacking: improbability(
                sound.probabilities @ (trait == trait[target])
            )
            for trait, having, lacking in known
        }

    def visible_fault(self, sound: Sound, target: int) -> Literal["r", "round", "spread"] | None:
        """What a child can be shown before the tongue's place, if most of the sound has it wrong."""
        if self._r_coloured[target]:
            return "r" if sound.probabilities @ self._r_coloured < 0.5 else None
        if self.rounded[target]:
            return "round" if self.rounding(sound) < 0.5 else None
        return "spread" if self._spread[target] and self.rounding(sound) > 0.5 else None

    def rounding(self, sound: Sound) -> float:
        """The probability that the lips are rounded."""
        return float(sound.probabilities @ self.rounded)

    def _stillness(self, sound: Sound, travel: np.ndarray, target: int) -> float:
        usual = self._travels[target]
        least = np.interp(sound.seconds, _HURRIED, (-3, _LEAST_TRAVEL))
        shortfall = (1 - travel @ usual / (usual @ usual + 1e-9)) / (1 - least)
        return max(float(shortfall), improbability(sound.probabilities[target], _LEAST_GLIDE_SHARE))


def improbability(probability: float, least: float = _LEAST_SHARE) -> float:
    """Grows as a Gaussian's distance does: 0 for a certainty, 1 at the least probability, and at most 2."""
    return min(math.sqrt(abs(math.log(min(probability, 1)) / math.log(least))), 2)
