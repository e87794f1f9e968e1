"""Teaching a profile how its speaker says each vowel: by prompts, or from labelled recordings."""

from collections.abc import Iterator

from vowelscope.learning.errors import Notify, VowelscopeError, unsaid
from vowelscope.learning.observation import Observation
from vowelscope.profiles.database import open_database
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.people import find_profile
from vowelscope.profiles.prompts import MOST_FAILURES, Calibration, Judged, Prompt
from vowelscope.profiles.run import ProfileRun, use_profile
from vowelscope.profiles.takes import fault_of, hear_takes
from vowelscope.realtime.recognizer import Recognizer
from vowelscope.realtime.source import Source
from vowelscope.recordings.clips import read_clips
from vowelscope.recordings.labelled import hear_clip
from vowelscope.recordings.manifest import Entry, in_vowel_set


def calibrate_by_prompts(
    run: ProfileRun, source: Source, takes: int = 3, *, lenient: bool = False, notify: Notify = unsaid
) -> Iterator[Prompt | Judged]:
    """Yields each prompt to show, and then what came of it. Good takes are saved as they come.

    run: from `use_profile`.
    source: an open microphone, or any other source.
    takes: how often each vowel is asked for.
    lenient: accept a take however far it is from its vowel's usual sound.
    notify: gets a line for each thing that the user should know.

    >>> with use_profile("Ana", "es", command="calibrate") as run:
    ...     with AudioFile("recordings/synthetic-es.flac") as audio:
    ...         steps = list(calibrate_by_prompts(run, audio, takes=1))
    >>> steps[0].vowel.ipa, steps[1].fault
    ('i', None)
    """
    answers = hear_takes(source, Recognizer(run.speaker, source.rate, adapt=False, frames=True), notify)
    calibration, silences = Calibration(run.model.vowel_set, takes, lenient=lenient), 0
    while prompt := calibration.prompt:
        yield prompt
        judged = _taught(run, calibration.answer(next(answers, None)))
        yield judged
        silences = 0 if judged.take else silences + 1
        if silences == MOST_FAILURES:
            raise VowelscopeError("Nothing is being heard. Check the microphone with `vowelscope listen`.")


def calibrate_from(
    profile: str,
    entries: list[Entry],
    vowels: str | None = None,
    *,
    speaker: str | None = None,
    lenient: bool = False,
    notify: Notify = unsaid,
) -> tuple[ProfileRun, list[tuple[Entry, Judged]]]:
    """Teaches a profile from labelled recordings. Returns the run, and what came of each entry.

    All is read before the profile is touched, so that a bad row leaves it as it was.

    profile: its name. A new one makes a profile.
    entries: from `read_manifest`.
    vowels: the vowel set. By default the profile's, or else "en".
    speaker: whose entries to use, if they are by several people.
    lenient: accept a take however far it is from its vowel's usual sound.
    notify: gets a line for each thing that the user should know.

    >>> listed = read_manifest(Path("recordings/manifest.csv"))
    >>> entries = [each for each in listed if each.path.stem == "synthetic-es"]
    >>> run, results = calibrate_from("Ana", entries, "es")
    >>> [judged.fault for entry, judged in results]
    [None, None, None, None, None]
    """
    with open_database() as db:
        model, _ = choose_model(db, find_profile(db, profile), vowels)
    clips = read_clips(in_vowel_set(_of_speaker(entries, speaker), model.vowel_set, notify), notify)
    heard = [(clip.entry, model.vowel_set.find(clip.entry.vowel), hear_clip(model, clip)) for clip in clips]
    with use_profile(profile, vowels, command="calibrate", notify=notify) as run:
        return run, [
            (entry, _taught(run, Judged(vowel, take, fault_of(take, vowel, lenient=lenient))))
            for entry, vowel, take in heard
        ]


def _taught(run: ProfileRun, judged: Judged) -> Judged:
    if judged.take and not judged.fault:
        observation = Observation(judged.vowel.ipa, judged.take.measurements, taught=True)
        run.speaker.learn(observation)
        run.save_observations([observation])
    return judged


def _of_speaker(entries: list[Entry], speaker: str | None) -> list[Entry]:
    speakers = list(dict.fromkeys(entry.speaker for entry in entries if entry.speaker))
    if speaker is None and len(speakers) <= 1:
        return entries
    if chosen := [
        each for each in entries if speaker and (each.speaker or "").casefold() == speaker.casefold()
    ]:
        return chosen
    named = ", ".join(speakers[:10]) + ", …" * (len(speakers) > 10) or "none"
    raise VowelscopeError(f"A profile is one person's, so choose a --speaker whom the takes name: {named}.")
