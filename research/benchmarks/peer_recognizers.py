"""Recognisers and formant trackers to compare with. They share no analysis with the product."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import librosa
import numpy as np
import parselmouth
from scipy.ndimage import binary_closing, find_objects, label
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from vowelscope.recordings.phones import ARPABET

if TYPE_CHECKING:
    import pocketsphinx

RATE, STEP = 16_000, 160
_SHORTEST_FRAMES = 6


class Named(NamedTuple):
    start: float
    end: float
    vowel: str
    is_speech: bool = True


@cache
def _decoder() -> "pocketsphinx.Decoder":
    """With the settings that its makers give for phone recognition."""
    import pocketsphinx  # The tests use Praat as a peer, and install neither this one nor FastTrack.

    phones = pocketsphinx.get_model_path("en-us/en-us-phone.lm.bin")
    return pocketsphinx.Decoder(allphone=phones, lm=None, beam=1e-20, pbeam=1e-20, lw=2.0, loglevel="FATAL")


def pocketsphinx_vowels(samples: np.ndarray) -> list[Named]:
    decoder = _decoder()
    decoder.start_utt()
    decoder.process_raw((samples.clip(-1, 1) * 32767).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    heard = list(decoder.seg() or [])
    vowels = (each for each in heard if each.word.lower() in ARPABET)
    return [
        Named(each.start_frame / 100, (each.end_frame + 1) / 100, ARPABET[each.word.lower()])
        for each in vowels
    ]


def praat_formants(samples: np.ndarray) -> np.ndarray:
    """F1–F3 of each frame by Burg's method, with a ceiling chosen by the pitch."""
    pitch = np.median([hertz for hertz in _pitch(samples) if hertz >= 70])
    ceiling = 5000 if pitch < 170 else 6000 if pitch < 300 else 7000
    formants = parselmouth.Sound(samples.astype(float), RATE).to_formant_burg(STEP / RATE, 5, ceiling)
    times = np.clip(np.arange(len(samples) // STEP + 1) * STEP / RATE, formants.x1, formants.xs()[-1])
    return np.array([[formants.get_value_at_time(number, time) for number in (1, 2, 3)] for time in times])


def fasttrack_formants(samples: np.ndarray, start: float, end: float, times: np.ndarray) -> np.ndarray:
    """F1–F3 at these times of a vowel: the smoothed tracks of fasttrackpy's winner, with its defaults."""
    from fasttrackpy import CandidateTracks

    # Padded by a window, so that its frames cover the vowel.
    vowel = parselmouth.Sound(samples.astype(float), RATE).extract_part(
        start - 0.025, end + 0.025, preserve_times=True
    )
    winner = CandidateTracks(sound=vowel).winner
    return np.transpose(
        [np.interp(times, winner.time_domain, track) for track in winner.smoothed_formants[:3]]
    )


def _pitch(samples: np.ndarray) -> np.ndarray:
    track = parselmouth.Sound(samples.astype(float), RATE).to_pitch(STEP / RATE, 70, 600)
    times = np.arange(len(samples) // STEP + 1) * STEP / RATE
    return np.interp(times, track.xs(), track.selected_array["frequency"], 0, 0)


def voiced_stretches(samples: np.ndarray) -> list[tuple[float, float, np.ndarray]]:
    """Where Praat finds a pitch within 20 dB of the loudest such frame: start, end and features.

    The features are 12 MFCCs at three points, the pitch and the length.
    """
    pitch, level = _pitch(samples), librosa.feature.rms(y=samples, frame_length=400, hop_length=STEP)[0]
    mfccs = librosa.feature.mfcc(y=samples, sr=RATE, n_mfcc=13, n_fft=400, hop_length=STEP, n_mels=40)[1:].T
    voiced = pitch >= 70
    voiced &= level > 0.1 * level.max(where=voiced, initial=0)
    stretches = []
    for (run,) in find_objects(label(voiced | binary_closing(voiced, np.ones(3)))[0]):
        if len(rows := mfccs[run]) >= _SHORTEST_FRAMES:
            centres = (np.array([0.2, 0.5, 0.8]) * len(rows)).astype(int)
            points = [np.median(rows[max(0, centre - 2) : centre + 3], axis=0) for centre in centres]
            extras = np.log([np.median(pitch[run][voiced[run]]), len(rows)])
            stretches.append((run.start / 100, run.stop / 100, np.concatenate([*points, extras])))
    return stretches


class MfccSvm:
    """Names every voiced stretch by a support vector machine. It has no "not sure"."""

    def __init__(self, examples: Iterable[tuple[np.ndarray, str]]) -> None:
        features, vowels = zip(*examples, strict=True)
        self._classifier = make_pipeline(StandardScaler(), SVC(C=10)).fit(np.array(features), vowels)

    def __call__(self, samples: np.ndarray) -> list[Named]:
        stretches = voiced_stretches(samples)
        vowels = self._classifier.predict([features for *_, features in stretches]) if stretches else []
        return [
            Named(start, end, str(vowel)) for (start, end, _), vowel in zip(stretches, vowels, strict=True)
        ]
