"""The traits of a vowel that the map doesn't show: glide, length, lip rounding, nasality and r-colouring."""

import math
from typing import Literal

import numpy as np

from vowelscope.learning.vowel_set import VowelSet
from vowelscope.trainer.vowel_map import Sound

TraitAdvice = Literal["glide", "steady", "longer", "shorter", "round", "spread", "r", "no_r", "nose", "mouth"]

_LEAST_SHARE = 0.12
"""Of a sound's probability, that must go to vowels with the target's trait."""
_LEAST_GLIDE_SHARES = (0.04, 0.2)
"""A diphthong's own least probability: in a quick word, which flattens its glide, and in a careful one."""
_CLEAR = 0.6
"""A miss gets advice on the lips or the r if their probability is under this."""
_LEAST_TRAVEL = 0.2
"""The share of a diphthong's usual movement that an unhurried one must make."""
_HURRIED, _FLATTENING = (0.2, 0.38), (0.4, 0)
"""A vowel of each of these lengths in seconds may fall so far short of a full glide, in log frequency."""
_NEAR = 0.3
"""In log frequency: how near a sound must start or end to a diphthong's own start or end."""
_LEAST_LENGTH_SHARE = 0.35
"""Of the probability of two vowels that length alone tells apart."""
_R_COLOURED_F3 = 2000
"""Hz, in a man's voice. No other vowel has so low an F3."""
_SPREAD_F2 = 1700
"""Hz, in a man's voice. Farther back, an unrounded vowel has neutral lips."""
_TILDE = "\u0303"


class Traits:
    """Each trait is an array with a truth value for every vowel of the set."""

    def __init__(self, vowel_set: VowelSet, courses: np.ndarray) -> None:
        vowels = vowel_set.vowels
        self._courses = courses
        self.glides = np.array([vowel.glide is not None for vowel in vowels])
        self.rounded = np.array([vowel.rounded for vowel in vowels])
        self.nasal = np.array([_TILDE in vowel.ipa for vowel in vowels])
        self._spread = ~self.rounded & [vowel.formants[1] > _SPREAD_F2 for vowel in vowels]
        self._r_coloured = np.array([vowel.formants[2] < _R_COLOURED_F3 for vowel in vowels])
        self._long = np.array([bool(vowel_set.long_from) and vowel.ipa.endswith("ː") for vowel in vowels])
        pairs = [[*map(vowel_set.labels.index, pair)] for pair in vowel_set.length_pairs]
        self._pairs = {vowel: pair for pair in pairs for vowel in pair}
        self._advice: list[tuple[np.ndarray, TraitAdvice, TraitAdvice]] = [
            (self.glides, "glide", "steady"),
            (self._long, "longer", "shorter"),
            (self._r_coloured, "r", "no_r"),
            (self.nasal, "nose", "mouth"),
        ]

    def differ(self, one: int, other: int) -> bool:
        return any(trait[one] != trait[other] for trait, *_ in self._advice)

    def contrast(self, target: int, other: int) -> TraitAdvice:
        """What turns the other vowel into the target, where the map doesn't separate them."""
        for trait, having, lacking in self._advice:
            if trait[target] != trait[other]:
                return having if trait[target] else lacking
        return "glide"

    def distances(self, sound: Sound, target: int) -> dict[TraitAdvice, float]:
        """How wrong each trait is, under the advice that mends it. 1 is the edge of a hit."""
        if self.glides[target]:
            return {} if sound.course is None else {"glide": self._stillness(sound, sound.course, target)}
        # Until a vowel ends, neither its glide nor its length is known.
        known = self._advice[2:] if sound.course is None else self._advice
        found = {
            having if trait[target] else lacking: improbability(
                sound.probabilities @ (trait == trait[target])
            )
            for trait, having, lacking in known
        }
        if sound.course is None:
            return found
        found["steady"] = max(found["steady"], self._drift(sound, sound.course, target))
        if pair := self._pairs.get(target):
            share = sound.probabilities[target] / sound.probabilities[pair].sum()
            found["longer" if self._long[target] else "shorter"] = improbability(share, _LEAST_LENGTH_SHARE)
        return found

    def visible_fault(self, sound: Sound, target: int) -> Literal["r", "round", "spread"] | None:
        """What a child can be shown before the tongue's place, unless the sound clearly has it right."""
        if self._r_coloured[target]:
            return "r" if sound.probabilities @ self._r_coloured < _CLEAR else None
        if self.rounded[target]:
            return "round" if self.rounding(sound) < _CLEAR else None
        return "spread" if self._spread[target] and 1 - self.rounding(sound) < _CLEAR else None

    def rounding(self, sound: Sound) -> float:
        """The probability that the lips are rounded."""
        return float(sound.probabilities @ self.rounded)

    def _stillness(self, sound: Sound, course: np.ndarray, target: int) -> float:
        along, usual = self._travel_along(course, target)
        least = _LEAST_TRAVEL * usual - np.interp(sound.seconds, _HURRIED, _FLATTENING)
        least_share = float(np.interp(sound.seconds, _HURRIED, _LEAST_GLIDE_SHARES))
        unlike = improbability(sound.probabilities[target], least_share)
        # A child who lingers on both ends sounds like no diphthong in a word, and is judged by the ends.
        if along > usual:
            start, end = self._courses[target, [0, -1]]
            ends = course[0] - start, course[-1] - (start + (end - start) * along / usual)
            unlike = min(unlike, float(np.linalg.norm(ends, axis=1).max()) / _NEAR)
        return max(float((usual - along) / (usual - least)), unlike)

    def _drift(self, sound: Sound, course: np.ndarray, target: int) -> float:
        """How much of a wide diphthong's way a steady vowel goes, if that starts near it."""
        leeway = float(np.interp(sound.seconds, _HURRIED, _FLATTENING))
        near = np.linalg.norm(self._courses[:, 0] - self._courses[target, 1], axis=1) < _NEAR
        ways = (self._travel_along(course, each) for each in np.flatnonzero(near & self.glides).tolist())
        return max((along / (usual + leeway) for along, usual in ways if usual > _NEAR), default=0)

    def _travel_along(self, course: np.ndarray, diphthong: int) -> tuple[float, float]:
        """How far a vowel goes in the diphthong's direction, and how far that usually does."""
        way = self._courses[diphthong, -1] - self._courses[diphthong, 0]
        usual = float(np.linalg.norm(way)) + 1e-9
        return float((course[-1] - course[0]) @ way) / usual, usual


def improbability(probability: float, least: float = _LEAST_SHARE) -> float:
    """A probability as a distance, like a Gaussian's: 0 for a certainty, 1 at `least`, and at most 2."""
    return min(math.sqrt(abs(math.log(min(probability, 1)) / math.log(least))), 2)
