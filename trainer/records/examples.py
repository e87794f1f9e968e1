"""The grown-up's recordings of vowels and words, which the page calls "models to hear"."""

import sqlite3

from pydantic import BaseModel, Field

from vowelscope.profiles.database import transaction
from vowelscope.profiles.edits import Rows
from vowelscope.trainer.records.children import get_child

MAX_BYTES = 500_000
"""More than the longest utterance that is kept."""


class Item(BaseModel):
    """A vowel alone, or the word with this id."""

    vowel: str = Field(max_length=20)
    word: str = Field("", max_length=100)


class Examples:
    """One child's, in one language."""

    def __init__(self, db: sqlite3.Connection, child_id: int, set_key: str) -> None:
        self._db, self._child_id, self._set_key = db, child_id, set_key
        self._rows = Rows(db, child_id, "examples")

    def items(self) -> list[Item]:
        return [item for item, _ in self._all()]

    def sound(self, item: Item) -> bytes | None:
        """If two computers each recorded one, that which came here last."""
        row = self._rows.find(uids[-1], "wav") if (uids := self._uids(item)) else None
        return row["wav"] if row else None

    def save(self, item: Item, wav: bytes, name: str) -> None:
        with transaction(self._db):
            get_child(self._db, self._child_id)
            if uids := self._uids(item):
                self._rows.change(uids[-1], {"wav": wav})
            else:
                self._rows.add({"vowel_set": self._set_key, **item.model_dump(), "name": name, "wav": wav})

    def delete(self, item: Item) -> None:
        with transaction(self._db):
            for uid in self._uids(item):
                self._rows.delete(uid)

    def _uids(self, item: Item) -> list[str]:
        return [uid for each, uid in self._all() if each == item]

    def _all(self) -> list[tuple[Item, str]]:
        query = "SELECT vowel, word, uid FROM examples WHERE profile_id = ? AND vowel_set = ? ORDER BY rowid"
        rows = self._db.execute(query, (self._child_id, self._set_key))
        return [(Item(vowel=vowel, word=word), uid) for vowel, word, uid in rows]
