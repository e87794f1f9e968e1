"""The synthetic demo recordings; `python -m vowelscope.recordings.demo` makes them again."""

from importlib import resources

from vowelscope.features.spectrum import RATE
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.realtime.audio_file import read_audio
from vowelscope.realtime.source import Playback


def demo_source(vowel_set: VowelSet, *, live: bool = False, repeat: bool = False) -> Playback:
    """Every vowel of the set, in order, in a synthetic voice."""
    if vowel_set.built_in:
        bundled = resources.files("vowelscope.recordings") / f"synthetic-{vowel_set.name}.flac"
        with resources.as_file(bundled) as path:
            samples, _ = read_audio(path)
    else:
        from vowelscope.recordings.demo.make import synthesize_set

        samples, _ = synthesize_set(vowel_set)
    return Playback(samples, RATE, live=live, repeat=repeat)
