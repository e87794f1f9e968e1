"""The requests for what a therapist writes: goals, notes, own words and models to hear."""

import random
import sqlite3
import time
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from starlette.responses import Response
from starlette.routing import Route

from vowelscope.features.spectrum import RATE
from vowelscope.profiles.database import transaction
from vowelscope.profiles.edits import Rows
from vowelscope.realtime.wav import wav_bytes
from vowelscope.recordings.demo.make import synthesize_one
from vowelscope.trainer import photos
from vowelscope.trainer.classroom import Classroom
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.records.children import get_child
from vowelscope.trainer.records.examples import Item
from vowelscope.trainer.records.goals import Goal
from vowelscope.trainer.records.notes import Note, notes_of
from vowelscope.trainer.web.routing import route, upload_route
from vowelscope.trainer.words import OwnWord

Db = sqlite3.Connection


class Planning:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def routes(self) -> list[Route]:
        goals, notes, words = (f"/children/{{child}}/{table}" for table in ("goals", "notes", "words"))
        examples = "/children/{child}/example"
        return [
            route("GET", examples, self.example, Item),
            route(
                "DELETE",
                examples,
                lambda db, item, child: self._classroom.judge(db, child).log.examples.delete(item),
                Item,
            ),
            route("POST", goals, self.add_goal, Goal),
            route("PUT", f"{goals}/{{uid}}", self.change_goal, Goal),
            route("DELETE", f"{goals}/{{uid}}", lambda db, child, uid: _delete(db, child, "goals", uid)),
            route("GET", notes, lambda db, child: notes_of(db, child)),
            route("POST", notes, lambda db, note, child: _add(db, child, "notes", note), Note),
            route(
                "PUT",
                f"{notes}/{{uid}}",
                lambda db, note, child, uid: _change(db, child, "notes", uid, note),
                Note,
            ),
            route("DELETE", f"{notes}/{{uid}}", lambda db, child, uid: _delete(db, child, "notes", uid)),
            upload_route(words, self.add_word, OwnWord, photos.MAX_MEGABYTES, "photo"),
            upload_route(f"{words}/{{uid}}", self.change_word, OwnWord, photos.MAX_MEGABYTES, "photo"),
            route("DELETE", f"{words}/{{uid}}/photo", _delete_photo),
            route("GET", f"{words}/{{uid}}/photo", _photo),
            route("DELETE", f"{words}/{{uid}}", self.delete_word),
        ]

    def example(self, db: Db, item: Item, child: int) -> Response:
        """The recorded one, or for a vowel a synthetic one, whose voice differs from one time to the next."""
        judge = self._classroom.judge(db, child)
        vowel_set, wav = judge.model.vowel_set, judge.log.examples.sound(item)
        if not wav and (item.word or item.vowel not in vowel_set.labels):
            raise _gone()
        wav = wav or wav_bytes(
            synthesize_one(vowel_set.find(item.vowel), vowel_set, random.randrange(100)), RATE
        )
        return Response(wav, media_type="audio/wav")

    def add_goal(self, db: Db, goal: Goal, child: int) -> None:
        _add(db, child, "goals", goal, vowel_set=self._set_with(db, child, goal.vowel), since=time.time())

    def change_goal(self, db: Db, goal: Goal, child: int, uid: str) -> None:
        self._set_with(db, child, goal.vowel)
        before = Rows(db, child, "goals").find(uid)
        # Another day doesn't make it another goal.
        same = before and Goal(**before).model_copy(update={"due": goal.due}) == goal
        _change(db, child, "goals", uid, goal, **({} if same else {"since": time.time()}))

    def add_word(self, db: Db, word: OwnWord, path: Path, child: int) -> None:
        """An empty file is no photo."""
        photo = photos.prepared_photo(path) if path.stat().st_size else None
        _add(db, child, "words", word, vowel_set=self._set_with(db, child, word.vowel), photo=photo)

    def change_word(self, db: Db, word: OwnWord, path: Path, child: int, uid: str) -> None:
        """With an empty file the photo stays."""
        self._set_with(db, child, word.vowel)
        photo = {"photo": photos.prepared_photo(path)} if path.stat().st_size else {}
        _change(db, child, "words", uid, word, **photo)

    def delete_word(self, db: Db, child: int, uid: str) -> None:
        """With its model to hear."""
        with transaction(db):
            query = "SELECT uid FROM examples WHERE profile_id = ? AND word = ?"
            for (example,) in db.execute(query, (child, uid)).fetchall():
                _delete(db, child, "examples", example)
            _delete(db, child, "words", uid)

    def _set_with(self, db: Db, child: int, vowel: str) -> str:
        """The key of the child's set, which must have the vowel."""
        judge = self._classroom.judge(db, child)
        if vowel not in judge.model.labels:
            raise Refusal("vowel", "The vowel isn't in this child's language.")
        return judge.log.set_key


def _add(db: Db, child: int, table: str, entry: BaseModel, **more: Any) -> None:
    with transaction(db):
        get_child(db, child)
        Rows(db, child, table).add(entry.model_dump(mode="json") | more)


def _change(db: Db, child: int, table: str, uid: str, entry: BaseModel, **more: Any) -> None:
    with transaction(db):
        if not Rows(db, child, table).change(uid, entry.model_dump(mode="json") | more):
            raise _gone()


def _delete(db: Db, child: int, table: str, uid: str) -> None:
    with transaction(db):
        Rows(db, child, table).delete(uid)


def _delete_photo(db: Db, child: int, uid: str) -> None:
    with transaction(db):
        Rows(db, child, "words").change(uid, {"photo": None})


def _photo(db: Db, child: int, uid: str) -> Response:
    word = Rows(db, child, "words").find(uid)
    if not (word and word["photo"]):
        raise _gone()
    return Response(word["photo"], media_type="image/jpeg")


def _gone() -> Refusal:
    return Refusal("no_entry", "This was deleted in another window.")
