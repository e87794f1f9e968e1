"""`vowelscope demo`."""

import sys
from contextlib import suppress

from vowelscope.cli import options
from vowelscope.cli.live import run_live
from vowelscope.profiles.hearing import open_hearing
from vowelscope.recordings.demo import demo_source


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
        demo_source(hearing.model.vowel_set, live=sys.stdout.isatty()) as source,
        suppress(KeyboardInterrupt),
    ):
        run_live(source, hearing, "a synthetic recording", format, frames)
