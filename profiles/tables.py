"""A profile's rows in every table that has a `profile_id`, whatever that table is for."""

import sqlite3
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from vowelscope.profiles.people import Profile

Columns = dict[str, sqlite3.Row]
"""What SQLite tells of each column, by its name."""
Row = dict[str, Any]


def local_time(seconds: float) -> datetime:
    """A wrong clock may have stored a time that Windows can't show."""
    return datetime.fromtimestamp(min(max(seconds, 86_400), 32e9))


def tables_of(db: sqlite3.Connection) -> dict[str, Columns]:
    """The columns that are worth carrying, by table, in the order of their creation."""
    tables = {}
    for (table,) in db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    ).fetchall():
        columns = {each["name"]: each for each in db.execute("SELECT * FROM pragma_table_info(?)", (table,))}
        if "profile_id" in columns:
            # A path means nothing on another machine, and gives away the names of its folders.
            tables[table] = {
                name: columns[name] for name in columns if name not in ("id", "profile_id", "path")
            }
    return tables


def rows_of(db: sqlite3.Connection, profile: Profile, table: str, columns: Iterable[str]) -> Iterator[Row]:
    """In the order of their making. Only the ids are sorted: SQLite would copy the rows, sound and all."""
    names = list(columns)
    query = f"""SELECT {", ".join(names)} FROM {table}
                WHERE rowid IN (SELECT rowid FROM {table} WHERE profile_id = ?) ORDER BY rowid"""
    return (dict(zip(names, row, strict=True)) for row in db.execute(query, (profile.id,)))


def insert_rows(
    db: sqlite3.Connection, profile: Profile, table: str, columns: Columns, rows: Iterable[Row]
) -> None:
    db.executemany(
        f"INSERT INTO {table} (profile_id, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})",
        ([profile.id, *(row[name] for name in columns)] for row in rows),
    )
