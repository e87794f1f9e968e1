"""One child's attempts and games, written to the profiles' database as they happen."""

import json
import sqlite3
import time
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.observation import Measurements
from vowelscope.profiles.database import transaction
from vowelscope.profiles.journal import parse_measurements
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.games.game import Game
from vowelscope.trainer.records.children import Child
from vowelscope.trainer.scoring import Verdict

SIZES_KEPT = 200


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a target vowel. profiles/schema/*-practice.sql explain the fields."""

    id: int
    time: float
    vowel_set: str
    exercise: str
    feedback: bool
    demo: bool
    target: str
    scored_hit: bool
    ruled_hit: bool | None
    closeness: float
    distance: float | None
    nearest: str | None
    advice: str | None
    tolerance: float
    seconds: float
    f0: float | None
    f1: float | None
    f2: float | None
    placed_f1: float | None
    placed_f2: float | None
    accepted: float | None
    recorded: bool

    @property
    def hit(self) -> bool:
        return bool(self.scored_hit if self.ruled_hit is None else self.ruled_hit)

    @property
    def day(self) -> str:
        return date.fromtimestamp(self.time).isoformat()


@dataclass(frozen=True, slots=True)
class PlayedGame:
    time: float
    exercise: str
    vowels: tuple[str, ...]
    stars: int
    goal: int
    finished: bool
    won: bool


_ATTEMPT_COLUMNS = ", ".join(each.name for each in fields(Attempt)[:-1]) + ", sound IS NOT NULL"
_VISIBLE = "profile_id = :profile_id AND demo <= :demo"
_IN_SET = f"{_VISIBLE} AND vowel_set = :vowel_set"


class PracticeLog:
    """The records of a child with one vowel set. Those made from the demo are seen only with `demo`."""

    def __init__(self, db: sqlite3.Connection, child: Child, set_key: str, *, demo: bool = False) -> None:
        self.child = child
        self.demo = demo
        self._db = db
        self._scope = {"profile_id": child.profile.id, "vowel_set": set_key, "demo": demo}

    def add_attempt(
        self,
        record: VowelRecord,
        verdict: Verdict,
        exercise: str,
        feedback: bool,
        front_end: str,
        sound: bytes | None = None,
    ) -> int:
        return self._insert(
            "attempts",
            vowel_set=self._scope["vowel_set"],
            exercise=exercise,
            feedback=feedback,
            target=verdict.target,
            scored_hit=verdict.hit,
            closeness=verdict.closeness,
            distance=verdict.distance,
            nearest=verdict.nearest,
            advice=verdict.advice,
            tolerance=self.child.tolerance,
            seconds=record.end - record.start,
            f0=record.f0,
            f1=record.f1,
            f2=record.f2,
            placed_f1=verdict.f1,
            placed_f2=verdict.f2,
            size=record.size,
            measurements=json.dumps(record.measurements, separators=(",", ":")),
            front_end=front_end,
            sound=sound,
        )

    def attempts(self, *, every_set: bool = False) -> list[Attempt]:
        """Oldest first."""
        where = _VISIBLE if every_set else _IN_SET
        rows = self._run(f"SELECT {_ATTEMPT_COLUMNS} FROM attempts WHERE {where} ORDER BY time, id")
        return [Attempt(*row) for row in rows]

    def overrule(self, attempt_id: int, hit: bool) -> None:
        """Agreeing with the score takes an earlier ruling back."""
        self._change("UPDATE attempts SET ruled_hit = nullif(:hit, scored_hit)", attempt_id, hit=hit)

    def accept(self, attempt_id: int, accepted: bool) -> None:
        """Makes the attempt the child's model of its vowel, or brings back the model before it."""
        self._change("UPDATE attempts SET accepted = :at", attempt_id, at=time.time() if accepted else None)

    def discard(self, attempt_id: int) -> None:
        self._change("DELETE FROM attempts", attempt_id)

    def models(self) -> dict[str, Measurements]:
        rows = self._run(
            f"SELECT target, measurements FROM attempts WHERE {_IN_SET} AND accepted ORDER BY accepted"
        )
        return {target: parse_measurements(text) for target, text in rows}

    def sizes(self) -> list[float]:
        """The voice sizes of the latest attempts, oldest first. The demo's voice is another one."""
        rows = self._run(
            f"""SELECT size FROM attempts WHERE profile_id = :profile_id AND demo = :demo AND size IS NOT NULL
                ORDER BY time DESC, id DESC LIMIT {SIZES_KEPT}"""
        )
        return [size for (size,) in rows][::-1]

    def sound(self, attempt_id: int) -> bytes:
        row = self._run(f"SELECT sound FROM attempts WHERE {_VISIBLE} AND id = :id", id=attempt_id).fetchone()
        if not row or not row["sound"]:
            raise VowelscopeError("This attempt has no recording.")
        return row["sound"]

    def delete_sounds(self) -> None:
        self._run("UPDATE attempts SET sound = NULL WHERE profile_id = :profile_id")
        self._db.execute("VACUUM")

    def save_game(self, game: Game, game_id: int | None) -> int:
        """Writes the game as it stands, over its earlier state if that has an id."""
        result = {"stars": game.stars, "goal": len(game.prompts), "finished": game.finished, "won": game.won}
        if game_id is None:
            exercise = game.exercise
            return self._insert("games", exercise=exercise.kind, vowels=json.dumps(exercise.vowels), **result)
        self._change("UPDATE games SET stars = :stars, finished = :finished, won = :won", game_id, **result)
        return game_id

    def games(self) -> list[PlayedGame]:
        rows = self._run(
            f"SELECT time, exercise, vowels, stars, goal, finished, won FROM games WHERE {_VISIBLE}"
        )
        return [PlayedGame(at, kind, tuple(json.loads(vowels)), *rest) for at, kind, vowels, *rest in rows]

    def _insert(self, table: str, **values: Any) -> int:
        values |= {"profile_id": self.child.profile.id, "demo": self.demo, "time": time.time()}
        with transaction(self._db):
            if not self._run("SELECT 1 FROM children WHERE profile_id = :profile_id").fetchone():
                raise VowelscopeError("This child isn't here any more.")
            places = ", ".join(f":{name}" for name in values)
            row_id = self._db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({places})", values)
        return int(row_id.lastrowid or 0)

    def _change(self, statement: str, row_id: int, **values: Any) -> None:
        with transaction(self._db):
            if not self._run(f"{statement} WHERE {_VISIBLE} AND id = :id", id=row_id, **values).rowcount:
                raise VowelscopeError("This record isn't here any more.")

    def _run(self, statement: str, **values: Any) -> sqlite3.Cursor:
        return self._db.execute(statement, self._scope | values)
