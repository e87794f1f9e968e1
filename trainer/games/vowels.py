"""The games whose prompts are vowels. A star needs a hit from the scorer, or the therapist's ruling."""

from random import Random

from vowelscope.features.spectrum import FRAME_SECONDS
from vowelscope.realtime.records import FrameRecord, VowelRecord
from vowelscope.realtime.utterances import seconds_of
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.games.game import Game, Outcome


class VowelGame(Game):
    def attempts_in(self, vowels: list[VowelRecord]) -> list[VowelRecord]:
        """Which vowels of an utterance are judged. The target has no say in it."""
        return [max(vowels, key=seconds_of)]

    def outcome(self, vowel: VowelRecord, hit: bool) -> Outcome:
        return "hit" if hit else "miss"


class Explore(VowelGame):
    """Free play on the map, with no end. The child may choose a place to aim at."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [])
        self.aim: str | None = None

    @property
    def prompt(self) -> str | None:
        return self.aim


class Hold(VowelGame):
    """A balloon fills while the voice stays on the target."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [*exercise.vowels] * 3)

    def follow(self, frame: FrameRecord, near: float) -> None:
        if near >= 0.5:
            self.meter = min(1.0, self.meter + FRAME_SECONDS / self.exercise.seconds)

    def outcome(self, vowel: VowelRecord, hit: bool) -> Outcome:
        if not hit:
            return "miss"
        # The frames at a vowel's edges fill the balloon too, and a full balloon must count.
        return "hit" if seconds_of(vowel) >= 0.85 * self.exercise.seconds else "short"


class Contrast(VowelGame):
    """Each vowel equally often, in an order that can't be foreseen."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, _shuffled_rounds(exercise, 3 if len(exercise.vowels) == 2 else 2, random))


class Sequence(VowelGame):
    """The vowels in their order, with pauses or in one breath. A short row is crossed twice."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, [*exercise.vowels] * (2 if len(exercise.vowels) <= 3 else 1))

    def attempts_in(self, vowels: list[VowelRecord]) -> list[VowelRecord]:
        return _full(vowels)


class Word(VowelGame):
    """A syllable or a word, of which the first vowel is judged, and no consonant."""

    def __init__(self, exercise: Exercise, random: Random) -> None:
        super().__init__(exercise, ([*exercise.vowels] * 4)[:4])

    def attempts_in(self, vowels: list[VowelRecord]) -> list[VowelRecord]:
        return _full(vowels)[:1]


class BlindTest(VowelGame):
    """One try at each prompt. The stars are shown only at the end."""

    feedback = False
    advancing = ("hit", "miss", "skipped")

    def __init__(self, exercise: Exercise, random: Random) -> None:
        rounds = 1 if len(exercise.vowels) > 4 else 2
        super().__init__(exercise, _shuffled_rounds(exercise, rounds, random))


def _shuffled_rounds(exercise: Exercise, rounds: int, random: Random) -> list[str]:
    return [vowel for _ in range(rounds) for vowel in random.sample(exercise.vowels, len(exercise.vowels))]


def _full(vowels: list[VowelRecord]) -> list[VowelRecord]:
    """Leaves out the glides and murmurs between vowels."""
    longest = max(map(seconds_of, vowels))
    return [vowel for vowel in vowels if seconds_of(vowel) >= 0.4 * longest]
