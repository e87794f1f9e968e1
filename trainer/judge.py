"""Scores a child's attempts and keeps them: the one path for the trainer and for `vowelscope score`."""

from vowelscope.learning.model import Model
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.scoring import Scorer, Verdict


class Judge:
    def __init__(self, model: Model, log: PracticeLog) -> None:
        self.model = model
        self.log = log
        self.refresh()

    def refresh(self) -> None:
        """Rebuilds the scorer from the records, after the therapist has changed them."""
        child = self.log.child
        self.scorer = Scorer(
            self.model,
            # The demo's voice isn't the child's.
            age=None if self.log.demo else child.age,
            tolerance=child.tolerance,
            sizes=self.log.sizes(),
            accepted={vowel: each for vowel, each in self.log.models().items() if vowel in self.model.labels},
        )

    def attempt(
        self, record: VowelRecord, target: str, exercise: str, *, feedback: bool, sound: bytes | None = None
    ) -> tuple[Verdict, int | None]:
        """The verdict, and the id of its record. What wasn't heard is no attempt, and isn't kept."""
        verdict = self.scorer.score(record, target)
        if not verdict.heard:
            return verdict, None
        attempt_id = self.log.add_attempt(record, verdict, exercise, feedback, self.model.fingerprint, sound)
        self.scorer.hear(record)
        return verdict, attempt_id
