"""Puts a recording, sent by the page or kept with an attempt, in a private file while it is read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from vowelscope.learning.errors import VowelscopeError
from vowelscope.realtime.models import load_model
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.web.playback import prepare_playback, read_samples
from vowelscope.trainer.web.private_file import private_file
from vowelscope.trainer.web.views import attempt_view

MAX_GIGABYTES = 2


async def play_upload(request: Request, vowels: str, channel: int | None) -> dict[str, Any]:
    size = int(request.headers.get("content-length", 0))
    if not 0 < size <= MAX_GIGABYTES * 10**9:
        kind = "file_large" if size else "file_empty"
        raise Refusal(kind, f"The file is empty, or larger than {MAX_GIGABYTES} GB.")
    with _file_to_read() as path:
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
        samples, warnings = await run_in_threadpool(read_samples, path, channel)
    playback = await run_in_threadpool(lambda: prepare_playback(samples, load_model(vowels)))
    return playback | {"warnings": [_warning(_without(path, each)) for each in warnings]}


def play_attempt(judge: Judge, attempt: Attempt) -> dict[str, Any]:
    """With its target, and the verdict that it has in the records."""
    with _file_to_read() as path:
        path.write_bytes(judge.log.sound(attempt.id))
        samples, _ = read_samples(path)
    scorer, f1, f2 = judge.scorer, attempt.placed_f1, attempt.placed_f2
    target = attempt.target if attempt.target in judge.model.labels else None
    spot = scorer.spot((f1, f2), target, attempt.right_vowel) if target and f1 and f2 else None
    playback = prepare_playback(samples, judge.model, scorer, target)
    return playback | {"warnings": [], "attempt": attempt_view(attempt) | {"spot": spot}}


def _warning(message: str) -> dict[str, str]:
    return {"kind": "file_channels" if "--channel" in message else "file_damaged", "error": message}


@contextmanager
def _file_to_read() -> Iterator[Path]:
    """What goes wrong with it is told by its kind."""
    try:
        with private_file() as path:
            yield path
    except (OSError, ClientDisconnect) as error:
        raise Refusal("file_copy", f"The recording couldn't be copied for reading. {error}") from error
    except Refusal:
        raise
    except VowelscopeError as error:
        message = _without(path, str(error))
        raise Refusal(
            "file_no_channel" if "has no channel" in message else "file_unreadable", message
        ) from error


def _without(path: Path, message: str) -> str:
    """The page knows the file by its own name."""
    return message.removeprefix(f"{path}: ")
