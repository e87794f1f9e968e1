"""A profile as one JSON file, with every row that belongs to it in any table. No file is ever held whole."""

import base64
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from vowelscope.learning.drafts import draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import note_draft, remove_drafts, transaction
from vowelscope.profiles.migrations import FORMAT, migrate
from vowelscope.profiles.people import Profile, find_or_create_profile

KIND = "vowelscope profile"

Columns = dict[str, sqlite3.Row]
"""What SQLite tells of each column, by its name."""


def export_profile(db: sqlite3.Connection, profile: Profile, path: Path) -> int:
    """Writes a file that only its owner can read, and returns the number of recordings in it."""
    recordings = 0
    header = {"kind": KIND, "format": FORMAT, "name": profile.name, "created": profile.created}
    with transaction(db), draft_of(path) as draft:
        note_draft(draft)
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(json.dumps(header).removesuffix("}") + ', "tables": {')
            for number, (table, columns) in enumerate(_tables(db).items()):
                file.write(f'{"," * (number > 0)}\n"{table}": [')
                for index, row in enumerate(_rows(db, profile, table, columns)):
                    recordings += bool(row.get("sound"))
                    file.write(f"{',' * (index > 0)}\n{json.dumps(row, default=_base64)}")
                file.write("]")
            file.write("}}\n")
    remove_drafts(db)
    return recordings


def import_profile(
    db: sqlite3.Connection,
    path: Path,
    name: str | None = None,
    check: Callable[[sqlite3.Connection, Profile], object] = lambda db, profile: None,
) -> Profile:
    """Add the profile in the file, whole or not at all, under its own name or another. Replaces nothing.

    `check` raises ValueError if rows in the tables of another package, such as the trainer, are unfit.
    """
    from vowelscope.profiles.archive_checks import cause_of, check_learning

    # The rows wait in a database of their own, which is migrated like any other. Its file has no name.
    with closing(sqlite3.connect("", isolation_level=None)) as staging:
        staging.row_factory = sqlite3.Row
        try:
            staged = _stage(staging, path)
            with transaction(db):
                profile = _new_profile(db, staged.name if name is None else name, staged.created)
                for table, columns in _tables(db).items():
                    _insert(db, profile, table, columns, _rows(staging, staged, table, columns))
                check_learning(db, profile)
                check(db, profile)
        except OSError as error:
            raise VowelscopeError(f"Can't read {path}: {error.strerror}.") from error
        except (ValueError, sqlite3.Error) as error:
            raise VowelscopeError(
                f"{path} isn't a whole exported profile ({cause_of(error)}), so nothing was imported. "
                "Export it again."
            ) from error
    return profile


def _stage(staging: sqlite3.Connection, path: Path) -> Profile:
    from vowelscope.profiles.archive_checks import Header, row_checker
    from vowelscope.profiles.json_stream import JsonStream

    with path.open("rb") as file, transaction(staging):
        # In an export these come first, so this seldom reads far.
        fields = dict(islice(JsonStream(file).members(Header.model_fields), len(Header.model_fields)))
        if fields.get("kind") != KIND:
            raise ValueError("another kind of file")
        header = Header.model_validate(fields)
        if header.format > FORMAT:
            raise VowelscopeError(f"{path} is from a newer release. Upgrade vowelscope.")
        migrate(staging, to=header.format)
        profile = _new_profile(staging, "staged", header.created)
        tables, stream = _tables(staging), JsonStream(file)
        for table in stream.keys_of("tables"):
            if table not in tables:
                raise ValueError(f"the table {table!r:.40} is unknown, or there twice")
            columns = tables.pop(table)
            _insert(staging, profile, table, columns, map(row_checker(table, columns), stream.rows()))
        if tables:
            raise ValueError(f"{', '.join(tables)}: missing")
        migrate(staging)
    return replace(profile, name=header.name)


def _new_profile(db: sqlite3.Connection, name: str, created: str) -> Profile:
    profile, is_new = find_or_create_profile(db, name)
    if not is_new:
        raise VowelscopeError(f"There is already a profile {profile.name!r}. Give another with --name.")
    db.execute("UPDATE profiles SET created = ? WHERE id = ?", (created, profile.id))
    return Profile(profile.id, profile.name, created)


def _tables(db: sqlite3.Connection) -> dict[str, Columns]:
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


def _rows(db: sqlite3.Connection, profile: Profile, table: str, columns: Columns) -> Iterator[dict[str, Any]]:
    # By way of an index, SQLite would copy the rows to sort them, sound and all.
    rows = db.execute(f"SELECT * FROM {table} NOT INDEXED WHERE profile_id = ? ORDER BY rowid", (profile.id,))
    return ({name: row[name] for name in columns} for row in rows)


def _insert(
    db: sqlite3.Connection, profile: Profile, table: str, columns: Columns, rows: Iterable[dict[str, Any]]
) -> None:
    names = ", ".join(f'"{name}"' for name in columns)
    db.executemany(
        f"INSERT INTO {table} (profile_id, {names}) VALUES (?{', ?' * len(columns)})",
        ([profile.id, *(row[name] for name in columns)] for row in rows),
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
