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
from vowelscope.profiles.edits import Rows, digest, new_uid
from vowelscope.profiles.journal import parse_measurements
from vowelscope.profiles.tables import local_time
from vowelscope.realtime.records import VowelRecord
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.exercises import Context
from vowelscope.trainer.games.game import Answer, Game
from vowelscope.trainer.records.children import Child, get_child
from vowelscope.trainer.records.examples import Examples
from vowelscope.trainer.records.period import ALWAYS, Period
from vowelscope.trainer.scoring import VERSION, Verdict
from vowelscope.trainer.words import Word, count_syllables


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a target vowel. profiles/schema/*-practice.sql explain the fields."""

    id: int
    time: float
    vowel_set: str
    exercise: str
    context: Context
    word: str | None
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
    level: float | None
    f0: float | None
    f1: float | None
    f2: float | None
    placed_f1: float | None
    placed_f2: float | None
    accepted: float | None
    remarks: str | None
    recorded: bool

    @property
    def hit(self) -> bool:
        return bool(self.scored_hit if self.ruled_hit is None else self.ruled_hit)

    @property
    def day(self) -> str:
        return local_time(self.time).date().isoformat()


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
    context: Context = "word"
    words: tuple[str, ...] = ()
    step: str | None = None
    answers: tuple[Answer, ...] = ()


_RECORDED = "typeof(sound) = 'blob'"
"""Unlike IS NOT NULL, this doesn't read the sound."""
_ATTEMPT_COLUMNS = ", ".join([*(each.name for each in fields(Attempt)[:-1]), _RECORDED])
_GAME_COLUMNS = ", ".join(each.name for each in fields(PlayedGame))
_VISIBLE = "profile_id = :profile_id AND demo <= :demo"
_OF_SET = "profile_id = :profile_id AND vowel_set = :vowel_set"
_IN_SET = f"{_OF_SET} AND demo <= :demo"
_IN_PERIOD = "time BETWEEN :start AND :end"


class PracticeLog:
    """The records of a child with one vowel set. Those made from the demo are seen only with `demo`."""

    def __init__(self, db: sqlite3.Connection, child: Child, set_key: str, *, demo: bool = False) -> None:
        self.child = child
        self.set_key = set_key
        self.demo = demo
        self.examples = Examples(db, child.profile.id, set_key)
        self._db = db
        self._scope = {"profile_id": child.profile.id, "vowel_set": set_key, "demo": demo}
        self._attempts, self._games = (Rows(db, child.profile.id, table) for table in ("attempts", "games"))
        self._model_times = dict(self.model_times())

    def refresh(self) -> None:
        """Reads the child's settings again, and notes which models the next verdicts rest on."""
        self.child = get_child(self._db, self.child.profile.id)
        self._model_times = dict(self.model_times())

    def add_attempt(
        self,
        record: VowelRecord,
        verdict: Verdict,
        exercise: str,
        front_end: str,
        *,
        feedback: bool,
        context: Context,
        word: str | None = None,
        sound: bytes | None = None,
        source: str | None = None,
        when: float | None = None,
    ) -> int:
        """`source` and `when` are those of a recording that was made elsewhere."""
        # The same recording is the same attempt on every computer that scores it.
        uid = digest(source, self.set_key, verdict.target, round(record.start, 2))
        return self._insert_attempt(
            **{"uid": uid} if source and not self._attempts.deletion(uid) else {},
            time=time.time() if when is None else when,
            exercise=exercise,
            context=context,
            word=word,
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
            level=record.level,
            f0=record.f0,
            f1=record.f1,
            f2=record.f2,
            placed_f1=verdict.spot and verdict.spot[0],
            placed_f2=verdict.spot and verdict.spot[1],
            remarks=" ".join(verdict.remarks),
            size=record.size,
            measurements=json.dumps(dict(record.measurements), separators=(",", ":")),
            source=source,
            sound=sound,
        )

    def attempts(self, period: Period = ALWAYS, *, every_set: bool = False) -> list[Attempt]:
        """Oldest first."""
        where = f"{_VISIBLE if every_set else _IN_SET} AND {_IN_PERIOD}"
        rows = self._run(f"SELECT {_ATTEMPT_COLUMNS} FROM attempts WHERE {where} ORDER BY time, id", period)
        return [Attempt(*row) for row in rows]

    def latest(self, target: str, context: Context, feedback: bool, count: int) -> list[Attempt]:
        """Oldest first. Those that a wrong clock has dated in the future wait for their day."""
        query = f"""SELECT {_ATTEMPT_COLUMNS} FROM attempts WHERE {_IN_SET} AND {_IN_PERIOD}
                    AND target = :target AND context = :context AND feedback = :feedback
                    ORDER BY time DESC, id DESC LIMIT :count"""
        rows = self._run(
            query, _until_today(), target=target, context=context, feedback=feedback, count=count
        )
        return [Attempt(*row) for row in rows][::-1]

    def recent(self, count: int) -> list[Attempt]:
        """The latest so many at each target, oldest first."""
        ranked = f"""SELECT id, row_number() OVER (PARTITION BY target ORDER BY time DESC, id DESC) AS rank
                     FROM attempts WHERE {_IN_SET} AND {_IN_PERIOD}"""
        query = f"""SELECT {_ATTEMPT_COLUMNS} FROM ({ranked}) CROSS JOIN attempts USING (id)
                    WHERE rank <= :count ORDER BY time, id"""
        return [Attempt(*row) for row in self._run(query, _until_today(), count=count)]

    def hits(self, target: str, context: Context, feedback: bool) -> list[tuple[float, bool]]:
        """The time and the verdict of each attempt at a task, oldest first and up to today."""
        query = f"""SELECT time, coalesce(ruled_hit, scored_hit) FROM attempts
                    WHERE {_IN_SET} AND {_IN_PERIOD}
                    AND target = :target AND context = :context AND feedback = :feedback ORDER BY time, id"""
        rows = self._run(query, _until_today(), target=target, context=context, feedback=feedback)
        return [(when, bool(hit)) for when, hit in rows]

    def count_attempts(self, period: Period) -> int:
        return self._run(
            f"SELECT count(*) FROM attempts WHERE {_VISIBLE} AND {_IN_PERIOD}", period
        ).fetchone()[0]

    def last_day(self) -> date | None:
        """Of any practice up to today."""
        query = f"SELECT time FROM {{}} WHERE {_VISIBLE} AND {_IN_PERIOD} ORDER BY time DESC LIMIT 1"
        rows = [
            row for table in ("attempts", "games") for row in self._run(query.format(table), _until_today())
        ]
        return max((local_time(row["time"]).date() for row in rows), default=None)

    def attempt(self, attempt_id: int) -> Attempt:
        return Attempt(*self._row(_ATTEMPT_COLUMNS, attempt_id))

    def set_keys(self) -> list[str]:
        """The sets that have attempts, the latest first."""
        query = f"SELECT vowel_set FROM attempts WHERE {_VISIBLE} GROUP BY vowel_set ORDER BY max(time) DESC"
        return [key for (key,) in self._run(query)]

    def has_scored(self, source: str, target: str, when: float | None) -> bool:
        """Whether this recording is among the attempts at the target. If so, `when` corrects its date."""
        query = f"SELECT id FROM attempts WHERE {_IN_SET} AND source = :source AND target = :target"
        found = self._run(query, source=source, target=target).fetchall()
        for (attempt_id,) in found if when else ():
            self._change(attempt_id, time=when)
        return bool(found)

    def overrule(self, attempt_id: int, hit: bool) -> None:
        """Agreeing with the score takes an earlier ruling back."""
        self._change(attempt_id, ruled_hit=None if hit == self.attempt(attempt_id).scored_hit else hit)

    def accept(self, attempt_id: int, accepted: bool, when: float | None = None) -> None:
        """Makes the attempt one of the child's models of its vowel, or no longer."""
        self._change(attempt_id, accepted=(when or time.time()) if accepted else None)

    def discard(self, *attempt_ids: int) -> Callable[[], None]:
        """Deletes the attempts, and returns a function that puts them back."""
        with transaction(self._db):
            rows = [dict(self._row("*", each)) for each in attempt_ids]
            for row in rows:
                # A deleted uid stays deleted in every copy, so what is put back gets a new one.
                self._attempts.delete(row.pop("uid"))

        def restore() -> None:
            with transaction(self._db):
                for row in rows:
                    if self._run("SELECT 1 FROM attempts WHERE id = :id", id=row["id"]).fetchone():
                        del row["id"]  # Another run has taken it meanwhile.
                    self._insert_attempt(**row)

        return restore

    def models(self) -> dict[str, list[Measurements]]:
        models: dict[str, list[Measurements]] = {}
        for target, text in self._of_models("target, measurements"):
            models.setdefault(target, []).append(parse_measurements(text))
        return models

    def model_times(self) -> list[tuple[str, float]]:
        return [(row["target"], row["accepted"]) for row in self._of_models("target, accepted")]

    def model_attempts(self) -> list[Attempt]:
        return [Attempt(*row) for row in self._of_models(_ATTEMPT_COLUMNS)]

    def sound(self, attempt_id: int) -> bytes:
        if sound := self._row("sound", attempt_id)["sound"]:
            return sound
        raise Refusal("no_recording", "This attempt has no recording.")

    def count_sounds(self) -> int:
        return self._run(f"SELECT count(*) FROM attempts WHERE {_VISIBLE} AND {_RECORDED}").fetchone()[0]

    def delete_sounds(self) -> None:
        query = f"SELECT uid FROM attempts WHERE profile_id = :profile_id AND {_RECORDED}"
        with transaction(self._db):
            for (uid,) in self._run(query).fetchall():
                self._attempts.overwrite(uid, {"sound": None})
        self._db.execute("VACUUM")

    def save_game(self, game: Game, uid: str | None) -> str | None:
        """Writes the game as it stands, in place of its earlier state. One without tries isn't kept."""
        counts = {"stars": game.stars, "played": game.played, "finished": game.finished, "won": game.won}
        state, exercise = {**counts, "answers": json.dumps(game.answers, ensure_ascii=False)}, game.exercise
        with transaction(self._db):
            if not game.tries:
                self._games.delete(uid or "")
                return None
            if uid and self._games.change(uid, state):
                return uid
            self._insert(
                self._games,
                uid=(uid := new_uid()),
                time=time.time(),
                exercise=exercise.kind,
                vowels=json.dumps(exercise.vowels),
                seconds=exercise.seconds,
                consonant=exercise.consonant,
                context=exercise.context,
                words=json.dumps(exercise.words),
                step=exercise.step or None,
                goal=len(game.prompts),
                **state,
            )
        return uid

    def games(self, period: Period = ALWAYS, kind: str | None = None) -> list[PlayedGame]:
        """Those of a `kind` are those with this set."""
        scope = f"{_IN_SET} AND exercise = :kind" if kind else _VISIBLE
        query = f"SELECT {_GAME_COLUMNS} FROM games WHERE {scope} AND {_IN_PERIOD} ORDER BY time"
        return [
            replace(
                PlayedGame(*row),
                vowels=_listed(row["vowels"]),
                words=_listed(row["words"]),
                answers=_answers(row["answers"]),
            )
            for row in self._run(query, period, kind=kind)
        ]

    def answers_in(self, kind: str) -> list[tuple[Answer, ...]]:
        return [game.answers for game in self.games(_until_today(), kind) if game.finished]

    def stickers(self) -> int:
        return self._run(f"SELECT count(*) FROM games WHERE {_VISIBLE} AND won").fetchone()[0]

    def goal_rows(self) -> list[sqlite3.Row]:
        """The earliest due first."""
        return self._run(f"SELECT * FROM goals WHERE {_OF_SET} ORDER BY due, uid").fetchall()

    def own_words(self) -> list[Word]:
        rows = self._run(f"SELECT * FROM words WHERE {_OF_SET} ORDER BY rowid")
        return [
            Word(
                row["uid"],
                row["vowel"],
                row["spelling"],
                None,
                row["judged"],
                bool(row["photo"]),
                count_syllables(row["spelling"]),
                row["written"],
            )
            for row in rows
        ]

    def _of_models(self, columns: str) -> list[sqlite3.Row]:
        """The accepted attempts, in the order in which they were."""
        query = f"SELECT {columns} FROM attempts WHERE {_IN_SET} AND accepted ORDER BY accepted"
        return self._run(query).fetchall()

    def _insert_attempt(self, **values: Any) -> int:
        with transaction(self._db):
            # Asked as the sound is written: consent may have been withdrawn in another window.
            if not get_child(self._db, self.child.profile.id).keeps_recordings:
                values["sound"] = None
            return self._insert(self._attempts, **values)

    def _insert(self, rows: Rows, **values: Any) -> int:
        with transaction(self._db):
            get_child(self._db, self.child.profile.id)
            return rows.add(self._scope | values)

    def _row(self, columns: str, attempt_id: int) -> sqlite3.Row:
        query = f"SELECT {columns} FROM attempts WHERE {_VISIBLE} AND id = :id"
        if row := self._run(query, id=attempt_id).fetchone():
            return row
        raise _gone()

    def _change(self, attempt_id: int, **values: Any) -> None:
        with transaction(self._db):
            self._attempts.change(self._row("uid", attempt_id)["uid"], values)

    def _run(self, statement: str, period: Period = ALWAYS, **values: Any) -> sqlite3.Cursor:
        start, end = period.seconds
        return self._db.execute(statement, self._scope | values | {"start": start, "end": end})


def _listed(text: str) -> tuple[str, ...]:
    return tuple(json.loads(text))


def _answers(text: str) -> tuple[Answer, ...]:
    return tuple((prompt, answer) for prompt, answer in json.loads(text))


def _until_today() -> Period:
    return Period(last=date.today())


def _gone() -> Refusal:
    return Refusal("no_attempt", "This attempt isn't here any more.")
