"""What imported practice records must be like. It raises now what a report would raise at every later use."""

import sqlite3
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, Json

from vowelscope.profiles.archive_checks import Measure, Measurements, Merged, check_rows
from vowelscope.profiles.edits import UID_PATTERN
from vowelscope.profiles.people import Profile
from vowelscope.trainer.games.exercises import Context
from vowelscope.trainer.records.birth import Born
from vowelscope.trainer.records.children import Animal, Lesson, Look, Pitch, Tolerance
from vowelscope.trainer.records.examples import MAX_BYTES, Item
from vowelscope.trainer.records.goals import Goal
from vowelscope.trainer.records.notes import Note
from vowelscope.trainer.remarks import Excusable
from vowelscope.trainer.words import OwnWord

_Time = Annotated[float, Field(gt=-1e12, lt=1e12)]
"""Any that a wrong clock can give."""
_Hertz = Annotated[float, Field(gt=0, lt=1e6)]


class _Children(Merged):
    uid: Literal["settings"]
    born: Born | None
    animal: Animal
    tolerance: Tolerance
    lesson: Json[Lesson]
    strict_about: Annotated[list[Excusable], BeforeValidator(str.split)]
    lowest_pitch: Pitch | None
    highest_pitch: Pitch | None
    look: Look | None


class _Entry(Merged):
    uid: str = Field(pattern=UID_PATTERN)


class _Attempts(_Entry):
    context: Context
    level: Measure | None
    f0: _Hertz | None
    time: _Time
    accepted: _Time | None
    distance: Measure | None
    f1: _Hertz | None
    f2: _Hertz | None
    placed_f1: _Hertz | None
    placed_f2: _Hertz | None
    measurements: Json[Measurements]


class _Games(_Entry):
    time: _Time
    vowels: Json[list[str]]
    words: Json[list[str]]
    answers: Json[list[tuple[str, str]]]


class _Goals(_Entry, Goal):
    pass


class _Notes(_Entry, Note):
    pass


class _Words(_Entry, OwnWord):
    pass


class _Examples(_Entry, Item):
    wav: bytes = Field(max_length=MAX_BYTES)


def check_practice(db: sqlite3.Connection, profile: Profile) -> None:
    """Raises ValueError if a profile's practice records are unfit. `import_profile` takes it as its check.

    db: the database that holds them.
    profile: whose they are.

    >>> with open_database() as db:
    ...     ana, _ = find_or_create_profile(db, "Ana")
    ...     check_practice(db, ana) is None
    True
    """
    check_rows(
        db,
        profile,
        {
            "children": _Children,
            "attempts": _Attempts,
            "games": _Games,
            "goals": _Goals,
            "notes": _Notes,
            "words": _Words,
            "examples": _Examples,
        },
    )
