"""A child: a profile with the trainer's settings."""

import json
import sqlite3
from dataclasses import asdict, dataclass

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import transaction
from vowelscope.profiles.people import Profile, list_profiles
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE, TOLERANCE_RANGE

AGE_RANGE = (2, 99)
MAX_LESSON_STEPS = 30
ANIMALS = ("fox", "panda", "frog", "owl", "rabbit", "pig", "lion", "mouse")
"""A child who can't read finds their own card by its animal."""


@dataclass(frozen=True)
class Child:
    profile: Profile
    age: float | None = None
    animal: str = ANIMALS[0]
    tolerance: float = DEFAULT_TOLERANCE
    keeps_recordings: bool = False
    lesson: tuple[Exercise, ...] = ()

    def __post_init__(self) -> None:
        if self.age is not None:
            _check_range("age", self.age, AGE_RANGE)
        _check_range("tolerance", self.tolerance, TOLERANCE_RANGE)
        if self.animal not in ANIMALS:
            raise VowelscopeError(f"The animal must be one of {', '.join(ANIMALS)}.")
        if not isinstance(self.keeps_recordings, bool):
            raise VowelscopeError("Keeping recordings is either on or off.")
        if len(self.lesson) > MAX_LESSON_STEPS:
            raise VowelscopeError(f"A lesson has at most {MAX_LESSON_STEPS} steps.")


def list_children(db: sqlite3.Connection) -> list[Child]:
    return [child for profile in list_profiles(db) if (child := find_child(db, profile))]


def find_child(db: sqlite3.Connection, profile: Profile) -> Child | None:
    """None for a profile that has never been used for training."""
    row = db.execute("SELECT * FROM children WHERE profile_id = ?", (profile.id,)).fetchone()
    if row is None:
        return None
    try:
        steps = [Exercise(**step | {"vowels": tuple(step["vowels"])}) for step in json.loads(row["lesson"])]
        settings = row["age"], row["animal"], row["tolerance"], bool(row["keeps_recordings"])
        return Child(profile, *settings, tuple(steps))
    except (KeyError, TypeError, ValueError, VowelscopeError) as error:
        raise VowelscopeError(
            f"The settings of {profile.name!r} are damaged. `vowelscope profiles delete` removes them."
        ) from error


def get_child(db: sqlite3.Connection, profile_id: object) -> Child:
    for child in list_children(db):
        if child.profile.id == profile_id:
            return child
    raise VowelscopeError("This child isn't here any more.")


def save_child(db: sqlite3.Connection, child: Child) -> None:
    with transaction(db):
        db.execute(
            """INSERT OR REPLACE INTO children (profile_id, age, animal, tolerance, keeps_recordings, lesson)
               VALUES (:id, :age, :animal, :tolerance, :keeps_recordings, :lesson)""",
            vars(child) | {"id": child.profile.id, "lesson": json.dumps([asdict(e) for e in child.lesson])},
        )


def _check_range(name: str, value: object, limits: tuple[float, float]) -> None:
    if not (isinstance(value, int | float) and limits[0] <= value <= limits[1]):
        raise VowelscopeError(f"The {name} must be a number from {limits[0]} to {limits[1]}.")
