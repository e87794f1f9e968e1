"""A child: a profile with the trainer's settings."""

import sqlite3
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

import pydantic
from pydantic import Field, StrictBool, TypeAdapter, ValidationError

from vowelscope.profiles.database import transaction
from vowelscope.profiles.edits import Rows
from vowelscope.profiles.merging import MAX_LESSON_STEPS
from vowelscope.profiles.models import DEFAULT_SET
from vowelscope.profiles.people import Profile
from vowelscope.profiles.sets import sets_of
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.games.exercises import Exercise
from vowelscope.trainer.records.birth import Born, age_of
from vowelscope.trainer.remarks import Excusable
from vowelscope.trainer.scoring import DEFAULT_TOLERANCE, TOLERANCE_RANGE

PITCH_RANGE = (50, 1000)
"""Hz: what the recogniser can measure."""
OLDER_FROM_AGE = 10
"""From this age a child gets the less childish look, unless the therapist has chosen."""

Animal = Literal["fox", "panda", "frog", "owl", "rabbit", "pig", "lion", "mouse"]
"""A child who can't read finds their own card by its animal."""
Look = Literal["young", "older"]
Tolerance = Annotated[float, Field(strict=True, ge=TOLERANCE_RANGE[0], le=TOLERANCE_RANGE[1])]
Pitch = Annotated[float, Field(strict=True, ge=PITCH_RANGE[0], le=PITCH_RANGE[1])]
Lesson = Annotated[tuple[Exercise, ...], Field(max_length=MAX_LESSON_STEPS)]

ANIMALS: tuple[Animal, ...] = get_args(Animal)
SETTINGS_UID = "settings"
_LESSON: TypeAdapter[tuple[Exercise, ...]] = TypeAdapter(Lesson)


@pydantic.dataclasses.dataclass(frozen=True)
class Child:
    profile: Profile
    vowel_set: str = DEFAULT_SET
    """The key of the set that the child practises with, whatever other commands use the profile for."""
    born: Born | None = None
    animal: Animal = ANIMALS[0]
    tolerance: Tolerance = DEFAULT_TOLERANCE
    keeps_recordings: StrictBool = False
    lesson: Lesson = ()
    strict_about: tuple[Excusable, ...] = ()
    lowest_pitch: Pitch | None = None
    highest_pitch: Pitch | None = None
    look: Look | None = None
    """The therapist's choice, if she has made one."""

    @property
    def age(self) -> float | None:
        return None if self.born is None else age_of(self.born)

    @property
    def shown_look(self) -> Look:
        return self.look or ("older" if (self.age or 0) >= OLDER_FROM_AGE else "young")


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    animal: str


def list_cards(db: sqlite3.Connection) -> list[Card]:
    """Reads no settings, so that one child's damaged ones keep no other child out."""
    rows = db.execute("SELECT id, name, animal FROM children JOIN profiles ON id = profile_id ORDER BY id")
    return [Card(number, name, _known(animal)) for number, name, animal in rows]


def free_animal(db: sqlite3.Connection) -> Animal:
    """One that no child has, or that the fewest have."""
    return min(ANIMALS, key=[card.animal for card in list_cards(db)].count)


def new_child(db: sqlite3.Connection, profile: Profile) -> Child:
    used = sets_of(db, profile)
    return Child(profile, used[0].key if used else DEFAULT_SET, animal=free_animal(db))


def find_child(db: sqlite3.Connection, profile: Profile) -> Child | None:
    """None for a profile that has never been used for training."""
    row = db.execute("SELECT * FROM children WHERE profile_id = ?", (profile.id,)).fetchone()
    if row is None:
        return None
    try:
        return Child(
            profile,
            row["vowel_set"],
            row["born"],
            _known(row["animal"]),
            row["tolerance"],
            bool(row["keeps_recordings"]),
            _LESSON.validate_json(row["lesson"]),
            row["strict_about"].split(),
            row["lowest_pitch"],
            row["highest_pitch"],
            row["look"],
        )
    except ValidationError as error:
        raise Refusal(
            "damaged_child",
            f"The settings of {profile.name!r} are damaged. `vowelscope profiles delete` removes them.",
        ) from error


def get_child(db: sqlite3.Connection, profile_id: int) -> Child:
    row = db.execute("SELECT id, name, created FROM profiles WHERE id = ?", (profile_id,)).fetchone()
    if row and (child := find_child(db, Profile(*row))):
        return child
    raise Refusal("no_child", "This child isn't here any more.")


def save_child(db: sqlite3.Connection, child: Child) -> None:
    rows, settings = Rows(db, child.profile.id, "children"), _columns(child)
    with transaction(db):
        if before := find_child(db, child.profile):
            # Not compared as stored: an older release spelled the same lesson with fewer fields.
            rows.change(SETTINGS_UID, dict(settings.items() - _columns(before).items()))
        else:
            rows.add(settings | {"uid": SETTINGS_UID})


def _columns(child: Child) -> dict[str, object]:
    settings = {name: value for name, value in vars(child).items() if name != "profile"}
    lesson, strict_about = _LESSON.dump_json(child.lesson).decode(), " ".join(child.strict_about)
    return settings | {"lesson": lesson, "strict_about": strict_about}


def _known(animal: str) -> Animal:
    return next((each for each in ANIMALS if each == animal), ANIMALS[0])
