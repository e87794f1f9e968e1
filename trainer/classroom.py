"""What one run of the trainer works with: the database, the models and the source of sound."""

import sqlite3
from dataclasses import dataclass, field

from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.profiles.models import choose_model
from vowelscope.profiles.sets import ProfileSet, sets_of
from vowelscope.realtime.microphone import Microphone
from vowelscope.realtime.source import Source
from vowelscope.recordings.demo import demo_source
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.children import get_child
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.records.preferences import read_preferences


@dataclass
class Classroom:
    """`own_set` is a user's vowel set, offered beside the built-in languages."""

    demo: bool = False
    own_set: str | None = None
    _models: dict[ProfileSet | None, tuple[Model, ProfileSet]] = field(default_factory=dict)

    def judge(self, db: sqlite3.Connection, child_id: object) -> Judge:
        child = get_child(db, child_id)
        remembered = next(iter(sets_of(db, child.profile)), None)
        if remembered not in self._models:
            self._models[remembered] = choose_model(db, child.profile)
        model, used = self._models[remembered]
        return Judge(model, PracticeLog(db, child, used.key, demo=self.demo))

    def feed(self, vowel_set: VowelSet) -> Source:
        if self.demo:
            return demo_source(vowel_set, live=True, repeat=True)
        return Microphone(read_preferences()["microphone"])
