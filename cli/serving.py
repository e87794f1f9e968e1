"""Runs the local server for `trainer` and `studio`, and shows the way to its page."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from vowelscope.cli.messages import library_noise_hidden, tell

if TYPE_CHECKING:
    from vowelscope.trainer.classroom import Classroom
    from vowelscope.trainer.web.server import Server

PortOption = Annotated[
    int, typer.Option(min=0, max=65535, show_default=False, help="The port. [default: a free one]")
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")]


@contextmanager
def serving(classroom: "Classroom", port: int) -> Iterator["Server"]:
    """Ctrl-C is its normal end."""
    from vowelscope.trainer.web.server import Server

    with suppress(KeyboardInterrupt), library_noise_hidden(), Server(classroom, port) as server:
        yield server


def announce(server: "Server", what: str, screen: str, browser: bool, file: TextIO | None = None) -> None:
    """`screen` is the part of the address from its #."""
    print(server.address + screen, file=file, flush=True)
    tell(f"The {what} is running at this address, for this computer only. Ctrl-C ends it.")
    if browser:
        # Some browsers return only when they are closed.
        address = server.tickets.issue() + screen
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
