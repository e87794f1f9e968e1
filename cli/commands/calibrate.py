"""`vowelscope calibrate`: teach a profile its speaker's vowels."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from vowelscope.cli.data_options import TierOption
from vowelscope.cli.messages import library_noise_hidden, tell
from vowelscope.cli.options import DeviceOption, VowelsOption
from vowelscope.cli.terminal.reports import counted, say
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.observation import Observation
from vowelscope.learning.vowel_set import Vowel

if TYPE_CHECKING:
    from vowelscope.profiles.run import ProfileRun
    from vowelscope.realtime.records import VowelRecord
    from vowelscope.recordings.manifest import Entry

MOST_FAILURES = 5
"""After so many bad takes in a row, the vowel is passed over."""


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
    if source is None:
        with library_noise_hidden():
            _at_microphone(profile, vowels, device, takes, lenient)
    else:
        _from_files(profile, vowels, source, speaker, tier, lenient)


class Lesson:
    """Judges takes, shows what was heard, and teaches the profile the good ones."""

    def __init__(self, run: "ProfileRun", lenient: bool) -> None:
        self._run = run
        self._lenient = lenient
        self._taught: Counter[str] = Counter()

    def offer(self, take: "VowelRecord | None", vowel: Vowel, prefix: str, if_bad: str) -> bool:
        from vowelscope.profiles.calibration import fault_of

        heard = ""
        if take and take.f1 and take.f2:
            heard = f"heard {take.vowel or '?'} (F1 {take.f1:.0f}, F2 {take.f2:.0f} Hz): "
        fault = fault_of(take, vowel, lenient=self._lenient)
        if fault or take is None:
            say(f"{prefix}{heard}{fault}. {if_bad}")
            return False
        observation = Observation(vowel.ipa, take.measurements, taught=True)
        self._run.speaker.learn(observation)
        self._run.save_observations([observation])
        self._taught[vowel.ipa] += 1
        say(f"{prefix}{heard}learned as {vowel.ipa}.")
        return True

    def sum_up(self) -> None:
        if not self._taught:
            raise VowelscopeError("No take was good, so nothing was learned.")
        takes, vowels = counted(self._taught.total(), "take"), counted(len(self._taught), "vowel")
        say(f"Calibrated {self._run.profile.name!r} with {takes} of {vowels}.")
        if missing := [label for label in self._run.model.labels if label not in self._taught]:
            tell(f"No good take of {', '.join(missing)}. --lenient accepts vowels that sound unusual.")


def _at_microphone(profile: str, vowels: str | None, device: str | None, takes: int, lenient: bool) -> None:
    from vowelscope.profiles.calibration import hear_takes
    from vowelscope.profiles.run import use_profile
    from vowelscope.realtime.microphone import Microphone
    from vowelscope.realtime.recognizer import Recognizer
    from vowelscope.realtime.source import Notice

    microphone = Microphone(device)
    with use_profile(profile, vowels, command="calibrate", notify=tell) as run, microphone:
        lesson = Lesson(run, lenient)
        recognizer = Recognizer(run.speaker, microphone.rate, adapt=False, frames=True)

        def heard() -> Iterator["VowelRecord | None"]:
            for each in hear_takes(microphone, recognizer):
                if isinstance(each, Notice):
                    tell(each.message)
                else:
                    yield each

        say(f"Listening to {microphone.name}. Hold each vowel for about a second, then pause. Ctrl-C stops.")
        answers = heard()
        for vowel in run.model.vowel_set.vowels:
            _ask_for(vowel, takes, answers, lesson)
    lesson.sum_up()


def _ask_for(vowel: Vowel, takes: int, answers: Iterator["VowelRecord | None"], lesson: Lesson) -> None:
    spelt = f" ({vowel.letter})" if vowel.letter != vowel.ipa else ""
    example = f' as in "{vowel.word}"' if vowel.word else ""
    for number in range(1, takes + 1):
        anything_heard = False
        for failures in range(1, MOST_FAILURES + 1):
            say(f"Say {vowel.ipa}{spelt}{example}, take {number} of {takes}")
            take = next(answers)
            anything_heard |= take is not None
            if lesson.offer(take, vowel, "  ", "Once more." if failures < MOST_FAILURES else "Passed over."):
                break
        else:
            if not anything_heard:
                raise VowelscopeError(
                    "Nothing is being heard. Check the microphone with `vowelscope listen`."
                )
            return


def _from_files(
    profile: str, vowels: str | None, source: Path, speaker: str | None, tier: str | None, lenient: bool
) -> None:
    from vowelscope.profiles.database import open_database
    from vowelscope.profiles.models import choose_model
    from vowelscope.profiles.people import find_profile
    from vowelscope.profiles.run import use_profile
    from vowelscope.recordings.clips import read_clips
    from vowelscope.recordings.labelled import hear_clip
    from vowelscope.recordings.manifest import in_vowel_set, read_manifest

    # All is read before the profile is touched, so that a bad row leaves it as it was.
    entries = _of_speaker(read_manifest(source, tier, tell), speaker, source)
    with open_database() as db:
        model, _ = choose_model(db, find_profile(db, profile), vowels)
    clips = read_clips(in_vowel_set(entries, model.vowel_set, tell), tell)
    heard = [(clip.entry, hear_clip(model, clip)) for clip in clips]
    with use_profile(profile, vowels, command="calibrate", notify=tell) as run:
        lesson = Lesson(run, lenient)
        for entry, take in heard:
            lesson.offer(take, model.vowel_set.find(entry.vowel), f"{entry.place}: ", "Left out.")
    lesson.sum_up()


def _of_speaker(entries: list["Entry"], speaker: str | None, source: Path) -> list["Entry"]:
    speakers = list(dict.fromkeys(entry.speaker for entry in entries if entry.speaker))
    if speaker is None and len(speakers) <= 1:
        return entries
    if chosen := [
        each for each in entries if speaker and (each.speaker or "").casefold() == speaker.casefold()
    ]:
        return chosen
    named = ", ".join(speakers[:10]) + ", …" * (len(speakers) > 10) or "none"
    raise VowelscopeError(f"A profile is one person's, so choose a --speaker whom {source} names: {named}.")
