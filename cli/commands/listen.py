"""`vowelscope listen`."""

import math
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.live import run_live
from vowelscope.cli.messages import library_noise_hidden, tell
from vowelscope.cli.saving import ForceOption, OutputOption, check_output, format_for, output_to
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.hearing import open_hearing
from vowelscope.realtime.microphone import Microphone, block_seconds_for
from vowelscope.realtime.wav import check_new_wav, wav_recorder


def listen(
    device: options.DeviceOption = None,
    channel: options.ChannelOption = None,
    seconds: Annotated[float | None, typer.Option(metavar="N", help="Stop after this many seconds.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the sound, in a new WAV file.")
    ] = None,
    vowels: options.VowelsOption = None,
    profile: options.ProfileOption = None,
    voice: options.VoiceOption = options.VoiceChoice.auto,
    front_end: options.FrontEndOption = options.FrontEnd.full,
    no_adapt: options.NoAdaptOption = False,
    frames: options.FramesOption = False,
    format: options.FormatOption = options.Format.table,
    output: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """Name vowels as they are said into the microphone.

    A terminal shows a live view. With --format, --frames or redirected output, each record is written as
    it occurs. No sound is stored without --record. Ctrl-C stops.
    """
    if seconds is not None and not 0 < seconds < math.inf:
        raise VowelscopeError(f"--seconds must be a number above zero, not {seconds:g}.")
    if record:
        check_new_wav(record)
    check_output(output, force, [Path(vowels or "")])
    with ExitStack() as stack:
        stack.enter_context(library_noise_hidden())
        microphone = Microphone(device, block_seconds_for(frames), channel)
        hearing = stack.enter_context(
            open_hearing("listen", vowels, profile, front_end.value, voice.value, not no_adapt, tell)
        )
        stack.enter_context(_stopping_on_signals(microphone.stop))
        stack.enter_context(microphone)
        keep = stack.enter_context(wav_recorder(record, microphone.rate)) if record else None
        title = f"'{microphone.name}'" + f" as {profile}" * bool(profile) + ", recording" * bool(record)
        stack.enter_context(output_to(output, live=True))
        run_live(microphone, hearing, title, format_for(output, format), frames, seconds, keep)


@contextmanager
def _stopping_on_signals(stop: Callable[[], None]) -> Iterator[None]:
    """The first Ctrl-C or kill lets the last vowel be finished and saved; a second one doesn't wait."""
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def handle(*details: object) -> None:
        restore()
        stop()

    for number in before:
        signal.signal(number, handle)
    try:
        yield
    finally:
        restore()
