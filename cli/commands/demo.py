"""`vowelscope demo`."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from vowelscope.cli import options
from vowelscope.cli.hearing import open_hearing
from vowelscope.cli.live import run_live
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.microphone import Block
from vowelscope.recordings import demo_recording

STEP_SECONDS = 0.02


def demo(
    vowels: options.VowelsOption = None,
    voice: options.VoiceOption = options.VoiceChoice.auto,
    front_end: options.FrontEndOption = options.FrontEnd.full,
    no_adapt: options.NoAdaptOption = False,
    frames: options.FramesOption = False,
    format: options.FormatOption = options.Format.table,
) -> None:
    """See it work without a microphone.

    A synthetic recording of every vowel of the set goes through the live view of `listen`. Nothing is
    played aloud. When the output isn't a terminal, it runs at full speed.
    """
    with (
        open_hearing("demo", vowels, None, front_end.value, voice.value, not no_adapt) as hearing,
        demo_recording(hearing.model.vowel_set) as path,
        AudioFile(path) as audio,
        suppress(KeyboardInterrupt),
    ):
        blocks = _in_real_time(audio) if sys.stdout.isatty() else map(Block, audio.blocks())
        run_live(blocks, audio.rate, hearing, "a synthetic recording", format, frames)


def _in_real_time(audio: AudioFile) -> Iterator[Block]:
    step = round(STEP_SECONDS * audio.rate)
    due = time.monotonic()
    for block in audio.blocks():
        for start in range(0, len(block), step):
            samples = block[start : start + step]
            due += len(samples) / audio.rate
            time.sleep(max(0, due - time.monotonic()))
            yield Block(samples)
