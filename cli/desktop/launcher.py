"""One trainer for each user: the first click starts it, and later ones open it."""

import json
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from filelock import FileLock, Timeout

from vowelscope.cli.process import prepare_process
from vowelscope.learning.errors import VowelscopeError

IDLE_SECONDS = 300.0
"""After the last page has closed. It is long enough to reopen a tab that was closed by mistake."""
PATIENCE_SECONDS = 120.0
"""For a trainer that is still starting, while a virus scanner reads each of its files."""
RETRY_SECONDS = 0.2
"""Between tries, too short to be noticed."""


def open_trainer() -> None:
    _by_turn(when_free=_serve, when_running=lambda: _browse(_ask("tickets")))


def quit_trainer() -> None:
    _by_turn(when_free=lambda: None, when_running=lambda: _ask("quit"))


def _by_turn(when_free: Callable[[], object], when_running: Callable[[], object]) -> None:
    """A trainer that holds the lock and doesn't answer is starting or ending, so both are tried again."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout), FileLock(_own_file("lock"), timeout=0):
            # A killed trainer's port may be someone else's by now.
            _own_file("address").unlink(missing_ok=True)
            when_free()
            return
        with suppress(OSError, HTTPException, ValueError):
            when_running()
            return
        time.sleep(RETRY_SECONDS)
    raise VowelscopeError("It is running already, but doesn't answer. Sign out and in again, or restart.")


def _serve() -> None:
    log = _own_file("trainer.log").open("w", buffering=1, encoding="utf-8", errors="backslashreplace")
    sys.stdout = sys.stderr = log
    prepare_process()
    from vowelscope.trainer.classroom import Classroom
    from vowelscope.trainer.web.server import Server

    failures: list[VowelscopeError] = []

    def browse() -> None:
        try:
            _browse(server.tickets.issue())
        except VowelscopeError as error:
            failures.append(error)
            server.lifetime.end()

    with Server(Classroom(), idle_seconds=IDLE_SECONDS) as server:
        address = _own_file("address")
        address.touch(mode=0o600)
        address.write_text(server.address, "ascii")
        # Some browsers return only when they are closed.
        Thread(target=browse, daemon=True).start()
        try:
            server.run()
        finally:
            with suppress(OSError):  # Windows refuses while another click reads it.
                address.unlink()
    if failures:
        raise failures[0]


def _browse(address: str) -> None:
    if not webbrowser.open(address):
        raise VowelscopeError("No web browser could be opened. Choose a default browser in the settings.")


def _ask(what: str) -> Any:
    """Not through `urllib`, which would hand the token to the school's proxy."""
    address = urlsplit(_own_file("address").read_text("ascii"))
    if not address.query:
        raise ValueError("The address is still being written.")
    with closing(HTTPConnection(address.netloc, timeout=10)) as connection:
        connection.request("POST", f"/api/{what}?{address.query}")
        return json.load(connection.getresponse())


def _own_file(name: str) -> Path:
    """In the user's own folder, even if VOWELSCOPE_HOME puts the records where others can look."""
    state = platformdirs.user_state_path("vowelscope", appauthor=False)
    for folder in (state, state / "launcher"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / name
