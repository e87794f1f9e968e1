"""A profile as one JSON file, with every row that belongs to it in any table. No file is ever held whole."""

import base64
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import noted_draft_of, transaction
from vowelscope.profiles.migrations import FORMAT, migrate
from vowelscope.profiles.people import Profile, create_profile
from vowelscope.profiles.tables import Row, insert_rows, rows_of, tables_of

KIND = "vowelscope profile"
_BATCH = 8
"""Attempts that are read at once. Nobody can save while they are."""

Check = Callable[[sqlite3.Connection, Profile], object]
"""Raises ValueError if rows in the tables of another package, such as the trainer, are unfit."""


class NewerExport(VowelscopeError):
    pass


@dataclass(frozen=True)
class Staged:
    """An export, checked and migrated, in a database of its own."""

    db: sqlite3.Connection
    profile: Profile

    def rows(self, table: str) -> Iterator[Row]:
        return rows_of(self.db, self.profile, table, tables_of(self.db)[table])


def export_profile(db: sqlite3.Connection, profile: Profile, path: Path) -> int:
    """Writes a profile as JSON that only its owner can read. Returns the number of recordings in it.

    db: from `open_database`.
    profile: the one to write.
    path: of the file, which is replaced if it exists.

    >>> with open_database() as db:
    ...     ana, _ = find_or_create_profile(db, "Ana")
    ...     export_profile(db, ana, Path("ana.json"))
    0
    """
    with noted_draft_of(path) as draft:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            return write_export(db, profile, file)


def write_export(
    db: sqlite3.Connection, profile: Profile, file: IO[bytes], *, recordings: bool = True, notes: bool = True
) -> int:
    """Returns the number of recordings written. A game can go on saving meanwhile."""
    from vowelscope.profiles.models import take_up_edited_sets

    take_up_edited_sets(db, profile)
    tables, count = tables_of(db), 0
    with transaction(db):
        rows: dict[str, Iterable[Row]] = {
            table: list(rows_of(db, profile, table, ["id"] if table == "attempts" else columns))
            for table, columns in tables.items()
        }
    rows["attempts"] = _attempts(
        db, profile.id, [row["id"] for row in rows["attempts"]], tables["attempts"], recordings
    )
    header = {"kind": KIND, "format": FORMAT, "name": profile.name, "created": profile.created}
    file.write(f'{json.dumps(header).removesuffix("}")}, "tables": {{'.encode())
    for number, table in enumerate(tables):
        file.write(f'{"," * (number > 0)}\n"{table}": ['.encode())
        for index, row in enumerate(rows[table] if notes or table != "notes" else ()):
            count += bool(row.get("sound"))
            file.write(f"{',' * (index > 0)}\n{json.dumps(row, default=_base64)}".encode())
        file.write(b"]")
    file.write(b"}}\n")
    return count


def _attempts(
    db: sqlite3.Connection, profile_id: int, ids: list[int], columns: Iterable[str], recordings: bool
) -> Iterator[Row]:
    listed = ", ".join("NULL AS sound" if name == "sound" and not recordings else name for name in columns)
    for start in range(0, len(ids), _BATCH):
        batch = ids[start : start + _BATCH]
        marks = ", ".join("?" * len(batch))
        query = f"SELECT {listed} FROM attempts WHERE +profile_id = ? AND id IN ({marks}) ORDER BY id"
        yield from map(dict, db.execute(query, (profile_id, *batch)).fetchall())


@contextmanager
def read_export(file: IO[bytes], check: Check) -> Iterator[Staged]:
    """Raises ValueError or an error of SQLite's if it isn't a whole export."""
    from vowelscope.profiles.archive_checks import check_learning

    # Its file has no name.
    with closing(sqlite3.connect("", isolation_level=None)) as staging:
        staging.row_factory = sqlite3.Row
        with transaction(staging):
            profile = _stage(staging, file)
        check_learning(staging, profile)
        check(staging, profile)
        yield Staged(staging, profile)


def _stage(staging: sqlite3.Connection, file: IO[bytes]) -> Profile:
    from vowelscope.profiles.archive_checks import Header, row_checker
    from vowelscope.profiles.json_stream import JsonStream

    # In an export these come first, so this seldom reads far.
    fields = dict(islice(JsonStream(file).members(Header.model_fields), len(Header.model_fields)))
    if fields.get("kind") != KIND:
        raise ValueError("another kind of file")
    header = Header.model_validate(fields)
    if header.format > FORMAT:
        raise NewerExport("The file is from a newer release. Upgrade vowelscope.")
    migrate(staging, to=header.format)
    profile = create_profile(staging, header.name, header.created)
    tables, stream = tables_of(staging), JsonStream(file)
    for table in stream.keys_of("tables"):
        if table not in tables:
            raise ValueError(f"the table {table!r:.40} is unknown, or there twice")
        columns = tables.pop(table)
        staging.execute(f"DELETE FROM {table}")  # A new profile comes with an identity.
        insert_rows(staging, profile, table, columns, map(row_checker(table, columns), stream.rows()))
    if tables:
        raise ValueError(f"{', '.join(tables)}: missing")
    migrate(staging)
    return profile


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
