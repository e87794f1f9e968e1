"""The studio of one run: its settings, the live sitting, and an opened recording. It knows no socket."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from vowelscope.features.spectrum import RATE
from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.measurements import FrontEnd
from vowelscope.learning.speaker import VoiceChoice
from vowelscope.profiles.database import open_database
from vowelscope.profiles.people import find_profile
from vowelscope.profiles.run import ProfileRun, use_profile
from vowelscope.realtime.hearing import Hearing
from vowelscope.realtime.loop import Heard
from vowelscope.realtime.models import load_model
from vowelscope.realtime.records import FrameRecord
from vowelscope.realtime.resampler import Resampler
from vowelscope.realtime.source import Block, Event, Gap, Notice, Source
from vowelscope.realtime.utterances import Utterances
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.session import Message
from vowelscope.trainer.studio.memory import Memory
from vowelscope.trainer.studio.opening import Opened
from vowelscope.trainer.studio.practice import Calibrating, Target
from vowelscope.trainer.studio.sitting import Mark, Sitting


@dataclass(frozen=True)
class Setup:
    """As the options of `listen`."""

    vowels: str | None = None
    profile: str | None = None
    voice: VoiceChoice = "auto"
    front_end: FrontEnd = "full"
    adapt: bool = True


class Studio:
    """Hold its `lock` to use it. `outlet` gets all live sound, at the analysis rate, with its records.

    The profile is open only while a page is, so that other runs can have it in between.
    """

    def __init__(self, setup: Setup | None = None, given_file: Path | None = None) -> None:
        self.setup, self.given_file = setup or Setup(), given_file
        self.outlet: Callable[[Heard], object] = lambda heard: None
        self.opened: Opened | None = None
        self.practice: Target | Calibrating | None = None
        self.lock = threading.RLock()
        self._sitting: Sitting | None = None
        self._profile: ExitStack | None = None
        self._writes = self.setup.adapt
        self._utterances = Utterances()

    @property
    def live(self) -> Sitting:
        if self._sitting and self.setup.profile and self._profile is None:
            with open_database(verify=False) as db:
                if not find_profile(db, self.setup.profile):  # It was deleted or renamed meanwhile.
                    self.setup, self._sitting = replace(self.setup, profile=None), None
        if self._sitting is None or (self.setup.profile and self._profile is None):
            self._sitting = self._begin(self.setup, self._sitting)
        return self._sitting

    @property
    def hearing(self) -> Hearing:
        """For a recording, which may be anybody's, and so teaches no profile."""
        with self.lock:
            return Hearing((self._sitting or self.live).model, self.setup.voice, self.setup.adapt)

    def choose(self, vowels: str | None, profile: str | None) -> None:
        """Starts a new sitting. If the profile is in use elsewhere, the old one goes on."""
        self.release()
        setup = replace(self.setup, vowels=vowels, profile=profile)
        self._sitting, self.setup, self.practice = self._begin(setup), setup, None
        self._utterances = Utterances()

    def adapt(self, on: bool) -> None:
        if on:
            self.allow_writing()
        self.setup = replace(self.setup, adapt=on)

    def allow_writing(self) -> None:
        """A frozen start only reads the profile, until the user asks for something to be learned."""
        if not self._writes:
            self._writes = True
            self.release()

    def release(self) -> None:
        """Saves and closes the profile."""
        with self.lock:
            profile, self._profile = self._profile, None
            if profile:
                self.practice = None if isinstance(self.practice, Calibrating) else self.practice
                profile.close()

    def listen(self, source: Source, send: Callable[[Message], object]) -> Iterator[Event]:
        """Passes the source's events on. Time stands still between two calls."""
        resampler = Resampler(source.rate)
        with self.lock:
            self.live.timeline.retell()
        try:
            for event in source.events():
                if isinstance(event, Block):
                    self._hear(Block(resampler.push(event.samples)), send)
                elif not isinstance(event, Notice):
                    self._hear(Gap(round(event.count * RATE / source.rate)), send)
                yield event
        finally:
            self._hear(Gap(0), send)

    def learning(self, sitting: Sitting) -> Message:
        practice = self.practice if sitting is self._sitting else None
        return sitting.learned() | {"adapt": self.setup.adapt, "practice": practice and practice.view()}

    def _hear(self, event: Block | Gap, send: Callable[[Message], object]) -> None:
        with self.lock:
            sitting, changed = self.live, False
            # A try at a target may well be wrong, and must not be learned as the vowel that it sounds like.
            sitting.recognizer.adapt = self.setup.adapt and not self.practice
            records, marks = sitting.hear(event)
            if levels := [each.level for each in records if isinstance(each, FrameRecord)]:
                news = sitting.timeline.news()
                send({"type": "frame", "end": sitting.timeline.end, "level": levels[-1], **news})
            for utterance in filter(None, map(self._utterances.add, records)):
                if self.practice:
                    self.practice.hear(utterance)
                    changed = True
                    marks = _since(sitting, utterance.start)
            if isinstance(event, Gap):
                self._utterances.finish()
            if marks or changed:
                changed = changed or any(mark.lesson for mark in marks)
                learning = self.learning(sitting) if changed else None
                send({"type": "marks", "marks": sitting.views(marks), "learning": learning})
            if self.practice and self.practice.finished:
                self.practice = None
            self.outlet(Heard(event, records, sitting.timeline.end))

    def _begin(self, setup: Setup, sitting: Sitting | None = None) -> Sitting:
        with ExitStack() as stack:
            run = stack.enter_context(self._run_of(setup)) if setup.profile else None
            model = run.model if run else load_model(setup.vowels or "en", setup.front_end)
            if sitting is None or sitting.model.vowel_set != model.vowel_set:
                sitting = Sitting(Hearing(model, setup.voice))
            sitting.memory = Memory(sitting.speaker, run)
            self._profile = stack.pop_all() if run else None
        return sitting

    @contextmanager
    def _run_of(self, setup: Setup) -> Iterator[ProfileRun]:
        with ExitStack() as stack:
            try:
                options: dict[str, Any] = {"adapt": self._writes, "front_end": setup.front_end}
                run = stack.enter_context(
                    use_profile(setup.profile or "", setup.vowels, command="studio", **options)
                )
            except VowelscopeError as error:
                raise Refusal("profile", str(error)) from error
            yield run


def _since(sitting: Sitting, start: float) -> list[Mark]:
    return [mark for mark in sitting.marks if mark.record.end > start]
