"""The games whose prompts are vowels. A star needs a hit from the scorer, or the therapist's ruling."""

from random import Random

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import Utterance, seconds_of
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Outcome
from vowelscope.trainer.remarks import Asked
from vowelscope.trainer.scoring import Scorer, Verdict
from vowelscope.trainer.syllables import full_vowels, joined


class VowelGame(Game):
    rivals: tuple[str, ...] = ()
    """The vowels that the game is about telling apart. No sound is a hit for two of them."""

    @property
    def asked(self) -> Asked:
        return Asked()

    def attempts_in(self, vowels: list[VowelRecord], utterance: Utterance, glides: bool) -> list[VowelRecord]:
        """Which of an utterance's heard `vowels` are judged. `glides` says whether the target does."""
        return [max(joined(vowels), key=seconds_of)]

    def judge(self, scorer: Scorer, vowel: VowelRecord) -> Verdict:
        assert self.prompt
        return scorer.score(vowel, self.prompt, self.rivals)

    def outcome_of(self, verdict: Verdict) -> Outcome:
        return "hit" if verdict.hit else "miss"


class Explore(VowelGame):
    """Free play on the map, with no end. The child may choose a place to aim at."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [])
        self.aim: str | None = None

    @property
    def prompt(self) -> str | None:
        return self.aim


class Hold(VowelGame):
    """A balloon fills while the voice is on the target, and a full one is the star."""

    FULL_SHARE = 0.85
    """Of the time asked for, that fills the balloon. The rest allows for the delay of a vowel's label."""
    LEAK = 0.5
    """How fast it empties off the target, as a share of how fast it fills. Lucky frames then earn no star."""
    BEFORE_THE_GLIDE = 0.8
    """A diphthong's balloon stops at this size until the vowel ends, when its glide can be judged."""
    _air: float
    _moments: list[Verdict]
    asked = Asked(syllables=None, steady=False)
    """The child may search for the vowel. Filling the balloon already needs a steady one."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [*exercise.vowels] * 3)
        self.seconds = exercise.seconds

    def follow(self, frame: FrameRecord, verdict: Verdict | None) -> None:
        if verdict is None or self._air >= 1:
            return
        self._moments.append(verdict)
        breath = FRAME_SECONDS / (self.FULL_SHARE * self.seconds)
        self._air = min(1.0, max(0.0, self._air + breath * (1 if verdict.hit else -self.LEAK)))
        self.meter = self._air * (self.BEFORE_THE_GLIDE if verdict.advice == "glide" else 1)

    def attempts_in(self, vowels: list[VowelRecord], utterance: Utterance, glides: bool) -> list[VowelRecord]:
        return [max(joined(vowels) if glides else vowels, key=seconds_of)]

    def judge(self, scorer: Scorer, vowel: VowelRecord) -> Verdict:
        """The median verdict of the frames that filled the balloon, or of all frames if it isn't full."""
        verdict, full = super().judge(scorer, vowel), self._air >= 1
        if self._moments and not scorer.must_glide(verdict.target):
            moments = [each for each in self._moments if each.hit or not full]
            verdict = sorted(moments, key=lambda each: each.distance or 0)[len(moments) // 2]
        return verdict.missed("longer") if verdict.hit and not full else verdict

    def outcome_of(self, verdict: Verdict) -> Outcome:
        return "short" if verdict.advice == "longer" else super().outcome_of(verdict)

    def rest(self) -> None:
        self.meter, self._air, self._moments = 0.0, 0.0, []


class Contrast(VowelGame):
    """Each vowel equally often, in an order that can't be foreseen."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, shuffled_rounds(exercise, 3 if len(exercise.vowels) == 2 else 2, random))
        self.rivals = exercise.vowels


class Sequence(VowelGame):
    """The vowels in their order, with pauses or in one breath. A short row is crossed twice."""

    asked = Asked(syllables=None, steady=False)

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [*exercise.vowels] * (2 if len(exercise.vowels) <= 3 else 1))
        self.rivals = exercise.vowels

    def attempts_in(self, vowels: list[VowelRecord], utterance: Utterance, glides: bool) -> list[VowelRecord]:
        return full_vowels(joined(vowels) if glides else vowels)


def shuffled_rounds(exercise: Exercise, rounds: int, random: Random) -> list[str]:
    return [vowel for _ in range(rounds) for vowel in random.sample(exercise.vowels, len(exercise.vowels))]
