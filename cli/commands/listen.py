"""`vowelscope listen`."""

from contextlib import ExitStack
from pathlib import Path

from vowelscope.cli import options
from vowelscope.cli.live import run_live
from vowelscope.cli.messages import library_noise_hidden, tell
from vowelscope.cli.outlets import OscOption, RecordOption, SecondsOption, check_outlets, open_outlets
from vowelscope.cli.saving import ForceOption, OutputOption, check_output, format_for, output_to
from vowelscope.cli.signals import stopping_on_signals
from vowelscope.profiles.hearing import open_hearing
from vowelscope.realtime.microphone import Microphone, block_seconds_for


def listen(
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
    """Name vowels as they are said into the microphone.

    A terminal shows a live view. With --format, --frames or redirected output, each record is written as
    it occurs. No sound is stored without --record. Ctrl-C stops.
    """
    check_outlets(seconds, record, osc)
    check_output(output, force, [Path(vowels or "")])
    with ExitStack() as stack:
        stack.enter_context(library_noise_hidden())
        microphone = Microphone(device, block_seconds_for(frames or osc is not None), channel)
        hearing = stack.enter_context(
            open_hearing("listen", vowels, profile, front_end.value, voice.value, not no_adapt, tell)
        )
        stack.enter_context(stopping_on_signals(microphone.stop))
        stack.enter_context(microphone)
        outlets = stack.enter_context(open_outlets(record, osc, microphone.rate))
        title = f"'{microphone.name}'" + f" as {profile}" * bool(profile) + ", recording" * bool(record)
        stack.enter_context(output_to(output, live=True))
        run_live(microphone, hearing, title, format_for(output, format), frames, seconds, outlets)
