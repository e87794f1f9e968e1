"""The chosen microphone and the page's language. A browser can't keep them: the port changes each run."""

import json
from typing import Any

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import data_folder

DEFAULTS: dict[str, str | None] = {"microphone": None, "language": None}
_FILE = "trainer.json"


def read_preferences() -> dict[str, str | None]:
    """A missing or damaged file means the defaults: both choices are made again with a click."""
    try:
        return DEFAULTS | json.loads((data_folder() / _FILE).read_bytes())
    except (OSError, TypeError, ValueError):
        return dict(DEFAULTS)


def change_preferences(changes: dict[str, Any]) -> None:
    if not all(name in DEFAULTS and isinstance(value, str | None) for name, value in changes.items()):
        raise VowelscopeError("There is no such preference.")
    try:
        (data_folder() / _FILE).write_text(json.dumps(read_preferences() | changes))
    except OSError as error:
        raise VowelscopeError(f"Can't write to {data_folder()}: {error.strerror}.") from error
