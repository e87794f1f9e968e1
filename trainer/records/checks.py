"""What imported practice records must be like. It raises now what a report would raise at every later use."""

import sqlite3
from typing import Annotated

from pydantic import BaseModel, Field, Json

from vowelscope.profiles.archive_checks import Measure, Measurements, check_rows
from vowelscope.profiles.people import Profile
from vowelscope.trainer.records.children import Age, Animal, Lesson, Tolerance

_Time = Annotated[float, Field(ge=86_400, lt=32e9)]
"""One that every system can show as a local date."""
_Hertz = Annotated[float, Field(gt=0, lt=1e6)]


class _Children(BaseModel):
    age: Age | None
    animal: Animal
    tolerance: Tolerance
    lesson: Json[Lesson]


class _Attempts(BaseModel):
    time: _Time
    accepted: _Time | None
    distance: Measure | None
    f1: _Hertz | None
    f2: _Hertz | None
    placed_f1: _Hertz | None
    placed_f2: _Hertz | None
    measurements: Json[Measurements]


class _Games(BaseModel):
    time: _Time
    vowels: Json[list[str]]


def check_practice(db: sqlite3.Connection, profile: Profile) -> None:
    check_rows(db, profile, {"children": _Children, "attempts": _Attempts, "games": _Games})
