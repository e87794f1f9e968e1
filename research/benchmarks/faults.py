"""Real children's words from `hillenbrand`, altered to have the faults of deaf speech."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import parselmouth
from parselmouth.praat import call

from research.altered import change_voice
from research.benchmarks.attempts import padded
from research.corpora import CORPORA, Row, load, numbers
from vowelscope.features.spectrum import RATE, STEP
from vowelscope.features.synthesis import filtered, per_sample, resonance

_SCHWA = np.array([620.0, 1800.0])
"""F1 and F2 of a child of eleven."""
_BANDWIDTHS = (100, 140)


@dataclass(frozen=True)
class Word:
    vowel: str
    samples: np.ndarray
    start: float
    end: float
    formants: np.ndarray
    """F1 and F2 where the vowel is steadiest, as the authors measured them."""

    def as_said(self) -> np.ndarray:
        return padded(self.samples)

    def held(self) -> np.ndarray:
        return padded(self._drawn_out(0.5))

    def sliding(self, into_schwa: bool) -> np.ndarray:
        """ "Ee-uh", or "uh-ee"."""
        sound = self._drawn_out(0.6)
        share = np.interp(np.linspace(0, 1, len(sound) // STEP), (0.35, 0.75), (0, 1))
        return padded(self._centralised(sound, share if into_schwa else share[::-1]))

    def with_added_syllable(self) -> np.ndarray:
        """ "Heed-uh": after the /d/ comes a softer, lower piece of the vowel, made into a schwa."""
        sound = change_voice(self._drawn_out(0.2), 1, 0.9 * _pitch(self.samples))
        schwa = self._centralised(sound, np.ones(len(sound) // STEP))
        return padded(np.concatenate([self.samples[: round((self.end + 0.08) * RATE)], 0.6 * schwa]))

    def nasal(self) -> np.ndarray:
        """A wider F1, with a murmur below it and a pole and a zero above (after Chen 1997)."""
        f1 = self.formants[0]
        response = resonance(f1, 300) / resonance(f1, 100) * resonance(300, 90) / resonance(400, 200)
        return padded(_through(self._drawn_out(0.5), response * resonance(1150, 130) / resonance(1450, 200)))

    def with_pitch_break(self, factor: float) -> np.ndarray:
        sound, pitch = parselmouth.Sound(self._drawn_out(0.6), RATE), _pitch(self.samples)
        manipulation, tier = call(sound, "To Manipulation", 0.01, 70, 600), call("Create PitchTier", "", 0, 1)
        call(tier, "Add point", 0.3, pitch)
        call(tier, "Add point", 0.32, pitch * factor)
        call([manipulation, tier], "Replace pitch tier")
        return padded(call(manipulation, "Get resynthesis (overlap-add)").values[0])

    def _drawn_out(self, seconds: float) -> np.ndarray:
        """The part of the vowel that the /d/ doesn't yet pull at."""
        first, last = (round(RATE * (self.start + share * (self.end - self.start))) for share in (0.1, 0.55))
        sound = self.samples[first:last]
        for _ in range(2):  # Praat lengthens by three at most
            sound = change_voice(sound, 1, 0, (seconds * RATE / (last - first)) ** 0.5)
        time = np.arange(len(sound)) / RATE
        return sound * np.minimum(1, np.minimum(time / 0.02, time[::-1] / 0.04))

    def _centralised(self, sound: np.ndarray, share: np.ndarray) -> np.ndarray:
        moved = self.formants * (_SCHWA / self.formants) ** share[:, None]
        parts = zip(moved.T, self.formants, _BANDWIDTHS, strict=True)
        return _through(sound, np.prod([resonance(to, w) / resonance(at, w) for to, at, w in parts], axis=0))


def _through(sound: np.ndarray, response: np.ndarray) -> np.ndarray:
    """Filtered, with the loudness that it had."""
    frames = sound[: len(sound) // STEP * STEP].reshape(-1, STEP)
    level = per_sample(np.sqrt(np.convolve(frames.var(axis=1), np.ones(3) / 3, "same")))
    return level * filtered(frames.ravel(), np.broadcast_to(response, (len(frames), response.shape[-1])))


def _pitch(samples: np.ndarray) -> float:
    return call(parselmouth.Sound(samples, RATE).to_pitch(), "Get quantile", 0, 0, 0.5, "Hertz")


def childrens_words(rows: list[Row]) -> Iterator[Word]:
    for row in rows:
        formants = numbers(row, "f1", "f2")
        if row["group"] in ("boy", "girl") and np.isfinite(formants).all():
            samples = load(CORPORA / "hillenbrand" / row["file"])
            yield Word(row["vowel"], samples, *numbers(row, "start", "end"), formants)
