"""Frame records, each with a label guessed from the vowel so far."""

import numpy as np

from vowelscope.features.frames import BANDS, COLUMNS, LEVEL, MEASURED, PEAKS, PERIODICITY, has_formants
from vowelscope.features.mouth import Mouth
from vowelscope.features.network import NASAL, PITCH, SIZE, VOICED, VOWEL
from vowelscope.features.pitch import PERIODIC
from vowelscope.features.spectrum import FRAME_SECONDS, RATE, SILENCE_DB, WINDOW
from vowelscope.learning.measurements import POINTS
from vowelscope.learning.probability import sigmoid
from vowelscope.learning.speaker import Speaker, VoiceChoice
from vowelscope.realtime.finder import VowelFinder
from vowelscope.realtime.measure import estimated_formants, hertz, vectors_of
from vowelscope.realtime.records import FrameRecord

_SMOOTHING = 10
"""A label comes from the mean of the vowel's latest frames, up to so many."""
_FEWEST_FRAMES = 2
"""Of a vowel, before it gets a label. A single one is too often a noise or a transition."""
_DECIBELS = 10 / np.log(10)


class FrameReporter:
    def __init__(self, speaker: Speaker, voice: VoiceChoice, finder: VowelFinder, origin: float) -> None:
        self._speaker, self._voice = speaker, voice
        self._origin, self._stride, self._done = origin, finder.shape.stride, 0
        self._look_ahead = WINDOW / 2 / RATE + finder.resampler.delay
        self._knows_nose = finder.shape.knows_nose_and_lips
        self._mouth = Mouth(speaker.model.fingerprint, self._knows_nose)
        self._recent = np.zeros((_SMOOTHING - 1, COLUMNS))
        self._frames_in_vowel = 0

    def report(self, rows: np.ndarray) -> list[FrameRecord]:
        """Records for the finder's next rows. Its very first is centred on the time `origin`."""
        guesses, least = self._guesses(rows), self._speaker.model.settings.least_confidence
        records, mouths = [], self._mouth.follow(rows, rows[:, LEVEL] > SILENCE_DB)
        columns = rows.tolist(), has_formants(rows).tolist(), sigmoid(rows[:, NASAL]).round(2).tolist()
        for index, (row, shaped, nasality) in enumerate(zip(*columns, strict=True)):
            time = self._origin + self._done * FRAME_SECONDS
            self._done += 1
            rest_of_step = -self._done % self._stride * FRAME_SECONDS
            voiced = row[VOICED] > 0
            f1, f2, f3 = map(hertz, row[PEAKS]) if shaped else (None, None, None)
            chances = guesses.get(index)
            likeliest = max(chances, key=chances.__getitem__) if chances else None
            confidence = chances[likeliest] if chances and likeliest and chances[likeliest] >= least else None
            records.append(
                FrameRecord(
                    time=round(time, 3),
                    heard=round(time + rest_of_step + self._look_ahead, 3),
                    level=round(row[LEVEL], 1),
                    voiced=voiced,
                    f0=hertz(row[PITCH]) if voiced or row[PERIODICITY] > PERIODIC else None,
                    f1=f1,
                    f2=f2,
                    f3=f3,
                    size=round(float(np.exp(row[SIZE])), 3) if shaped else None,
                    bands=_bands(row[BANDS]) if shaped else None,
                    vowel=likeliest if confidence else None,
                    confidence=confidence,
                    chances=chances,
                    estimated=estimated_formants(row[MEASURED]) if shaped else None,
                    nasality=nasality if shaped and self._knows_nose else None,
                    mouth=mouths[index],
                )
            )
        return records

    def _guesses(self, rows: np.ndarray) -> dict[int, dict[str, float]]:
        timeline = np.concatenate([self._recent, rows])
        self._recent = timeline[len(rows) :]
        so_far = self._lengths_so_far(rows)
        inside = np.flatnonzero(so_far >= _FEWEST_FRAMES)
        if not len(inside):
            return {}
        windows = timeline[inside[:, None] + np.arange(_SMOOTHING)[::-1]]
        in_vowel = np.arange(_SMOOTHING)[:, None] < so_far[inside, None, None]
        means = np.where(in_vowel, windows, 0).sum(axis=1) / in_vowel.sum(axis=1)
        vectors = vectors_of(np.repeat(means[:, None], len(POINTS), axis=1), so_far[inside] * FRAME_SECONDS)
        chances = (self._speaker.guess(vectors, self._voice) * sigmoid(means[:, VOWEL, None])).round(3)
        return {
            index: dict(zip(self._speaker.model.labels, each, strict=True))
            for index, each in zip(inside.tolist(), chances.tolist(), strict=True)
        }

    def _lengths_so_far(self, rows: np.ndarray) -> np.ndarray:
        """For how many frames a vowel has lasted at each row."""
        lengths = []
        for odds in rows[:, VOWEL].tolist():
            self._frames_in_vowel = self._frames_in_vowel + 1 if odds > 0 else 0
            lengths.append(self._frames_in_vowel)
        return np.array(lengths, int)


def _bands(logarithms: list[float]) -> list[float]:
    pairs = zip(logarithms[0::2], logarithms[1::2], strict=True)
    return [value for centre, share in pairs for value in (hertz(centre), round(float(_DECIBELS * share), 1))]
