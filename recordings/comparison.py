"""Labelled recordings in each front end's space, and for comparison in that of MFCCs."""

import numpy as np
import soxr

from vowelscope.features.spectrum import FRAME_SECONDS, RATE
from vowelscope.learning.consistent_subset import ConsistentSubset
from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.inspection import Space, space_of_tokens, usual_voice
from vowelscope.learning.measurements import POINTS
from vowelscope.learning.metric import discriminant_axes
from vowelscope.learning.model import Model
from vowelscope.learning.speaker import VoiceChoice
from vowelscope.realtime.progress import tracked
from vowelscope.realtime.training import fit_model
from vowelscope.recordings.clips import Clip, read_clips
from vowelscope.recordings.labelled import hear_clip, measure_entries
from vowelscope.recordings.manifest import Entry

COEFFICIENTS, MEL_BANDS, WINDOW, FFT = 12, 26, 400, 512
"""HTK's usual settings. The coefficient for loudness is left out."""
SHRINKAGE = 0.1
"""Of the covariance within vowels toward a sphere, which keeps it invertible with few takes."""


def spaces_of_recordings(
    entries: list[Entry], voice: VoiceChoice = "auto", notify: Notify = unsaid
) -> tuple[dict[str, Space], list[Entry]]:
    """Returns the recordings' space under each front end, and the entry of each vector in those.

    entries: from `read_manifest`. Those in which no vowel is heard are left out.
    voice: "adult" or "child", whose expert to use, if "auto" isn't to decide.
    notify: gets a line for each thing that the user should know.

    >>> listed = read_manifest(Path("recordings/manifest.csv"))
    >>> entries = [each for each in listed if each.path.stem == "synthetic-es"]
    >>> sorted(spaces_of_recordings(entries)[0])
    ['bands', 'formants', 'full', 'mfcc']
    """
    measured = measure_entries(entries, 0, notify)
    entries, tokens = [entry for entry, _ in measured], [tokens[0] for _, tokens in measured]
    model = fit_model(tokens, "recordings")
    whose = usual_voice(tokens) if voice == "auto" else voice
    spaces: dict[str, Space] = {
        front_end: space_of_tokens(model.with_front_end(front_end), whose, tokens)
        for front_end in model.panels
    }
    clips = tracked(read_clips(entries), len(entries), "Measuring MFCCs")
    mfccs = {clip.entry: _mfccs(clip, model) for clip in clips}
    full = spaces["full"]
    labels = full.subset.labels
    points = _discriminated(np.array([mfccs[entry] for entry in entries]), labels)
    spaces["mfcc"] = Space("any voice", full.labels, ConsistentSubset().fit(points, labels), full.places)
    return spaces, entries


def _mfccs(clip: Clip, model: Model) -> np.ndarray:
    """At the points of the vowel where the full front end measures it."""
    import librosa

    interval = clip.interval
    if interval is None:
        vowel = hear_clip(model, clip)
        interval = (vowel.start, vowel.end) if vowel else (0, len(clip.samples) / clip.rate)
    samples = np.pad(soxr.resample(clip.samples, clip.rate, RATE), (0, FFT))
    frames = librosa.feature.mfcc(
        y=np.diff(samples, prepend=0),
        sr=RATE,
        n_mfcc=COEFFICIENTS + 1,
        n_mels=MEL_BANDS,
        n_fft=FFT,
        win_length=WINDOW,
        hop_length=round(FRAME_SECONDS * RATE),
    )
    middles = (np.interp(POINTS, (0, 1), interval) / FRAME_SECONDS).round().astype(int)
    return frames[1:].take(middles[:, None] + [-1, 0, 1], axis=1, mode="clip").mean(axis=2).ravel()


def _discriminated(table: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Linear discriminant analysis, which the other front ends get too."""
    kinds, index = np.unique(labels, return_inverse=True)
    means = np.array([table[index == kind].mean(axis=0) for kind in range(len(kinds))])
    within = np.cov((table - means[index]).T, bias=True)
    sphere = np.eye(len(within)) * (within.diagonal().mean() + 1e-6)
    return table @ discriminant_axes(means, (1 - SHRINKAGE) * within + SHRINKAGE * sphere)
