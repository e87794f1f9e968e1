"""What an imported profile must be like. It raises now what reading it would raise at every later use."""

import base64
import sqlite3
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    Json,
    ValidationError,
    create_model,
)

from vowelscope.profiles.people import MAX_NAME_LENGTH, Profile

_STRICT = ConfigDict(strict=True, extra="forbid", protected_namespaces=())


def _shown_in_local_time(stamp: str) -> str:
    if not 1900 < datetime.fromisoformat(stamp).year < 9000:
        raise ValueError("it isn't a time of our era")
    return stamp


Stamp = Annotated[str, AfterValidator(_shown_in_local_time)]
Measure = Annotated[float, Field(ge=-1e6, le=1e6)]
Measurements = dict[str, list[Annotated[Measure, Field(strict=True)]]]

_TYPES: dict[str, Any] = {
    "TEXT": str,
    "INTEGER": Annotated[int, Field(gt=-(2**62), lt=2**62)],
    "REAL": FiniteFloat,
    "BLOB": Annotated[str, AfterValidator(lambda text: base64.b64decode(text, validate=True))],
}


class Header(BaseModel):
    model_config = _STRICT
    kind: str
    format: int = Field(ge=1)
    name: str = Field(max_length=MAX_NAME_LENGTH, pattern=r"\S")
    created: Stamp


class Merged(BaseModel):
    history: Json[dict[str, list[str]]]


class _Deletions(BaseModel):
    seen: Json[Annotated[list[str], Field(min_length=1)]]


class _VowelSets(Merged):
    key: str = Field(pattern=r"^[\w-]+$")
    file_name: (
        Annotated[str, Field(pattern=r"^[^/\x00]*([^/\x00.][^/\x00]*|\.\.\.)$", max_length=1000)] | None
    )
    labels: Json[list[str]] | None


class _Runs(BaseModel):
    started: Stamp


class _Observations(BaseModel):
    measurements: Json[Measurements]


def row_checker(table: str, columns: Mapping[str, sqlite3.Row]) -> Callable[[object], dict[str, Any]]:
    """Takes a row of the file with exactly these columns, each of its type, and decodes the BLOBs."""
    model = _row_model(table, *((name, each["type"], each["notnull"]) for name, each in columns.items()))
    return lambda row: vars(model.model_validate(row))


@cache
def _row_model(table: str, *columns: tuple[str, str, bool]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (_TYPES[kind] if required else _TYPES[kind] | None, ...) for name, kind, required in columns
    }
    return create_model(table, __config__=_STRICT, **fields)


def check_learning(db: sqlite3.Connection, profile: Profile) -> None:
    if broken := db.execute("PRAGMA foreign_key_check").fetchone():
        raise ValueError(f"{broken['table']}: a row refers to one that is missing")
    models: dict[str, type[BaseModel]] = {
        "vowel_sets": _VowelSets,
        "runs": _Runs,
        "observations": _Observations,
        "deletions": _Deletions,
    }
    check_rows(db, profile, models)


def check_rows(db: sqlite3.Connection, profile: Profile, models: Mapping[str, type[BaseModel]]) -> None:
    """The profile's rows in each table, against that table's model."""
    for table, model in models.items():
        query = f"SELECT {', '.join(model.model_fields)} FROM {table} WHERE profile_id = ?"
        for row in db.execute(query, (profile.id,)):
            model.model_validate(dict(row))


def cause_of(error: Exception) -> str:
    """In a few words, and without the value, which may be a recording."""
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])):.60}: {first['msg']}"
    return f"{error!s:.200}".rstrip(".")
