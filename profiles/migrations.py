"""The steps from each stored format to the next, for databases and exports alike.

The scripts `schema/N-*.sql` turn format N - 1 into format N, and a new database runs them all. So a change
to a table is written once, in the scripts of the next unreleased format. Released scripts never change.
"""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from vowelscope.profiles.edits import digest

FORMAT = 4


def format_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def migrate(db: sqlite3.Connection, to: int = FORMAT) -> None:
    """Call it in a transaction, and with foreign keys off, so that a script can rebuild a table."""
    db.create_function("digest", -1, digest, deterministic=True)
    scripts = sorted((files(__package__) / "schema").iterdir(), key=lambda script: script.name)
    for step in range(format_of(db) + 1, to + 1):
        for script in scripts:
            if script.name.startswith(f"{step}-"):
                for statement in _statements(script.read_text("utf-8")):
                    db.execute(statement)
        db.execute(f"PRAGMA user_version = {step}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so give up the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
