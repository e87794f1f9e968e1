"""A profile as one JSON file, with every row that belongs to it in any table."""

import base64
import json
import math
import re
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.text_file import read_text
from vowelscope.profiles.database import transaction
from vowelscope.profiles.journal import parse_measurements, undoable_runs
from vowelscope.profiles.migrations import FORMAT, migrate
from vowelscope.profiles.people import Profile, find_or_create_profile

KIND = "vowelscope profile"
MAX_MEGABYTES = 1000


def export_profile(db: sqlite3.Connection, profile: Profile) -> dict[str, Any]:
    tables = {}
    with transaction(db):
        for table, columns in _tables(db).items():
            rows = db.execute(f"SELECT * FROM {table} WHERE profile_id = ? ORDER BY rowid", (profile.id,))
            tables[table] = [{name: _encoded(row[name]) for name in columns} for row in rows]
    return {
        "kind": KIND,
        "format": FORMAT,
        "name": profile.name,
        "created": profile.created,
        "tables": tables,
    }


def import_profile(db: sqlite3.Connection, path: Path, name: str | None = None) -> Profile:
    """Add the profile in the file, whole or not at all, under its own name or another. Replaces nothing."""
    try:
        archive = json.loads(read_text(path, megabytes=MAX_MEGABYTES))
        if archive["kind"] != KIND or _decoded(archive["format"], "INTEGER") < 1:
            raise ValueError("another kind of file")
        if archive["format"] > FORMAT:
            raise VowelscopeError(f"{path} is from a newer release. Upgrade vowelscope.")
        with transaction(db):
            profile, is_new = find_or_create_profile(
                db, _decoded(archive["name"], "TEXT") if name is None else name
            )
            if not is_new:
                raise VowelscopeError(
                    f"There is already a profile {profile.name!r}. Give another with --name."
                )
            created = _decoded(archive["created"], "TEXT")
            db.execute("UPDATE profiles SET created = ? WHERE id = ?", (created, profile.id))
            _insert_rows(db, profile, _upgraded(archive))
            _check_contents(db, profile, created)
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        sqlite3.IntegrityError,
    ) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise VowelscopeError(
            f"{path} isn't a whole exported profile ({cause}), so nothing was imported. Export it again."
        ) from error
    return Profile(profile.id, profile.name, created)


def _upgraded(archive: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """The rows in today's format. They pass through a database of their own, which is migrated like any."""
    with closing(sqlite3.connect("", isolation_level=None)) as staging:
        staging.row_factory = sqlite3.Row
        migrate(staging, to=archive["format"])
        profile, _ = find_or_create_profile(staging, "imported")
        _insert_rows(staging, profile, archive["tables"])
        migrate(staging)
        return export_profile(staging, profile)["tables"]


def _tables(db: sqlite3.Connection) -> dict[str, dict[str, str]]:
    """The type of each column that is worth carrying, by table, in the order of their creation."""
    tables = {}
    for (table,) in db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    ).fetchall():
        columns = {
            each["name"]: each["type"] for each in db.execute("SELECT * FROM pragma_table_info(?)", (table,))
        }
        if "profile_id" in columns:
            # A path means nothing on another machine, and gives away the names of its folders.
            tables[table] = {
                name: kind for name, kind in columns.items() if name not in ("id", "profile_id", "path")
            }
    return tables


def _insert_rows(db: sqlite3.Connection, profile: Profile, stored: dict[str, list[dict[str, Any]]]) -> None:
    tables = _tables(db)
    if stored.keys() != tables.keys():
        raise ValueError("other tables")
    for table, columns in tables.items():
        if any(row.keys() != columns.keys() for row in stored[table]):
            raise ValueError(f"other columns in {table}")
        names = ", ".join(f'"{name}"' for name in columns)
        db.executemany(
            f"INSERT INTO {table} (profile_id, {names}) VALUES (?{', ?' * len(columns)})",
            (
                [profile.id, *(_decoded(row[name], kind) for name, kind in columns.items())]
                for row in stored[table]
            ),
        )


def _check_contents(db: sqlite3.Connection, profile: Profile, created: str) -> None:
    """Raises now what reading the texts would raise at every later use."""
    for (text,) in db.execute("SELECT measurements FROM observations WHERE profile_id = ?", (profile.id,)):
        parse_measurements(text)
    for labels, name in db.execute(
        "SELECT labels, coalesce(file_name, key) FROM vowel_sets WHERE profile_id = ?", (profile.id,)
    ):
        if not isinstance(json.loads(labels or "[]"), list) or not re.fullmatch(r"(?!\.\.?$)[^/\0]+", name):
            raise ValueError("not a vowel set")
    for stamp in (created, *(run.started for run in undoable_runs(db, profile))):
        datetime.fromisoformat(stamp).astimezone()


def _encoded(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value


def _decoded(value: Any, kind: str) -> Any:
    match kind, value:
        case (_, None) | ("TEXT", str()) | ("INTEGER", int()):
            return value
        case "REAL", int() | float() if math.isfinite(value):
            return value
        case "BLOB", str():
            return base64.b64decode(value, validate=True)
    raise ValueError(f"{value!r:.40} is not of type {kind}")
