"""The error that users see, and how they are told of lesser problems."""

from collections.abc import Callable

Notify = Callable[[str], object]
"""Takes a plain line for the user."""


def unsaid(line: str) -> None:
    """A `Notify` that drops the line."""


class VowelscopeError(Exception):
    """A problem that the user can mend. The message is one line with the cause and the cure.

    >>> try:
    ...     vowelscope.recognize([0.0] * 8000)
    ... except VowelscopeError as error:
    ...     print(error)
    Samples need their rate=, from 4000 to 384000 Hz.
    """
