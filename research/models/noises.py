"""Sounds that are no voice: recorded noises, and synthetic hum, whistles, knocks and hiss."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np
import soxr

from research.altered import change_voice
from research.corpora import instrument_clips, load, noise_clips, packaged
from research.models.utterance import Utterance, no_speech
from research.models.voices import muted
from vowelscope.features.alteration import coloured_noise
from vowelscope.features.spectrum import RATE, STEP
from vowelscope.features.synthesis import glottal_source, per_sample, wander
from vowelscope.learning.errors import VowelscopeError

_FRAMES = 80
_COUNT = _FRAMES * STEP
_PITCHED = ("chainsaw", "dog-bark", "person-sneeze", "rooster")
_LIKE_A_SHOUT = ("Bark", "Cough", "Dog", "dog", "Duck", "Rooster", "rooster", "SeaLion", "sheep", "Sneeze")
_SPEAKING = ("Baby", "chef", "clown", "doll", "Human", "Laugh", "ole_", "Party", "robot", "Scream", "yaga")
"""Clips with a person's voice in them."""
_VOICELESS_FOLDERS = {
    "instruments",
    "stringsnpads",
    "basses",
    "misc",
    "sonic-pi",
    "animals",
    "farm",
    "critters",
}
_VOICELESS_FOLDERS |= {
    "saw",
    "sawmill",
    "mill",
    "chicken",
    "bull",
    "sheep",
    "wild_sow",
    "elephant",
    "beehive",
}


@cache
def recorded_noises(pitched_only: bool = False) -> list[np.ndarray]:
    return [load(path) for path in noise_clips(fold=1) if path.parent.name in _PITCHED or not pitched_only]


@cache
def sound_effects() -> list[np.ndarray]:
    """Tux Paint's animals, tools and vehicles, without their spoken descriptions."""
    kinds = ("animals", "hobbies", "household", "vehicles", "naturalforces")
    paths = packaged("tuxpaint-stamps-default")
    return [load(path) for path in paths if path.parts[5] in kinds and "_desc" not in path.name]


@cache
def recorded_calls() -> list[np.ndarray]:
    """Animals, real instruments, coughs and sneezes from three more programs; those like a shout, often."""
    paths = [path for path in packaged("qabcs-data") if "noises" in path.parts]
    paths += [path for path in packaged("scratch") if "Vocals" not in path.parts]
    paths += [path for path in packaged("lugaru-data") if path.stem.startswith(("Bark", "Growl", "Snarl"))]
    clips = {path: load(path) for path in paths if not path.stem.startswith(_SPEAKING)}
    return [
        clip for path, clip in clips.items() for _ in range(4 if path.stem.startswith(_LIKE_A_SHOUT) else 1)
    ]


@cache
def recorded_instruments() -> list[np.ndarray]:
    return [load(path) for path in instrument_clips(tested=False)]


def game_sounds(for_the_gate: bool) -> list[np.ndarray]:
    """Animals, tools and instruments from four more programs. Every third is kept for the gate."""
    programs = ("lmms-common", "sonic-pi-samples", "widelands-data", "megaglest-data")
    paths = (
        path for program in programs for path in packaged(program) if _VOICELESS_FOLDERS & set(path.parts)
    )
    clips = []
    for path in paths:
        with suppress(VowelscopeError):  # a few of LMMS's are Vorbis in a WAV
            clips += [] if "choir" in path.stem or "chorus" in path.stem else [load(path)[: 5 * RATE]]
    return [clip for index, clip in enumerate(clips) if (index % 3 == 0) == for_the_gate and len(clip) > STEP]


def excerpt(clips: Sequence[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    """A piece around a loud moment, played faster or slower."""
    clip = clips[rng.integers(len(clips))]
    loudness = np.abs(clip[::40]).astype(float) + 1e-9
    first = max(0, 40 * rng.choice(len(loudness), p=loudness / loudness.sum()) - rng.integers(_COUNT * 0.7))
    speed = rng.lognormal(-0.05, 0.28)
    return soxr.resample(clip[first : first + int(_COUNT * speed)], RATE * speed, RATE, "LQ")


def _tone(pitch: np.ndarray, strengths: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    phase = (2 * np.pi * np.cumsum(per_sample(pitch)) / RATE).astype(np.float32)
    numbers = np.arange(1, len(strengths) + 1, dtype=np.float32)
    offsets = rng.uniform(0, 7, len(numbers)).astype(np.float32)
    return np.sin(np.outer(phase, numbers) + offsets) @ (strengths * (numbers * pitch.max() < RATE / 2))


def _hum(rng: np.random.Generator) -> np.ndarray:
    """Mains hum, a buzzer or a beep: a dead steady pitch, and no formants."""
    pitch = rng.choice([50, 60, 100, 120]) if rng.random() < 0.6 else rng.lognormal(np.log(300), 0.7)
    numbers = np.arange(1, rng.choice([2, 4, 6, 12, 30, 60]))
    strengths = numbers ** -rng.uniform(0.3, 2) * rng.lognormal(0, rng.uniform(0, 0.7), len(numbers))
    strengths[1::2] *= rng.choice([0, 1, 1])
    return _tone(np.full(_FRAMES, float(pitch)), strengths, rng)


def _whistle(rng: np.random.Generator) -> np.ndarray:
    pitch = np.exp(rng.uniform(np.log(150), np.log(3500)) + rng.uniform(0, 0.12) * wander(_FRAMES, 20, rng))
    overtones = 10 ** rng.uniform(-4, -1.2 if pitch.mean() > 600 else -2.5, 2)
    return _tone(pitch, np.array([1, *overtones]), rng)


def _knocks(rng: np.random.Generator) -> np.ndarray:
    time = np.arange(rng.integers(_COUNT // 6, _COUNT)) / RATE
    modes, decays = rng.lognormal(np.log(600), 0.9, (5, 1)), rng.lognormal(np.log(0.03), 0.9, (5, 1))
    knock = rng.random(5) @ (np.sin(2 * np.pi * modes * time) * np.exp(-time / decays))
    return np.resize(knock, _COUNT)


def _engine(rng: np.random.Generator) -> np.ndarray:
    """Rough pulses through a body with many resonances, none of which moves."""
    pitch = rng.uniform(70, 260) * np.exp(rng.uniform(0.005, 0.12) * wander(_FRAMES, rng.uniform(8, 50), rng))
    pulses = glottal_source(pitch, rng.lognormal(-1.5, 0.7), rng.uniform(0, 0.8), rng)
    octaves = np.log2(np.maximum(np.fft.rfftfreq(_COUNT, 1 / RATE), 60) / 60)
    decibels = rng.uniform(-6, 1) * octaves
    for knots, depth in [(9, rng.uniform(1, 5)), (60, rng.uniform(1, 5))]:
        decibels += np.interp(octaves, np.linspace(0, 7.1, knots), rng.normal(0, depth, knots))
    return np.fft.irfft(np.fft.rfft(pulses) * 10 ** (decibels / 20))


def lookalike(rng: np.random.Generator) -> Utterance:
    """A noise with a pitch, which is what passes for a vowel: a recorded one, altered, or an engine."""
    kind, clips = rng.random(), recorded_noises(pitched_only=True) if rng.random() < 0.6 else sound_effects()
    samples = _engine(rng) if kind < 0.12 else excerpt(clips, rng)
    if kind > 0.85 and len(samples) > RATE // 4:
        samples = change_voice(samples, rng.uniform(0.75, 1.3))
    return no_speech(samples)


def call(rng: np.random.Generator) -> Utterance:
    """An animal's or an instrument's, at times close to the microphone, so that no echo or colour tells."""
    kinds = recorded_calls(), recorded_instruments(), recorded_noises(pitched_only=True)
    clips = kinds[rng.choice(3, p=[0.5, 0.3, 0.2])]
    sound = no_speech(excerpt(clips, rng))
    return muted(sound, rng) if len(sound.targets) and rng.random() < 0.3 else sound


def noise(rng: np.random.Generator) -> Utterance:
    kind = rng.random()
    if kind < 0.6:
        samples = excerpt(recorded_noises(), rng)
    else:
        maker = [_hum, _hum, _whistle, _knocks][rng.integers(4)]
        samples = maker(rng) if kind < 0.96 else coloured_noise(_COUNT, rng.uniform(-1, 2.5), rng)
        samples[: rng.choice([0, rng.integers(_COUNT // 3)])] = 0
    return no_speech(samples)
