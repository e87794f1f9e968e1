"""Opens a run's `Hearing`, with a profile or without."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from vowelscope.learning.errors import Notify, unsaid
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.speaker import VoiceChoice
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.models import load_model


@contextmanager
def open_hearing(
    command: str,
    vowels: str | os.PathLike[str] | None,
    profile: str | None,
    front_end: FrontEnd,
    voice: VoiceChoice,
    adapt: bool,
    notify: Notify = unsaid,
) -> Iterator[Hearing]:
    """`command` names the run in the profile. `notify` gets plain lines for the user."""
    vowels = None if vowels is None else os.fspath(vowels)
    if profile is None:
        yield Hearing(load_model("en" if vowels is None else vowels, front_end), voice, adapt)
        return
    from vowelscope.profiles.run import use_profile

    with use_profile(
        profile, vowels, command=command, adapt=adapt, front_end=front_end, notify=notify
    ) as run:
        yield Hearing(run.model, voice, adapt, run.speaker, run.save)
