"""`vowelscope calibrate`: teach a profile its speaker's vowels."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from vowelscope.cli.data_options import TierOption
from vowelscope.cli.messages import library_noise_hidden, tell
from vowelscope.cli.options import ChannelOption, DeviceOption, VowelsOption
from vowelscope.cli.terminal.reports import counted, say
from vowelscope.learning.errors import VowelscopeError

if TYPE_CHECKING:
    from vowelscope.profiles.prompts import Judged, Prompt
    from vowelscope.profiles.run import ProfileRun

HOW = "Hold each vowel for about a second, then pause. Ctrl-C stops."


def calibrate(
    profile: Annotated[
        str,
        typer.Option("--profile", metavar="NAME", help="Whose vowels these are. A new name makes a profile."),
    ],
    vowels: VowelsOption = None,
    takes: Annotated[
        int, typer.Option("--takes", min=1, max=20, metavar="N", help="How often each vowel is asked for.")
    ] = 3,
    device: DeviceOption = None,
    channel: ChannelOption = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="MANIFEST",
            help="Use labelled recordings, as `train` takes them, not the microphone.",
        ),
    ] = None,
    speaker: Annotated[
        str | None,
        typer.Option("--speaker", metavar="NAME", help="Whose takes to use, if the manifest has several."),
    ] = None,
    tier: TierOption = None,
    lenient: Annotated[
        bool,
        typer.Option("--lenient", help="Accept a take however far it is from the usual sound of its vowel."),
    ] = False,
) -> None:
    """Teach a profile how its speaker says each vowel.

    Say each vowel when asked, for about a second, and pause after it. Good takes are saved as they come;
    `vowelscope profiles undo` takes a calibration back.
    """
    from vowelscope.profiles.calibration import calibrate_by_prompts, calibrate_from
    from vowelscope.profiles.prompts import Prompt
    from vowelscope.profiles.run import use_profile
    from vowelscope.realtime.microphone import Microphone
    from vowelscope.recordings.manifest import read_manifest

    results = []
    if source:
        entries = read_manifest(source, tier, tell, channel)
        run, heard = calibrate_from(profile, entries, vowels, speaker=speaker, lenient=lenient, notify=tell)
        for entry, judged in heard:
            say(f"{entry.place}: {_verdict(judged, 'Left out.')}")
            results.append(judged)
    else:
        with library_noise_hidden():
            microphone = Microphone(device, channel=channel)
            with use_profile(profile, vowels, command="calibrate", notify=tell) as run, microphone:
                say(f"Listening to {microphone.name}. {HOW}")
                for step in calibrate_by_prompts(run, microphone, takes, lenient=lenient, notify=tell):
                    if isinstance(step, Prompt):
                        say(f"{_request(step)} of {takes}")
                    else:
                        say(f"  {_verdict(step, 'Once more.' if step.again else 'Passed over.')}")
                        results.append(step)
    _sum_up(run, results)


def _request(prompt: "Prompt") -> str:
    vowel = prompt.vowel
    spelt = f" ({vowel.letter})" if vowel.letter != vowel.ipa else ""
    example = f' as in "{vowel.word}"' if vowel.word else ""
    return f"Say {vowel.ipa}{spelt}{example}, take {prompt.number}"


def _verdict(judged: "Judged", if_bad: str) -> str:
    take, heard = judged.take, ""
    if take and take.f1 and take.f2:
        heard = f"heard {take.vowel or '?'} (F1 {take.f1:.0f}, F2 {take.f2:.0f} Hz): "
    return heard + (f"{judged.fault}. {if_bad}" if judged.fault else f"learned as {judged.vowel.ipa}.")


def _sum_up(run: "ProfileRun", results: list["Judged"]) -> None:
    taught = Counter(each.vowel.ipa for each in results if not each.fault)
    if not taught:
        raise VowelscopeError("No take was good, so nothing was learned.")
    takes, vowels = counted(taught.total(), "take"), counted(len(taught), "vowel")
    say(f"Calibrated {run.profile.name!r} with {takes} of {vowels}.")
    if missing := [label for label in run.model.labels if label not in taught]:
        tell(f"No good take of {', '.join(missing)}. --lenient accepts vowels that sound unusual.")
