"""Adds, changes and deletes rows, and keeps the history that a merge of two copies needs.

Every change has a random id. A field's history is the set of the changes that led to its value. If one copy's
history includes another's, its value is the later one. If neither does, both copies changed the field.
"""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any

UID_PATTERN = "^[0-9a-f]{32}$"
EXISTENCE = "exists"
"""A key of a history. It lists another copy's deletions of the row that were turned down."""

History = dict[str, set[str]]


def new_uid() -> str:
    return secrets.token_hex(16)


def new_change() -> str:
    return secrets.token_hex(6)


def digest(*values: object) -> str:
    """A uid that is the same on every computer. Released migrations use it, so it must never change."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def read_history(text: str) -> History:
    return {field: set(ids) for field, ids in json.loads(text).items()}


def history_text(history: History) -> str:
    return json.dumps({field: sorted(ids) for field, ids in sorted(history.items()) if ids})


def with_changes(text: str, fields: Iterable[str]) -> str:
    """A stored history, after a new change to each of these fields."""
    history = read_history(text)
    return history_text(history | {field: history.get(field, set()) | {new_change()} for field in fields})


def all_changes(text: str) -> set[str]:
    return set().union(*read_history(text).values())


class Rows:
    """One profile's rows in a table that has a `uid`. Call what writes inside a transaction."""

    def __init__(self, db: sqlite3.Connection, profile_id: int, table: str) -> None:
        self._db, self._profile_id, self._table = db, profile_id, table

    def find(self, uid: str, columns: str = "*") -> sqlite3.Row | None:
        query = f"SELECT {columns} FROM {self._table} WHERE profile_id = ? AND uid = ?"
        return self._db.execute(query, (self._profile_id, uid)).fetchone()

    def add(self, values: Mapping[str, Any]) -> int:
        """With a new uid, unless `values` has one. Returns the row's id."""
        row = {"uid": new_uid(), **values, "profile_id": self._profile_id}
        statement = f"INSERT INTO {self._table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self._db.execute(statement, [*row.values()]).lastrowid or 0

    def change(self, uid: str, values: Mapping[str, Any]) -> bool:
        """Notes a change to each field that differs. False if the row is gone."""
        before = self.find(uid, ", ".join(["history", *values]))
        if before and (
            changed := {field: value for field, value in values.items() if before[field] != value}
        ):
            self.overwrite(uid, changed | {"history": with_changes(before["history"], changed)})
        return before is not None

    def overwrite(self, uid: str, values: Mapping[str, Any]) -> None:
        """Notes no change: for a merge, and for what stays on this computer."""
        assignments = ", ".join(f"{field} = ?" for field in values)
        statement = f"UPDATE {self._table} SET {assignments} WHERE profile_id = ? AND uid = ?"
        self._db.execute(statement, (*values.values(), self._profile_id, uid))

    def delete(self, uid: str, seen: set[str] | None = None) -> bool:
        """`seen` is another copy's deletion, in place of a new one. False if the row was gone already."""
        if not (row := self.find(uid, "history")):
            return False
        self._db.execute(
            f"DELETE FROM {self._table} WHERE profile_id = ? AND uid = ?", (self._profile_id, uid)
        )
        self.note_deletion(uid, all_changes(row["history"]) | (seen or {new_change()}))
        return True

    def deletion(self, uid: str) -> set[str]:
        """The changes that the row's deletion had seen, with its own. Empty if it wasn't deleted."""
        query = "SELECT seen FROM deletions WHERE profile_id = ? AND row_uid = ?"
        row = self._db.execute(query, (self._profile_id, uid)).fetchone()
        return set(json.loads(row["seen"])) if row else set()

    def note_deletion(self, uid: str, seen: set[str]) -> None:
        text = json.dumps(sorted(seen | self.deletion(uid)))
        self._db.execute("INSERT OR REPLACE INTO deletions VALUES (?, ?, ?)", (self._profile_id, uid, text))

    def forget_deletion(self, uid: str) -> None:
        self._db.execute(
            "DELETE FROM deletions WHERE profile_id = ? AND row_uid = ?", (self._profile_id, uid)
        )
