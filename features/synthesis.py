"""Synthetic speech from a source and a filter, with known formants and pitch."""

from collections.abc import Sequence

import numpy as np

from vowelscope.features.spectrum import FRAME_SECONDS, RATE, STEP

_FFT = 800
"""Five frames, which holds a window and the ringing of the narrowest formant."""
HZ = np.fft.rfftfreq(_FFT, 1 / RATE).astype(np.float32)
_HIGHEST_RESONANCE = 10
"""Those of a man's vocal tract above the tenth lie beyond 8 kHz, and are lumped together."""


def random_voice(rng: np.random.Generator) -> tuple[float, np.ndarray, float]:
    """A size, each formant's scale, and a pitch that usually, but not always, suits the size."""
    kind = rng.choice(4, p=[0.3, 0.25, 0.2, 0.25])
    size = [0.99, 1.15, 1.26, 1.42][kind] * rng.lognormal(0, [0.055, 0.045, 0.045, 0.06][kind])
    scales = size ** np.array([rng.uniform(0.8, 1.3), 1.05, 0.9]) * rng.lognormal(0, [0.045, 0.02, 0.02])
    pitch = [120, 210, 240, 290][kind] * rng.lognormal(0, 0.18)
    if rng.random() < 0.25:
        pitch *= rng.uniform(0.7, 2.1) if rng.random() < 0.9 else rng.uniform(2, 3.5)
    return size, scales, float(np.clip(pitch, 62, 950))


def resonance(centre: np.ndarray | float, bandwidth: np.ndarray | float) -> np.ndarray:
    """The response over `HZ` of one resonance, or of one for each frame."""
    centres, bandwidths = (np.asarray(each, np.float32)[..., None] for each in (centre, bandwidth))
    squared = centres**2 + bandwidths**2 / 4
    return squared / (squared - HZ**2 + 1j * bandwidths * HZ)


def vocal_tract(formants: np.ndarray, size: float, softness: float, rng: np.random.Generator) -> np.ndarray:
    """The response (frames, `HZ`) of a random tract with these F1–F3 (frames, 3).

    `softness` (0–1) opens the glottis and the nose, which flattens F1 and adds a murmur below it.
    """
    damping = rng.lognormal(0.1, 0.3) * rng.lognormal(0, 0.3, 3)
    bandwidths = (np.array([50, 45, 60]) + formants * [0.04, 0.03, 0.03]) * damping
    bandwidths += softness * rng.random(3) * formants * [0.5, 0.15, 0.1]
    fourth = np.maximum(3500 * size * rng.lognormal(0, 0.06), formants[:, 2] + rng.uniform(250, 700) * size)
    response = resonance(fourth, rng.uniform(130, 400) * size)
    for centre, bandwidth in zip(formants.T, bandwidths.T, strict=True):
        response *= resonance(centre, bandwidth)
    if softness:
        murmur = np.minimum(rng.uniform(220, 380) * size, formants[:, 0])
        notch = murmur + (formants[:, 0] - murmur) * softness * rng.uniform(0, 0.8)
        response *= resonance(murmur, rng.uniform(80, 220)) / resonance(notch, rng.uniform(150, 350))
        response /= 1 + 1j * HZ * softness / rng.lognormal(np.log(700), 0.8)
    # The rest are a plain tube's: odd multiples of its quarter-wave resonance, without end (Fant 1960).
    quarter_wave = 500 * size
    odd = 2 * np.arange(5, _HIGHEST_RESONANCE + 1) - 1
    upper = odd * quarter_wave * rng.lognormal(0, 0.035, len(odd))
    beyond = np.exp((HZ / quarter_wave) ** 2 / (4 * _HIGHEST_RESONANCE))
    response *= resonance(upper, upper * rng.uniform(0.04, 0.12, len(odd))).prod(axis=0) * beyond
    # Some sound leaves through the cheeks and throat, and fills the deepest valleys.
    return response + 10 ** rng.uniform(-3.2, -1.3) * np.exp(1j * HZ / 300)


def voice_colour(pitch: float, size: float, rng: np.random.Generator) -> np.ndarray:
    """What differs between voices apart from formants: the glottal pulse, and side cavities."""
    glottal = pitch * rng.uniform(0.7, 2.2)
    response = resonance(glottal, glottal * rng.uniform(0.8, 2)) * (1j * HZ / glottal)
    response /= 1 + 1j * HZ / rng.lognormal(np.log(3000), 0.9)
    for lowest, highest, probability in [
        (230, 350, 0.25),
        (550, 1100, 0.35),
        (1300, 2600, 0.4),
        (4000, 5500, 0.7),
    ]:
        if rng.random() < probability:
            centre = rng.uniform(lowest, highest) * size
            width = 60 + centre * rng.uniform(0.06, 0.15)
            response *= resonance(centre, width) / resonance(centre * rng.lognormal(0, 0.07), width)
    return response


def wander(count: int, span: float, rng: np.random.Generator) -> np.ndarray:
    """Smooth random noise of about unit size, with a new value every `span` steps."""
    knots = rng.standard_normal(int(count / span) + 3)
    return np.interp(np.arange(count) / span + rng.random(), np.arange(len(knots)), knots)


def per_sample(per_frame: np.ndarray) -> np.ndarray:
    return np.interp(np.arange(len(per_frame) * STEP) / STEP, np.arange(len(per_frame)), per_frame)


def glottal_source(
    pitch: np.ndarray, breathiness: float, roughness: float, rng: np.random.Generator
) -> np.ndarray:
    """Pulses at each frame's pitch, with breath noise, and jitter and shimmer by `roughness` (0–1)."""
    count, period = len(pitch) * STEP, RATE / pitch.mean()
    frequency = per_sample(pitch) * (1 + (0.002 + 0.04 * roughness) * wander(count, period, rng))
    cycles = np.cumsum(frequency) / RATE
    half_phase = np.pi * (cycles % 1) + 1e-6
    harmonics = int(0.49 * RATE / pitch.max())
    pulses = (np.sin((2 * harmonics + 1) * half_phase) / np.sin(half_phase) - 1) / np.sqrt(2 * harmonics)
    shimmer = 0.02 * wander(count, period, rng) + 0.3 * roughness * wander(count, period, rng)
    doubling = 0.4 * roughness * rng.random() * np.cos(np.pi * cycles)
    breath = np.diff(rng.standard_normal(count + 1)) + 0.3 * rng.standard_normal(count)
    return pulses * (1 + shimmer + doubling) + breathiness * breath * (1 + 0.5 * np.cos(2 * half_phase))


def filtered(source: np.ndarray, response: np.ndarray) -> np.ndarray:
    """The source through a filter that changes every frame; each frame comes out at unit level."""
    frames = len(response)
    padded = np.concatenate([np.zeros(STEP), source]).astype(np.float32)
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * STEP)[::STEP]
    spectra = np.fft.rfft(windows * np.hanning(2 * STEP + 1)[:-1].astype(np.float32), _FFT) * response
    pieces = np.fft.irfft(spectra).reshape(frames, -1, STEP)
    summed = np.zeros((frames + pieces.shape[1], STEP))
    for delay in range(pieces.shape[1]):
        summed[delay : delay + frames] += pieces[:, delay]
    sound = summed[1 : frames + 1]
    power = np.pad((sound**2).mean(axis=1), 3, mode="edge")
    return sound.ravel() / per_sample(np.sqrt(np.convolve(power, np.hanning(7) / 3, "valid") + 1e-20))


def clearer(formants: Sequence[float], share: float) -> np.ndarray:
    """Factors that move formants away from schwa, since a lone vowel is clearer than one in a word."""
    return np.divide(formants, (500, 1450, 2500)) ** share


def synthesize_vowel(
    formants: Sequence[float],
    pitch: float = 120,
    seconds: float = 0.5,
    size: float = 1.0,
    glide: Sequence[float] | None = None,
    breathiness: float = 0.1,
    seed: int = 0,
) -> np.ndarray:
    """Returns a synthetic vowel, as samples at 16 kHz.

    formants: F1–F3 in Hz, for a man's voice.
    pitch: in Hz.
    seconds: its length.
    size: multiplies the formants: about 1.17 for a woman, and 1.3 for a child.
    glide: the formants at a diphthong's end.
    breathiness: from 0 to about 0.5.
    seed: chooses the voice's other traits.

    >>> len(synthesize_vowel([300, 2300, 3000], pitch=250, size=1.3))
    8000
    """
    rng = np.random.default_rng(seed)
    frames = max(2, round(seconds / FRAME_SECONDS))
    progress = np.linspace(0, 1, frames)
    moved = np.clip((progress - 0.2) / 0.6, 0, 1)[:, None]
    course = size * np.array([formants], float)
    if glide is not None:
        course = course ** (1 - moved) * (size * np.asarray(glide)) ** moved
    melody = pitch * (1.02 - 0.04 * progress + 0.006 * wander(frames, 8, rng))
    response = vocal_tract(course, size, min(2 * breathiness, 1), rng) * voice_colour(pitch, size, rng)
    source = glottal_source(melody, breathiness, 0.05, rng)
    sound = filtered(source, np.broadcast_to(response, (frames, len(HZ))))
    time = np.arange(len(sound)) / RATE
    sound *= np.minimum(1, np.minimum(time / 0.02, time[::-1] / 0.04))
    return (0.4 * sound / np.abs(sound).max()).astype(np.float32)
