"""What a profile has learned: a bounded journal of observations for each vowel set.

No model parameter is stored. A speaker is rebuilt from the journal, by whichever model is installed.
"""

import json
import math
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from vowelscope.learning.observation import Measurements, Observation
from vowelscope.profiles.database import damaged, now, transaction
from vowelscope.profiles.people import Profile

UNDO_DEPTH = 3
"""Runs that can be undone. Each keeps observations of its own, so this bounds a profile's size."""


@dataclass(frozen=True)
class Run:
    """A run that learned something and can still be undone."""

    number: int
    set_key: str
    command: str
    started: str
    learned: int


class Journal:
    """One profile's observations for one set, written to as one run.

    Each run that can be undone keeps its own newest `memory` observations of each vowel and kind, and the
    older runs keep as many between them. That bounds the journal, and undoing a run is deleting its rows.
    """

    def __init__(self, db: sqlite3.Connection, profile: Profile, set_key: str, memory: int) -> None:
        self._db = db
        self._scope = {"profile": profile.id, "set": set_key, "memory": memory}
        self._started = now()
        self._run: int | None = None

    def read(self) -> list[Observation]:
        """The newest `memory` taught and untaught observations of each vowel, oldest first."""
        rows = self._db.execute(
            """SELECT vowel, measurements, taught FROM observations JOIN (
                   SELECT id, row_number() OVER (PARTITION BY vowel, taught ORDER BY id DESC) AS age
                   FROM observations WHERE profile_id = :profile AND set_key = :set
               ) USING (id) WHERE age <= :memory ORDER BY id""",
            self._scope,
        ).fetchall()
        try:
            return [
                Observation(vowel, parse_measurements(text), bool(taught)) for vowel, text, taught in rows
            ]
        except ValueError as error:
            raise damaged() from error

    def append(self, observations: Sequence[Observation], command: str, front_end: str) -> None:
        """`front_end` is the fingerprint of the model that measured them."""
        if not observations:
            return
        with transaction(self._db):
            run = self._run or self._begin_run(command)
            scope = self._scope | {"run": run, "front_end": front_end}
            self._db.executemany(
                """INSERT INTO observations (profile_id, set_key, run, vowel, taught, measurements, front_end)
                   VALUES (:profile, :set, :run, :vowel, :taught, :measurements, :front_end)""",
                (
                    scope | {"vowel": each.vowel, "taught": each.taught, "measurements": _as_json(each)}
                    for each in observations
                ),
            )
            self._db.execute(
                "UPDATE runs SET learned = learned + :count WHERE profile_id = :profile AND number = :run",
                scope | {"count": len(observations)},
            )
            self._db.execute(
                """DELETE FROM observations WHERE id IN (SELECT id FROM (
                       SELECT id, row_number()
                           OVER (PARTITION BY run, set_key, vowel, taught ORDER BY id DESC) AS age
                       FROM observations WHERE profile_id = :profile
                   ) WHERE age > :memory)""",
                scope,
            )
        self._run = run

    def replace(self, observations: Sequence[Observation], command: str, front_end: str) -> None:
        """Like `append`, in the place of what this run has written."""
        with transaction(self._db):
            scope, self._run = self._scope | {"run": self._run}, None
            self._db.execute("DELETE FROM runs WHERE profile_id = :profile AND number = :run", scope)
            self.append(observations, command, front_end)

    def _begin_run(self, command: str) -> int:
        (last,) = self._db.execute(
            "SELECT coalesce(max(number), 0) FROM runs WHERE profile_id = :profile", self._scope
        ).fetchone()
        scope = self._scope | {"run": last + 1, "command": command, "started": self._started}
        self._db.execute("INSERT INTO runs VALUES (:profile, :run, :set, :command, :started, 0)", scope)
        too_old = f"""SELECT number FROM runs WHERE profile_id = :profile
                      ORDER BY number DESC LIMIT -1 OFFSET {UNDO_DEPTH}"""
        self._db.execute(
            f"UPDATE observations SET run = NULL WHERE profile_id = :profile AND run IN ({too_old})", scope
        )
        self._db.execute(f"DELETE FROM runs WHERE profile_id = :profile AND number IN ({too_old})", scope)
        return last + 1


def undoable_runs(db: sqlite3.Connection, profile: Profile) -> list[Run]:
    """Returns the runs that can be undone, the newest first.

    db: from `open_database`.
    profile: whose they are.

    >>> records = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es", profile="Ana")
    >>> with open_database() as db:
    ...     (ana,) = list_profiles(db)
    ...     [run.command for run in undoable_runs(db, ana)]
    ['replay']
    """
    rows = db.execute(
        """SELECT number, set_key, command, started, learned FROM runs
           WHERE profile_id = ? ORDER BY number DESC""",
        (profile.id,),
    )
    return [Run(*row) for row in rows]


def undo_run(db: sqlite3.Connection, profile: Profile, run: Run) -> None:
    """Takes back what one run has learned.

    db: from `open_database`.
    profile: whose run it is.
    run: from `undoable_runs`.

    >>> records = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es", profile="Ana")
    >>> with open_database() as db:
    ...     (ana,) = list_profiles(db)
    ...     undo_run(db, ana, undoable_runs(db, ana)[0])
    ...     undoable_runs(db, ana)
    []
    """
    db.execute("DELETE FROM runs WHERE profile_id = ? AND number = ?", (profile.id, run.number))


def forget(db: sqlite3.Connection, profile: Profile, set_key: str | None = None) -> None:
    """Drops what was learned. Practice records stay.

    db: from `open_database`.
    profile: whose it is.
    set_key: a built-in set's name, or the key of one's own. By default every set.

    >>> records = vowelscope.recognize("recordings/synthetic-es.flac", vowels="es", profile="Ana")
    >>> with open_database() as db:
    ...     (ana,) = list_profiles(db)
    ...     forget(db, ana, "es")
    ...     undoable_runs(db, ana)
    []
    """
    with transaction(db):
        for table in ("observations", "runs"):
            db.execute(
                f"DELETE FROM {table} WHERE profile_id = ? AND set_key = coalesce(?, set_key)",
                (profile.id, set_key),
            )


def parse_measurements(text: str) -> Measurements:
    """Raises ValueError unless the text is a JSON object of lists of finite numbers."""
    measurements = json.loads(text, parse_int=float)
    if not isinstance(measurements, dict) or not all(
        isinstance(numbers, list) and all(isinstance(each, float) and math.isfinite(each) for each in numbers)
        for numbers in measurements.values()
    ):
        raise ValueError("not measurements")
    return measurements


def _as_json(observation: Observation) -> str:
    return json.dumps(dict(observation.measurements), separators=(",", ":"), allow_nan=False)
