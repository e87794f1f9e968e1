"""Two simple recognisers to compare with. They share no analysis with the product."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Self

import librosa
import numpy as np
import parselmouth
from scipy.ndimage import binary_closing, find_objects, label
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

RATE, STEP = 16_000, 160
SHORTEST = 8  # frames
Stretch = tuple[int, int, float]
"""First frame, end frame and median pitch."""


def voiced_stretches(samples: np.ndarray) -> list[Stretch]:
    """Where Praat finds a pitch within 20 dB of the loudest such frame, longest first."""
    track = parselmouth.Sound(samples.astype(float), RATE).to_pitch(STEP / RATE, 70, 600)
    level = librosa.feature.rms(y=samples, frame_length=400, hop_length=STEP)[0]
    pitch = np.interp(
        np.arange(len(level)) * STEP / RATE, track.xs(), track.selected_array["frequency"], 0, 0
    )
    voiced = pitch >= 70
    voiced &= level > 0.1 * level.max(where=voiced, initial=0)
    runs = [run for (run,) in find_objects(label(voiced | binary_closing(voiced, np.ones(3)))[0])]
    stretches = [(run.start, run.stop, float(np.median(pitch[run][voiced[run]]))) for run in runs]
    return sorted((each for each in stretches if each[1] - each[0] >= SHORTEST), key=lambda s: s[0] - s[1])


class Peer(ABC):
    """Names a recording's longest voiced stretch from its spectrum at three points, pitch and length."""

    classifier: Any

    @staticmethod
    @abstractmethod
    def track(samples: np.ndarray, pitch: float) -> np.ndarray:
        """Spectral features, a row every 10 ms."""

    @classmethod
    def measure(cls, samples: np.ndarray, stretches: list[Stretch] | None = None) -> np.ndarray | None:
        """The slow part, which folds can share. None if there is nothing to measure."""
        stretches = voiced_stretches(samples) if stretches is None else stretches
        if not stretches:
            return None
        first, end, pitch = stretches[0]
        rows = cls.track(samples, pitch)[first:end]
        centres = (np.array([0.2, 0.5, 0.8]) * len(rows)).astype(int)
        points = [np.median(rows[max(0, centre - 2) : centre + 3], axis=0) for centre in centres]
        features = np.concatenate([*points, np.log([pitch, len(rows)])])
        return features if np.isfinite(features).all() else None

    def fit_measured(self, examples: Iterable[tuple[np.ndarray | None, str]]) -> Self:
        features, vowels = zip(*(each for each in examples if each[0] is not None), strict=True)
        self.classifier.fit(np.array(features), vowels)
        return self

    def name_measured(self, features: np.ndarray | None) -> str | None:
        return None if features is None else str(self.classifier.predict([features])[0])

    def fit(self, recordings: Sequence[tuple[np.ndarray, str]]) -> Self:
        return self.fit_measured((self.measure(samples), vowel) for samples, vowel in recordings)

    def name(self, samples: np.ndarray) -> str | None:
        return self.name_measured(self.measure(samples))

    @classmethod
    def count(cls, samples: np.ndarray) -> int:
        """The vowels named in a long clip. A peer has no "not sure": it names all that it can measure."""
        return sum(cls.measure(samples, [stretch]) is not None for stretch in voiced_stretches(samples))


class MfccSvm(Peer):
    """12 MFCCs into a support vector machine."""

    def __init__(self) -> None:
        self.classifier = make_pipeline(StandardScaler(), SVC(C=10))

    @staticmethod
    def track(samples: np.ndarray, pitch: float) -> np.ndarray:
        mfccs = librosa.feature.mfcc(y=samples, sr=RATE, n_mfcc=13, n_fft=400, hop_length=STEP, n_mels=40)
        return mfccs[1:].T


class PraatGaussian(Peer):
    """Log F1–F3 from Praat's Burg analysis, with a ceiling chosen by pitch, into one Gaussian a vowel."""

    def __init__(self) -> None:
        self.classifier = make_pipeline(StandardScaler(), QuadraticDiscriminantAnalysis(reg_param=0.01))

    @staticmethod
    def track(samples: np.ndarray, pitch: float) -> np.ndarray:
        ceiling = 5000 if pitch < 170 else 6000 if pitch < 300 else 7000
        formants = parselmouth.Sound(samples.astype(float), RATE).to_formant_burg(STEP / RATE, 5, ceiling)
        times = np.clip(np.arange(len(samples) // STEP + 1) * STEP / RATE, formants.x1, formants.xs()[-1])
        return np.log([[formants.get_value_at_time(number, time) for number in (1, 2, 3)] for time in times])
