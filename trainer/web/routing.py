"""Turns a plain function into a route: checks what was sent, opens the database, and words a refusal."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from vowelscope.learning.errors import VowelscopeError
from vowelscope.profiles.database import open_database
from vowelscope.trainer.errors import Refusal
from vowelscope.trainer.web.private_file import private_file
from vowelscope.trainer.web.problems import problem_of
from vowelscope.trainer.web.requests import parse, parse_ids, parse_query

MAX_BODY_BYTES = 2**17
"""Room for the longest note, in any script."""
_CONFLICTS = ("name_taken", "lesson_changed")

Handler = Callable[..., Any]


def route(method: str, path: str, handler: Handler, sent: type[BaseModel] | None = None) -> Route:
    """The handler takes the database, the checked body (a GET's query) if any, and the ids in the path."""

    async def endpoint(request: Request) -> Response:
        try:
            body = io.BytesIO()
            await _receive(request, body, MAX_BODY_BYTES, "request")
            if sent is None:
                return await _answer(request, handler)
            if method == "GET":
                return await _answer(request, handler, parse_query(sent, request.query_params))
            return await _answer(request, handler, parse(sent, body.getvalue()))
        except VowelscopeError as error:
            return _refused(error)

    return Route(path, endpoint, methods=[method])


def upload_route(path: str, handler: Handler, sent: type[BaseModel], megabytes: int, too_large: str) -> Route:
    """For a POST whose body is a file. The handler gets the path of its copy after the checked query."""

    async def endpoint(request: Request) -> Response:
        try:
            query = parse_query(sent, request.query_params)
            with working_copy() as copy:
                with copy.open("wb") as file:
                    await _receive(request, file, megabytes * 10**6, too_large)
                return await _answer(request, handler, query, copy)
        except VowelscopeError as error:
            return _refused(error)

    return Route(path, endpoint, methods=["POST"])


@contextmanager
def working_copy() -> Iterator[Path]:
    try:
        with private_file() as path:
            yield path
    except OSError as error:
        raise Refusal("file_copy", f"The file couldn't be copied for reading: {error.strerror}.") from error


def _refused(error: VowelscopeError) -> Response:
    problem = problem_of(error)
    return JSONResponse(problem, 409 if problem["kind"] in _CONFLICTS else 400)


async def _receive(request: Request, file: IO[bytes], limit: int, too_large: str) -> None:
    announced = int(request.headers.get("content-length", 0))
    try:
        async for chunk in request.stream():
            if max(announced, file.tell() + len(chunk)) > limit:
                raise Refusal(too_large, f"The request is larger than {limit} bytes.")
            file.write(chunk)
    except ClientDisconnect as error:
        raise Refusal("file_copy", "The page left before it had sent everything.") from error


async def _answer(request: Request, handler: Handler, *sent: object) -> Response:
    def answer() -> Response:
        with open_database(verify=False) as db:
            result = handler(db, *sent, **parse_ids(request.path_params))
        return result if isinstance(result, Response) else JSONResponse(result)

    return await run_in_threadpool(answer)
