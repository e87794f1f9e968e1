"""`vowelscope listen`."""

import math
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from vowelscope.cli import options
from vowelscope.cli.hearing import open_hearing
from vowelscope.cli.live import run_live
from vowelscope.cli.messages import library_noise_hidden
from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.channels import Samples
from vowelscope.realtime.microphone import Block, Event, Gap, Microphone
from vowelscope.realtime.wav_recorder import check_new_wav, wav_recorder

# Analysis costs nearly as much for one frame as for six, and only frames are wanted at once.
FRAMES_BLOCK_SECONDS = 0.03
VOWELS_BLOCK_SECONDS = 0.06


def listen(
    device: options.DeviceOption = None,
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
) -> None:
    """Name vowels as they are said into the microphone.

    A terminal shows a live view. With --format, --frames or redirected output, each record is written as
    it occurs. No sound is stored without --record. Ctrl-C stops.
    """
    if seconds is not None and not 0 < seconds < math.inf:
        raise VowelscopeError(f"--seconds must be a number above zero, not {seconds:g}.")
    if record:
        check_new_wav(record)
    with ExitStack() as stack:
        stack.enter_context(library_noise_hidden())
        microphone = Microphone(device, FRAMES_BLOCK_SECONDS if frames else VOWELS_BLOCK_SECONDS)
        hearing = stack.enter_context(
            open_hearing("listen", vowels, profile, front_end.value, voice.value, not no_adapt)
        )
        stack.enter_context(_stopping_on_signals(microphone.stop))
        events = stack.enter_context(microphone).events()
        if seconds:
            events = _first(seconds * microphone.rate, events)
        if record:
            events = _recorded(stack.enter_context(wav_recorder(record, microphone.rate)), events)
        source = f"'{microphone.name}'" + f" as {profile}" * bool(profile) + ", recording" * bool(record)
        run_live(events, microphone.rate, hearing, source, format, frames)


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


def _first(samples: float, events: Iterable[Event]) -> Iterator[Event]:
    left = math.ceil(min(samples, 2**62))
    for event in events:
        if isinstance(event, Block):
            event = Block(event.samples[:left])
            left -= len(event.samples)
        elif isinstance(event, Gap):
            event = Gap(min(event.count, left))
            left -= event.count
        yield event
        if not left:
            return


def _recorded(append: Callable[[Samples], None], events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Block):
            append(event.samples)
        elif isinstance(event, Gap):
            # Silence in its place keeps the records' times true of the file.
            for done in range(0, event.count, 2**16):
                append(np.zeros(min(event.count - done, 2**16), np.float32))
        yield event
