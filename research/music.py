"""Synthetic music: random tunes on FluidSynth's General MIDI instruments."""

import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np

from research.corpora import load
from vowelscope.features.spectrum import RATE

TRAINING_FONT = Path("/usr/share/sounds/sf2/FluidR3_GM.sf2")
TESTING_FONT = Path("/usr/share/sounds/sf2/TimGM6mb.sf2")
_VOICES = {52, 53, 54, 85, 91}
# Bowed strings, brass and reeds sound most like a held vowel, so they are drawn more often.
_PROGRAMS = [each for each in [*range(128), *range(40, 45), *range(56, 80)] if each not in _VOICES]
_DRUMS = 9
_TICKS_A_SECOND = 960
_PIECE_SECONDS = 3


def _part(channel: int, start: float, rng: np.random.Generator) -> list[tuple[float, mido.Message]]:
    program = 0 if channel == _DRUMS else int(rng.choice(_PROGRAMS))
    events = [(start, mido.Message("program_change", channel=channel, program=program))]
    time, key, beat = start, rng.integers(40, 74), rng.uniform(0.12, 0.4)
    while time < start + _PIECE_SECONDS - 0.3:
        length = min(beat * rng.choice([1, 1, 2, 4]), start + _PIECE_SECONDS - time)
        note = {"channel": channel, "note": int(key + rng.integers(-5, 8))}
        events.append((time, mido.Message("note_on", velocity=int(rng.integers(60, 120)), **note)))
        events.append((time + length * rng.uniform(0.6, 0.99), mido.Message("note_off", **note)))
        time += length
    return events


def music(font: Path, seconds: int, seed: int) -> np.ndarray:
    """Short pieces end to end, most of them solos, at 16 kHz."""
    rng, events = np.random.default_rng(seed), []
    for start in range(0, seconds, _PIECE_SECONDS):
        for channel in [0, 1, _DRUMS, 2][: rng.choice([1, 1, 1, 2, 4])]:
            events += _part(channel, start, rng)
    track, now = mido.MidiTrack(), 0
    for time, message in sorted(events, key=lambda event: event[0]):
        track.append(message.copy(time=round(time * _TICKS_A_SECOND) - now))
        now += track[-1].time
    with tempfile.TemporaryDirectory() as folder:
        score, sound = Path(folder, "score.mid"), Path(folder, "sound.wav")
        mido.MidiFile(tracks=[track]).save(score)
        options = ["-niq", "-r", str(RATE), "-g", "0.6", "-R", "0", "-F", sound]
        subprocess.run(["fluidsynth", *options, font, score], check=True)
        return load(sound)[: seconds * RATE]
