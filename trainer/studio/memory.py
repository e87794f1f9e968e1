"""What a speaker has learned in the studio, in steps that can be taken back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from vowelscope.learning.observation import Observation
from vowelscope.learning.speaker import MEMORY, Speaker
from vowelscope.profiles.run import ProfileRun

STEPS_KEPT = 20
"""That can be undone. Older ones are merged, which bounds memory."""
Kind = Literal["learned", "taught", "calibrated"]


@dataclass(eq=False)
class Step:
    """One thing that the user taught, a whole calibration, or all that was learned unaided in between."""

    kind: Kind
    observations: list[Observation] = field(default_factory=list)
    replaces: Observation | None = None
    """What was learned of the same sound before."""


class Memory:
    """It goes on from what the profile of `run` has, and keeps that up to date."""

    def __init__(self, speaker: Speaker, run: ProfileRun | None = None) -> None:
        self._speaker, self._run = speaker, run
        self._settled: list[Observation] = []
        self.steps: list[Step] = []
        speaker.start_over(self._earlier)

    def note(self, observation: Observation) -> None:
        """The recogniser has learned this by itself."""
        self._add("learned", observation)

    def calibrate(self, observation: Observation) -> None:
        self._speaker.learn(observation)
        self._add("calibrated", observation)

    def teach(self, observation: Observation, instead_of: Observation | None) -> None:
        self.begin(Step("taught", [observation], instead_of))
        self._rebuild()

    def undo(self) -> Step | None:
        """Returns the step that was taken back."""
        if step := self.latest:
            self.steps.remove(step)
            self._rebuild()
        return step

    def begin(self, step: Step) -> None:
        self.steps = [*(each for each in self.steps if each.observations), step]
        if len(self.steps) > STEPS_KEPT:
            self._settled = _newest(_after(self._settled, [self.steps.pop(0)]))

    @property
    def latest(self) -> Step | None:
        return next((each for each in self.steps[::-1] if each.observations), None)

    @property
    def observations(self) -> list[Observation]:
        """Those from the studio, oldest first."""
        return _after(self._settled, self.steps)

    @property
    def _earlier(self) -> list[Observation]:
        return self._run.earlier if self._run else []

    def _add(self, kind: Kind, observation: Observation) -> None:
        if not self.steps or self.steps[-1].kind != kind:
            self.begin(Step(kind))
        self.steps[-1].observations = _newest([*self.steps[-1].observations, observation])
        if self._run:
            self._run.save_observations([observation])

    def _rebuild(self) -> None:
        own = _newest(self.observations)
        self._speaker.start_over([*self._earlier, *own])
        if self._run:
            self._run.save_observations(own, anew=True)


def _after(observations: Iterable[Observation], steps: Iterable[Step]) -> list[Observation]:
    kept = list(observations)
    for step in steps:
        kept = [*(each for each in kept if each is not step.replaces), *step.observations]
    return kept


def _newest(observations: Sequence[Observation]) -> list[Observation]:
    """As many of each vowel and kind as a speaker remembers."""
    counts, kept = Counter[tuple[str, bool]](), []
    for each in reversed(observations):
        counts[each.vowel, each.taught] += 1
        if counts[each.vowel, each.taught] <= MEMORY:
            kept.append(each)
    return kept[::-1]
