"""Answers the page with the playback of a recording that it has sent, or that was kept with an attempt."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.responses import Response, StreamingResponse

from vowelscope.learning.errors import VowelscopeError
from vowelscope.learning.model import Model
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.judge import Judge
from vowelscope.trainer.records.practice_log import Attempt
from vowelscope.trainer.studio.opening import warning_kinds
from vowelscope.trainer.web.playback import PreparedRecording, prepare_playback
from vowelscope.trainer.web.routing import working_copy
from vowelscope.trainer.web.views import attempt_view

MAX_MEGABYTES = 2000
"""Of an opened recording: a quarter of an hour of a phone's video."""


def play_upload(path: Path, channel: int | None, model: Model) -> Response:
    if not path.stat().st_size:
        raise Refusal("file_empty", "The file is empty.")
    with told_by_kind(path):
        return _response(prepare_playback(path, channel, model))


def play_attempt(judge: Judge, attempt: Attempt) -> Response:
    """With its target, and the verdict that it has in the records."""
    scorer, f1, f2 = judge.scorer, attempt.placed_f1, attempt.placed_f2
    target = attempt.target if attempt.target in judge.model.labels else None
    spot = (f1, f2) if f1 and f2 else None
    with working_copy() as path, told_by_kind(path):
        path.write_bytes(judge.log.sound(attempt.id))
        playback = prepare_playback(path, None, judge.model, scorer, target)
    return _response(playback, attempt=attempt_view(attempt) | {"spot": spot})


def _response(playback: PreparedRecording, **more_facts: object) -> Response:
    chunks = playback.chunks(warnings=warning_kinds(playback.warnings), **more_facts)
    return StreamingResponse(chunks, media_type="application/octet-stream")


@contextmanager
def told_by_kind(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except VowelscopeError as error:
        # The page knows the file by its own name.
        message = str(error).removeprefix(f"{path}: ")
        kind = "file_no_channel" if "has no channel" in message else "file_unreadable"
        raise Refusal(kind, message) from error
