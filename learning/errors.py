"""The error that users see, and the lines that they are told."""

from collections.abc import Callable

Notify = Callable[[str], object]
"""Takes a plain line for the user."""


def unsaid(line: str) -> None:
    """The `Notify` of a caller who doesn't listen."""


class VowelscopeError(Exception):
    """A problem that the user can mend. The message is one line with the cause and the cure."""
