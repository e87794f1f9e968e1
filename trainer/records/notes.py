"""A therapist's dated notes about a child."""

import sqlite3
from typing import Any

from pydantic import BaseModel, Field

from vowelscope.trainer.records.period import Day

MAX_NOTE_LENGTH = 10_000
"""Characters: about three printed pages."""


class Note(BaseModel):
    day: Day
    text: str = Field(max_length=MAX_NOTE_LENGTH, pattern=r"\S")


def notes_of(db: sqlite3.Connection, child_id: int) -> list[dict[str, Any]]:
    """The latest first."""
    query = "SELECT uid, day, text FROM notes WHERE profile_id = ? ORDER BY day DESC, rowid DESC"
    return [dict(row) for row in db.execute(query, (child_id,))]
