"""The one SQLite file that holds profiles and practice records."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

from vowelscope.learning.drafts import DRAFT_PREFIX, draft_of
from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.migrations import FORMAT, format_of, migrate

_APPLICATION_ID = int.from_bytes(b"VwSc")
_BUSY_SECONDS = 15
"""How long to wait for another run's lock. Importing a large backup holds it for seconds."""


def data_folder() -> Path:
    chosen = os.environ.get("VOWELSCOPE_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("vowelscope", appauthor=False)


def database_path() -> Path:
    return data_folder() / "profiles.db"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def open_database(*, verify: bool = True) -> Iterator[sqlite3.Connection]:
    """Connects for a `with` block, making or upgrading the file. SQLite's errors leave it as
    `VowelscopeError`.

    Each statement commits at once unless it is inside `transaction`. One thread at a time may use the
    connection.

    verify: read the whole file, to find damage before anything is written to it. A process needs that only
        once.

    >>> with open_database() as db:
    ...     list_profiles(db)
    []
    """
    path = database_path()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any descriptor of the file drops this process's SQLite locks, so never open an existing one.
        if not path.exists():
            path.touch(mode=0o600)
        elif path.stat().st_size == 1:  # SQLite would take it for empty, and write over it.
            raise damaged()
        elif path.is_file() and path.stat().st_mode & 0o077 and os.name == "posix":
            path.chmod(path.stat().st_mode & 0o700)
    except OSError as error:
        raise _unusable(error.strerror) from error
    with (
        explained_errors(),
        closing(
            sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        ) as db,
    ):
        db.row_factory = sqlite3.Row
        db.text_factory = _decoded
        # The default rollback journal, unlike a write-ahead log, keeps no deleted rows around.
        db.execute("PRAGMA secure_delete = ON")
        if not _is_blank(db):
            _check_format(db)
        outdated = format_of(db) < FORMAT
        if (verify or outdated) and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged()
        if outdated:
            with transaction(db):
                migrate(db)
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        db.execute("PRAGMA foreign_keys = ON")
        remove_drafts()
        yield db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Write all of the block or none of it. Inside another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    with explained_errors(), db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def noted_draft_of(path: Path) -> Iterator[Path]:
    """A `draft_of` for a file with recordings. If this run is killed, the next one deletes the draft."""
    from filelock import FileLock

    notes = data_folder() / "drafts"
    notes.mkdir(mode=0o700, exist_ok=True)
    with FileLock(notes / "lock"):
        with draft_of(path) as draft:
            (notes / draft.name).write_bytes(os.fsencode(draft.parent))
            yield draft
        (notes / draft.name).unlink()


def remove_drafts() -> None:
    """Deletes the drafts of runs that were killed. A run that is still writing holds the lock."""
    if not (notes := list((data_folder() / "drafts").glob(f"{DRAFT_PREFIX}*"))):
        return
    from filelock import FileLock

    with suppress(OSError), FileLock(notes[0].with_name("lock"), timeout=0):
        for note in notes:
            with suppress(OSError):
                folder = Path(os.fsdecode(note.read_bytes()))
                # The note stays while its drive is unplugged.
                if folder.is_dir():
                    (folder / note.name).unlink(missing_ok=True)
                    note.unlink()


@contextmanager
def explained_errors() -> Iterator[None]:
    """Put the SQLite errors that a user can mend into words; the others are faults of the program."""
    try:
        yield
    except sqlite3.Error as error:
        path = database_path()
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                raise damaged() from error
            case sqlite3.SQLITE_ERROR if str(error).startswith(("no such table", "no such column")):
                raise damaged() from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise VowelscopeError(
                    f"Can't write to {path}: the disk is full or failing. What was saved before is intact. "
                    "Free some space and try again."
                ) from error
            case sqlite3.SQLITE_BUSY:
                raise VowelscopeError(
                    f"Another program keeps {path} locked. Close it and try again."
                ) from error
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                raise _unusable(str(error)) from error
        raise


def damaged() -> VowelscopeError:
    return VowelscopeError(
        f"{database_path()} is damaged or isn't vowelscope's, and was left as it is. "
        "Restore it from a backup, or move it away to start afresh."
    )


def _unusable(cause: str | None) -> VowelscopeError:
    with suppress(OSError):
        if hasattr(os, "getuid") and database_path().stat().st_uid != os.getuid():
            return VowelscopeError(
                f"{database_path()} belongs to another user, and records are private to their maker. "
                "Sign in as that user, or set VOWELSCOPE_HOME to a folder of your own."
            )
    return VowelscopeError(
        f"Can't use {database_path()}: {cause}. Set VOWELSCOPE_HOME to a folder that you can write to."
    )


def _decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        raise damaged() from error


def _is_blank(db: sqlite3.Connection) -> bool:
    return not any(db.execute(f"PRAGMA {each}").fetchone()[0] for each in ("schema_version", "user_version"))


def _check_format(db: sqlite3.Connection) -> None:
    version = format_of(db)
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID or version < 1:
        raise damaged()
    if version > FORMAT:
        raise VowelscopeError(
            f"{database_path()} is from a newer release (format {version}; this one reads {FORMAT}), "
            "and was left as it is. Upgrade vowelscope."
        )
