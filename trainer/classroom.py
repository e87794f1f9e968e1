"""What one run of the trainer works with: the database, the models and the source of sound."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field

from vowelscope.learning.errors import VowelscopeError, unsaid
from vowelscope.learning.model import Model
from vowelscope.learning.vowel_set import VowelSet
from vowelscope.profiles.models import DEFAULT_SET, remembered_model
from vowelscope.profiles.sets import ProfileSet, sets_of
from vowelscope.realtime.microphone import Microphone
from vowelscope.realtime.models import load_model
from vowelscope.realtime.source import Source
from vowelscope.recordings.demo import demo_source
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.children import Child, get_child
from vowelscope.trainer.records.practice_log import PracticeLog
from vowelscope.trainer.records.preferences import read_preferences
from vowelscope.trainer.studio.studio import Studio


@dataclass
class Classroom:
    """`own_set` is a user's vowel set, offered beside the built-in languages. `channel` counts from 1.

    `device` is used in place of the page's microphone, until another is chosen there.
    """

    demo: bool = False
    own_set: str | None = None
    channel: int | None = None
    device: str | None = None
    studio: Studio = field(default_factory=Studio)
    _models: dict[ProfileSet, Model] = field(default_factory=dict)

    def judge(self, db: sqlite3.Connection, child_id: int, set_key: str | None = None) -> Judge:
        """For the child's language, or for another set that the child has practised with."""
        child = get_child(db, child_id)
        key = set_key or child.vowel_set
        if not (model := self.model(db, child, key)):
            if set_key:
                raise Refusal("unknown_set", f"This release can't use the vowel set {key!r}.")
            # The child's own screens must open, or no other language could be chosen.
            key, model = DEFAULT_SET, load_model(DEFAULT_SET)
        return Judge(model, PracticeLog(db, child, key, demo=self.demo))

    def model(self, db: sqlite3.Connection, child: Child, key: str) -> Model | None:
        """None for a set that came in a file, and that this release doesn't have or can't read."""
        used = set_of(db, child, key)
        if used not in self._models:
            with suppress(VowelscopeError):
                self._models[used], _ = remembered_model([used], unsaid)
        return self._models.get(used)

    def log(self, db: sqlite3.Connection, child_id: int) -> PracticeLog:
        """For the child's language, when no verdict is needed."""
        child = get_child(db, child_id)
        return PracticeLog(db, child, child.vowel_set, demo=self.demo)

    def feed(self, vowel_set: VowelSet) -> Source:
        if self.demo:
            return demo_source(vowel_set, live=True, repeat=True)
        return Microphone(self.device or read_preferences().microphone, channel=self.channel)


def set_of(db: sqlite3.Connection, child: Child, key: str) -> ProfileSet:
    return next((each for each in sets_of(db, child.profile) if each.key == key), ProfileSet(key))
