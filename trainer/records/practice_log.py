"""One child's attempts and games, written to the profiles' database as they happen."""

import json
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from vowelscope.learning.observation import Measurements
from vowelscope.profiles.database import transaction
from vowelscope.profiles.journal import parse_measurements
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.game import Game
from vowelscope.trainer.records.children import Child, get_child
from vowelscope.trainer.scoring import VERSION, Verdict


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
    scorer: int
    front_end: str | None
    own_model: float | None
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
    def right_vowel(self) -> bool:
        """Also if it wasn't held long enough to be a hit."""
        return self.hit or self.advice == "longer"

    @property
    def day(self) -> str:
        return date.fromtimestamp(self.time).isoformat()


@dataclass(frozen=True, slots=True)
class PlayedGame:
    time: float
    vowel_set: str | None
    exercise: str
    vowels: tuple[str, ...]
    seconds: float | None
    consonant: str | None
    stars: int
    goal: int
    played: bool
    finished: bool
    won: bool


_ATTEMPT_COLUMNS = ", ".join(each.name for each in fields(Attempt)[:-1]) + ", sound IS NOT NULL"
_GAME_COLUMNS = ", ".join(each.name for each in fields(PlayedGame))
_VISIBLE = "profile_id = :profile_id AND demo <= :demo"
_IN_SET = f"{_VISIBLE} AND vowel_set = :vowel_set"


class PracticeLog:
    """The records of a child with one vowel set. Those made from the demo are seen only with `demo`."""

    def __init__(self, db: sqlite3.Connection, child: Child, set_key: str, *, demo: bool = False) -> None:
        self.child = child
        self.set_key = set_key
        self.demo = demo
        self._db = db
        self._scope = {"profile_id": child.profile.id, "vowel_set": set_key, "demo": demo}
        self._model_times = self._of_models("accepted")

    def refresh(self) -> None:
        """Reads the child's settings again, and notes which models the next verdicts rest on."""
        self.child = get_child(self._db, self.child.profile.id)
        self._model_times = self._of_models("accepted")

    def add_attempt(
        self,
        record: VowelRecord,
        verdict: Verdict,
        exercise: str,
        front_end: str,
        *,
        feedback: bool,
        sound: bytes | None = None,
        source: str | None = None,
        when: float | None = None,
    ) -> int:
        """`source` and `when` are those of a recording that was made elsewhere."""
        return self._insert_attempt(
            time=time.time() if when is None else when,
            exercise=exercise,
            feedback=feedback,
            target=verdict.target,
            scored_hit=verdict.hit,
            closeness=verdict.closeness,
            distance=verdict.distance,
            nearest=verdict.nearest,
            advice=verdict.advice,
            tolerance=self.child.tolerance,
            scorer=VERSION,
            front_end=front_end,
            own_model=self._model_times.get(verdict.target),
            seconds=record.end - record.start,
            f0=record.f0,
            f1=record.f1,
            f2=record.f2,
            placed_f1=verdict.f1,
            placed_f2=verdict.f2,
            size=record.size,
            measurements=json.dumps(dict(record.measurements), separators=(",", ":")),
            source=source,
            sound=sound,
        )

    def attempts(self, *, every_set: bool = False) -> list[Attempt]:
        """Oldest first."""
        where = _VISIBLE if every_set else _IN_SET
        rows = self._run(f"SELECT {_ATTEMPT_COLUMNS} FROM attempts WHERE {where} ORDER BY time, id")
        return [Attempt(*row) for row in rows]

    def attempt(self, attempt_id: int) -> Attempt:
        return Attempt(*self._row(_ATTEMPT_COLUMNS, attempt_id))

    def set_keys(self) -> list[str]:
        """The sets that have attempts, the latest first."""
        query = f"SELECT vowel_set FROM attempts WHERE {_VISIBLE} GROUP BY vowel_set ORDER BY max(time) DESC"
        return [key for (key,) in self._run(query)]

    def has_scored(self, source: str, target: str, when: float | None) -> bool:
        """Whether this recording is among the attempts at the target. If so, `when` corrects its date."""
        statement = f"""UPDATE attempts SET time = coalesce(:when, time)
                        WHERE {_IN_SET} AND source = :source AND target = :target"""
        return bool(self._run(statement, source=source, target=target, when=when).rowcount)

    def overrule(self, attempt_id: int, hit: bool) -> None:
        """Agreeing with the score takes an earlier ruling back."""
        self._change("UPDATE attempts SET ruled_hit = nullif(:hit, scored_hit)", attempt_id, hit=hit)

    def accept(self, attempt_id: int, accepted: bool, when: float | None = None) -> None:
        """Makes the attempt the child's model of its vowel, or brings back the model before it."""
        at = (when or time.time()) if accepted else None
        self._change("UPDATE attempts SET accepted = :at", attempt_id, at=at)

    def discard(self, *attempt_ids: int) -> Callable[[], None]:
        """Deletes the attempts, and returns a function that puts them back."""
        with transaction(self._db):
            rows = [dict(self._row("*", each)) for each in attempt_ids]
            for each in attempt_ids:
                self._change("DELETE FROM attempts", each)

        def restore() -> None:
            with transaction(self._db):
                for row in rows:
                    if self._run("SELECT 1 FROM attempts WHERE id = :id", id=row["id"]).fetchone():
                        del row["id"]  # Another run has taken it meanwhile.
                    self._insert_attempt(**row)

        return restore

    def models(self) -> dict[str, Measurements]:
        return {target: parse_measurements(text) for target, text in self._of_models("measurements").items()}

    def model_ids(self) -> dict[str, int]:
        return self._of_models("id")

    def sound(self, attempt_id: int) -> bytes:
        if sound := self._row("sound", attempt_id)["sound"]:
            return sound
        raise Refusal("no_recording", "This attempt has no recording.")

    def delete_sounds(self) -> None:
        self._run("UPDATE attempts SET sound = NULL WHERE profile_id = :profile_id")
        self._db.execute("VACUUM")

    def save_game(self, game: Game, game_id: int | None) -> int | None:
        """Writes the game as it stands, in place of its earlier state. One without tries isn't kept."""
        exercise = game.exercise
        with transaction(self._db):
            before = self._run(f"SELECT time FROM games WHERE {_VISIBLE} AND id = :id", id=game_id).fetchone()
            self._run(f"DELETE FROM games WHERE {_VISIBLE} AND id = :id", id=game_id)
            if not game.tries:
                return None
            return self._insert(
                "games",
                time=before["time"] if before else time.time(),
                exercise=exercise.kind,
                vowels=json.dumps(exercise.vowels),
                seconds=exercise.seconds,
                consonant=exercise.consonant,
                stars=game.stars,
                goal=len(game.prompts),
                played=game.played,
                finished=game.finished,
                won=game.won,
            )

    def games(self) -> list[PlayedGame]:
        rows = self._run(f"SELECT {_GAME_COLUMNS} FROM games WHERE {_VISIBLE} ORDER BY time")
        return [replace(PlayedGame(*row), vowels=tuple(json.loads(row["vowels"]))) for row in rows]

    def _of_models(self, column: str) -> dict[str, Any]:
        """A column of each vowel's latest accepted attempt."""
        query = f"SELECT target, {column} FROM attempts WHERE {_IN_SET} AND accepted ORDER BY accepted"
        return dict(self._run(query).fetchall())

    def _insert_attempt(self, **values: Any) -> int:
        with transaction(self._db):
            # Asked as the sound is written: consent may have been withdrawn in another window.
            if not get_child(self._db, self.child.profile.id).keeps_recordings:
                values["sound"] = None
            return self._insert("attempts", **values)

    def _insert(self, table: str, **values: Any) -> int:
        values = self._scope | values
        with transaction(self._db):
            get_child(self._db, self.child.profile.id)
            places = ", ".join(f":{name}" for name in values)
            row_id = self._db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({places})", values)
        return int(row_id.lastrowid or 0)

    def _row(self, columns: str, attempt_id: int) -> sqlite3.Row:
        query = f"SELECT {columns} FROM attempts WHERE {_VISIBLE} AND id = :id"
        if row := self._run(query, id=attempt_id).fetchone():
            return row
        raise _gone()

    def _change(self, statement: str, attempt_id: int, **values: Any) -> None:
        with transaction(self._db):
            if not self._run(f"{statement} WHERE {_VISIBLE} AND id = :id", id=attempt_id, **values).rowcount:
                raise _gone()

    def _run(self, statement: str, **values: Any) -> sqlite3.Cursor:
        return self._db.execute(statement, self._scope | values)


def _gone() -> Refusal:
    return Refusal("no_attempt", "This attempt isn't here any more.")
