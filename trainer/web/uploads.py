"""Puts a recording, sent by the page or kept with an attempt, in a private file while it is read."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.models import load_model
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.web.playback import prepare_playback

MAX_GIGABYTES = 2


async def play_upload(request: Request, vowels: str) -> dict[str, Any]:
    if not 0 < int(request.headers.get("content-length", 0)) <= MAX_GIGABYTES * 10**9:
        raise VowelscopeError(f"The file is empty, or larger than {MAX_GIGABYTES} GB.")
    with _private_file() as path:
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        playback = await run_in_threadpool(lambda: prepare_playback(path, load_model(vowels)))
    return playback | {"warnings": [_without(path, warning) for warning in playback["warnings"]]}


def play_attempt(judge: Judge, attempt_id: int) -> dict[str, Any]:
    with _private_file() as path:
        path.write_bytes(judge.log.sound(attempt_id))
        return prepare_playback(path, judge.model, judge.scorer)


@contextmanager
def _private_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="vowelscope") as folder:
        path = Path(folder, "recording")
        try:
            yield path
        except VowelscopeError as error:
            raise VowelscopeError(_without(path, str(error))) from error
        except (OSError, ClientDisconnect) as error:
            raise VowelscopeError(f"The recording couldn't be copied for reading. {error}") from error


def _without(path: Path, message: str) -> str:
    """The page knows the file by its own name."""
    return message.removeprefix(f"{path}: ")
