"""Several exports in one compressed file: a child's file for home, or a backup of all children."""

import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import IO

from vowelscope.profiles.archive import write_export
from vowelscope.profiles.people import Profile

MAX_PROFILES = 1000
"""This and the next are far above any school's backup, and stop a file that unpacks without end."""
MAX_UNPACKED_GIGABYTES = 50
_SIGNATURE = b"PK"

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


def write_bundle(
    db: sqlite3.Connection, profiles: Iterable[Profile], file: IO[bytes], *, recordings: bool, notes: bool
) -> None:
    # Higher levels take several times as long, and save little on numbers and sound.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bundle:
        for number, profile in enumerate(profiles, 1):
            with bundle.open(f"{number}.json", "w", force_zip64=True) as member:
                write_export(db, profile, member, recordings=recordings, notes=notes)


def exports_in(file: IO[bytes]) -> list[Opener]:
    """Those of a bundle, or else the file itself."""
    file.seek(0)
    if file.read(len(_SIGNATURE)) != _SIGNATURE:
        return [lambda: nullcontext(file)]
    bundle = zipfile.ZipFile(file)
    members = [each for each in bundle.infolist() if re.fullmatch(r"\d+\.json", each.filename)]
    if not members:
        raise ValueError("another kind of file")
    if len(members) > MAX_PROFILES:
        raise ValueError(f"it holds over {MAX_PROFILES} profiles")
    if sum(each.file_size for each in members) > MAX_UNPACKED_GIGABYTES * 10**9:
        raise ValueError(f"it unpacks to over {MAX_UNPACKED_GIGABYTES} GB")
    return [partial(bundle.open, each) for each in members]
