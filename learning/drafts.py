"""Saving a file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vowelscope.learning.errors import VowelscopeError

DRAFT_PREFIX = ".vowelscope-"


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A new path with the same suffix. What is written there replaces `path` if the block ends well."""
    path = path.resolve()  # A link stays a link.
    draft = path.with_name(f"{DRAFT_PREFIX}{secrets.token_hex(8)}{path.suffix}")
    try:
        try:
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise VowelscopeError(f"Can't write {path}: {error.strerror}.") from error
