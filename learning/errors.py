"""The error that users see."""


class VowelscopeError(Exception):
    """A problem that the user can mend. The message is one line with the cause and the cure."""
