"""`vowelscope studio`."""

import math
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from vowelscope.cli import options
from vowelscope.cli.live import Lines
from vowelscope.cli.outlets import OscOption, RecordOption, SecondsOption, check_outlets, open_outlets
from vowelscope.cli.saving import ForceOption, OutputOption, check_output, format_for, output_to
from vowelscope.cli.serving import NoBrowserOption, PortOption, announce, serving
from vowelscope.features.spectrum import RATE
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.vowel_set import BUILT_IN
from vowelscope.realtime.audio_file import AudioFile
from vowelscope.realtime.devices import choose_device, input_devices
from vowelscope.realtime.loop import Heard


def studio(
    file: Annotated[
        Path | None, typer.Argument(help="A recording to open, with the TextGrid beside it if there is one.")
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="A synthetic voice in place of a microphone.")] = False,
    port: PortOption = 0,
    no_browser: NoBrowserOption = False,
    device: options.DeviceOption = None,
    channel: options.ChannelOption = None,
    seconds: SecondsOption = None,
    record: RecordOption = None,
    osc: OscOption = None,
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
    """See your voice in a browser: spectrogram, formants, pitch and a vowel chart that learns you.

    No sound is stored unless you save it. With --output, --format or --frames, the live records are
    written too, as by `listen`.
    """
    from vowelscope.trainer.classroom import Classroom
    from vowelscope.trainer.studio.studio import Setup, Studio

    if demo and (profile or device):
        raise VowelscopeError("--demo has a synthetic voice, so it takes no --profile and no --device.")
    check_outlets(seconds, record, osc)
    check_output(output, force, [Path(vowels or ""), file or Path()])
    if file:
        AudioFile(file, channel).__exit__()
    if device is not None:
        choose_device(input_devices(), device)
    room = Studio(Setup(vowels, profile, voice.value, front_end.value, not no_adapt), file)
    classroom = Classroom(demo, None if vowels in BUILT_IN else vowels, channel, device, room)
    written = format_for(output, format) if output or frames or format != "table" else None
    failures: list[Exception] = []
    with serving(classroom, port) as server, ExitStack() as stack:
        labels = room.live.model.labels
        outlets = stack.enter_context(open_outlets(record, osc, RATE))
        address_to = sys.stderr if written and not output else None
        announce(server, "studio", "#/studio/given" if file else "#/studio", not no_browser, address_to)
        stack.enter_context(output_to(output, live=True))
        lines = Lines("", written, frames, labels) if written else None

        def outlet(heard: Heard) -> None:
            try:
                outlets.take(heard)
                if lines:
                    lines.show(heard.records, heard.seconds)
            except (OSError, VowelscopeError) as error:
                failures.append(error)
            if failures or heard.seconds >= (seconds or math.inf):
                room.outlet = lambda heard: None
                server.lifetime.end()

        room.outlet = outlet
        server.run()
    if failures:
        raise failures[0]
